// One pass over a map's spots, worst first.
#pragma once

#include "study/fix/fix.h"
#include "study/fix/traffic.h"

#define BUSY_SHARE 0.01 // of all trips, that have trouble at a spot which matters

// What all the rounds of a search share.
typedef struct {
    const Experiment *experiment;
    const FixOptions *options;
    Reach reach;
    NavMesh *generated;    // NULL unless the mesh is a graph that can be seated again
    RoamingPrice original; // on the seeds that check
} FixContext;

// Adds repairs. `roamed` is the price of those so far.
void round_run(Repairs *repairs, const FixContext *context, const RoamingPrice *roamed,
               uint64_t seed);

// The trips on which a round judges edits.
void round_open_traffic(Traffic *traffic, const Repairs *repairs, const FixContext *context,
                        const RoamingPrice *roamed, uint64_t seed);

// The index of the spot at that place, which is added if it is new.
size_t repairs_spot_at(Repairs *repairs, const Experiment *experiment, NavVec at);

// Takes back all but the first `count` repairs, and gives their spots the outcome.
void repairs_undo(Repairs *repairs, const Experiment *experiment, size_t count, FixOutcome outcome);
void repairs_free(Repairs *repairs);
