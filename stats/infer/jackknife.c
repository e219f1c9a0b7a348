#include "stats/infer/jackknife.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

static const double LEAST_TOTAL = 0.5;      // stands in for a count of 0 under the logarithm
static const double ROUNDING_NOISE = 1e-12; // a relative spread under this is no spread
static const double UNEQUAL_ARMS = 1.5;     // the larger arm's matches over the smaller's
static const double BURSTY_KURTOSIS = 6;    // twice a normal distribution's

typedef enum { AS_RATE, AS_LOG_RATE, AS_LOG_COUNT_RATE } Transform;

static double *rates_without_each(const ArmSample *arm, Transform transform)
{
    double total = arm_total(arm), exposure = arm_exposure(arm);
    double *rates = mem_zeroed(arm->count, sizeof *rates);
    for (size_t i = 0; i < arm->count; i++) {
        double rest = total - arm->values[i], rest_exposure = exposure - arm_exposure_at(arm, i);
        if (transform == AS_LOG_COUNT_RATE)
            rest = fmax(rest, LEAST_TOTAL);
        rates[i] = transform == AS_RATE ? rest / rest_exposure : log(rest / rest_exposure);
    }
    return rates;
}

static double mean_of(const double *values, size_t count)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    return mean;
}

static double sum_of_powers(const double *values, size_t count, double center, int power)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        double square = (values[i] - center) * (values[i] - center);
        sum += power == 2 ? square : square * square;
    }
    return sum;
}

static double squares_about_mean(const double *estimates, size_t count, double magnitude)
{
    double squares = sum_of_powers(estimates, count, mean_of(estimates, count), 2);
    return sqrt(squares / (double)count) <= ROUNDING_NOISE * magnitude ? 0 : squares;
}

static Noise paired_noise(const double *base, double *change, size_t count, double magnitude)
{
    for (size_t i = 0; i < count; i++)
        change[i] -= base[i];
    double n = (double)count, squares = squares_about_mean(change, count, magnitude);
    double kurtosis =
        n * sum_of_powers(change, count, mean_of(change, count), 4) / (squares * squares);
    return (Noise){(n - 1) / n * squares, n - 1,
                   (n - 1) * (squares > 0 ? fmin(1, BURSTY_KURTOSIS / kurtosis) : 1)};
}

// One arm's matches on one map.
typedef struct {
    double variance, count;
} Stratum;

static Stratum stratum_of(const ArmSample *arm, const double *estimates, size_t map,
                          double magnitude)
{
    size_t first = map ? arm->map_ends[map - 1] : 0,
           count = (arm->map_ends ? arm->map_ends[map] : arm->count) - first;
    double n = (double)count, shrink = 1 - 1 / (double)arm->count;
    // A lone match cannot show its map's own noise, so its distance from the other maps stands in.
    double squares =
        count > 1 ? n / (n - 1) * squares_about_mean(estimates + first, count, magnitude)
                  : sum_of_powers(estimates + first, 1, mean_of(estimates, arm->count), 2) / shrink;
    return (Stratum){shrink * shrink * squares, n};
}

static bool outnumbers(const Stratum *large, const Stratum *small)
{
    return large->count > UNEQUAL_ARMS * small->count;
}

// A few matches have seldom met the bursts that many have, and so look steadier than they are.
static void borrow_noise(Stratum *small, const Stratum *large)
{
    if (outnumbers(large, small))
        small->variance = fmax(small->variance, large->variance * large->count / small->count);
}

// Satterthwaite's term. Within one map of several, like arms share one estimate of their noise.
static double doubt_of(const Stratum *a, const Stratum *b, bool several_maps)
{
    if (several_maps && !outnumbers(a, b) && !outnumbers(b, a))
        return pow(a->variance + b->variance, 2) / fmax(1, a->count + b->count - 2);
    return a->variance * a->variance / fmax(1, a->count - 1) +
           b->variance * b->variance / fmax(1, b->count - 1);
}

// Differences between maps are no noise, since each map has the same share of both arms.
static Noise unpaired_noise(const Sample *sample, const double *base, const double *change,
                            double magnitude)
{
    double variance = 0, doubt = 0;
    const size_t *ends = sample->base.map_ends;
    for (size_t map = 0; !map || (ends && ends[map - 1] < sample->base.count); map++) {
        Stratum a = stratum_of(&sample->base, base, map, magnitude),
                b = stratum_of(&sample->change, change, map, magnitude);
        borrow_noise(&a, &b);
        borrow_noise(&b, &a);
        variance += a.variance + b.variance;
        doubt += doubt_of(&a, &b, ends && ends[0] < sample->base.count);
    }
    double degrees = variance > 0 ? variance * variance / doubt // Welch and Satterthwaite
                                  : (double)sample_size(sample) - 1;
    return (Noise){variance, degrees, degrees};
}

static Noise jackknife(const Sample *sample, Transform transform)
{
    double *base = rates_without_each(&sample->base, transform);
    double *change = rates_without_each(&sample->change, transform);
    double magnitude = 1 + fabs(base[0]) + fabs(change[0]);
    Noise noise = sample->paired ? paired_noise(base, change, sample->base.count, magnitude)
                                 : unpaired_noise(sample, base, change, magnitude);
    free(base);
    free(change);
    return noise;
}

Noise jackknife_log_ratio(const Sample *sample)
{
    return jackknife(sample, sample->counted ? AS_LOG_COUNT_RATE : AS_LOG_RATE);
}

Noise jackknife_difference(const Sample *sample)
{
    return jackknife(sample, AS_RATE);
}

double counting_variance(const Sample *sample)
{
    return sample->counted ? 1 / arm_total(&sample->base) + 1 / arm_total(&sample->change) : 0;
}
