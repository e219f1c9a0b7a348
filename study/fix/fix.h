// Searches a mesh for edits that stop bots from getting stuck (docs/fixing.md).
// Positions are in the inner frame.
#pragma once

#include "core/progress.h"
#include "study/fix/price.h"
#include "study/fix/reach.h"
#include "study/fix/rivals.h"
#include "study/replay/spots.h"

enum { SPOT_EXAMPLES = 8 };

typedef struct {
    char *id; // MAP@X,Y,Z
    NavVec at;
    const Replay *replay; // of a spot from the logs; else NULL
    FixOutcome outcome;
    size_t searches, tried; // candidates, in all
    double share;           // of the sampled trips that had trouble there; NAN when from logs
    RoamingTrip examples[SPOT_EXAMPLES]; // some of those; an unused one has no agent
} FixSpot;

// Edits that were made together, for one spot.
typedef struct {
    size_t first, count; // among the patch's
    size_t spot;
    bool whole_graph;         // they seat all of it again, and have no local trials
    TripTotals before, after; // at the spot, on the seeds that confirmed them
    NavVec at;                // of the trouble that they are for
} Repair;

typedef struct {
    Patch patch;
    ARRAY(Repair) repairs;
    ARRAY(FixSpot) spots;
    double slowdown; // of trips, as a share
} Repairs;

// On seeds that chose nothing.
typedef struct {
    RoamingPrice matches;
    TripTotals routes; // between random areas
    size_t hopeless;   // of those that are troubled; counted only before
} FixPrice;

typedef enum { FIX_UNCHANGED, FIX_COSTLY, FIX_UNCLEAR, FIX_BETTER } FixVerdict;

typedef struct {
    const Experiment *experiment;
    Repairs made;
    FixPrice before, after; // the second is zeroed when there are no edits
    double slowdown;        // of trips, likewise
    ReachLoss given_up;     // what the original reached only by links that no bot can cross
    FixVerdict verdict;
    const FixRivals *rivals; // the caller may set it after the search
} Fix;

typedef struct {
    NavFixSet fixes;       // that the bots have
    const Replays *logged; // the spots of logs, replayed; NULL to find spots by roaming
    uint64_t seed;
    unsigned jobs;
    Progress *progress;
} FixOptions;

// Borrows the experiment and the replays. Free the fix whether this succeeds or not.
bool fix_search(Fix *fix, const Experiment *experiment, const FixOptions *options, Error *error);
void fix_free(Fix *fix);
