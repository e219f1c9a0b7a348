// How widely the search looks. A mesh of rectangles has many small faults, each met by a few
// routes, and a trip over it is cheap. A graph has a few busy spots, where trips cost more.
#pragma once

#include "study/trials/experiment.h"

// After this many troubled trials in all, only that many candidates go on.
typedef struct {
    size_t trials, survivors;
} Heat;

typedef struct {
    size_t rounds;         // on a small mesh
    size_t searches;       // in a round
    size_t failures;       // of searches at one spot, before it is left alone
    size_t roamed, strays; // the most trips of each kind in a round's traffic
    size_t hops, areas;    // suspects at a spot
    size_t hops_back;      // along a route from the trouble, that may have caused it
    // Trials before a candidate that shows no gain is dropped. The first may be beyond any edit.
    size_t grace_trials;
    const Heat *heats;
    size_t heat_count;
} Effort;

const Effort *effort_for(const Experiment *experiment);

// Every candidate builds the mesh anew, so a large one gets fewer rounds in about the same time.
size_t effort_rounds(const Experiment *experiment);

// Source's and GoldSrc's meshes, on which a bot keeps to the route that it planned until it fails.
bool has_rectangles(const Experiment *experiment);
