// TSET: a tile cache, whose layers are built into tiles as it is read.
#include "ingest/maps/detour/fastlz.h"
#include "ingest/maps/detour/sets.h"
#include "ingest/maps/detour/tset_layout.h"
#include "navref/detour/bake.h"

// A cell's connections within its layer. The same bits, shifted, are those to other layers.
enum { TO_WEST = 1, TO_SOUTH = 2, TO_EAST = 4, TO_NORTH = 8, PORTAL_SHIFT = 4 };

bool tset_recognise(Slice head)
{
    return has_magic(head, "TEST");
}

static bool take(Cursor *cursor, void *record, size_t size)
{
    const uint8_t *bytes = cursor_take(cursor, size);
    if (bytes)
        memcpy(record, bytes, size);
    return bytes != NULL;
}

static bool read_voxels(const MapInput *input, Cursor *cursor, NavVoxels *voxels)
{
    StoredCache cache;
    size_t start = cursor->at;
    if (!take(cursor, &cache, sizeof cache))
        return FAIL(input->error, "%s: byte %zu: the file is cut short" SAVE_IT_AGAIN, input->path,
                    cursor->size);
    *voxels =
        (NavVoxels){cache.cell_size,    cache.cell_height, cache.width,     cache.agent_height,
                    cache.agent_radius, cache.agent_climb, cache.edge_error};
    const NavProblem *problem = nav_voxels_check(voxels);
    if (problem)
        return FAIL(input->error, "%s: byte %zu: %s" HINT "%s, and bake it again", input->path,
                    start, problem->what, problem->hint);
    return cache.width == cache.depth ||
           FAIL(input->error,
                "%s: byte %zu: its tiles are not square" HINT "bake it with square tiles",
                input->path, start);
}

// Detour follows a connection without asking whether it leaves the grid.
static const char *cells_fault(const uint8_t *cells, const NavVoxels *voxels)
{
    const uint8_t *types = cells + nav_layer_grid_bytes(voxels);
    const uint8_t *connections = types + nav_layer_grid_bytes(voxels);
    int32_t last = voxels->tile_cells - 1;
    for (int32_t z = 0, cell = 0; z <= last; z++) {
        for (int32_t x = 0; x <= last; x++, cell++) {
            int outward = (x == 0) * TO_WEST | (z == last) * TO_SOUTH | (x == last) * TO_EAST |
                          (z == 0) * TO_NORTH;
            if (types[cell] >= NAV_AREA_TYPE_COUNT ||
                connections[cell] & (outward | connections[cell] >> PORTAL_SHIFT))
                return "a cell has an impossible area type or connection";
        }
    }
    return NULL;
}

static void drop_unless_mutual(uint8_t *from, int way, uint8_t *to, int way_back)
{
    if (*from & way && *to & way_back)
        return;
    *from &= (uint8_t)~way;
    *to &= (uint8_t)~way_back;
}

// An outline traced over a one-way connection may never close, and Detour can crash on it.
static void drop_one_way_connections(uint8_t *cells, const NavVoxels *voxels)
{
    size_t count = nav_layer_grid_bytes(voxels), side = (size_t)voxels->tile_cells;
    uint8_t *connections = cells + 2 * count;
    for (size_t i = 0; i < count; i++) {
        if (i % side)
            drop_unless_mutual(&connections[i], TO_WEST, &connections[i - 1], TO_EAST);
        if (i >= side)
            drop_unless_mutual(&connections[i], TO_NORTH, &connections[i - side], TO_SOUTH);
    }
}

