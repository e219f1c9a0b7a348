// Seats a region of a waypoint graph again: its nodes give way to those of a generated graph.
#pragma once

#include "study/fix/patch.h"
#include "study/fix/reach.h"

// The graph that the generator makes of the experiment's map, or NULL. The caller frees it.
NavMesh *reseat_generate(const Experiment *experiment, uint32_t most_nodes);

typedef struct {
    NavVec center; // in the inner frame
    float radius;  // u; INFINITY for the whole graph
} ReseatRegion;

// The edits that do it. Old nodes stay where the rest of the graph links to them, and where reach
// would be lost without them. None when reach cannot be kept, or the game could not take the graph.
Edits reseat_edits(const Reach *reach, const Patch *patch, const NavMesh *generated,
                   ReseatRegion region);

// The same for the whole graph, thinned as far as the old nodes that stay make it necessary.
Edits reseat_whole(const Reach *reach, const Patch *patch);
