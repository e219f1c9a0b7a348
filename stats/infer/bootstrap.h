// Bootstrap bounds for a ratio of rates, resampling whole pairs, or each arm's matches.
#pragma once

#include "stats/infer/interval.h"

// `method` is percentile, expanded or BCa. Both arms need a total above 0.
Bounds bootstrap_ratio(const Sample *sample, Method method, const IntervalOptions *options,
                       size_t *dropped_draws);
