// What the files that write a .nav share.
#pragma once

#include "core/ids.h"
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
void put_unsigned(Text *out, uint32_t value, size_t bytes);
void put_u32(Text *out, uint32_t value);

// Adds a count of `count_bytes` bytes and then the records, which it frees.
void put_counted(Text *out, size_t count, size_t count_bytes, Text *records);

// Adds the PART_VISIBILITY of an area whose model is the original area `model`.
void put_visibility(const Writer *writer, uint32_t model);
