// The search at one spot: candidate edits race on the trials that had trouble there, and the best
// are then confirmed on fresh seeds. `snag fix`, `report` and `--try-fixes` all use it.
#pragma once

#include "study/fix/patch.h"
#include "study/fix/reach.h"
#include "study/fix/trips.h"

// How a spot fared, from the earliest way to fail to the latest.
typedef enum {
    FIX_UNREPRODUCED,
    FIX_NEEDS_ITS_LINKS, // every edit that could be tried loses reach
    FIX_UNHELPED,
    FIX_UNCONFIRMED,
    FIX_MOVES_TROUBLE,
    FIX_FAILS_DIFF,
    FIX_COSTS_ROUTES,
    FIX_COSTS_LIVES,
    FIX_COSTS_TIME,
    FIX_AT_GOAL, // where bots use no graph
    FIX_IN_PART, // it has edits, and much trouble is left
    FIX_GONE,    // with edits that were made for other spots
    FIX_EDITED,
} FixOutcome;

typedef struct {
    const Experiment *experiment; // prepared
    Focus focus;
    const size_t *trials; // that come by the spot; NULL for all the experiment's
    size_t trial_count;
    const Patch *patch; // to build on
    const Reach *reach;
    const NavMesh *generated; // to seat the spot again from; may be NULL
    uint64_t seed;
    unsigned jobs;
} LocalSetup;

typedef struct {
    Patch patch;
    size_t number;    // among the candidates
    size_t new_edits; // the last of the patch's
    double loss;      // in the race
    uint64_t plans;   // a hash of the routes in the race; 0 when they do not tell what it does
    bool loses_reach, runs;
    TripTotals confirmed;
} Entrant;

typedef struct {
    LocalSetup setup;
    ARRAY(Entrant) finalists; // best first
    size_t next;
    size_t tried, lose_reach; // candidates; the second were not run
    TripTotals before;        // on the seeds that confirm
    FixOutcome outcome;       // so far
} LocalSearch;

LocalSearch local_search_run(LocalSetup setup);

// The next best that fresh seeds confirm, or NULL. The caller may take its patch, and zero it.
Entrant *local_search_next(LocalSearch *search);

void local_search_free(LocalSearch *search);
