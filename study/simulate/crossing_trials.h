// Runs the trials of one crossing, and adds up their failures and climbs.
#pragma once

#include "stats/plan.h"
#include "study/simulate/crossing.h"
#include "study/trials/experiment.h"

enum { LADDER_TRIALS_PER_REPEAT = 4 }; // ladders are few, and chance matters more on them

// The built-in metrics that are added up for a ladder, besides its climbs.
typedef enum {
    LADDER_STUCK,
    LADDER_HELD,
    LADDER_BOUNCE_LOOPS,
    LADDER_FALLS,
    LADDER_METRIC_COUNT
} LadderMetric;

extern const char *const LADDER_METRIC_NAMES[LADDER_METRIC_COUNT];

// A bot that did not arrive, or was stuck on the way.
typedef struct {
    NavVec at;          // where its trouble began
    NavVec start, goal; // of its course
    const NavAgent *agent;
    NavOutcome outcome;
} Failure;

typedef struct {
    Crossing crossing;
    Skip skip;               // SKIP_NONE when any agent tried it
    bool forced;             // some agent would have planned another way
    size_t bots, arrived;    // in all its trials
    double seconds;          // that they ran for
    size_t floorless_trials; // left out: a bot fell out of a world made from the mesh
    size_t fallen;           // the bots of those trials
    size_t climbs, finished;
    size_t metrics[LADDER_METRIC_COUNT];
    ARRAY(Failure) failures;
} CrossingResult;

// What the crossings of one arm share.
typedef struct {
    const Experiment *experiment; // gives the follower, the agents, the map and the seed
    NavLevel level;
    const MeshFile *mesh;
    const Plan *ladder_plan; // groups by ladder
    size_t repeats, ladder_bots;
} CrossingSetup;

// Fills in a result that has only its crossing. Safe on any thread.
bool crossing_run_trials(CrossingResult *crossed, const CrossingSetup *setup, Error *error);
