// Runs single trials again, to draw them or to tell them in words.
#pragma once

#include "study/replay/arm.h"

// In the inner frame.
typedef struct {
    ARRAY(NavVec) points;
    bool failed; // or had trouble on the way
} Trail;

typedef ARRAY(Trail) Trails;

// Up to `most` of the arm's attempts, the failures among them at least in proportion.
Trails watch_trails(const Experiment *experiment, const ReplayArm *arm, size_t most);
// For each start, the waypoints that it would plan to its goals, from where it believes it is.
Trails watch_plans(const Experiment *experiment);

void trails_free(Trails *trails);

// A decision, and how often it was made in a row.
typedef struct {
    double seconds, until;
    const char *bot;
    NavVec position; // in the game's frame
    char *text;
    size_t times;
} Remark;

typedef ARRAY(Remark) Story;

// A cycle of decisions that repeats is told once.
Story watch_story(const Experiment *experiment, const Variant *variant, size_t trial);
void story_free(Story *story);

// "X,Y,Z" in the game's frame, rounded for people. The caller frees it.
NEVER_NULL char *place_text(const Frame *frame, NavVec inner);
