// A Detour mesh that can be asked and changed while a game or a trial runs. All is y up and in
// metres. Any number of threads may use one surface at once; a change waits for the queries that
// are under way, and is whole when it returns.
#pragma once

#include "navref/detour/bake.h"

typedef struct NavSurface NavSurface;

// Whether Detour is there, and can hold the set.
const NavProblem *nav_surface_check(const NavTileSet *set);

// Borrows `set`, which it never changes, so several surfaces may share one.
const NavProblem *nav_surface_new(const NavTileSet *set, NavSurface **result);
void nav_surface_free(NavSurface *surface);

// An upright box or cylinder.
typedef struct {
    NavVec base;                  // the middle of its underside
    float half_width, half_depth; // along x and z before it is turned; a cylinder's radius, twice
    float height;
    float yaw; // radians, anticlockwise from above
    bool round;
} NavCarve;

// Cuts a hole as wide as the shape plus the agent's radius, in place of any earlier one with this
// `id`. With no shape it only closes that one. Only a tile cache can be carved.
const NavProblem *nav_surface_carve(NavSurface *surface, uint32_t id, const NavCarve *shape);

// Switches every crossing of the link. No tile is built again.
const NavProblem *nav_surface_switch_link(NavSurface *surface, const char *name, bool on);

// Bakes again the tiles that touch `box`. `bake` has the settings and bounds that made the set, and
// the level as it is now. `tile_count` is how many places in the grid that was.
const NavProblem *nav_surface_rebuild(NavSurface *surface, const NavBake *bake, NavBox box,
                                      uint32_t *tile_count);

// Gives each tile as it is now. `visit` must not use the surface.
void nav_surface_visit_tiles(NavSurface *surface, void (*visit)(void *context, const NavTile *tile),
                             void *context);

// Marks the set's links that Detour leaves unjoined. Does nothing in a build without it.
void nav_tile_set_try_links(NavTileSet *set);