static const char *take_layer(Cursor *cursor, const NavVoxels *voxels, NavLayer *layer)
{
    cursor_u32(cursor);
    uint32_t size = cursor_u32(cursor);
    Cursor inside = {.data = cursor_take(cursor, size), .size = size};
    StoredLayer stored;
    if (!inside.data)
        return "the file is cut short inside it";
    if (!take(&inside, &stored, sizeof stored) || stored.magic != LAYER_MAGIC ||
        stored.version != LAYER_VERSION)
        return "it does not begin like a layer of version 1";
    if (stored.width != voxels->tile_cells || stored.depth != voxels->tile_cells ||
        !nav_tile_point_fits(stored.bounds.min) || !nav_tile_point_fits(stored.bounds.max))
        return "its size or place is impossible";
    size_t bytes = NAV_LAYER_GRIDS * nav_layer_grid_bytes(voxels);
    *layer = (NavLayer){stored.x,      stored.z,       stored.layer,        stored.bounds,
                        stored.lowest, stored.highest, stored.min_x,        stored.max_x,
                        stored.min_z,  stored.max_z,   mem_zeroed(bytes, 1)};
    Slice packed = {(const char *)inside.data + inside.at, cursor_left(&inside)};
    if (packed.length == bytes && !fastlz_unpack(packed, layer->cells, bytes))
        memcpy(layer->cells, packed.start, bytes); // some games' compressor only copies
    else if (!fastlz_unpack(packed, layer->cells, bytes))
        return "its cells are not FastLZ data of the right size";
    drop_one_way_connections(layer->cells, voxels);
    return cells_fault(layer->cells, voxels);
}

static bool read_layers(const MapInput *input, Cursor *cursor, uint32_t count, NavTileSet *set)
{
    if (count > LARGEST_MAP_BYTES / (NAV_LAYER_GRIDS * nav_layer_grid_bytes(&set->voxels)))
        return FAIL(input->error,
                    "%s: its %u layers would unpack to over 1 GiB" HINT "save a part of the mesh",
                    input->path, count);
    set->layers = mem_zeroed(count, sizeof *set->layers);
    while (set->layer_count < count) {
        size_t start = cursor->at;
        const char *fault = take_layer(cursor, &set->voxels, &set->layers[set->layer_count++]);
        if (fault)
            return FAIL(input->error, "%s: byte %zu: layer %u of %u is damaged: %s" SAVE_IT_AGAIN,
                        input->path, start, set->layer_count, count, fault);
    }
    return true;
}

static bool take_link(Cursor *cursor, NavOffLink *link)
{
    StoredLink stored;
    if (!take(cursor, &stored, sizeof stored))
        return false;
    *link = (NavOffLink){.start = stored.start,
                         .end = stored.end,
                         .radius = stored.radius,
                         .area_type = stored.area_type,
                         .two_way = stored.two_way,
                         .off = stored.off};
    memcpy(link->name, stored.name, sizeof link->name - 1);
    return nav_tile_point_fits(link->start) && nav_tile_point_fits(link->end) &&
           link->radius >= 0 && link->radius <= NAV_FARTHEST_METRES &&
           link->area_type < NAV_AREA_TYPE_COUNT;
}

static bool take_extras(Cursor *cursor, NavTileSet *set)
{
    StoredExtras extras;
    if (!take(cursor, &extras, sizeof extras) || extras.version != EXTRAS_VERSION ||
        extras.link_count > cursor_left(cursor) / sizeof(StoredLink))
        return false;
    bool ok = extras.grid_tiles <= NAV_MOST_BAKED_TILES;
    set->grid_tiles = extras.grid_tiles;
    for (int i = 0; i < NAV_AREA_TYPE_COUNT; i++) {
        set->area_types[i] = extras.area_types[i];
        set->area_types[i].name[NAV_NAME_BYTES - 1] = '\0';
        ok &= coordinate_fits(set->area_types[i].cost);
    }
    set->links = mem_zeroed(extras.link_count, sizeof *set->links);
    while (ok && set->link_count < extras.link_count)
        ok = take_link(cursor, &set->links[set->link_count++]);
    return ok;
}

bool tset_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    Cursor cursor = cursor_over(input->bytes);
    uint32_t count;
    NavTileSet *set = set_read_header(input, &cursor, builder, &count);
    if (!set || !read_voxels(input, &cursor, &set->voxels) ||
        !read_layers(input, &cursor, count, set))
        return false;
    Cursor rest = cursor;
    if (cursor_u32(&rest) == EXTRAS_MAGIC && !take_extras(&cursor, set))
        return FAIL(input->error,
                    "%s: byte %zu: the area types and links are cut short or damaged" HINT
                    "bake the mesh again",
                    input->path, rest.at - sizeof(uint32_t));
    set_warn_of_rest(input, &cursor);
    const NavProblem *problem = nav_bake_tiles(set);
    if (problem)
        return FAIL(input->error, "%s: %s" HINT "%s", input->path, problem->what, problem->hint);
    file->format = "detour-tset";
    file->variant = set_describe_cache(set);
    file->frame = TILE_FRAME;
    return set_build_model(input, builder);
}
