#include "ingest/maps/source/lumps.h"

#include "ingest/maps/source/valve_lzma.h"

enum { OLDEST_VERSION = 19, NEWEST_VERSION = 21, STRATA_VERSION = 25 };
enum { DIRECTORY_START = 8, ENTRY_BYTES = 16, HEADER_BYTES = 1036 };
enum { OLD_LEAF_BYTES = 56, LARGEST_RECORD_BYTES = 176 };

// Records refer to each other, so a small damaged file could otherwise ask for endless work.
// The engine's own limits keep a map well under this.
enum { MOST_RECORDS_READ = 1 << 23 };

static const struct {
    const char *name;
    size_t record_bytes;
} LAYOUTS[LUMP_COUNT] = {
    [LUMP_ENTITIES] = {"entity", 1},
    [LUMP_PLANES] = {"plane", 20},
    [LUMP_VERTICES] = {"vertex", 12},
    [LUMP_NODES] = {"node", 32},
    [LUMP_TEXTURE_INFO] = {"texture info", 72},
    [LUMP_FACES] = {"face", 56},
    [LUMP_LEAVES] = {"leaf", 32},
    [LUMP_EDGES] = {"edge", 4},
    [LUMP_SURFACE_EDGES] = {"surface edge", 4},
    [LUMP_MODELS] = {"model", 48},
    [LUMP_LEAF_BRUSHES] = {"leaf brush", 2},
    [LUMP_BRUSHES] = {"brush", 12},
    [LUMP_BRUSH_SIDES] = {"brush side", 8},
    [LUMP_DISPLACEMENTS] = {"displacement", LARGEST_RECORD_BYTES},
    [LUMP_DISPLACEMENT_VERTICES] = {"displacement vertex", 20},
    [LUMP_GAME] = {"game", 1},
};

typedef struct {
    size_t offset, length;
    uint32_t version;
    bool packed;
} Entry;

void vbsp_damaged(Vbsp *map, const char *format, ...)
{
    if (map->failed)
        return;
    map->failed = true;
    Text what = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&what, format, arguments);
    va_end(arguments);
    error_set(map->input->error,
              "%s: %s, so the map is cut short or damaged" HINT
              "copy it again from the game's maps folder, or compile it again",
              map->input->path, text_string(&what));
    text_free(&what);
}

static Entry directory_entry(const Vbsp *map, LumpId id)
{
    const uint8_t *directory = (const uint8_t *)map->input->bytes.start + DIRECTORY_START;
    const uint8_t *entry = directory + (size_t)id * ENTRY_BYTES;
    // Left 4 Dead 2 puts the version first, where the entities' offset cannot be so small.
    bool version_first = map->version == NEWEST_VERSION && field_u32(directory, 0) < HEADER_BYTES;
    return (Entry){.offset = field_u32(entry, version_first ? 4 : 0),
                   .length = field_u32(entry, version_first ? 8 : 4),
                   .version = field_u32(entry, version_first ? 0 : 8),
                   .packed = field_u32(entry, 12) != 0};
}

bool vbsp_stored_lump(const Vbsp *map, LumpId id, Slice *bytes)
{
    Entry entry = directory_entry(map, id);
    Slice file = map->input->bytes;
    bool fits = entry.offset <= file.length && entry.length <= file.length - entry.offset;
    *bytes = fits ? (Slice){file.start + entry.offset, entry.length} : (Slice){0};
    return fits || !entry.length;
}

static void load_lump(Vbsp *map, LumpId id)
{
    LumpId stored = id == LUMP_FACES && !directory_entry(map, id).length ? LUMP_HDR_FACES : id;
    Entry entry = directory_entry(map, stored);
    Lump *lump = &map->lumps[id];
    if (!entry.length)
        return;
    if (!vbsp_stored_lump(map, stored, &lump->bytes)) {
        vbsp_damaged(map, "the %s lump at byte %zu runs past the end of the file", LAYOUTS[id].name,
                     entry.offset);
        return;
    }
    if (entry.packed && valve_lzma_recognise(lump->bytes)) {
        lump->bytes.start = lump->unpacked = valve_lzma_unpack(lump->bytes, &lump->bytes.length);
        if (!lump->unpacked)
            vbsp_damaged(map, "the %s lump at byte %zu does not unpack", LAYOUTS[id].name,
                         entry.offset);
    }
    lump->record_bytes =
        id == LUMP_LEAVES && entry.version == 0 ? OLD_LEAF_BYTES : LAYOUTS[id].record_bytes;
    lump->count = lump->bytes.length / lump->record_bytes;
    if (lump->bytes.length % lump->record_bytes)
        vbsp_damaged(map, "the %s lump at byte %zu ends inside a record", LAYOUTS[id].name,
                     entry.offset);
}

bool vbsp_open(const MapInput *input, Vbsp *map)
{
    *map = (Vbsp){.input = input};
    if (input->bytes.length < HEADER_BYTES) {
        vbsp_damaged(map, "the file ends inside its header, at byte %zu", input->bytes.length);
        return false;
    }
    map->version = field_u32((const uint8_t *)input->bytes.start, 4);
    if (map->version < OLDEST_VERSION || map->version > NEWEST_VERSION)
        return FAIL(input->error,
                    "%s: this Source map has version %u%s, and snag reads %d to %d" HINT
                    "export its collision geometry as OBJ, or give only the mesh",
                    input->path, map->version, map->version == STRATA_VERSION ? " (Strata)" : "",
                    OLDEST_VERSION, NEWEST_VERSION);
    for (LumpId id = 0; id < LUMP_COUNT && !map->failed; id++) {
        if (LAYOUTS[id].name)
            load_lump(map, id);
    }
    return !map->failed;
}

void vbsp_close(Vbsp *map)
{
    for (LumpId id = 0; id < LUMP_COUNT; id++)
        free(map->lumps[id].unpacked);
}

const uint8_t *vbsp_record(Vbsp *map, LumpId lump, int64_t index)
{
    static const uint8_t zeros[LARGEST_RECORD_BYTES];
    const Lump *records = &map->lumps[lump];
    if (index < 0 || (uint64_t)index >= records->count)
        vbsp_damaged(map, "%s %lld is called for where there are %zu", LAYOUTS[lump].name,
                     (long long)index, records->count);
    if (++map->records_read > MOST_RECORDS_READ)
        vbsp_damaged(map, "its records refer to each other over %d times", MOST_RECORDS_READ);
    if (map->failed)
        return zeros;
    return (const uint8_t *)records->bytes.start + (size_t)index * records->record_bytes;
}
