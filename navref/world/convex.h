// Convex solids given as planes: their faces, bounds, and the extra planes that a box needs.
#pragma once

#include "navref/vec.h"

#include <stddef.h>
#include <stdint.h>

#define NAV_WORLD_REACH 1e6f // u from the origin, along each axis, that shapes must stay within

enum { NAV_MOST_TRIANGLE_PLANES = 11 };
enum { NAV_MOST_FACES = 256, NAV_MOST_FACE_CORNERS = NAV_MOST_FACES + 16, NAV_BOX_FACES = 6 };

// False for NaN too.
static inline bool nav_is_in_reach(NavVec point)
{
    return fabsf(point.x) <= NAV_WORLD_REACH && fabsf(point.y) <= NAV_WORLD_REACH &&
           fabsf(point.z) <= NAV_WORLD_REACH;
}

// A point p is in front when normal . p > distance.
typedef struct {
    NavVec normal;
    float distance;
} NavPlane;

// The corners, anticlockwise from the front, of what the other planes leave of planes[face].
// Returns their count: 0 when nothing is left.
uint32_t nav_convex_face(const NavPlane *planes, uint32_t plane_count, uint32_t face,
                         NavVec corners[NAV_MOST_FACE_CORNERS]);

// Toward the side from which the corners go anticlockwise; zero for a polygon without area.
NavVec nav_polygon_normal(const NavVec *corners, size_t count);

void nav_box_planes(NavBox box, NavPlane planes[NAV_BOX_FACES]);

typedef struct {
    NavBox bounds;
    // The faces that are not square to an axis, then bevels: planes along edges which, with the
    // bounds, keep a swept box from being stopped beyond a sharp edge. The caller frees them.
    NavPlane *planes;
    uint32_t face_count, plane_count;
} NavConvex;

// False, with nothing to free, when the space behind `faces` is empty or open, or when memory runs
// out, which also sets `failed`. There are NAV_MOST_FACES at most.
bool nav_convex_make(const NavPlane *faces, uint32_t face_count, NavConvex *convex, bool *failed);

// A triangle's two faces, then its bevels. Returns their count.
uint32_t nav_triangle_planes(const NavVec corners[3], NavVec normal,
                             NavPlane planes[NAV_MOST_TRIANGLE_PLANES]);
