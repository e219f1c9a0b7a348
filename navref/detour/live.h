// The inside of a surface, shared by its changes, its queries and its crowds.
#pragma once

#include "navref/detour/bridge.h"
#include "navref/detour/lock.h"

// One layer of a tile cache, or one tile of a mesh that has no layers.
typedef struct {
    NavLayer layer;
    NavTile built; // as the bake or the game made it
    NavTile live;  // the copy that Detour holds, whose flags are the masks'
    bool owns_layer, owns_built;
} NavPatch;

// Detour can only forbid by flag, so each kind of exclusion in use takes one of the 16 flag bits.
typedef struct {
    bool used;
    uint32_t crowds; // that rely on it; without any it may be taken for another
    uint64_t excluded_types;
    uint16_t excluded_flags;
} NavMask;

typedef struct {
    uint32_t id;
    NavCarve shape;
} NavHole;

struct NavSurface {
    const NavTileSet *set;
    const NavBridge *bridge;
    NavLock lock;

    dtNavMesh *mesh;
    uint32_t most_polygons; // in a tile
    NavPatch *patches;
    NavHole *holes;
    uint32_t patch_count, hole_count;
    bool *links_off;   // by the set's links
    bool any_link_off; // ever; until then, no stored link need be looked up
    NavMask masks[NAV_FILTER_BITS];
    uint32_t next_mask;
    uint64_t revision; // counts changes
};

// Locks the surface, in whichever way it takes to give the filter a flag. After a problem it is
// unlocked. With `keep` the lock is the writer's, and the flag stays the filter's until
// nav_surface_release.
const NavProblem *nav_surface_lock_with(NavSurface *surface, const NavFilter *filter, bool keep,
                                        NavPass *pass);
void nav_surface_release(NavSurface *surface, const NavPass *pass);

// These need the write lock. The first takes over `built` if the patch `owns` it.
const NavProblem *nav_patch_install(NavSurface *surface, NavPatch *patch, NavTile built, bool owns);
void nav_patch_empty(NavSurface *surface, NavPatch *patch);
void nav_patch_set_flags(const NavSurface *surface, NavPatch *patch);

// The index among the set's links of one that a tile stores, or NAV_NONE.
uint32_t nav_tile_set_find_link(const NavTileSet *set, const NavTileLink *stored);

static inline bool nav_mask_allows(uint64_t excluded_types, uint16_t excluded_flags,
                                   const NavTilePolygon *polygon)
{
    return polygon->flags && !(polygon->flags & excluded_flags) &&
           !(excluded_types >> (polygon->area & NAV_TILE_AREA_BITS) & 1);
}

// Detour's nearest point may lie far outside the reach; this one does not. Needs a lock.
NavFoothold nav_surface_foothold(const NavSurface *surface, const dtNavMeshQuery *query,
                                 const NavPass *pass, NavVec point, NavVec reach);
