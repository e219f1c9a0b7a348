// Runs single trials again, to draw them.
#pragma once

#include "study/replay/arm.h"

// In the inner frame.
typedef struct {
    ARRAY(NavVec) points;
    bool failed; // or had trouble on the way
} Trail;

typedef ARRAY(Trail) Trails;

// Up to `most` of the arm's attempts, the failures among them at least in proportion.
Trails trails_of_arm(const Experiment *experiment, const ReplayArm *arm, size_t most);
// For each start, the waypoints that it would plan to its goals, from where it believes it is.
Trails trails_planned(const Experiment *experiment);

void trails_free(Trails *trails);
