#include "stats/infer/interval.h"

#include "core/memory.h"
#include "stats/infer/bootstrap.h"
#include "stats/infer/distribution.h"
#include "stats/infer/jackknife.h"

#include <math.h>
#include <stdlib.h>

// Below these the paired bootstrap covers too seldom, and `auto` takes the jackknife.
enum { BOOTSTRAP_LEAST_PAIRS = 8, BOOTSTRAP_LEAST_NONZERO = 5 };
enum { UNCOUNTED_LEAST_NONZERO = 2 };

static const double ROUNDING = 1e-9;

const char *const METHOD_NAMES[] = {"auto",      "percentile", "expanded", "bca",
                                    "jackknife", "t",          "none"};
const char *const VERDICT_NAMES[] = {"unclear", "lower", "higher"};

IntervalOptions interval_defaults(void)
{
    return (IntervalOptions){.method = METHOD_AUTO, .confidence = 0.95, .draws = 4000, .seed = 1};
}

static double upper_level(double confidence)
{
    return (1 + confidence) / 2;
}

Interval no_interval(IntervalKind kind, double estimate)
{
    return (Interval){kind, METHOD_NONE, estimate, .low = NAN, .high = NAN, .p = NAN};
}

static Interval with_verdict(Interval interval, double no_change)
{
    interval.verdict = interval.high < no_change  ? VERDICT_LOWER
                       : interval.low > no_change ? VERDICT_HIGHER
                                                  : VERDICT_UNCLEAR;
    return interval;
}

// When the matches agree exactly, all that is known is how seldom chance would line them up so.
static Interval without_spread(const Sample *sample, double estimate, double no_change,
                               double confidence)
{
    Interval interval = no_interval(INTERVAL_NO_SPREAD, estimate);
    if (!(fabs(estimate - no_change) > ROUNDING))
        return interval;
    double chance = 2;
    for (size_t i = 0; i < sample->base.count; i++) {
        if (!sample->paired)
            chance *= (double)(i + 1) / (double)(sample->change.count + i + 1);
        else if (sample->base.values[i] != 0 || sample->change.values[i] != 0)
            chance /= 2;
    }
    interval.p = fmin(1, chance);
    if (interval.p <= 1 - confidence)
        interval.verdict = estimate < no_change ? VERDICT_LOWER : VERDICT_HIGHER;
    return interval;
}

// A count that comes in bursts holds fewer independent events than its total.
static double independent_events(const ArmSample *arm)
{
    double total = arm_total(arm), mean = total / (double)arm->count, squares = 0;
    for (size_t i = 0; i < arm->count; i++)
        squares += (arm->values[i] - mean) * (arm->values[i] - mean);
    return total / fmax(1, squares / (double)(arm->count - 1) / mean);
}

static Interval one_arm_zero(const Sample *sample, double estimate, double confidence)
{
    bool fell = estimate == 0;
    const ArmSample *full = fell ? &sample->base : &sample->change;
    const ArmSample *empty = fell ? &sample->change : &sample->base;
    double events = independent_events(full), odds = arm_exposure(full) / arm_exposure(empty);
    double bound = (pow(1 - upper_level(confidence), -1 / events) - 1) * odds;
    return (Interval){INTERVAL_ONE_ZERO,
                      METHOD_JACKKNIFE,
                      estimate,
                      .low = fell ? 0 : 1 / bound,
                      .high = fell ? bound : INFINITY,
                      .p = fmin(1, 2 * pow(odds / (1 + odds), events))};
}

static double sum_of_squares(const ArmSample *arm)
{
    double squares = 0;
    for (size_t i = 0; i < arm->count; i++)
        squares += arm->values[i] * arm->values[i];
    return squares;
}

typedef struct {
    double ratio, p; // the least that the ratio could be; one-sided
} Floor;

// Fay and Feuer's bound: `below` may have just missed one more match's worth, of size `missed`.
static Floor sparse_floor(const ArmSample *above, const ArmSample *below, double missed,
                          double confidence)
{
    double total = arm_total(above), padded = arm_total(below) + missed;
    if (total == 0)
        return (Floor){0, 1};
    double ratio = arm_rate(above) / (padded / arm_exposure(below));
    double degrees = 2 * total * total / sum_of_squares(above),
           padded_degrees = 2 * padded * padded / (sum_of_squares(below) + missed * missed);
    return (Floor){ratio / f_quantile(upper_level(confidence), padded_degrees, degrees),
                   f_above(ratio, padded_degrees, degrees)};
}

