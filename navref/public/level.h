// What navref.h keeps from its users.
#pragma once

#include "navref/navref.h"

#include "navref/mesh/mesh.h"
#include "navref/world/convex.h"
#include "navref/world/world.h"

struct NavrefLevel {
    NavMesh *mesh;
    NavWorld *world;
};

static inline NavVec nav_from_public(NavrefPoint point)
{
    return (NavVec){point.x, point.y, point.z};
}

static inline NavrefPoint nav_to_public(NavVec point)
{
    return (NavrefPoint){point.x, point.y, point.z};
}

static inline bool nav_public_is_in_range(NavrefPoint point)
{
    return nav_is_in_reach(nav_from_public(point));
}
