// How noisy is one build? Deals its matches into two arms many times, and counts the false alarms.
#pragma once

#include "study/compare/compare.h"
#include "study/spots/hotspots.h"

typedef struct {
    size_t deals;
    size_t arm_size; // 0 for half of the matches
    unsigned jobs;
} NullOptions;

typedef struct {
    const RowMetric *metric;
    double mean;
    Bounds usual;    // the middle of the deals' estimates, at the run's confidence
    size_t verdicts; // deals in which it was called lower or higher
} NullRow;

typedef struct {
    const Comparison *whole;
    size_t deals, arm_size;
    ARRAY(NullRow) rows;
    bool has_spots;
    size_t spot_flags; // deals in which any spot was called changed
} NullStudy;

// `whole` describes the one arm, and gives the metrics and the options.
bool null_run(const Comparison *whole, const NullOptions *options, NullStudy *study, Error *error);
void null_free(NullStudy *study);
