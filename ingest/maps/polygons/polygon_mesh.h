// A mesh that another engine gives as loose convex polygons, y up and in metres.
#pragma once

#include "ingest/maps/mesh_formats.h"
#include "navref/mesh/tile_set.h"

enum { NO_REGION = 0 };

typedef struct {
    uint32_t corner_count, region;
} LoosePolygon;

// A zeroed mesh is empty and ready to use.
typedef struct {
    ARRAY(NavVec) corners;
    ARRAY(LoosePolygon) polygons;
    ARRAY(NavOffLink) links;
    uint32_t region;     // of those added next; it joins other regions across a small gap
    float region_margin; // m, that gap
    float agent_radius, agent_height; // 0 when the file does not say
    bool joins_part_edges;            // an edge also joins those that run along only part of it
    bool clockwise;                   // as the last polygon was given
} PolygonMesh;

// The polygon may be wound either way. Adds nothing and returns false when it is not convex.
bool polygon_mesh_add(PolygonMesh *polygons, const NavVec *corners, size_t count);

// Joins the polygons where they share positions, and gives the builder areas, links and tiles.
void polygon_mesh_build(const PolygonMesh *polygons, NavMeshBuilder *builder);

void polygon_mesh_free(PolygonMesh *polygons);

// As seen from above, and but for a rounding error. It may be wound either way.
bool polygon_is_convex(const NavVec *corners, size_t count);

// Above 0 when a, b, c turn anticlockwise as seen from above; twice their area from there.
static inline float polygon_turn(NavVec a, NavVec b, NavVec c)
{
    return nav_cross(nav_sub(b, a), nav_sub(c, a)).y;
}
