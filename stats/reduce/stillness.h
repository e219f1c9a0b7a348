// Finds, from positions alone, the runs in which a bot stays in one place.
#pragma once

#include "stats/match.h"

#define FROZEN_SECONDS 3.0
#define CONFINED_SECONDS 8.0

enum { DETECTOR_COUNT = 2 }; // frozen and confined

typedef struct {
    double start, end;
    NavVec middle; // the mean position, in the inner frame
    Stillness kind;
} StillRun;

typedef struct {
    double time;
    NavVec position;
} TrackPoint;

typedef struct {
    size_t anchor;  // in the history: the oldest sample that may yet begin a run
    size_t breaker; // the sample that last ruled out an anchor, and likely rules out the next
    bool running;
    TrackPoint first, last;
    double sum[3], samples, path;
} Detector;

// One track's state. It holds no more history than the longer detector needs. Zeroed, it is ready.
typedef struct {
    ARRAY(TrackPoint) history;
    Detector detectors[DETECTOR_COUNT];
} StillnessTracker;

// Each returns how many runs ended, and writes them to `ended`.
size_t stillness_add(StillnessTracker *tracker, double time, NavVec position,
                     StillRun ended[DETECTOR_COUNT]);
size_t stillness_break(StillnessTracker *tracker, StillRun ended[DETECTOR_COUNT]);

void stillness_free(StillnessTracker *tracker);
