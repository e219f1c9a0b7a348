// The lumps of a Source map, as arrays of records. A failure sticks, with the error set, and
// later records read as zeros; so a loop tests `failed`, and a lookup need not.
#pragma once

#include "ingest/maps/map_input.h"

typedef enum {
    LUMP_ENTITIES = 0,
    LUMP_PLANES = 1,
    LUMP_VERTICES = 3,
    LUMP_NODES = 5,
    LUMP_TEXTURE_INFO = 6,
    LUMP_FACES = 7,
    LUMP_LEAVES = 10,
    LUMP_EDGES = 12,
    LUMP_SURFACE_EDGES = 13,
    LUMP_MODELS = 14,
    LUMP_LEAF_BRUSHES = 17,
    LUMP_BRUSHES = 18,
    LUMP_BRUSH_SIDES = 19,
    LUMP_DISPLACEMENTS = 26,
    LUMP_DISPLACEMENT_VERTICES = 33,
    LUMP_GAME = 35,
    LUMP_PAK = 40,
    LUMP_HDR_FACES = 58,
    LUMP_COUNT = 64,
} LumpId;

typedef struct {
    Slice bytes;
    char *unpacked; // owns `bytes` when the lump was compressed
    size_t record_bytes, count;
} Lump;

typedef struct {
    const MapInput *input;
    uint32_t version;
    Lump lumps[LUMP_COUNT]; // only those named above are loaded, and not the pak lump
    size_t records_read;
    uint32_t shapeless_brushes, first_shapeless_brush;
    bool failed;
} Vbsp;

// Close it whether or not this succeeds.
bool vbsp_open(const MapInput *input, Vbsp *map);
void vbsp_close(Vbsp *map);

// A lump's bytes as the file has them. False when they run past its end.
bool vbsp_stored_lump(const Vbsp *map, LumpId id, Slice *bytes);

// Reports damage, unless some already was.
PRINTF_LIKE(2) void vbsp_damaged(Vbsp *map, const char *format, ...);

const uint8_t *vbsp_record(Vbsp *map, LumpId lump, int64_t index);

static inline uint32_t field_u16(const uint8_t *record, size_t offset)
{
    return cursor_u16(&(Cursor){.data = record + offset, .size = 2});
}

static inline uint32_t field_u32(const uint8_t *record, size_t offset)
{
    return cursor_u32(&(Cursor){.data = record + offset, .size = 4});
}

// Widened, so that adding to it or negating it cannot overflow.
static inline int64_t field_i32(const uint8_t *record, size_t offset)
{
    return (int32_t)field_u32(record, offset);
}

static inline float field_f32(const uint8_t *record, size_t offset)
{
    return cursor_f32(&(Cursor){.data = record + offset, .size = 4});
}

static inline NavVec field_vec(const uint8_t *record, size_t offset)
{
    return cursor_vec(&(Cursor){.data = record + offset, .size = 12});
}
