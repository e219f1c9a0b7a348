// The one mesh model behind every file format: areas, one-way links and ladders, with a 3D index.
// A finished mesh is read-only, and any number of threads may query it.
#pragma once

#include "navref/mesh/kind.h"
#include "navref/vec.h"

#include <stddef.h>
#include <stdint.h>

#define NAV_NONE UINT32_MAX // no area, link or ladder

typedef enum {
    NAV_LINK_WALK,
    NAV_LINK_DROP,
    NAV_LINK_CLIMB,
    NAV_LINK_JUMP,
    NAV_LINK_DOOR,
    NAV_LINK_LIFT,
    NAV_LINK_TRAIN,
    NAV_LINK_TELEPORT,
    NAV_LINK_SWIM,
    NAV_LINK_ROCKET_JUMP,
    NAV_LINK_SPRINT_JUMP,
    NAV_LINK_DOOR_JUMP,
} NavLinkKind;

// A side of a rectangular area, by Source's compass: north is -y and east is +x.
typedef enum { NAV_NORTH, NAV_EAST, NAV_SOUTH, NAV_WEST, NAV_NO_SIDE } NavSide;

// The areas at a ladder's top, as its climber sees them.
typedef enum { NAV_TOP_AHEAD, NAV_TOP_LEFT, NAV_TOP_RIGHT, NAV_TOP_BEHIND, NAV_TOP_COUNT } NavTop;

// A convex polygon of floor, anticlockwise from above. A waypoint is an area of one corner.
typedef struct {
    uint32_t id; // the file's own
    uint32_t first_corner, corner_count;
    uint32_t first_link, link_count; // the links that leave it
    // In `ladder_lists`: the ladders that it lists as going up, then those going down.
    uint32_t first_ladder, ladders_up, ladders_down;
    uint32_t attributes; // the file's own bits; Source's are in rectangle.h
    NavVec center;
    NavBox bounds;
} NavArea;

typedef struct {
    uint32_t from, to; // area indices; `to` is NAV_NONE when the file names a missing area
    NavLinkKind kind;
    NavVec start, end; // where it leaves `from` and arrives on `to`
    NavSide side;      // of `from`, in a mesh of rectangles
} NavLink;

typedef struct {
    uint32_t id; // the file's own
    NavVec top, bottom;
    NavVec normal; // level, from the ladder toward the climber
    float width, length;
    // Area indices or NAV_NONE. Real files disagree between these and the areas' own lists.
    uint32_t top_areas[NAV_TOP_COUNT], bottom_area;
} NavLadder;

// The first of its top areas, or NAV_NONE.
static inline uint32_t nav_ladder_top_area(const NavLadder *ladder)
{
    for (int top = 0; top < NAV_TOP_COUNT; top++)
        if (ladder->top_areas[top] != NAV_NONE)
            return ladder->top_areas[top];
    return NAV_NONE;
}

typedef struct NavMeshIndex NavMeshIndex;
typedef struct NavTileSet NavTileSet;

typedef struct {
    NavArea *areas;
    NavVec *corners;
    NavLink *links;
    NavLadder *ladders;
    uint32_t *ladder_lists; // ladder indices
    uint32_t area_count, corner_count, link_count, ladder_count;
    NavBox bounds; // of the areas
    const NavMeshKind *kind;
    NavTileSet *tiles; // of a mesh for Detour (tile_set.h), else NULL
    NavMeshIndex *index;
} NavMesh;

typedef struct {
    uint32_t index; // NAV_NONE when there is none in range
    NavVec point;   // the nearest point on it
    float distance; // in 3D
} NavNearest;

// `range` may be INFINITY. Ties go to the lower index. The nearest point of a Source rectangle is
// the game's: the nearest as seen from above.
NavNearest nav_mesh_nearest_area(const NavMesh *mesh, NavVec point, float range);
NavNearest nav_mesh_nearest_ladder(const NavMesh *mesh, NavVec point, float range);

// The one answer to "is this point on the mesh": the nearest area, with NAV_NONE for its index when
// a bot at `point` is not on it.
NavNearest nav_mesh_area_at(const NavMesh *mesh, NavVec point);

// These two need no index, so they serve a mesh that is still being built.
NavVec nav_mesh_closest_on_area(const NavMesh *mesh, uint32_t area, NavVec point);
bool nav_mesh_area_is_under(const NavMesh *mesh, uint32_t area, NavVec point); // or over it

// Among the links whose kind's bit (1 << kind) is in `kinds`, measured to the line from start to
// end; a teleporter counts only at its two ends.
NavNearest nav_mesh_nearest_link(const NavMesh *mesh, NavVec point, float range, uint32_t kinds);

// Calls `visit` once for each area whose bounds touch `box`, in an order fixed by the mesh.
void nav_mesh_visit_areas(const NavMesh *mesh, NavBox box,
                          void (*visit)(void *context, uint32_t area), void *context);

// The index of the first area with the file's `id`, or NAV_NONE. Looks at every area.
uint32_t nav_mesh_find_area(const NavMesh *mesh, uint32_t id);

// "walk", "drop", "rocket jump" and so on.
const char *nav_link_kind_name(NavLinkKind kind);

void nav_mesh_free(NavMesh *mesh);
