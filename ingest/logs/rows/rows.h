// Turns rows of named cells into matches of records, for CSV, JSON Lines and patterns alike.
#pragma once

#include "ingest/logs/rows/state.h"

void rows_init(Rows *rows, Feed *feed);

// Takes up the layout after columns were added to it.
void rows_use_layout(Rows *rows);

// Each cell that is not empty, as a fact.
void rows_state_cells(Rows *rows, const Slice *cells);

// Adds a row of one cell for each column, or skips it. The cells need not outlive the call.
void rows_add(Rows *rows, const Slice *cells);

// The same when the caller has read the time and position, and the cells lie in the current block.
void rows_add_parsed(Rows *rows, const Slice *cells, double time, NavVec position);

// Whether the next row can only go on with the current match, unless it brings something new
// itself.
bool rows_are_steady(const Rows *rows);

// Ends the last match, warns, and frees everything.
void rows_finish(Rows *rows);
