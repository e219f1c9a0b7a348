#include "stats/infer/bootstrap.h"

#include "core/memory.h"
#include "stats/infer/distribution.h"
#include "stats/infer/draws.h"

#include <math.h>
#include <stdlib.h>

// The base's number and the change's, added in one instruction. Unpaired, one of them is zero.
typedef double Both __attribute__((vector_size(2 * sizeof(double))));

typedef struct {
    Both values, exposures;
} Unit;

// Units that are resampled among themselves.
typedef struct {
    Unit *units;
    size_t count;
    bool even; // all have the same exposures, so a resample's are known without adding them
} Group;

static Group make_group(const ArmSample *base, const ArmSample *change)
{
    Group group = {.count = base->count > change->count ? base->count : change->count,
                   .even = true};
    group.units = mem_zeroed(group.count, sizeof *group.units);
    for (size_t i = 0; i < group.count; i++) {
        Unit *unit = &group.units[i];
        unit->values =
            (Both){base->count ? base->values[i] : 0, change->count ? change->values[i] : 0};
        unit->exposures = (Both){base->count ? arm_exposure_at(base, i) : 0,
                                 change->count ? arm_exposure_at(change, i) : 0};
        group.even &= unit->exposures[0] == group.units->exposures[0] &&
                      unit->exposures[1] == group.units->exposures[1];
    }
    return group;
}

static Unit without(Unit total, const Unit *unit)
{
    return (Unit){total.values - unit->values, total.exposures - unit->exposures};
}

// x/0 is infinite and 0/0 is NaN.
static double ratio_of(Unit sum)
{
    return (sum.values[1] * sum.exposures[0]) / (sum.values[0] * sum.exposures[1]);
}

static inline void add_resample(Unit *sum, const Group *group, NavRandom *random)
{
    const Unit *units = group->units;
    size_t count = group->count;
    for (size_t left = count; left >= 2; left -= 2) {
        uint64_t bits = nav_random_bits(random); // which makes two picks
        const Unit *first = &units[(bits >> 32) * count >> 32],
                   *second = &units[(bits & UINT32_MAX) * count >> 32];
        sum->values += first->values + second->values;
        if (!group->even)
            sum->exposures += first->exposures + second->exposures;
    }
    if (group->even)
        sum->exposures += units->exposures * (double)(count - count % 2);
    if (count % 2) {
        const Unit *last = &units[nav_random_below(random, (uint32_t)count)];
        sum->values += last->values;
        sum->exposures += last->exposures;
    }
}

// BCa's acceleration, from the skew of the leave-one-out ratios; 0 if any of them is unbounded.
static double acceleration(const Group groups[2], Unit total)
{
    double cubes = 0, squares = 0;
    for (const Group *group = groups; group < groups + 2; group++) {
        double n = (double)group->count, mean = 0;
        for (size_t i = 0; i < group->count; i++)
            mean += ratio_of(without(total, &group->units[i])) / n;
        for (size_t i = 0; i < group->count; i++) {
            double pull = (n - 1) / n * (mean - ratio_of(without(total, &group->units[i])));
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
    Unit total = {{arm_total(&sample->base), arm_total(&sample->change)},
                  {arm_exposure(&sample->base), arm_exposure(&sample->change)}};

    NavRandom random = random_stream(options->seed, 0);
    double *draws = mem_zeroed(options->draws, sizeof *draws);
    size_t kept = 0;
    for (size_t i = 0; i < options->draws; i++) {
        Unit sum = {0};
        add_resample(&sum, &groups[0], &random);
        add_resample(&sum, &groups[1], &random);
        draws[kept] = ratio_of(sum);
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
