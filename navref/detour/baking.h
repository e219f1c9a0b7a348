// The two steps of a bake, which a surface repeats for the tiles that change.
#pragma once

#include "navref/detour/bake.h"

typedef struct {
    int32_t min_x, min_z, max_x, max_z; // both ends count; empty when a min is over its max
} NavTileRange;

typedef struct {
    NavLayer *items;
    uint32_t count;
} NavLayers;

// The layers of the grid's tiles that touch `box`, however far beyond the grid it reaches.
// Free them in either case.
const NavProblem *nav_bake_layers(const NavBake *bake, NavBox box, NavTileRange *range,
                                  NavLayers *layers);
void nav_layers_free(NavLayers *layers);

// Gives no tile for a layer that has no polygons.
const NavProblem *nav_bake_tile(const NavTileSet *set, const NavLayer *layer, NavTile *tile);
