// Splits one row of delimited text into cells. This is the only user of libcsv.
#pragma once

#include "core/array.h"
#include "core/text.h"

typedef struct {
    char delimiter;     // set this and zero the rest
    ARRAY(Slice) cells; // without quotes, or the blanks outside them; valid until the next split
    Text text;
    struct csv_parser *parser;
} Cells;

typedef enum {
    CELLS_SPLIT,
    CELLS_OPEN_QUOTE, // the row may go on in the next line
    CELLS_BAD_QUOTE,
    CELLS_TOO_MANY,
} CellsStatus;

enum { MOST_CELLS = 20000 };

// A quote inside a cell that does not begin with one is an ordinary byte.
CellsStatus cells_split(Cells *cells, Slice row);
void cells_free(Cells *cells);
