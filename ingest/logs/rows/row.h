// Makes a row into a record of the current match, or of a new one where the row shows that.
#pragma once

#include "ingest/logs/rows/state.h"

// `record` has its position and flags, and its time in the column's own unit unless `is_clock`.
// Unless it `copies` them, the cells must lie in the current block.
void row_add(Rows *rows, const Slice *cells, Record *record, bool is_clock, bool copies);

// Gives each field its place in the current match's records.
void row_number_fields(Rows *rows);
// Call when the last row has been added.
void row_close_match(Rows *rows);
