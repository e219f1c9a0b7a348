// Reads the rows of a CSV log block by block: parsed on several threads, and added in file order.
#pragma once

#include "ingest/logs/csv/delimited.h"
#include "ingest/logs/rows/rows.h"

// Reads the rest of the feed. Plain rows go straight to `rows`, and other lines to `delimited`,
// which may change the header that both work by.
void csv_blocks_read(Rows *rows, Delimited *delimited);
