// Fits the cells of a CSV row to its header, for programs that print rows without a CSV library:
// they leave out the last cells, and do not quote "(1, 2, 3)" or a sentence.
#pragma once

#include "ingest/logs/csv/cells.h"
#include "ingest/logs/rows/rows.h"

// Zeroed, it is ready for a survey.
typedef struct {
    char delimiter;
    bool ragged; // the file leaves out empty cells at the end of a row
    ARRAY(Slice) cells;
} RaggedRows;

// Learns the file's habits from the rows under a new header: how it ends a row, its decimal mark,
// and whether a "type" column holds its events.
void ragged_rows_survey(RaggedRows *fit, Rows *rows, Cells *splitter, Slice text);

// One cell for each column, valid until the next call; or NULL when it has skipped the row as torn.
const Slice *ragged_rows_fit(RaggedRows *fit, const Rows *rows, Slice text, const Slice *cells,
                             size_t count);

void ragged_rows_free(RaggedRows *fit);
