// A surface's life, and the tiles that Detour holds for it.
#include "navref/detour/live.h"
#include "navref/grow.h"

static const NavProblem TOO_LARGE = {
    "the mesh has more tiles, times polygons in its fullest tile, than Detour's 32-bit references "
    "can name (4,194,304)",
    "use a part of the mesh, or bake it with larger cells"};

#ifdef NAV_WITHOUT_RECAST
const NavBridge *nav_bridge(void)
{
    return NULL;
}
#endif

const NavProblem *nav_recast_missing(void)
{
    static const NavProblem MISSING = {
        "this needs Recast and Detour, and snag was built without them",
        "install the packages librecast-dev and g++, and build snag again"};
    return nav_bridge() ? NULL : &MISSING;
}

const NavProblem *nav_surface_check(const NavTileSet *set)
{
    static const NavProblem NO_TILE = {
        "the mesh has over 32,767 polygons or 65,534 vertices, which is more than one Detour tile "
        "holds",
        "export a part of it, or bake its level with 'snag nav bake'"};
    uint32_t tile_bits;
    if (set->foreign && !set->tile_count)
        return &NO_TILE;
    for (uint32_t i = 0; i < set->tile_count; i++)
        if (set->tiles[i].header->layer >= NAV_MOST_LAYERS)
            return &NAV_TOO_MANY_LAYERS;
    return nav_tile_set_tile_bits(set, &tile_bits) ? nav_recast_missing() : &TOO_LARGE;
}

void nav_patch_empty(NavSurface *surface, NavPatch *patch)
{
    if (patch->live.header)
        surface->bridge->mesh_remove(surface->mesh, &patch->live);
    free(patch->live.header);
    if (patch->owns_built)
        free(patch->built.header);
    patch->live = patch->built = (NavTile){0};
}

const NavProblem *nav_patch_install(NavSurface *surface, NavPatch *patch, NavTile built, bool owns)
{
    nav_patch_empty(surface, patch);
    patch->built = built;
    patch->owns_built = owns;
    if (!built.header)
        return NULL;
    NavTile live = nav_tile_copy(built.header, NAV_TILE_SLOT_BYTES, 0);
    if (!live.header)
        return &NAV_NO_MEMORY;
    if ((uint32_t)built.header->polygon_count > surface->most_polygons ||
        !surface->bridge->mesh_add(surface->mesh, &live)) {
        free(live.header);
        return &TOO_LARGE;
    }
    patch->live = live;
    nav_patch_set_flags(surface, patch);
    return NULL;
}

static const NavProblem *make_mesh(NavSurface *surface)
{
    const NavTileSet *set = surface->set;
    uint32_t tile_bits;
    nav_tile_set_tile_bits(set, &tile_bits);
    surface->most_polygons = 1U << (NAV_REFERENCE_BITS - tile_bits);
    surface->mesh = surface->bridge->mesh_new(set, 1U << tile_bits, surface->most_polygons);
    return surface->mesh ? NULL : &NAV_NO_MEMORY;
}

static bool is_built_from(const NavTile *tile, const NavLayer *layer)
{
    return tile->header->x == layer->x && tile->header->z == layer->z &&
           tile->header->layer == layer->layer;
}

// The set's tiles are in the order of its layers, but a layer may have none.
static const NavProblem *add_patches(NavSurface *surface)
{
    const NavTileSet *set = surface->set;
    const NavProblem *problem = NULL;
    uint32_t count = set->layer_count ? set->layer_count : set->tile_count, next_tile = 0;
    for (uint32_t i = 0; !problem && i < count; i++) {
        NavPatch patch = {.layer = set->layer_count ? set->layers[i] : (NavLayer){0}};
        bool failed = false;
        NAV_APPEND(surface->patches, surface->patch_count, failed, patch);
        if (failed)
            return &NAV_NO_MEMORY;
        if (next_tile < set->tile_count &&
            (!set->layer_count || is_built_from(&set->tiles[next_tile], &patch.layer)))
            problem =
                nav_patch_install(surface, &surface->patches[i], set->tiles[next_tile++], false);
    }
    return problem;
}

static const NavProblem *fill(NavSurface *surface)
{
    const NavTileSet *set = surface->set;
    surface->links_off = calloc(set->link_count + 1, sizeof *surface->links_off);
    if (!surface->links_off)
        return &NAV_NO_MEMORY;
    for (uint32_t i = 0; i < set->link_count; i++) {
        surface->links_off[i] = set->links[i].off;
        surface->any_link_off |= set->links[i].off;
    }
    const NavProblem *problem = make_mesh(surface);
    return problem ? problem : add_patches(surface);
}

const NavProblem *nav_surface_new(const NavTileSet *set, NavSurface **result)
{
    *result = NULL;
    const NavProblem *problem = nav_surface_check(set);
    if (problem)
        return problem;
    NavSurface *surface = calloc(1, sizeof *surface);
    if (!surface)
        return &NAV_NO_MEMORY;
    surface->set = set;
    surface->bridge = nav_bridge();
    nav_lock_init(&surface->lock);
    problem = fill(surface);
    if (problem)
        nav_surface_free(surface);
    else
        *result = surface;
    return problem;
}

void nav_surface_free(NavSurface *surface)
{
    if (!surface)
        return;
    surface->bridge->mesh_free(surface->mesh);
    for (uint32_t i = 0; i < surface->patch_count; i++) {
        NavPatch *patch = &surface->patches[i];
        free(patch->live.header);
        if (patch->owns_built)
            free(patch->built.header);
        if (patch->owns_layer)
            free(patch->layer.cells);
    }
    free(surface->patches);
    free(surface->holes);
    free(surface->links_off);
    nav_lock_free(&surface->lock);
    free(surface);
}

void nav_surface_visit_tiles(NavSurface *surface, void (*visit)(void *context, const NavTile *tile),
                             void *context)
{
    nav_lock_to_read(&surface->lock);
    for (uint32_t i = 0; i < surface->patch_count; i++)
        if (surface->patches[i].live.header)
            visit(context, &surface->patches[i].built);
    nav_unlock(&surface->lock);
}

void nav_tile_set_try_links(NavTileSet *set)
{
    NavSurface *surface = NULL;
    if (set->link_count)
        nav_surface_new(set, &surface);
    if (!surface)
        return;
    for (uint32_t i = 0; i < set->link_count; i++)
        set->links[i].state = NAV_OFF_LINK_DROPPED;
    for (uint32_t i = 0; i < surface->patch_count; i++) {
        const NavTile *tile = &surface->patches[i].live;
        for (int32_t link = 0; tile->header && link < tile->header->link_count; link++) {
            uint32_t index = nav_tile_set_find_link(set, &tile->links[link]);
            if (index != NAV_NONE && surface->bridge->mesh_joins(surface->mesh, tile, link))
                set->links[index].state = NAV_OFF_LINK_JOINED;
        }
    }
    nav_surface_free(surface);
}
