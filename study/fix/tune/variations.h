// Random edits to a graph, around a place where a lap had trouble.
// Positions are in the inner frame.
#pragma once

#include "navref/trial/random.h"
#include "study/fix/reach.h"
#include "study/fix/tune/lap.h"

typedef struct {
    const Reach *reach;
    const Patch *patch;       // to build on
    const NavMesh *generated; // to borrow ways from; may be NULL
    const RoamingTrip *trip;
    const Lap *lap;
} VariationSetup;

// The graph may refuse them. None when the kind of edit that was drawn cannot be made there.
Edits variation_draw(VariationSetup setup, NavRandom *random);
