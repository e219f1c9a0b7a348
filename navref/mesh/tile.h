// One Detour tile, version 7 with 32-bit references, as it lies in memory and in files.
// Tiles keep Detour's own frame: y up, in metres.
#pragma once

#include "navref/vec.h"

#include <stddef.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "tiles are used as their files store them, which needs a little-endian machine"
#endif

#define NAV_FARTHEST_METRES 25400.0f

enum {
    NAV_TILE_MAGIC = 0x444e4156,
    NAV_TILE_VERSION = 7,
    NAV_TILE_MOST_CORNERS = 6,
    NAV_TILE_MOST_VERTICES = 0xfffe,
    NAV_TILE_MOST_POLYGONS = 0x7fff,
    NAV_TILE_SLOT_BYTES = 12,
    NAV_TILE_BORDER = 0x8000, // in a neighbour: the edge faces the tile that the low bits name
    NAV_TILE_AREA_BITS = 0x3f,
    NAV_TILE_LINK_POLYGON = 0x40, // beside the area: the polygon stands for an off-mesh link
    NAV_TILE_OUTER_EDGES = 0x15,  // in a triangle's edges: all three lie on the polygon's rim
};

typedef struct {
    int32_t magic, version, x, z, layer;
    uint32_t user_id;
    int32_t polygon_count, vertex_count, slot_count;
    int32_t detail_count, detail_vertex_count, triangle_count, node_count, link_count;
    int32_t ground_count; // the polygons after these stand for links
    float agent_height, agent_radius, agent_climb;
    NavBox bounds;
    float node_scale;
} NavTileHeader;

typedef struct {
    uint32_t first_slot;
    uint16_t vertices[NAV_TILE_MOST_CORNERS];
    uint16_t neighbours[NAV_TILE_MOST_CORNERS]; // 0 is a wall, and n is polygon n - 1
    uint16_t flags;
    uint8_t vertex_count, area;
} NavTilePolygon;

// The triangles that give a polygon its heights.
typedef struct {
    uint32_t first_vertex, first_triangle;
    uint8_t vertex_count, triangle_count;
} NavTileDetail;

typedef struct {
    uint8_t corners[3]; // the polygon's own vertices count first, then its detail's
    uint8_t edges;
} NavTileTriangle;

typedef struct {
    uint16_t min[3], max[3];
    int32_t index; // a polygon; below 0, how many nodes to skip
} NavTileNode;

typedef struct {
    NavVec start, end;
    float radius;
    uint16_t polygon;
    uint8_t two_way, side;
    uint32_t user_id;
} NavTileLink;

// The sections of one block of `size` bytes, which begins with the header and is freed by it.
typedef struct {
    NavTileHeader *header; // NULL for no tile
    size_t size;
    NavVec *vertices;
    NavTilePolygon *polygons;
    NavTileDetail *details;
    NavVec *detail_vertices;
    NavTileTriangle *triangles;
    NavTileNode *nodes;
    NavTileLink *links;
} NavTile;

// Negative when a count is. Files with 64-bit references have wider slots.
int64_t nav_tile_size(const NavTileHeader *header, size_t slot_bytes);

// Both give no tile when memory ran out. The first has zeroed sections. The second copies `bytes`,
// which hold what nav_tile_size says, and gives the copy `more_slots` beyond the original's.
NavTile nav_tile_new(const NavTileHeader *header);
NavTile nav_tile_copy(const void *bytes, size_t slot_bytes, int32_t more_slots);

// Detour trusts every index in a tile. This gives NULL for one that deserves it, else a phrase such
// as "a polygon names a vertex that is not there".
const char *nav_tile_fault(const NavTile *tile);

// False for NaN too.
static inline bool nav_tile_point_fits(NavVec point)
{
    return fabsf(point.x) <= NAV_FARTHEST_METRES && fabsf(point.y) <= NAV_FARTHEST_METRES &&
           fabsf(point.z) <= NAV_FARTHEST_METRES;
}

// Between the tiles' frame and the inner one.
static inline NavVec nav_from_tiles(NavVec point)
{
    NavVec turned = {point.x, -point.z, point.y};
    return nav_scale(turned, (float)NAV_UNITS_PER_METRE);
}

static inline NavVec nav_to_tiles(NavVec inner)
{
    NavVec turned = {inner.x, inner.z, -inner.y};
    return nav_scale(turned, (float)(1 / NAV_UNITS_PER_METRE));
}
