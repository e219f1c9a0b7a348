// What the files that write a .nav share.
#pragma once

#include "core/ids.h"
#include "ingest/maps/edit/edited_mesh.h"
#include "ingest/maps/source/nav_layout.h"

typedef struct {
    const EditedMesh *edited;
    const NavMesh *before, *after;
    NavLayout layout;
    Ids gone_areas, gone_spots; // sorted
    uint32_t first_new;         // area of `after`; the new ones come last
    Text *out;
} Writer;

// Little-endian.
static inline void put_unsigned(Text *out, uint32_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        text_add_char(out, (char)(value >> (8 * i)));
}

static inline void put_u32(Text *out, uint32_t value)
{
    put_unsigned(out, value, sizeof value);
}

// Adds a count of `count_bytes` bytes and then the records, which it frees.
static inline void put_counted(Text *out, size_t count, size_t count_bytes, Text *records)
{
    put_unsigned(out, (uint32_t)count, count_bytes);
    text_add_slice(out, (Slice){records->bytes, records->length});
    text_free(records);
}

// Adds the PART_VISIBILITY of an area whose model is the original area `model`.
void put_visibility(const Writer *writer, uint32_t model);