static Interval sparse_interval(const Sample *sample, double estimate, double confidence)
{
    const ArmSample *base = &sample->base, *change = &sample->change;
    double missed =
        fmax(sum_of_squares(base) / arm_total(base), sum_of_squares(change) / arm_total(change));
    Floor up = sparse_floor(change, base, missed, confidence),
          down = sparse_floor(base, change, missed, confidence);
    return (Interval){INTERVAL_SPARSE, METHOD_JACKKNIFE, estimate,
                      up.ratio,        1 / down.ratio,   .p = fmin(1, 2 * fmin(up.p, down.p))};
}

static double t_p(double shift, Noise noise)
{
    return noise.variance > 0 ? t_two_sided_p(shift / sqrt(noise.variance), noise.degrees) : 0;
}

static double t_half_width(Noise noise, double confidence)
{
    return t_quantile(upper_level(confidence), noise.degrees) * sqrt(noise.variance);
}

static Method choose_method(const Sample *sample, Method wanted)
{
    if (wanted != METHOD_AUTO)
        return wanted;
    bool holds = sample->paired && sample_size(sample) >= BOOTSTRAP_LEAST_PAIRS &&
                 arm_nonzero(&sample->base) >= BOOTSTRAP_LEAST_NONZERO &&
                 arm_nonzero(&sample->change) >= BOOTSTRAP_LEAST_NONZERO;
    return holds ? METHOD_EXPANDED : METHOD_JACKKNIFE;
}

static Interval both_arms_positive(const Sample *sample, double ratio,
                                   const IntervalOptions *options)
{
    Noise noise = jackknife_log_ratio(sample);
    if (!isfinite(noise.variance)) // one match holds all but a rounding error
        return with_verdict(sparse_interval(sample, ratio, options->confidence), 1);
    if (!sample->counted && noise.variance == 0)
        return without_spread(sample, ratio, 1, options->confidence);
    if (options->method == METHOD_AUTO)
        noise.degrees = noise.burst_degrees;

    double counting = sqrt(counting_variance(sample));
    double least = normal_quantile(upper_level(options->confidence)) * counting;
    double half = fmax(t_half_width(noise, options->confidence), least);
    Interval interval = {INTERVAL_OK,
                         choose_method(sample, options->method),
                         ratio,
                         ratio * exp(-half),
                         ratio * exp(half),
                         .p = t_p(log(ratio), noise)};
    if (sample->counted)
        interval.p = fmax(interval.p, normal_two_sided_p(log(ratio) / counting));

    if (noise.variance == 0) // every resample would give the same ratio
        interval.method = METHOD_JACKKNIFE;
    if (interval.method == METHOD_JACKKNIFE)
        return with_verdict(interval, 1);
    Bounds bounds = bootstrap_ratio(sample, interval.method, options, &interval.dropped_draws);
    bool widen = options->method == METHOD_AUTO;
    interval.low = widen ? fmin(bounds.low, interval.low) : bounds.low;
    interval.high = widen ? fmax(bounds.high, interval.high) : bounds.high;
    return with_verdict(interval, 1);
}

Interval ratio_interval(const Sample *sample, const IntervalOptions *options)
{
    double ratio = arm_rate(&sample->change) / arm_rate(&sample->base);
    size_t base_nonzero = arm_nonzero(&sample->base), change_nonzero = arm_nonzero(&sample->change);
    if (sample_size(sample) < LEAST_MATCHES)
        return no_interval(INTERVAL_TOO_FEW, ratio);
    if (!base_nonzero && !change_nonzero)
        return (Interval){INTERVAL_BOTH_ZERO, METHOD_NONE, NAN, 0, INFINITY, .p = NAN};
    if (!sample->counted &&
        (base_nonzero < UNCOUNTED_LEAST_NONZERO || change_nonzero < UNCOUNTED_LEAST_NONZERO))
        return with_verdict(sparse_interval(sample, ratio, options->confidence), 1);
    return base_nonzero && change_nonzero
               ? both_arms_positive(sample, ratio, options)
               : with_verdict(one_arm_zero(sample, ratio, options->confidence), 1);
}

