// Writes Detour's sets as RecastDemo does: little-endian, with 32-bit references.
#pragma once

#include "core/text.h"
#include "navref/mesh/tile_set.h"

// False when the tiles are too many, or too full, for such references.
bool mset_write(const NavTileSet *set, Text *bytes);

// The set must have layers.
bool tset_write(const NavTileSet *set, Text *bytes);
