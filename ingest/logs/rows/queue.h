// Decides when a row is added. The first rows wait until the unit of their time is known, and those
// of another match wait until it is clear whether matches take turns.
#pragma once

#include "ingest/logs/rows/state.h"

// `record` is as row_add takes it.
void queue_add(Rows *rows, const Slice *cells, Record *record, bool is_clock, bool copies);

static inline bool queue_is_empty(const Queue *queue)
{
    return !queue->waits_for_clock && queue->current + 1 >= queue->last_lines.count;
}

// Adds all that waits, match by match. Call it before the layout changes.
void queue_release(Rows *rows);
