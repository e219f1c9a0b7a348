// MSET: finished Detour tiles, with 32- or 64-bit references.
#include "ingest/maps/detour/sets.h"
#include "navref/grow.h"

#include <stdio.h>

enum { WIDE_SLOT_BYTES = 16, WIDE_ENTRY_BYTES = 16 };

bool mset_recognise(Slice head)
{
    return slice_skip(&head, "TESM");
}

// Nothing in the header tells the two widths apart, so look for the first tile.
static bool has_wide_references(Cursor cursor)
{
    cursor_take(&cursor, WIDE_ENTRY_BYTES);
    return cursor_u32(&cursor) == NAV_TILE_MAGIC;
}

static const char *take_tile(Cursor *cursor, bool wide, NavTile *tile)
{
    cursor_take(cursor, wide ? sizeof(uint64_t) : sizeof(uint32_t));
    uint32_t size = cursor_u32(cursor);
    cursor_take(cursor, wide ? sizeof(uint32_t) : 0);
    const uint8_t *bytes = cursor_take(cursor, size);
    NavTileHeader header = {0};
    if (!bytes)
        return "the file is cut short inside it";
    if (size >= sizeof header)
        memcpy(&header, bytes, sizeof header);
    if (header.magic != NAV_TILE_MAGIC || header.version != NAV_TILE_VERSION)
        return "it does not begin like a tile of version 7";
    size_t slot_bytes =
        nav_tile_size(&header, WIDE_SLOT_BYTES) == size ? WIDE_SLOT_BYTES : NAV_TILE_SLOT_BYTES;
    if (nav_tile_size(&header, slot_bytes) != size)
        return "its counts do not add up to its size";
    *tile = nav_tile_copy(bytes, slot_bytes, 0);
    if (!tile->header)
        mem_exhausted();
    return nav_tile_fault(tile);
}

static void list_links(NavMeshBuilder *builder, const NavTile *tile)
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

bool mset_read(const MapInput *input, NavMeshBuilder *builder, MeshFile *file)
{
    Cursor cursor = cursor_over(input->bytes);
    uint32_t count;
    NavTileSet *set = set_read_header(input, &cursor, builder, &count);
    if (!set)
        return false;
    bool wide = has_wide_references(cursor);
    set->tiles = mem_zeroed(count, sizeof *set->tiles);
    while (set->tile_count < count) {
        size_t start = cursor.at;
        NavTile *tile = &set->tiles[set->tile_count++];
        const char *fault = take_tile(&cursor, wide, tile);
        if (fault)
            return FAIL(input->error, "%s: byte %zu: tile %u of %u is damaged: %s" SAVE_IT_AGAIN,
                        input->path, start, set->tile_count, count, fault);
        list_links(builder, tile);
    }
    set_warn_of_rest(input, &cursor);
    file->format = "detour-mset";
    file->variant =
        mem_format("%u tile%s, %d-bit references", count, plural(count), wide ? 64 : 32);
    file->frame = TILE_FRAME;
    return set_build_model(input, builder);
}
