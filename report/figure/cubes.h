// Where bots went, in few enough cubes to draw.
#pragma once

#include "stats/visits.h"

typedef struct {
    ARRAY(Keyed) all; // voxel keys in order, and their milliseconds; the caller frees it
    float size;       // u
} Cubes;

// Their size is doubled until there are at most `most`.
Cubes cubes_visited(const VisitCounter *visits, size_t most);
