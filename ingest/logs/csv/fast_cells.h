// The fast path for CSV: finds the cells of a whole block at once, and reads each row's time and
// position. A row that is not plain (quotes, another count of cells, a number written in any but
// the usual way) is left to libcsv, and a differential test holds the two to the same result.
#pragma once

#include "core/array.h"
#include "core/lines.h"
#include "navref/vec.h"

#include <stdint.h>

typedef struct {
    uint32_t cell_count;      // 0 when no row can be plain
    uint32_t number_cells[4]; // x, y, z, time
    uint32_t delimiter;
} FastShape;

typedef struct {
    double time; // NAN when the row is not plain
    NavVec position;
    uint32_t first_cell; // in `starts`
} FastRow;

// A zeroed PlainRows is ready to use.
typedef struct {
    const char *text;
    ARRAY(uint32_t) starts; // the offset of each cell, then that after the last newline
    ARRAY(FastRow) rows;    // for each line that ends in a newline, then one to end the last
} FastRows;

// `text` is a LineBlock's, or the end of it. Uses AVX2 where the processor has it, if
// `may_use_avx2`.
void fast_rows_parse(FastRows *plain, Slice text, FastShape shape, bool may_use_avx2);
void fast_rows_free(FastRows *plain);

// With its newline.
static inline Slice fast_row_text(const FastRows *plain, const FastRow *row)
{
    uint32_t start = plain->starts.items[row->first_cell];
    return (Slice){plain->text + start, plain->starts.items[row[1].first_cell] - start};
}

// A cell of a plain row as written. At least 8 bytes can be read from its start.
static inline Slice fast_row_raw_cell(const FastRows *plain, const FastRow *row, size_t index)
{
    const uint32_t *start = &plain->starts.items[row->first_cell + index];
    return (Slice){plain->text + start[0], start[1] - start[0] - 1};
}

// The same as libcsv would give it.
static inline Slice fast_row_cell(const FastRows *plain, const FastRow *row, size_t index)
{
    Slice cell = fast_row_raw_cell(plain, row, index);
    if (!cell.length ||
        ((unsigned char)cell.start[0] > ' ' && (unsigned char)cell.start[cell.length - 1] > ' '))
        return cell;
    return slice_trim(cell);
}
