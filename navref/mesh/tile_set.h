// A Detour mesh's own data, which the common model carries for queries and crowds. Everything here
// is plain data in the tiles' frame: y up, in metres.
#pragma once

#include "navref/mesh/mesh.h"
#include "navref/mesh/tile.h"

enum {
    NAV_AREA_TYPE_COUNT = 64,
    NAV_AREA_TYPE_HOLE = 0, // in a layer; a finished tile may use 0 like any other
    NAV_AREA_TYPE_WALKABLE = 63,
    NAV_NAME_BYTES = 32,
    NAV_LAYER_GRIDS = 3,
    NAV_REFERENCE_BITS = 22, // that number a tile and a polygon in it
    NAV_SMALLEST_TILE_CELLS = 8,
    NAV_LARGEST_TILE_CELLS = 255, // a layer's header keeps its width in one byte
};

typedef struct {
    char name[NAV_NAME_BYTES]; // empty when it has only its number
    float cost;                // of a metre; 0 stands for 1
} NavAreaType;

typedef enum {
    NAV_OFF_LINK_JOINED,
    NAV_OFF_LINK_START_LOOSE, // no polygon is within its radius
    NAV_OFF_LINK_END_LOOSE,
    NAV_OFF_LINK_TOO_LONG, // it ends beyond the next tile, where Detour does not look
    NAV_OFF_LINK_DROPPED,  // both ends are on the mesh, yet Detour does not join them
} NavOffLinkState;

// One crossing. A wide link is several of these, side by side, with one name.
typedef struct {
    char name[NAV_NAME_BYTES];
    NavVec start, end;
    float radius;
    uint8_t area_type;
    bool two_way;
    bool off; // until something switches it on
    NavOffLinkState state;
} NavOffLink;

// How a tile cache was cut into cells, and for what body.
typedef struct {
    float cell_size, cell_height;
    int32_t tile_cells; // along a side; 0 when the mesh is not a tile cache
    float agent_height, agent_radius, agent_climb;
    float edge_error; // in cells
} NavVoxels;

// One floor of one tile of a tile cache.
typedef struct {
    int32_t x, z, layer;
    NavBox bounds;
    uint16_t lowest, highest;           // in cells above the bake's floor
    uint8_t min_x, max_x, min_z, max_z; // the cells in use
    uint8_t *cells; // three square grids of a byte a cell: heights, area types, connections
} NavLayer;

struct NavTileSet {
    NavVec origin;
    float tile_width, tile_depth;
    NavTile *tiles;
    NavOffLink *links;
    NavLayer *layers; // that the tiles were built from; only these can be carved
    uint32_t tile_count, link_count, layer_count;
    uint32_t grid_tiles; // places that a tile cache may come to fill; 0 when not known
    NavVoxels voxels;
    NavAreaType area_types[NAV_AREA_TYPE_COUNT];
    // Godot's, by area type: the navigation layers that it is not on, and the metres that it costs
    // to come onto it from another.
    uint32_t missing_layers[NAV_AREA_TYPE_COUNT];
    float enter_costs[NAV_AREA_TYPE_COUNT];
    float merge_cell; // of the grid on which its engine matches edges; 0 when it has none
    bool foreign;     // made from another engine's polygons, whose agents a crowd only resembles
};

static inline size_t nav_layer_grid_bytes(const NavVoxels *voxels)
{
    return (size_t)voxels->tile_cells * (size_t)voxels->tile_cells;
}

// How many of a reference's bits should number the tiles: enough for them all, and for a tile cache
// to grow if its polygons leave room. False when the tiles and their polygons do not both fit.
bool nav_tile_set_tile_bits(const NavTileSet *set, uint32_t *tile_bits);

// Frees the set itself too.
void nav_tile_set_free(NavTileSet *set);
