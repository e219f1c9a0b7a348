// Finds, from positions alone, the runs in which a bot stays in one place.
#pragma once

#include "stats/match.h"

#define FROZEN_RADIUS 16.0f // u across
#define FROZEN_SECONDS 3.0
#define CONFINED_SECONDS 8.0
#define LONGEST_IDLE 0.49    // s: then anchors are dropped, to keep the history short
#define LEAST_SPACING 0.0005 // s: bounds the history when the clock stands still

enum { FROZEN_DETECTOR, CONFINED_DETECTOR, DETECTOR_COUNT };

typedef struct {
    double start, end;
    NavVec middle; // the mean position, in the inner frame
    Stillness kind;
    float width;   // u across, of a loop
    float headway; // u/s, of a run that kept going somewhere; else 0
} StillRun;

typedef struct {
    double time;
    NavVec position;
} TrackPoint;

typedef struct {
    size_t anchor;  // in the history: the oldest sample that may yet begin a run
    size_t breaker; // the sample that last ruled out an anchor, and likely rules out the next
    size_t marker;  // a recent sample; once the bot is far from it, no anchor up to it can hold
    bool running;
    TrackPoint first, last;
    double sum[3], samples, path;
    float reach; // u across: the farthest that it got from `first`
} Detector;

// One track's state. It holds no more history than the longer detector needs. Zeroed, it is ready.
typedef struct {
    ARRAY(TrackPoint) history;
    double newest_time; // s; the history's last, kept here to spare each sample a cache miss
    double idle_until;  // s; before then, no detector has anything to judge
    Detector detectors[DETECTOR_COUNT];
} StillnessTracker;

// Takes a sample from before `idle_until`, which needs no judging. Else use stillness_add.
static inline bool stillness_add_quickly(StillnessTracker *tracker, double time, NavVec position)
{
    if (tracker->history.count == tracker->history.capacity ||
        time - tracker->newest_time < LEAST_SPACING)
        return false;
    tracker->newest_time = time;
    tracker->history.items[tracker->history.count++] = (TrackPoint){time, position};
    return true;
}

// Each returns how many runs ended, and writes them to `ended`.
size_t stillness_add(StillnessTracker *tracker, double time, NavVec position,
                     StillRun ended[DETECTOR_COUNT]);
size_t stillness_break(StillnessTracker *tracker, StillRun ended[DETECTOR_COUNT]);

// No confined run may begin before the newest sample. One that has begun goes on.
void stillness_excuse_pacing(StillnessTracker *tracker);

void stillness_free(StillnessTracker *tracker);
