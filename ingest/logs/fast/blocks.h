// Reads the rows of a log block by block: parsed on several threads, and added in file order.
#pragma once

#include "ingest/logs/fast/block.h"
#include "ingest/logs/rows/state.h"

typedef struct {
    Rows *rows;
    void *context;
    // Sets the shape that plain rows have in `text`, which comes next. It was `shape` so far, and
    // `fitted` says whether most rows of the last block had that.
    void (*choose_shape)(void *context, Slice text, bool fitted, FastShape *shape);
    // Takes a line that is not plain. False when the next line cannot be plain either.
    bool (*add_line)(void *context, Slice line);
} FastReader;

// The columns of x, y, z and the time. False when rows so laid out cannot be plain.
bool fast_number_columns(const Rows *rows, size_t columns[FAST_NUMBERS]);

// Reads the rest of the feed.
void fast_blocks_read(const FastReader *reader);
