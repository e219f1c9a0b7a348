// A Quake BSP file's tables of records, in version 29 and its two wider forms.
#pragma once

#include "ingest/maps/map_input.h"

typedef enum {
    QUAKE_ENTITIES,
    QUAKE_PLANES,
    QUAKE_VERTICES,
    QUAKE_NODES,
    QUAKE_FACES,
    QUAKE_CLIP_NODES,
    QUAKE_LEAVES,
    QUAKE_EDGES,
    QUAKE_FACE_EDGES,
    QUAKE_MODELS,
    QUAKE_LUMP_COUNT
} QuakeLump;

typedef struct {
    const MapInput *input;
    const char *variant; // a string literal
    size_t index_bytes;  // 2 in version 29, else 4
    struct {
        Slice bytes;
        size_t record_bytes;
        uint32_t count;
    } lumps[QUAKE_LUMP_COUNT];
    bool failed; // the first fault is in the input's error
} QuakeBsp;

bool quake_bsp_open(const MapInput *input, QuakeBsp *bsp);

// The record at `index`. One that does not exist is damage, and reads as zeros.
Cursor quake_record(QuakeBsp *bsp, QuakeLump lump, int64_t index);

const char *quake_record_name(QuakeLump lump);

PRINTF_LIKE(2) void quake_damaged(QuakeBsp *bsp, const char *format, ...);
