// Changes to a surface. Holes are cut into a copy of each layer, and its tile is built at once:
// the library's own cache would drop obstacles that are large or that come many at a time.
#include "navref/detour/baking.h"
#include "navref/detour/live.h"
#include "navref/grow.h"

#include <string.h>

static const NavProblem NO_LAYERS = {
    "this mesh has finished tiles only, and so cannot be carved or rebuilt",
    "use a tile cache: a TSET from the game, or the result of 'snag nav bake'"};

// From the shape's outline, as seen from above; 0 inside it.
static float distance_from(const NavCarve *shape, float cosine, float sine, NavVec point)
{
    float x = point.x - shape->base.x, z = point.z - shape->base.z;
    if (shape->round)
        return nav_max(hypotf(x, z) - shape->half_width, 0);
    return hypotf(nav_max(fabsf(x * cosine - z * sine) - shape->half_width, 0),
                  nav_max(fabsf(x * sine + z * cosine) - shape->half_depth, 0));
}

// Holds every point of floor where an agent would touch the shape.
static NavBox reach_of(const NavCarve *shape, const NavVoxels *voxels)
{
    float across = hypotf(shape->half_width, shape->half_depth) + voxels->agent_radius;
    NavVec below = {across, voxels->agent_height - voxels->cell_height, across};
    NavVec above = {across, shape->height + 2 * voxels->cell_height, across};
    return (NavBox){nav_sub(shape->base, below), nav_add(shape->base, above)};
}

static void cut(NavLayer *layer, const NavCarve *shape, const NavVoxels *voxels)
{
    NavBox reach = reach_of(shape, voxels);
    uint8_t *heights = layer->cells, *types = heights + nav_layer_grid_bytes(voxels);
    float cosine = nav_cos(shape->yaw), sine = nav_sin(shape->yaw);
    for (int32_t z = 0, cell = 0; z < voxels->tile_cells; z++) {
        for (int32_t x = 0; x < voxels->tile_cells; x++, cell++) {
            NavVec floor =
                nav_add(layer->bounds.min, (NavVec){((float)x + 0.5f) * voxels->cell_size,
                                                    (float)heights[cell] * voxels->cell_height,
                                                    ((float)z + 0.5f) * voxels->cell_size});
            if (floor.y >= reach.min.y && floor.y <= reach.max.y &&
                distance_from(shape, cosine, sine, floor) <= voxels->agent_radius)
                types[cell] = NAV_AREA_TYPE_HOLE;
        }
    }
}

static bool touches(const NavSurface *surface, const NavCarve *shape, const NavPatch *patch)
{
    return shape && nav_boxes_overlap(reach_of(shape, &surface->set->voxels), patch->layer.bounds);
}

static const NavProblem *build_patch(NavSurface *surface, NavPatch *patch)
{
    const NavVoxels *voxels = &surface->set->voxels;
    size_t bytes = NAV_LAYER_GRIDS * nav_layer_grid_bytes(voxels);
    NavLayer carved = patch->layer;
    carved.cells = malloc(bytes);
    if (!carved.cells)
        return &NAV_NO_MEMORY;
    memcpy(carved.cells, patch->layer.cells, bytes);
    for (uint32_t i = 0; i < surface->hole_count; i++)
        if (touches(surface, &surface->holes[i].shape, patch))
            cut(&carved, &surface->holes[i].shape, voxels);
    NavTile tile;
    const NavProblem *problem = nav_bake_tile(surface->set, &carved, &tile);
    free(carved.cells);
    return problem ? problem : nav_patch_install(surface, patch, tile, true);
}

static bool take_hole(NavSurface *surface, uint32_t id, NavCarve *shape)
{
    for (uint32_t i = 0; i < surface->hole_count; i++) {
        if (surface->holes[i].id == id) {
            *shape = surface->holes[i].shape;
            surface->holes[i] = surface->holes[--surface->hole_count];
            return true;
        }
    }
    return false;
}

