#include "stats/infer/jackknife.h"

#include "core/memory.h"

#include <math.h>
#include <stdlib.h>

static const double LEAST_TOTAL = 0.5;      // stands in for a count of 0 under the logarithm
static const double ROUNDING_NOISE = 1e-12; // a relative spread under this is no spread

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

static double jackknife_variance(const double *estimates, size_t count, double magnitude)
{
    double n = (double)count, mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        mean += estimates[i] / n;
    for (size_t i = 0; i < count; i++)
        squares += (estimates[i] - mean) * (estimates[i] - mean);
    return sqrt(squares / n) <= ROUNDING_NOISE * magnitude ? 0 : (n - 1) / n * squares;
}

static Noise jackknife(const Sample *sample, Transform transform)
{
    size_t base_count = sample->base.count, change_count = sample->change.count;
    double *base = rates_without_each(&sample->base, transform);
    double *change = rates_without_each(&sample->change, transform);
    double magnitude = 1 + fabs(base[0]) + fabs(change[0]);
    Noise noise = {.degrees = (double)sample_size(sample) - 1};
    if (sample->paired) {
        for (size_t i = 0; i < base_count; i++)
            change[i] -= base[i];
        noise.variance = jackknife_variance(change, change_count, magnitude);
    } else {
        double a = jackknife_variance(base, base_count, magnitude);
        double b = jackknife_variance(change, change_count, magnitude);
        noise.variance = a + b;
        if (noise.variance > 0) // Welch and Satterthwaite
            noise.degrees = (a + b) * (a + b) /
                            (a * a / (double)(base_count - 1) + b * b / (double)(change_count - 1));
    }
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
