// Reads a row's time and position from its cells, however they are written.
// Where these give false, they have skipped the row or failed the file.
#pragma once

#include "ingest/logs/rows/state.h"

// In seconds if `is_clock`, else in the column's own unit.
bool row_read_time(Rows *rows, const Slice *cells, double *time, bool *is_clock);

// Leaves the flags 0 when the row has no position, or none that can be true.
bool row_read_position(Rows *rows, const Slice *cells, Record *record);
