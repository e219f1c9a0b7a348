// The fast path's second half. Nearly every row of a per-tick log is just the next sample of the
// bot whose turn it is, and rows_add would have nothing to decide about it.
#pragma once

#include "ingest/logs/fast/block.h"
#include "ingest/logs/rows/state.h"

// Adds such rows from `first` on, and gives the next, which needs more. The rows must be steady.
const FastRow *fast_samples_add(Rows *rows, const FastBlock *block, const FastRow *first);
