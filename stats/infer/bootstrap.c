#include "stats/infer/bootstrap.h"

#include "core/memory.h"
#include "core/random.h"
#include "stats/infer/distribution.h"

#include <math.h>
#include <stdlib.h>

// One match of each arm, side by side so that a pair is one read. Unpaired, one side is zero.
typedef struct {
    double base, change, base_exposure, change_exposure;
} Unit;

// Units that are resampled among themselves.
typedef struct {
    Unit *units;
    size_t count;
} Group;

static Group make_group(const ArmSample *base, const ArmSample *change)
{
    Group group = {.count = base->count > change->count ? base->count : change->count};
    group.units = mem_zeroed(group.count, sizeof *group.units);
    for (size_t i = 0; i < base->count; i++) {
        group.units[i].base = base->values[i];
        group.units[i].base_exposure = arm_exposure_at(base, i);
    }
    for (size_t i = 0; i < change->count; i++) {
        group.units[i].change = change->values[i];
        group.units[i].change_exposure = arm_exposure_at(change, i);
    }
    return group;
}

static inline Unit add_unit(Unit sum, const Unit *unit, double times)
{
    return (Unit){sum.base + times * unit->base, sum.change + times * unit->change,
                  sum.base_exposure + times * unit->base_exposure,
                  sum.change_exposure + times * unit->change_exposure};
}

// x/0 is infinite and 0/0 is NaN.
static double ratio_of(Unit sum)
{
    return (sum.change * sum.base_exposure) / (sum.base * sum.change_exposure);
}

static Unit add_resample(Unit sum, const Group *group, Random *random)
{
    // One 64-bit number makes two picks.
    for (size_t left = group->count; left >= 2; left -= 2) {
        uint64_t bits = random_next(random);
        Unit first = group->units[(bits >> 32) * group->count >> 32];
        Unit both = add_unit(first, &group->units[(bits & UINT32_MAX) * group->count >> 32], 1);
        sum = add_unit(sum, &both, 1);
    }
    if (group->count % 2)
        sum = add_unit(sum, &group->units[random_below(random, group->count)], 1);
    return sum;
}

// BCa's acceleration, from the skew of the leave-one-out ratios; 0 if any of them is unbounded.
static double acceleration(const Group groups[2], Unit total)
{
    double cubes = 0, squares = 0;
    for (const Group *group = groups; group < groups + 2; group++) {
        double n = (double)group->count, mean = 0;
        for (size_t i = 0; i < group->count; i++)
            mean += ratio_of(add_unit(total, &group->units[i], -1)) / n;
        for (size_t i = 0; i < group->count; i++) {
            double pull = (n - 1) / n * (mean - ratio_of(add_unit(total, &group->units[i], -1)));
            cubes += pull * pull * pull;
            squares += pull * pull;
        }
    }
    double skew = cubes / (6 * pow(squares, 1.5));
    return isfinite(skew) ? skew : 0;
}

static Bounds bca_levels(const Group groups[2], Unit total, const double *draws, size_t count,
                         double tail)
{
    double estimate = ratio_of(total), below = 0;
    for (size_t i = 0; i < count; i++)
        below += draws[i] < estimate ? 1 : draws[i] == estimate ? 0.5 : 0;
    below = fmin(fmax(below, 0.5), (double)count - 0.5);
    double bias = normal_quantile(below / (double)count), skew = acceleration(groups, total);
    double low = bias + normal_quantile(tail), high = bias - normal_quantile(tail);
    return (Bounds){skew * low < 1 ? normal_below(bias + low / (1 - skew * low)) : 0,
                    skew * high < 1 ? normal_below(bias + high / (1 - skew * high)) : 1};
}

// Hesterberg's correction for the bootstrap's narrowness in small samples.
static double expanded_tail(double tail, double n)
{
    return normal_below(sqrt(n / (n - 1)) * t_quantile(tail, n - 1));
}

Bounds bootstrap_ratio(const Sample *sample, Method method, const IntervalOptions *options,
                       size_t *dropped_draws)
{
    const ArmSample none = {0};
    Group groups[2] = {make_group(&sample->base, sample->paired ? &sample->change : &none),
                       make_group(&none, sample->paired ? &none : &sample->change)};
    Unit total = {arm_total(&sample->base), arm_total(&sample->change), arm_exposure(&sample->base),
                  arm_exposure(&sample->change)};

    Random random = random_stream(options->seed, 0);
    double *draws = mem_zeroed(options->draws, sizeof *draws);
    size_t kept = 0;
    for (size_t i = 0; i < options->draws; i++) {
        Unit sum = add_resample((Unit){0}, &groups[0], &random);
        draws[kept] = ratio_of(add_resample(sum, &groups[1], &random));
        kept += isnan(draws[kept]) ? 0 : 1;
    }
    *dropped_draws = options->draws - kept;

    double tail = (1 - options->confidence) / 2;
    if (method == METHOD_EXPANDED)
        tail = expanded_tail(tail, (double)sample_size(sample));
    Bounds levels = method == METHOD_BCA && kept ? bca_levels(groups, total, draws, kept, tail)
                                                 : (Bounds){tail, 1 - tail};
    Bounds bounds = {quantile_of(draws, kept, levels.low), quantile_of(draws, kept, levels.high)};
    free(draws);
    free(groups[0].units);
    free(groups[1].units);
    return bounds;
}
