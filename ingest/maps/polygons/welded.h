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
    uint32_t first_corner, corner_count;
    uint8_t area_type;
} WeldedPolygon;

// A zeroed one is empty.
typedef struct {
    ARRAY(NavVec) vertices;
    ARRAY(WeldedCorner) corners;
    ARRAY(WeldedPolygon) polygons;
} Welded;

// In both, the polygons keep their order. In the first each corner is a vertex of its own; in the
// second those within a millimetre are one, and edges with the same ends are joined.
Welded welded_apart(const PolygonMesh *polygons);
Welded welded_from(const PolygonMesh *polygons);

// No tile when they are too many for one. It has those of the set's links that are joined.
NavTile welded_tile(const Welded *welded, const PolygonMesh *source, const NavTileSet *set);

void welded_find_neighbours(Welded *welded);
void welded_free(Welded *welded);

// An engine that bakes in tiles leaves corners in the middle of its neighbours' edges.
void welded_join_part_edges(Welded *welded);
// Pulls together the sides of each seam, which can leave a polygon a little concave.
void welded_sew(Welded *apart, const PolygonMesh *polygons);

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
