// What a set of matches could have shown, four times in five. Rough: the noise is itself estimated.
#pragma once

#include "stats/infer/sample.h"

typedef struct {
    double smallest; // the ratio (a fall, if any could be) or difference; NAN if unknown
    size_t needed;   // pairs, or matches an arm, in all to show `target`; 0 if unknown
} Power;

// `target` is the ratio that the user cares about, never the observed one.
Power ratio_power(const Sample *sample, double target, double confidence);

// For a difference, `target` stands for that multiple of the base arm's rate.
Power difference_power(const Sample *sample, double target, double confidence);