const NavProblem *nav_surface_carve(NavSurface *surface, uint32_t id, const NavCarve *shape)
{
    if (!surface->set->layer_count)
        return &NO_LAYERS;
    nav_lock_to_write(&surface->lock);
    NavCarve old;
    bool had_one = take_hole(surface, id, &old), failed = false;
    if (shape)
        NAV_APPEND(surface->holes, surface->hole_count, failed, (NavHole){id, *shape});
    const NavProblem *problem = failed ? &NAV_NO_MEMORY : NULL;
    for (uint32_t i = 0; !problem && i < surface->patch_count; i++) {
        NavPatch *patch = &surface->patches[i];
        if (touches(surface, shape, patch) || (had_one && touches(surface, &old, patch)))
            problem = build_patch(surface, patch);
    }
    surface->revision++;
    nav_unlock(&surface->lock);
    return problem;
}

const NavProblem *nav_surface_switch_link(NavSurface *surface, const char *name, bool on)
{
    static const NavProblem UNKNOWN = {"the mesh has no link of that name",
                                       "use the name of a [link], or a saved link's user id"};
    bool found = false;
    nav_lock_to_write(&surface->lock);
    for (uint32_t i = 0; i < surface->set->link_count; i++) {
        if (strcmp(surface->set->links[i].name, name) == 0) {
            surface->links_off[i] = !on;
            surface->any_link_off |= !on;
            found = true;
        }
    }
    for (uint32_t i = 0; i < surface->patch_count; i++)
        if (surface->patches[i].live.header && surface->patches[i].live.header->link_count)
            nav_patch_set_flags(surface, &surface->patches[i]);
    surface->revision++;
    nav_unlock(&surface->lock);
    return found ? NULL : &UNKNOWN;
}

static void drop_patches(NavSurface *surface, NavTileRange range)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < surface->patch_count; i++) {
        NavPatch *patch = &surface->patches[i];
        if (patch->layer.x < range.min_x || patch->layer.x > range.max_x ||
            patch->layer.z < range.min_z || patch->layer.z > range.max_z) {
            surface->patches[kept++] = *patch;
            continue;
        }
        nav_patch_empty(surface, patch);
        if (patch->owns_layer)
            free(patch->layer.cells);
    }
    surface->patch_count = kept;
}

// Takes the cells of each layer that it adds.
static const NavProblem *add_layers(NavSurface *surface, NavLayers *layers)
{
    const NavProblem *problem = NULL;
    for (uint32_t i = 0; !problem && i < layers->count; i++) {
        bool failed = false;
        NAV_APPEND(surface->patches, surface->patch_count, failed,
                   (NavPatch){.layer = layers->items[i], .owns_layer = true});
        if (failed)
            return &NAV_NO_MEMORY;
        layers->items[i].cells = NULL;
        problem = build_patch(surface, &surface->patches[surface->patch_count - 1]);
    }
    return problem;
}

const NavProblem *nav_surface_rebuild(NavSurface *surface, const NavBake *bake, NavBox box,
                                      uint32_t *tile_count)
{
    static const NavProblem OTHER_GRID = {"this bake's grid is not the mesh's",
                                          "keep the bounds and the sizes of cells and tiles"};
    const NavTileSet *set = surface->set;
    *tile_count = 0;
    if (!set->layer_count)
        return &NO_LAYERS;
    if (nav_distance(bake->bounds.min, set->origin) > 0 ||
        bake->voxels.tile_cells != set->voxels.tile_cells ||
        bake->voxels.cell_size != set->voxels.cell_size ||
        bake->voxels.cell_height != set->voxels.cell_height)
        return &OTHER_GRID;

    // Queries go on during the slow part.
    NavTileRange range;
    NavLayers layers;
    const NavProblem *problem = nav_bake_layers(bake, box, &range, &layers);
    if (!problem && range.min_x <= range.max_x && range.min_z <= range.max_z) {
        *tile_count = (uint32_t)((range.max_x - range.min_x + 1) * (range.max_z - range.min_z + 1));
        nav_lock_to_write(&surface->lock);
        drop_patches(surface, range);
        problem = add_layers(surface, &layers);
        surface->revision++;
        nav_unlock(&surface->lock);
    }
    nav_layers_free(&layers);
    return problem;
}
