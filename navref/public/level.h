// What navref.h keeps from its users.
#pragma once

#include "navref/navref.h"

#include "navref/mesh/mesh.h"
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

// False for NaN too.
static inline bool nav_public_is_in_range(NavrefPoint point)
{
    const float farthest = 1e6f; // u
    return fabsf(point.x) <= farthest && fabsf(point.y) <= farthest && fabsf(point.z) <= farthest;
}
