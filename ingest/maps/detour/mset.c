// MSET: finished Detour tiles, with 32- or 64-bit references.
#include "ingest/maps/detour/sets.h"

enum { WIDE_ENTRY_BYTES = 16 };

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
    return bytes ? set_copy_tile(bytes, size, tile) : "the file is cut short inside it";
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
        set_list_links(builder, tile);
    }
    set_warn_of_rest(input, &cursor);
    file->format = "detour-mset";
    file->variant =
        mem_format("%u tile%s, %d-bit references", count, plural(count), wide ? 64 : 32);
    file->frame = TILE_FRAME;
    return set_build_model(input, builder);
}
