// Rows that cannot be added yet, in a group for each match. Beyond a few megabytes they wait in a
// temporary file.
#pragma once

#include "ingest/logs/feed.h"

typedef struct {
    Record record; // its time, as the file counts it, and its position
    size_t line, cell_count;
    size_t fact_count; // stated just above it; their keys and values follow its own cells
    bool is_clock, after_header;
} HeldRow;

typedef struct {
    fpos_t start;
    size_t bytes;
} HeldChunk;

typedef struct {
    ARRAY(HeldChunk) chunks; // in the file
    Text bytes;              // what follows them
} HeldGroup;

// A zeroed HeldRows is empty.
typedef struct {
    ARRAY(HeldGroup) groups;
    size_t bytes_in_memory;
    FILE *file;
} HeldRows;

// Both are false when the temporary file fails; errno then says why.
bool held_rows_add(HeldRows *held, size_t group, HeldRow row, const Slice *cells,
                   const Facts *facts);

typedef void HeldRowTaker(void *context, HeldRow *row, const Slice *cells);
bool held_rows_take(HeldRows *held, size_t group, HeldRowTaker *take, void *context);

void held_rows_free(HeldRows *held);
