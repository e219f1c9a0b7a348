// How far an off-mesh link may reach.
#pragma once

#include "navref/mesh/tile_set.h"

static inline float nav_tiles_apart(float a, float b, float origin, float size)
{
    return fabsf(floorf((a - origin) / size) - floorf((b - origin) / size));
}

// Detour looks for a link's far end only in the same tile and the next.
static inline bool nav_off_link_is_too_long(const NavTileSet *set, const NavOffLink *link)
{
    return nav_tiles_apart(link->start.x, link->end.x, set->origin.x, set->tile_width) > 1 ||
           nav_tiles_apart(link->start.z, link->end.z, set->origin.z, set->tile_depth) > 1;
}
