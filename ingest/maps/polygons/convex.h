// The winding and convexity of a polygon that is y up and in metres.
#pragma once

#include "navref/vec.h"

#include <stddef.h>

// As seen from above, and but for a rounding error. It may be wound either way.
bool polygon_is_convex(const NavVec *corners, size_t count);

// Above 0 when a, b, c turn anticlockwise as seen from above; twice their area from there.
static inline float polygon_turn(NavVec a, NavVec b, NavVec c)
{
    return nav_cross(nav_sub(b, a), nav_sub(c, a)).y;
}

// Signed as polygon_turn is.
float polygon_twice_area(const NavVec *corners, size_t count);
