// The mesh's spatial index, shared by its builder and its queries.
#pragma once

#include "navref/box_tree.h"
#include "navref/mesh/mesh.h"

struct NavMeshIndex {
    NavBoxTree areas, links;
};

// For nav_box_tree_build.
static inline NavBox nav_mesh_area_box(const void *mesh, uint32_t index)
{
    return ((const NavMesh *)mesh)->areas[index].bounds;
}
