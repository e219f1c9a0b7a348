// The mesh's spatial index, shared by its builder and its queries.
#pragma once

#include "navref/box_tree.h"
#include "navref/mesh/mesh.h"

struct NavMeshIndex {
    NavBoxTree areas, links;
};
