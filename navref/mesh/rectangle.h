// Source's areas: rectangles along the axes, with a height at each corner. These functions take
// area indices of a mesh whose kind `has_sides`.
#pragma once

#include "navref/mesh/mesh.h"

// The order of an area's corners. North-west has the least x and y.
enum { NAV_NORTH_WEST, NAV_NORTH_EAST, NAV_SOUTH_EAST, NAV_SOUTH_WEST, NAV_RECTANGLE_CORNERS };

// Bits of NavArea.attributes.
enum {
    NAV_AREA_CROUCH = 0x1,
    NAV_AREA_JUMP = 0x2,
    NAV_AREA_PRECISE = 0x4,
    NAV_AREA_NO_JUMP = 0x8,
    NAV_AREA_STAIRS = 0x1000,
};

// The surface's height at the point's x and y, which are first clamped into the rectangle.
float nav_rectangle_height(const NavMesh *mesh, uint32_t area, NavVec point);

// The point clamped into the rectangle, on the surface.
NavVec nav_rectangle_closest(const NavMesh *mesh, uint32_t area, NavVec point);

// Whether the point is over or under the rectangle, edges included.
static inline bool nav_rectangle_covers(const NavMesh *mesh, uint32_t area, NavVec point)
{
    const NavBox *bounds = &mesh->areas[area].bounds;
    return point.x >= bounds->min.x && point.x <= bounds->max.x && point.y >= bounds->min.y &&
           point.y <= bounds->max.y;
}

// Level, and pointing out through that side.
static inline NavVec nav_side_direction(NavSide side)
{
    return (NavVec){(float)((side == NAV_EAST) - (side == NAV_WEST)),
                    (float)((side == NAV_SOUTH) - (side == NAV_NORTH)), 0};
}

// The side of `from` on which `to` lies.
NavSide nav_rectangle_side_toward(const NavMesh *mesh, uint32_t from, uint32_t to);

// The link that leaves `from` by `side`, from the middle of the stretch that the two areas share.
// Source stores no kinds, so it is a walk, drop, climb or jump by its shape. `to` may be NAV_NONE.
NavLink nav_rectangle_link(const NavMesh *mesh, uint32_t from, uint32_t to, NavSide side);
