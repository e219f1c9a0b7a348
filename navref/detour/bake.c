#include "navref/box_tree.h"
#include "navref/detour/baking.h"
#include "navref/detour/bridge.h"
#include "navref/grow.h"

static const float FINEST_CELL = 0.01f, COARSEST_CELL = 100; // m

enum {

    MOST_HEIGHT_CELLS = 8191, // a span's top has 13 bits
    MOST_BODY_CELLS = 127,    // erosion counts half cells in a byte
    SPARE_BORDER_CELLS = 3,   // beyond the agent's radius, so that neighbouring tiles agree
    SLOTS_PER_LINK = 2,
};

NavBake nav_bake_defaults(void)
{
    return (NavBake){.voxels = {.cell_size = 0.3f,
                                .cell_height = 0.2f,
                                .tile_cells = 48,
                                .agent_height = 2,
                                .agent_radius = 0.6f,
                                .agent_climb = 0.9f,
                                .edge_error = 1.3f},
                     .slope_degrees = 45};
}

const NavProblem *nav_voxels_check(const NavVoxels *voxels)
{
    static const NavProblem TILE = {
        "the tile size is not from 8 to 255 cells, and a tile cache can hold no other",
        "use a tile size of 48 or 64"};
    static const NavProblem CELL = {"a cell's size or height is not from 0.01 to 100 m",
                                    "make cells a half or a third of the agent's radius"};
    static const NavProblem BODY = {
        "the agent's radius, height or climb is below 0 or over 127 cells, or it has no height",
        "check the agent's sizes and their units, or use larger cells"};
    static const NavProblem EDGE = {"the edge error is not from 0 to 100 cells", "use 1.3"};
    if (voxels->tile_cells < NAV_SMALLEST_TILE_CELLS || voxels->tile_cells > NAV_LARGEST_TILE_CELLS)
        return &TILE;
    if (!nav_is_within(voxels->cell_size, FINEST_CELL, COARSEST_CELL) ||
        !nav_is_within(voxels->cell_height, FINEST_CELL, COARSEST_CELL))
        return &CELL;
    if (!nav_is_within(voxels->agent_radius / voxels->cell_size, 0, MOST_BODY_CELLS) ||
        !nav_is_within(voxels->agent_climb / voxels->cell_height, 0, MOST_BODY_CELLS) ||
        !nav_is_within(voxels->agent_height, FINEST_CELL,
                       MOST_BODY_CELLS * 2 * voxels->cell_height))
        return &BODY;
    return nav_is_within(voxels->edge_error, 0, 100) ? NULL : &EDGE;
}

static float tile_width(const NavVoxels *voxels)
{
    return (float)voxels->tile_cells * voxels->cell_size;
}

static int32_t tiles_across(const NavVoxels *voxels, float metres)
{
    int32_t cells = (int32_t)lroundf(metres / voxels->cell_size);
    return (cells + voxels->tile_cells - 1) / voxels->tile_cells;
}

static const NavProblem *check_bake(const NavBake *bake)
{
    static const NavProblem ISLAND = {"the least island is below 0, or NaN",
                                      "use 0 to keep them all"};
    static const NavProblem SLOPE = {"the slope is not between 0 and 90 degrees", "use 45"};
    static const NavProblem BOUNDS = {"the bounds are inside out, or over 25,400 m from the origin",
                                      "check the level's units"};
    static const NavProblem TALL = {"the level is over 8,191 cells tall",
                                    "check its units and which axis is up; raise the cell "
                                    "height; or declare smaller bounds"};
    static const NavProblem WIDE = {"the level would take over 65,536 tiles",
                                    "check its units; raise the tile size or the cell size; or "
                                    "declare smaller bounds"};
    const NavProblem *problem = nav_voxels_check(&bake->voxels);
    NavVec size = nav_sub(bake->bounds.max, bake->bounds.min);
    if (problem)
        return problem;
    if (!(bake->slope_degrees > 0 && bake->slope_degrees < 90))
        return &SLOPE;
    if (!(bake->least_region >= 0))
        return &ISLAND;
    if (!nav_tile_point_fits(bake->bounds.min) || !nav_tile_point_fits(bake->bounds.max) ||
        size.x < 0 || size.y < 0 || size.z < 0)
        return &BOUNDS;
    if (size.y / bake->voxels.cell_height > MOST_HEIGHT_CELLS)
        return &TALL;
    if ((int64_t)tiles_across(&bake->voxels, size.x) * tiles_across(&bake->voxels, size.z) >
        NAV_MOST_BAKED_TILES)
        return &WIDE;
    return nav_recast_missing();
}

// Clamped before it becomes an integer, so that a box of any size is safe and cheap.
static NavTileRange tiles_touching(const NavBake *bake, NavBox box)
{
    NavVec origin = bake->bounds.min, size = nav_sub(bake->bounds.max, origin);
    float columns = (float)tiles_across(&bake->voxels, size.x);
    float rows = (float)tiles_across(&bake->voxels, size.z), width = tile_width(&bake->voxels);
    return (NavTileRange){
        (int32_t)nav_clamp(floorf((box.min.x - origin.x) / width), 0, columns),
        (int32_t)nav_clamp(floorf((box.min.z - origin.z) / width), 0, rows),
        (int32_t)nav_clamp(floorf((box.max.x - origin.x) / width), -1, columns - 1),
        (int32_t)nav_clamp(floorf((box.max.z - origin.z) / width), -1, rows - 1),
    };
}

