#include "ingest/maps/detour/sets.h"

#include "navref/detour/surface.h"
#include "navref/grow.h"
#include "navref/mesh/tile_areas.h"

#include <stdio.h>

static const float NARROWEST_TILE = 0.1f; // m; a query visits every tile within its reach

enum { LEAST_ENTRY_BYTES = 8, WIDE_SLOT_BYTES = 16, PORTS_VERSION_BITS = 0x8800 };

static const struct {
    const char *magic, *what;
} RELATIVES[] = {
    {"MSET", "a big-endian Detour mesh"},
    {"TSET", "a big-endian Detour tile cache"},
    {"VAND", "one Detour tile without its set"},
};

static const char *relative_in(Slice head)
{
    for (size_t i = 0; i < COUNT_OF(RELATIVES); i++)
        if (has_magic(head, RELATIVES[i].magic))
            return RELATIVES[i].what;
    return NULL;
}

bool detour_relative_recognise(Slice head)
{
    return relative_in(head) != NULL;
}

bool detour_relative_refuse(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    (void)builder, (void)file;
    return FAIL(input->error,
                "%s: this is %s, which snag does not read" HINT
                "save the whole mesh as a little-endian MSET, as RecastDemo does, or as OBJ",
                input->path, relative_in(input->bytes));
}

bool set_has_grid(const NavTileSet *set)
{
    return nav_tile_point_fits(set->origin) && isfinite(set->tile_width + set->tile_depth) &&
           nav_min(set->tile_width, set->tile_depth) >= NARROWEST_TILE;
}

NavTileSet *set_read_header(const MapInput *input, Cursor *cursor, NavMeshBuilder *builder,
                            uint32_t *entry_count)
{
    cursor_u32(cursor);
    uint32_t version = cursor_u32(cursor);
    if (!cursor->failed && version != SET_VERSION) {
        error_set(input->error,
                  "%s: byte 4: this set has version %#x%s, and snag reads version 1" HINT
                  "save it in RecastDemo's layout (cCompatibility in the Java and C# ports)",
                  input->path, version,
                  (version & ~0xffu) == PORTS_VERSION_BITS ? " (recast4j, DotRecast)" : "");
        return NULL;
    }
    NavTileSet *set = builder->mesh.tiles = mem_zeroed(1, sizeof *set);
    *entry_count = cursor_count(cursor, LEAST_ENTRY_BYTES);
    set->origin = cursor_vec(cursor);
    set->tile_width = cursor_f32(cursor);
    set->tile_depth = cursor_f32(cursor);
    cursor_take(cursor, 2 * sizeof(uint32_t)); // limits, which are worked out afresh
    if (cursor->failed)
        error_set(input->error, "%s: byte %zu: the file is cut short" SAVE_IT_AGAIN, input->path,
                  cursor->size);
    else if (!set_has_grid(set))
        error_set(input->error,
                  "%s: byte 12: the grid of tiles has an impossible origin or size" SAVE_IT_AGAIN,
                  input->path);
    else
        return set;
    return NULL;
}

const char *set_copy_tile(const void *bytes, size_t size, NavTile *tile)
{
    NavTileHeader header = {0};
    if (size >= sizeof header)
        memcpy(&header, bytes, sizeof header);
    if (header.magic != NAV_TILE_MAGIC || header.version != NAV_TILE_VERSION)
        return "it does not begin like a tile of version 7";
    size_t slot_bytes = nav_tile_size(&header, WIDE_SLOT_BYTES) == (int64_t)size
                            ? WIDE_SLOT_BYTES
                            : NAV_TILE_SLOT_BYTES;
    if (nav_tile_size(&header, slot_bytes) != (int64_t)size)
        return "its counts do not add up to its size";
    *tile = nav_tile_copy(bytes, slot_bytes, 0);
    if (!tile->header)
        mem_exhausted();
    return nav_tile_fault(tile);
}

void set_list_links(NavMeshBuilder *builder, const NavTile *tile)
{
    NavTileSet *set = builder->mesh.tiles;
    for (int32_t i = 0; i < tile->header->link_count; i++) {
        const NavTileLink *stored = &tile->links[i];
        NavOffLink link = {.start = stored->start,
                           .end = stored->end,
                           .radius = stored->radius,
                           .area_type = tile->polygons[stored->polygon].area & NAV_TILE_AREA_BITS,
                           .two_way = stored->two_way & 1};
        snprintf(link.name, sizeof link.name, "%u", stored->user_id);
        NAV_APPEND(set->links, set->link_count, builder->failed, link);
    }
}

static int by_place(const void *left, const void *right)
{
    const NavTileHeader *a = ((const NavTile *)left)->header, *b = ((const NavTile *)right)->header;
    if (a->x != b->x || a->z != b->z)
        return a->x != b->x ? COMPARE(a->x, b->x) : COMPARE(a->z, b->z);
    return COMPARE(a->layer, b->layer);
}

static bool lies_in_its_cell(const NavTileSet *set, const NavTileHeader *tile)
{
    NavVec middle = nav_sub(nav_between(tile->bounds.min, tile->bounds.max, 0.5f), set->origin);
    return floorf(middle.x / set->tile_width) == (float)tile->x &&
           floorf(middle.z / set->tile_depth) == (float)tile->z;
}

static bool check_places(const MapInput *input, const NavTileSet *set)
{
    NavTile *sorted = mem_copy(set->tiles, set->tile_count, sizeof *sorted);
    array_sort(sorted, set->tile_count, sizeof *sorted, by_place);
    bool ok = true;
    for (uint32_t i = 0; ok && i < set->tile_count; i++) {
        const NavTileHeader *tile = sorted[i].header;
        bool twice = i && by_place(&sorted[i - 1], &sorted[i]) == 0;
        if (twice || !lies_in_its_cell(set, tile))
            ok = FAIL(input->error, "%s: tile %d, %d (layer %d) %s" SAVE_IT_AGAIN, input->path,
                      tile->x, tile->z, tile->layer,
                      twice ? "is here twice" : "does not lie where the set's grid puts it");
    }
    free(sorted);
    return ok;
}

bool set_build_model(const MapInput *input, NavMeshBuilder *builder)
{
    NavTileSet *set = builder->mesh.tiles;
    if (!check_places(input, set))
        return false;
    nav_tile_set_try_links(set);
    nav_tile_set_add_areas(set, builder);
    nav_tile_set_add_links(set, builder);
    return builder->mesh.area_count || builder->failed ||
           FAIL(input->error, "%s: this mesh has no polygons" HINT "build it before you save it",
                input->path);
}

void set_warn_of_rest(const MapInput *input, const Cursor *cursor)
{
    if (cursor_left(cursor))
        warn(input->warnings, "mesh_trailing_bytes",
             "%s: %zu bytes after the last tile are not read. If polygons are missing, save the "
             "mesh again.",
             input->path, cursor_left(cursor));
}

char *set_describe_cache(const NavTileSet *set)
{
    return mem_format("a tile cache of %u tile%s, for a radius of %g m", set->tile_count,
                      plural(set->tile_count), set->voxels.agent_radius);
}