Interval difference_interval(const Sample *sample, double confidence)
{
    double shift = arm_rate(&sample->change) - arm_rate(&sample->base);
    if (sample_size(sample) < LEAST_MATCHES)
        return no_interval(INTERVAL_TOO_FEW, shift);
    if (!arm_nonzero(&sample->base) && !arm_nonzero(&sample->change))
        return no_interval(INTERVAL_BOTH_ZERO, shift);
    Noise noise = jackknife_difference(sample);
    if (!isfinite(noise.variance))
        return no_interval(INTERVAL_TOO_FEW, shift);
    if (noise.variance == 0)
        return without_spread(sample, shift, 0, confidence);
    double half = t_half_width(noise, confidence);
    Interval interval = {INTERVAL_OK,  METHOD_T,     shift,
                         shift - half, shift + half, .p = t_p(shift, noise)};
    return with_verdict(interval, 0);
}

static double *rooted_values(const ArmSample *arm)
{
    double *values = mem_zeroed(arm->count, sizeof *values);
    for (size_t i = 0; i < arm->count; i++) // so that each rate becomes its square root
        values[i] = copysign(sqrt(fabs(arm->values[i]) * arm_exposure_at(arm, i)), arm->values[i]);
    return values;
}

double cautious_p(const Sample *sample, const Interval *interval)
{
    if (isnan(interval->p))
        return NAN;
    Sample roots = *sample;
    double *base = rooted_values(&sample->base), *change = rooted_values(&sample->change);
    roots.base.values = base;
    roots.change.values = change;
    double shift = arm_rate(&roots.change) - arm_rate(&roots.base);
    double p = t_p(shift, jackknife_difference(&roots));
    free(base);
    free(change);
    if (shift * (arm_rate(&sample->change) - arm_rate(&sample->base)) <= 0)
        return 1;
    // The sparse bound counts matches alone, and so cannot tell 60 s in each from 1 s.
    return interval->kind == INTERVAL_SPARSE && p > 0 ? p : fmax(p, interval->p);
}

Bounds wilson_bounds(double successes, double trials, double confidence)
{
    if (!(trials > 0))
        return (Bounds){NAN, NAN};
    double z = normal_quantile(upper_level(confidence));
    double center = (successes + z * z / 2) / (trials + z * z);
    double half =
        z * sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z);
    return (Bounds){successes > 0 ? center - half : 0, successes < trials ? center + half : 1};
}

static size_t matches_with_trials(const ArmSample *arm)
{
    return arm->exposures ? arm_nonzero(&(ArmSample){arm->exposures, NULL, .count = arm->count})
                          : arm->count;
}

// Newcombe's interval from the two Wilson intervals, widened to what the matches themselves show.
Interval share_interval(const Sample *sample, double confidence)
{
    double base = arm_rate(&sample->base), change = arm_rate(&sample->change);
    double shift = change - base;
    if (matches_with_trials(&sample->base) < LEAST_MATCHES ||
        matches_with_trials(&sample->change) < LEAST_MATCHES)
        return no_interval(INTERVAL_TOO_FEW, shift);

    Bounds a = wilson_bounds(arm_total(&sample->base), arm_exposure(&sample->base), confidence);
    Bounds b = wilson_bounds(arm_total(&sample->change), arm_exposure(&sample->change), confidence);
    double down = hypot(change - b.low, a.high - base), up = hypot(b.high - change, base - a.low);
    double z = normal_quantile(upper_level(confidence)) * shift / (shift > 0 ? down : up);
    Noise noise = jackknife_difference(sample);
    double half = t_half_width(noise, confidence);
    Interval interval = {INTERVAL_OK,
                         METHOD_JACKKNIFE,
                         shift,
                         .low = fmax(-1, shift - fmax(down, half)),
                         .high = fmin(1, shift + fmax(up, half)),
                         .p = shift == 0 ? 1 : fmax(normal_two_sided_p(z), t_p(shift, noise))};
    return with_verdict(interval, 0);
}
