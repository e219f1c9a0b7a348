#include "stats/infer/power.h"

#include "stats/infer/distribution.h"
#include "stats/infer/interval.h"
#include "stats/infer/jackknife.h"

#include <math.h>

static const double WANTED_POWER = 0.8;
static const double LEAST_RATIO = 0.01; // a fall beyond this is as good as "none could be shown"
enum { MOST_MATCHES = 1 << 20, FIXED_POINT_STEPS = 40 };

static const Power UNKNOWN = {NAN, 0};

static double effective_size(const Sample *sample)
{
    return 2 / (1 / (double)sample->base.count + 1 / (double)sample->change.count);
}

// The least shift that `size` pairs show when one pair has `variance`.
static double reach(double variance, double size, double confidence)
{
    double standard_errors =
        t_quantile((1 + confidence) / 2, size - 1) + t_quantile(WANTED_POWER, size - 1);
    return standard_errors * sqrt(variance / size);
}

static size_t size_to_reach(double variance, double shift, double confidence)
{
    size_t too_few = LEAST_MATCHES - 1, enough = MOST_MATCHES;
    if (!(reach(variance, (double)enough, confidence) <= shift))
        return 0;
    while (enough - too_few > 1) {
        size_t middle = (too_few + enough) / 2;
        *(reach(variance, (double)middle, confidence) <= shift ? &enough : &too_few) = middle;
    }
    return enough;
}

// A count that falls gets noisier on the log scale.
static double inflation(double ratio)
{
    return fmax(1, (1 + 1 / ratio) / 2);
}

// Where the noise is so large that no fall could be shown, a rise still could.
static double smallest_ratio(double variance, double size, double confidence)
{
    double shift = reach(variance, size, confidence);
    for (int step = 0; step < FIXED_POINT_STEPS && exp(-shift) > LEAST_RATIO; step++)
        shift = reach(variance * inflation(exp(-shift)), size, confidence);
    return exp(-shift) > LEAST_RATIO ? exp(-shift) : exp(reach(variance, size, confidence));
}

Power ratio_power(const Sample *sample, double target, double confidence)
{
    if (sample_size(sample) < LEAST_MATCHES || !arm_nonzero(&sample->base) ||
        !arm_nonzero(&sample->change))
        return UNKNOWN;
    double size = effective_size(sample), noise = jackknife_log_ratio(sample).variance;
    double variance = size * fmax(noise, counting_variance(sample));
    if (!isfinite(noise) || variance == 0)
        return UNKNOWN;
    return (Power){smallest_ratio(variance, size, confidence),
                   size_to_reach(variance * inflation(target), fabs(log(target)), confidence)};
}

Power difference_power(const Sample *sample, double target, double confidence)
{
    if (sample_size(sample) < LEAST_MATCHES)
        return UNKNOWN;
    double size = effective_size(sample), variance = size * jackknife_difference(sample).variance;
    if (!isfinite(variance) || variance == 0)
        return UNKNOWN;
    return (Power){
        reach(variance, size, confidence),
        size_to_reach(variance, fabs((1 - target) * arm_rate(&sample->base)), confidence)};
}
