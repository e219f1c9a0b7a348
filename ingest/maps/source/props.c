// Static props. The map says where they stand, but their shapes are in the game's model files.
#include "ingest/maps/source/readers.h"
#include "ingest/maps/source/valve_lzma.h"

enum { ENTRY_BYTES = 16, ENTRY_FLAGS = 4, ENTRY_OFFSET = 8, ENTRY_LENGTH = 12, PACKED = 0x1 };
enum { PATH_BYTES = 128, LEAF_BYTES = 2 };
enum { PROP_ORIGIN = 0, PROP_PATH = 24, PROP_SOLIDITY = 30, LEAST_PROP_BYTES = 32 };

static bool add_props(Slice bytes, NavWorldBuilder *builder)
{
    Cursor cursor = cursor_over(bytes);
    size_t path_count = cursor_count(&cursor, PATH_BYTES);
    const char *paths = (const char *)cursor_take(&cursor, path_count * PATH_BYTES);
    cursor_take(&cursor, (size_t)cursor_count(&cursor, LEAF_BYTES) * LEAF_BYTES);
    uint32_t count = cursor_count(&cursor, LEAST_PROP_BYTES);
    // Games give one version number to records of different sizes.
    size_t prop_bytes = count ? cursor_left(&cursor) / count : 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *prop = cursor_take(&cursor, prop_bytes);
        NavVec origin = field_vec(prop, PROP_ORIGIN);
        size_t path = field_u16(prop, PROP_PATH);
        if (path >= path_count || !position_fits(origin))
            return false;
        if (!prop[PROP_SOLIDITY])
            continue;
        char *name = mem_format("prop_static %.*s", PATH_BYTES, paths + path * PATH_BYTES);
        nav_world_add_marker(builder, name, NAV_PROP, (NavBox){origin, origin});
        free(name);
    }
    return !cursor.failed;
}

static bool add_entry(Slice file, const uint8_t *entry, NavWorldBuilder *builder)
{
    size_t offset = field_u32(entry, ENTRY_OFFSET), length = field_u32(entry, ENTRY_LENGTH);
    if (offset > file.length)
        return false;
    Slice rest = {file.start + offset, file.length - offset};
    if (!(field_u16(entry, ENTRY_FLAGS) & PACKED))
        return length <= rest.length && add_props((Slice){rest.start, length}, builder);
    char *unpacked = valve_lzma_unpack(rest, &length);
    bool ok = unpacked && add_props((Slice){unpacked, length}, builder);
    free(unpacked);
    return ok;
}

void vbsp_add_static_props(Vbsp *map, NavWorldBuilder *builder)
{
    if (map->failed || !map->lumps[LUMP_GAME].count)
        return;
    Cursor directory = cursor_over(map->lumps[LUMP_GAME].bytes);
    for (uint32_t left = cursor_count(&directory, ENTRY_BYTES); left--;) {
        const uint8_t *entry = cursor_take(&directory, ENTRY_BYTES);
        if (memcmp(entry, "prps", 4) != 0)
            continue;
        if (!add_entry(map->input->bytes, entry, builder))
            vbsp_damaged(map, "the static props at byte %u cannot be read",
                         field_u32(entry, ENTRY_OFFSET));
        return;
    }
    if (directory.failed)
        vbsp_damaged(map, "the game lump claims more entries than it holds");
}
