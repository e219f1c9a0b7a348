// Joins polygons by Detour's rules, so that the model needs no library.
#pragma once

#include "navref/mesh/builder.h"
#include "navref/mesh/tile_set.h"

// Adds the ground polygons as areas, numbered from 0 and with their area type as attributes, and
// the links across their edges.
void nav_tile_set_add_areas(const NavTileSet *set, NavMeshBuilder *builder);

// Adds those of the set's links that land on the builder's areas, and sets the state of the others.
void nav_tile_set_add_links(NavTileSet *set, NavMeshBuilder *builder);
