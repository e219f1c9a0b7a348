// Finds the runs in which a bot keeps moving and gets nowhere: it follows its own track round and
// round, or it covers the same ground and comes no nearer to its goal.
#pragma once

#include "stats/reduce/stillness.h"

#define LOOP_SECONDS 10.0
#define WANDERING_SECONDS 20.0

enum { TRAIL_POINTS = 64 }; // enough for a lap of the widest loop

// The ground that a stretch of track covers.
typedef struct {
    TrackPoint first, last;
    NavBox box;
    double path;             // u
    double points, sum[3];   // measured from the first point, as are...
    double xx, xy, yy;       // ...these sums of products
    double judged, retraced; // u of the path that were compared with the trail, and that lay on it
} Stretch;

typedef struct {
    TrackPoint point;
    double path; // u since the trail began
} TrailPoint;

// One track's state. Zeroed, it is ready.
typedef struct {
    TrailPoint *trail; // a ring of TRAIL_POINTS
    size_t count;      // of points ever added
    TrailPoint anchor; // where it came into the neighbourhood that it is in
    bool has_turned, retracing;
    Stretch stretch, loop; // since it began to retrace; the same up to the last point that did
} LoopTracker;

// Each of these returns whether a run ended, and writes it to `ended`.
bool loops_add(LoopTracker *tracker, TrackPoint point, StillRun *ended);
bool loops_break(LoopTracker *tracker, StillRun *ended);

// Whether it has gone round often enough for this to be a run when it ends.
bool loops_running(const LoopTracker *tracker);

// Whether it is retracing its track, on ground that includes this point.
bool loops_covers(const LoopTracker *tracker, NavVec point);

// How long ago it last moved a stride, in any direction.
double loops_seconds_still(const LoopTracker *tracker, double time);

void loops_free(LoopTracker *tracker);

// Zeroed, it is ready.
typedef struct {
    float nearest;         // u from the goal
    Stretch stretch, lost; // since it was that near; the same up to when it last wandered
} ProgressTracker;

bool progress_add(ProgressTracker *tracker, TrackPoint point, NavVec goal, StillRun *ended);
bool progress_break(ProgressTracker *tracker, StillRun *ended);

static inline bool progress_running(const ProgressTracker *tracker)
{
    return tracker->lost.points > 0;
}
