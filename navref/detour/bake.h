// Turns a level's triangles into a tile cache. All is y up and in metres.
#pragma once

#include "navref/detour/problem.h"
#include "navref/mesh/tile_set.h"

enum { NAV_MOST_VOLUME_CORNERS = 12, NAV_LARGEST_BAKED_TYPE = 61, NAV_MOST_BAKED_TILES = 1 << 16 };

// A floor when it faces up and is level enough. Its type is a hole, NAV_AREA_TYPE_WALKABLE, or at
// most NAV_LARGEST_BAKED_TYPE. Where floors coincide a hole wins, then the highest of the last.
typedef struct {
    NavVec corners[3];
    uint8_t area_type;
} NavBakeTriangle;

// Gives its type to whatever floor lies in an upright convex prism.
typedef struct {
    NavVec corners[NAV_MOST_VOLUME_CORNERS];
    uint32_t corner_count;
    float low, high;
    uint8_t area_type;
} NavBakeVolume;

typedef struct {
    NavVoxels voxels;
    float slope_degrees;
    float least_region; // m²; a smaller island is dropped, unless it reaches beyond its tile
    NavBox bounds;      // the grid of tiles begins at its low corner, and covers it
    const NavBakeTriangle *triangles;
    const NavBakeVolume *volumes;
    uint32_t triangle_count, volume_count;
} NavBake;

// RecastDemo's settings, with no bounds and no geometry.
NavBake nav_bake_defaults(void);

// Fills in a set that has only its links and area types.
const NavProblem *nav_bake(const NavBake *bake, NavTileSet *set);

// Builds the tiles of a set that has layers and no tiles.
const NavProblem *nav_bake_tiles(NavTileSet *set);

// Whether Recast can work with these sizes.
const NavProblem *nav_voxels_check(const NavVoxels *voxels);