typedef struct {
    uint32_t *indices;
    uint32_t count;
} Nearby;

static void note_triangle(void *context, uint32_t index)
{
    Nearby *nearby = context;
    nearby->indices[nearby->count++] = index;
}

static int by_index(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static NavBox triangle_box(const void *bake, uint32_t index)
{
    return nav_box_around(((const NavBake *)bake)->triangles[index].corners, 3);
}

static const NavProblem *bake_column(const NavBake *bake, const NavBoxTree *tree, Nearby *nearby,
                                     NavColumn column, NavLayers *layers)
{
    float width = tile_width(&bake->voxels);
    column.border_cells =
        (int32_t)ceilf(bake->voxels.agent_radius / bake->voxels.cell_size) + SPARE_BORDER_CELLS;
    float border = (float)column.border_cells * bake->voxels.cell_size;
    NavVec origin = bake->bounds.min;
    column.bounds = (NavBox){{origin.x + (float)column.x * width - border, origin.y,
                              origin.z + (float)column.z * width - border},
                             {origin.x + (float)(column.x + 1) * width + border, bake->bounds.max.y,
                              origin.z + (float)(column.z + 1) * width + border}};
    nearby->count = 0;
    nav_box_tree_visit(tree, column.bounds, note_triangle, nearby);
    if (!nearby->count)
        return NULL;
    qsort(nearby->indices, nearby->count, sizeof *nearby->indices, by_index);
    column.triangles = nearby->indices;
    column.triangle_count = nearby->count;

    NavLayer found[NAV_MOST_LAYERS];
    uint32_t count = 0;
    const NavProblem *problem = nav_bridge()->voxelise(bake, &column, found, &count);
    bool failed = false;
    for (uint32_t i = 0; i < count; i++) {
        NAV_APPEND(layers->items, layers->count, failed, found[i]);
        if (failed)
            free(found[i].cells);
    }
    return failed ? &NAV_NO_MEMORY : problem;
}

const NavProblem *nav_bake_layers(const NavBake *bake, NavBox box, NavTileRange *range,
                                  NavLayers *layers)
{
    *layers = (NavLayers){0};
    const NavProblem *problem = check_bake(bake);
    if (problem)
        return problem;
    *range = tiles_touching(bake, box);
    NavBoxTree tree = {0};
    Nearby nearby = {calloc(bake->triangle_count + 1, sizeof *nearby.indices), 0};
    if (!nearby.indices || !nav_box_tree_build(&tree, bake->triangle_count, triangle_box, bake))
        problem = &NAV_NO_MEMORY;
    for (int32_t z = range->min_z; z <= range->max_z; z++)
        for (int32_t x = range->min_x; !problem && x <= range->max_x; x++)
            problem = bake_column(bake, &tree, &nearby, (NavColumn){.x = x, .z = z}, layers);
    nav_box_tree_free(&tree);
    free(nearby.indices);
    return problem;
}

void nav_layers_free(NavLayers *layers)
{
    for (uint32_t i = 0; i < layers->count; i++)
        free(layers->items[i].cells);
    free(layers->items);
    *layers = (NavLayers){0};
}

static bool is_over(const NavBox *bounds, NavVec point)
{
    return point.x >= bounds->min.x && point.x <= bounds->max.x && point.z >= bounds->min.z &&
           point.z <= bounds->max.z;
}

// Detour gives a link that leaves its tile too few slots, and then drops links without a word.
static int32_t spare_slots(const NavTileSet *set, const NavLayer *layer)
{
    int32_t slots = 0;
    for (uint32_t i = 0; i < set->link_count; i++)
        if (is_over(&layer->bounds, set->links[i].start) ||
            is_over(&layer->bounds, set->links[i].end))
            slots += SLOTS_PER_LINK;
    return slots;
}

const NavProblem *nav_bake_tile(const NavTileSet *set, const NavLayer *layer, NavTile *tile)
{
    static const NavProblem UNSOUND = {"a layer of the tile cache gives an unsound tile",
                                       "bake the mesh again, with a smaller tile size"};
    *tile = (NavTile){0};
    const NavProblem *problem = nav_bridge()->contour(set, layer, spare_slots(set, layer), tile);
    if (!tile->header || !nav_tile_fault(tile))
        return problem;
    free(tile->header);
    *tile = (NavTile){0};
    return &UNSOUND;
}

const NavProblem *nav_bake_tiles(NavTileSet *set)
{
    const NavProblem *problem = nav_recast_missing();
    set->tiles = calloc(set->layer_count + 1, sizeof *set->tiles);
    if (!set->tiles)
        return &NAV_NO_MEMORY;
    for (uint32_t i = 0; !problem && i < set->layer_count; i++) {
        problem = nav_bake_tile(set, &set->layers[i], &set->tiles[set->tile_count]);
        set->tile_count += set->tiles[set->tile_count].header != NULL;
    }
    return problem;
}

const NavProblem *nav_bake(const NavBake *bake, NavTileSet *set)
{
    NavTileRange range;
    NavLayers layers;
    const NavProblem *problem = nav_bake_layers(bake, bake->bounds, &range, &layers);
    set->layers = layers.items;
    set->layer_count = layers.count;
    if (problem)
        return problem;
    set->origin = bake->bounds.min;
    set->tile_width = set->tile_depth = tile_width(&bake->voxels);
    set->voxels = bake->voxels;
    set->grid_tiles = (uint32_t)((range.max_x + 1) * (range.max_z + 1));
    return nav_bake_tiles(set);
}
