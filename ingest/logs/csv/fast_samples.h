// The fast path's second half. Nearly every row of a per-tick log is just the next sample of the
// bot whose turn it is, and rows_add would have nothing to decide about it.
#pragma once

#include "ingest/logs/csv/fast_cells.h"
#include "ingest/logs/rows/rows.h"

// Adds such rows from `first` on, and gives the next, which is more. The rows must be steady.
const FastRow *fast_samples_add(Rows *rows, const FastRows *plain, const FastRow *first);
