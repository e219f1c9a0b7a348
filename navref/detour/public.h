// What navref/detour.h keeps from its users.
#pragma once

#include "navref/detour/crowd.h"
#include "navref/public/level.h"

struct NavrefMesh {
    NavBake bake; // without its geometry
    bool crops;   // its bounds were given, so what lies beyond them is meant to be left out
    NavTileSet *set;
    NavSurface *surface;
};

extern const NavProblem NAV_BAD_POINT;

static inline bool nav_public_fits(NavrefPoint point)
{
    return nav_tile_point_fits(nav_from_public(point));
}

// Users number the plain floor 0, and Detour numbers it 63.
static inline uint8_t nav_area_type_from_public(uint8_t type)
{
    if (type == NAVREF_AREA_HOLE)
        return NAV_AREA_TYPE_HOLE;
    return type ? type : NAV_AREA_TYPE_WALKABLE;
}

// `given` may be NULL.
const NavProblem *nav_filter_from_public(const NavrefFilter *given, NavFilter *filter);
