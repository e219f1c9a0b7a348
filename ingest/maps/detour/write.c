#include "ingest/maps/detour/write.h"

#include "ingest/maps/detour/fastlz.h"
#include "ingest/maps/detour/sets.h"
#include "ingest/maps/detour/tset_layout.h"

enum { USUAL_OBSTACLES = 128 };

static void put(Text *bytes, const void *record, size_t size)
{
    text_add_slice(bytes, (Slice){record, size});
}

static void put_word(Text *bytes, uint32_t word)
{
    put(bytes, &word, sizeof word);
}

static void put_header(Text *bytes, uint32_t magic, uint32_t count, const NavTileSet *set,
                       uint32_t tile_bits)
{
    put(bytes, (uint32_t[]){magic, SET_VERSION, count}, 3 * sizeof(uint32_t));
    put(bytes, &set->origin, sizeof set->origin);
    put(bytes, (float[]){set->tile_width, set->tile_depth}, 2 * sizeof(float));
    put_word(bytes, 1U << tile_bits);
    put_word(bytes, 1U << (NAV_REFERENCE_BITS - tile_bits));
}

bool mset_write(const NavTileSet *set, Text *bytes)
{
    uint32_t tile_bits;
    if (!nav_tile_set_tile_bits(set, &tile_bits))
        return false;
    put_header(bytes, MSET_MAGIC, set->tile_count, set, tile_bits);
    for (uint32_t i = 0; i < set->tile_count; i++) {
        put_word(bytes, 1U << NAV_REFERENCE_BITS | i << (NAV_REFERENCE_BITS - tile_bits));
        put_word(bytes, (uint32_t)set->tiles[i].size);
        put(bytes, set->tiles[i].header, set->tiles[i].size);
    }
    return true;
}

static void put_layer(Text *bytes, const NavLayer *layer, const NavVoxels *voxels,
                      uint32_t reference)
{
    uint8_t side = (uint8_t)voxels->tile_cells;
    StoredLayer stored = {LAYER_MAGIC,   LAYER_VERSION, layer->x,       layer->z,     layer->layer,
                          layer->bounds, layer->lowest, layer->highest, side,         side,
                          layer->min_x,  layer->max_x,  layer->min_z,   layer->max_z, {0}};
    Text packed = {0};
    fastlz_pack(layer->cells, NAV_LAYER_GRIDS * nav_layer_grid_bytes(voxels), &packed);
    put_word(bytes, reference);
    put_word(bytes, (uint32_t)(sizeof stored + packed.length));
    put(bytes, &stored, sizeof stored);
    put(bytes, packed.bytes, packed.length);
    text_free(&packed);
}

static void put_extras(Text *bytes, const NavTileSet *set)
{
    StoredExtras extras = {EXTRAS_MAGIC, EXTRAS_VERSION, set->grid_tiles,
                           .link_count = set->link_count};
    memcpy(extras.area_types, set->area_types, sizeof extras.area_types);
    put(bytes, &extras, sizeof extras);
    for (uint32_t i = 0; i < set->link_count; i++) {
        const NavOffLink *link = &set->links[i];
        StoredLink stored = {
            "", link->start, link->end, link->radius, link->area_type, link->two_way, link->off, 0};
        memcpy(stored.name, link->name, sizeof stored.name);
        put(bytes, &stored, sizeof stored);
    }
}

bool tset_write(const NavTileSet *set, Text *bytes)
{
    const NavVoxels *voxels = &set->voxels;
    uint32_t tile_bits;
    if (!nav_tile_set_tile_bits(set, &tile_bits))
        return false;
    StoredCache cache = {set->origin,          voxels->cell_size,   voxels->cell_height,
                         voxels->tile_cells,   voxels->tile_cells,  voxels->agent_height,
                         voxels->agent_radius, voxels->agent_climb, voxels->edge_error,
                         1 << tile_bits,       USUAL_OBSTACLES};
    put_header(bytes, TSET_MAGIC, set->layer_count, set, tile_bits);
    put(bytes, &cache, sizeof cache);
    for (uint32_t i = 0; i < set->layer_count; i++)
        put_layer(bytes, &set->layers[i], voxels, 1U << tile_bits | i);
    put_extras(bytes, set);
    return true;
}
