// An area of any surface mesh as a convex outline.
#pragma once

#include "navref/mesh/mesh.h"

// How far the point lies outside an area as seen from above, for a box `half` u from its middle to
// its sides. Below 0 when they overlap.
float nav_area_gap(const NavMesh *mesh, uint32_t area, NavVec point, float half);

// Meshes run a little into walls, so a rim this wide, in u, is left out of most checks.
float nav_area_rim(const NavMesh *mesh, uint32_t area);

// The point of the area's surface that is over or under `point`, or else nearest.
NavVec nav_area_surface(const NavMesh *mesh, uint32_t area, NavVec point);

static inline NavVec nav_area_corner(const NavMesh *mesh, uint32_t area, uint32_t corner)
{
    const NavArea *it = &mesh->areas[area];
    return mesh->corners[it->first_corner + corner % it->corner_count];
}

// Cuts a level line down to what is `inset` u inside the area. False when nothing is left.
bool nav_area_clip(const NavMesh *mesh, uint32_t area, float inset, NavVec *from, NavVec *to);

// A point on an edge that no link crosses.
typedef struct {
    uint32_t area;
    NavVec point, outward;
    uint32_t index, count; // among the evenly spaced points of its edge, crossed or not
} NavBorderPoint;

#define NAV_BORDER_STRIDE 16.0f // u between them, except on the longest edges

void nav_area_visit_border(const NavMesh *mesh, uint32_t area,
                           void (*visit)(void *context, const NavBorderPoint *point),
                           void *context);
