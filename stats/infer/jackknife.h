// The noise of an estimate, from leaving out one match or pair at a time.
#pragma once

#include "stats/infer/sample.h"

typedef struct {
    double variance, degrees;
    double burst_degrees; // fewer than `degrees` when a few pairs hold most of the variance
} Noise;

// Both need two matches in each arm.
Noise jackknife_log_ratio(const Sample *sample);
Noise jackknife_difference(const Sample *sample);

// The variance of the log ratio if events were independent; 0 for values that are not counts.
double counting_variance(const Sample *sample);
