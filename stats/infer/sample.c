#include "stats/infer/sample.h"

#include <math.h>

double arm_total(const ArmSample *arm)
{
    double total = 0;
    for (size_t i = 0; i < arm->count; i++)
        total += arm->values[i];
    return total;
}

double arm_exposure(const ArmSample *arm)
{
    double total = 0;
    for (size_t i = 0; i < arm->count; i++)
        total += arm_exposure_at(arm, i);
    return total;
}

double arm_rate(const ArmSample *arm)
{
    double exposure = arm_exposure(arm);
    return exposure > 0 ? arm_total(arm) / exposure : NAN;
}

size_t arm_nonzero(const ArmSample *arm)
{
    size_t nonzero = 0;
    for (size_t i = 0; i < arm->count; i++)
        nonzero += arm->values[i] != 0;
    return nonzero;
}

size_t sample_size(const Sample *sample)
{
    return sample->base.count < sample->change.count ? sample->base.count : sample->change.count;
}
