#include "ingest/maps/quake/lumps.h"

#include "ingest/maps/world_formats.h"

enum { MAGIC_BYTES = 4, ENTRY_BYTES = 8, HEADER_BYTES = MAGIC_BYTES + 15 * ENTRY_BYTES };
enum { VARIANT_COUNT = 3 };

static const struct {
    char magic[MAGIC_BYTES + 1];
    const char *name;
    size_t index_bytes;
} VARIANTS[VARIANT_COUNT] = {
    {"\x1d\0\0\0", "version 29", 2}, {"BSP2", "BSP2", 4}, {"2PSB", "2PSB", 4}};

static const struct {
    size_t entry; // in the header
    const char *record;
    size_t record_bytes[VARIANT_COUNT];
} LUMPS[QUAKE_LUMP_COUNT] = {
    [QUAKE_ENTITIES] = {0, "entity", {1, 1, 1}},
    [QUAKE_PLANES] = {1, "plane", {20, 20, 20}},
    [QUAKE_VERTICES] = {3, "vertex", {12, 12, 12}},
    [QUAKE_NODES] = {5, "node", {24, 44, 32}},
    [QUAKE_FACES] = {7, "face", {20, 28, 28}},
    [QUAKE_CLIP_NODES] = {9, "clip node", {8, 12, 12}},
    [QUAKE_LEAVES] = {10, "leaf", {28, 44, 32}},
    [QUAKE_EDGES] = {12, "edge", {4, 8, 8}},
    [QUAKE_FACE_EDGES] = {13, "face edge", {4, 4, 4}},
    [QUAKE_MODELS] = {14, "model", {64, 64, 64}},
};

static size_t variant_of(Slice head)
{
    for (size_t i = 0; head.length >= MAGIC_BYTES && i < VARIANT_COUNT; i++) {
        if (memcmp(head.start, VARIANTS[i].magic, MAGIC_BYTES) == 0)
            return i;
    }
    return VARIANT_COUNT;
}

bool quake_bsp_recognise(Slice head)
{
    return variant_of(head) < VARIANT_COUNT;
}

void quake_damaged(QuakeBsp *bsp, const char *format, ...)
{
    if (bsp->failed)
        return;
    bsp->failed = true;
    Text fault = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&fault, format, arguments);
    va_end(arguments);
    error_set(bsp->input->error, "%s: the map is damaged: %s" HINT "copy or compile it again",
              bsp->input->path, text_string(&fault));
    text_free(&fault);
}

static void locate(QuakeBsp *bsp, QuakeLump lump, size_t record_bytes)
{
    Slice file = bsp->input->bytes;
    Cursor header = cursor_over(file);
    cursor_take(&header, MAGIC_BYTES + LUMPS[lump].entry * ENTRY_BYTES);
    size_t offset = cursor_u32(&header), length = cursor_u32(&header);
    if (length && (offset > file.length || length > file.length - offset))
        quake_damaged(bsp, "its %s table ends at byte %zu, but the file has %zu",
                      LUMPS[lump].record, offset + length, file.length);
    else if (length % record_bytes)
        quake_damaged(bsp, "its %s table at byte %zu has %zu bytes, not a multiple of %zu",
                      LUMPS[lump].record, offset, length, record_bytes);
    if (bsp->failed || !length)
        return;
    bsp->lumps[lump].bytes = (Slice){file.start + offset, length};
    bsp->lumps[lump].record_bytes = record_bytes;
    bsp->lumps[lump].count = (uint32_t)(length / record_bytes);
}

bool quake_bsp_open(const MapInput *input, QuakeBsp *bsp)
{
    size_t variant = variant_of(input->bytes);
    *bsp =
        (QuakeBsp){input, VARIANTS[variant].name, VARIANTS[variant].index_bytes, .failed = false};
    if (input->bytes.length < HEADER_BYTES)
        quake_damaged(bsp, "it ends at byte %zu, inside its header", input->bytes.length);
    for (QuakeLump lump = 0; lump < QUAKE_LUMP_COUNT; lump++)
        locate(bsp, lump, LUMPS[lump].record_bytes[variant]);
    return !bsp->failed;
}

Cursor quake_record(QuakeBsp *bsp, QuakeLump lump, int64_t index)
{
    if (index < 0 || index >= bsp->lumps[lump].count) {
        quake_damaged(bsp, "it refers to %s %lld, but has %u", LUMPS[lump].record, (long long)index,
                      bsp->lumps[lump].count);
        return (Cursor){.failed = true};
    }
    size_t bytes = bsp->lumps[lump].record_bytes;
    return cursor_over((Slice){bsp->lumps[lump].bytes.start + (size_t)index * bytes, bytes});
}

const char *quake_record_name(QuakeLump lump)
{
    return LUMPS[lump].record;
}
