// Polygons that share numbered vertices, and know their neighbours.
#pragma once

#include "ingest/maps/polygons/polygon_mesh.h"
#include "navref/box_tree.h"

#define WELD_DISTANCE 0.001f // m

// A polygon's edge runs from this corner to its next.
typedef struct {
    uint32_t vertex;
    uint32_t neighbour; // the polygon across that edge, or NAV_NONE
} WeldedCorner;

typedef struct {
    uint32_t first_corner, corner_count, region;
} WeldedPolygon;

// A zeroed one is empty.
typedef struct {
    ARRAY(NavVec) vertices;
    ARRAY(WeldedCorner) corners;
    ARRAY(WeldedPolygon) polygons;
} Welded;

// Corners within a millimetre become one vertex. The polygons keep their order.
Welded welded_from(const PolygonMesh *polygons);

// No tile when they are too many for one.
NavTile welded_tile(const Welded *welded, const PolygonMesh *source);

void welded_find_neighbours(Welded *welded);
void welded_free(Welded *welded);

// An engine that bakes in tiles leaves corners in the middle of its neighbours' edges.
void welded_join_part_edges(Welded *welded);
// Pulls together the rims of different regions that run within 0.25 m of each other, which can
// leave a polygon a little concave.
void welded_join_regions(Welded *welded, float margin);

NavBoxTree welded_index_points(const NavVec *points, size_t count);

static inline const WeldedCorner *welded_corner(const Welded *welded, const WeldedPolygon *polygon,
                                                uint32_t index)
{
    return &welded->corners.items[polygon->first_corner + index % polygon->corner_count];
}

static inline NavVec welded_point(const Welded *welded, const WeldedPolygon *polygon,
                                  uint32_t index)
{
    return welded->vertices.items[welded_corner(welded, polygon, index)->vertex];
}
