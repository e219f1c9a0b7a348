// A mesh that another engine gives as loose convex polygons, y up and in metres.
#pragma once

#include "ingest/maps/mesh_formats.h"
#include "navref/mesh/tile_set.h"

typedef struct {
    uint32_t corner_count, region;
    uint8_t area_type;
    bool keeps_apart; // it joins no other region across a gap
} LoosePolygon;

// A stretch of the edge from a polygon's `corner` to its next, in shares of the way.
typedef struct {
    uint32_t polygon, corner;
    float ends[2];
} SeamSide;

// Where two polygons join. The sides' ends face each other in order.
typedef struct {
    SeamSide sides[2];
} Seam;

// Begin with polygon_mesh_new.
typedef struct {
    ARRAY(NavVec) corners;
    ARRAY(LoosePolygon) polygons;
    ARRAY(NavOffLink) links;
    // By its engine's own rules. Without them, polygons join wherever their edges touch.
    ARRAY(Seam) seams;
    bool has_own_seams;
    LoosePolygon next;                // what those added next are like
    float agent_radius, agent_height; // 0 when the file does not say
    bool clockwise;                   // as the last polygon was given
} PolygonMesh;

static inline PolygonMesh polygon_mesh_new(void)
{
    return (PolygonMesh){.next.area_type = NAV_AREA_TYPE_WALKABLE};
}

// The polygon may be wound either way. One that is not convex is added as triangles, which
// reorders `corners`.
void polygon_mesh_add(PolygonMesh *polygons, NavVec *corners, size_t count);

// Joins the polygons, and gives the builder areas, links and tiles.
void polygon_mesh_build(const PolygonMesh *polygons, NavMeshBuilder *builder);

void polygon_mesh_free(PolygonMesh *polygons);
