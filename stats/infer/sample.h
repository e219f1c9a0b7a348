// One metric's values in two arms. The unit is the match, never the event or the bot.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const double *values;    // finite
    const double *exposures; // what each value is out of, such as minutes; NULL for 1 each
    size_t count;
    const size_t *map_ends; // unpaired: where each map's matches end; NULL for one map
} ArmSample;

typedef struct {
    ArmSample base, change;
    bool paired;  // the counts are equal, and equal indices belong together
    bool counted; // the values are counts of events, so counting noise sets a least width
} Sample;

static inline double arm_exposure_at(const ArmSample *arm, size_t index)
{
    return arm->exposures ? arm->exposures[index] : 1;
}

double arm_total(const ArmSample *arm);
double arm_exposure(const ArmSample *arm);
double arm_rate(const ArmSample *arm); // total over exposure; NAN without exposure
size_t arm_nonzero(const ArmSample *arm);

// Pairs, or the matches of the smaller arm.
size_t sample_size(const Sample *sample);
