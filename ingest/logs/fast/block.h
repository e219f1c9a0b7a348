// A block of lines as the fast path holds it. A row is plain when it has the shape that the reader
// expects. Any other is left to libcsv or the JSON splitter, and differential tests hold the ways
// to the same result.
#pragma once

#include "core/array.h"
#include "core/lines.h"
#include "navref/vec.h"

#include <stdint.h>

#ifdef __x86_64__
#include <immintrin.h>
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,lzcnt")))
#endif

#define NO_CELL UINT32_MAX

enum { FAST_NUMBERS = 4, FAST_TIME = 3 }; // x, y and z come before the time
enum { MOST_FAST_KEYS = 48, MOST_FAST_LITERALS = 160 };

// Where a value lies: in a cell, between bytes that every plain row has, such as a key and quotes.
typedef struct {
    uint32_t cell; // NO_CELL for a value that is always empty
    uint16_t lead, trail;
} FastValue;

// Up to 8 of those bytes, at an offset from the start of a cell.
typedef struct {
    uint64_t word, mask;
    uint32_t cell;
    int32_t offset;
} FastLiteral;

// It has no padding, so two may be compared as bytes.
typedef struct {
    uint32_t cell_count; // 0 when no row can be plain
    uint32_t delimiter;
    FastValue numbers[FAST_NUMBERS];
    uint64_t literal_count;
    FastLiteral literals[MOST_FAST_LITERALS];
    // JSON is cut at its commas as CSV is. CSV has no keys: each column is a whole cell.
    uint32_t key_count, text_count;
    FastValue by_key[MOST_FAST_KEYS];
    FastValue texts[MOST_FAST_KEYS]; // the values that are not among the numbers
} FastShape;

typedef struct {
    double time; // NAN when the row is not plain
    NavVec position;
    uint32_t first_cell; // in `starts`
} FastRow;

// A zeroed FastBlock is ready to use.
typedef struct {
    const char *text;
    FastShape shape;
    ARRAY(uint32_t) starts;    // the offset of each cell, then that after the last newline
    ARRAY(FastRow) rows;       // for each line that ends in a newline, then one to end the last
    ARRAY(uint32_t) odd_bytes; // offsets, in order, of quotes and escapes that are not plain
} FastBlock;

static inline uint64_t word_at(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// `starts` are the row's. At least 8 bytes can be read from the start of the result.
static inline Slice fast_value(const char *text, const uint32_t *starts, FastValue value)
{
    const uint32_t *start = starts + value.cell;
    return (Slice){text + start[0] + value.lead,
                   (size_t)start[1] - start[0] - 1 - value.lead - value.trail};
}

// As libcsv would give it.
static inline Slice fast_csv_cell(const char *text, const uint32_t *starts, size_t column)
{
    Slice cell = fast_value(text, starts, (FastValue){.cell = (uint32_t)column});
    if (!cell.length)
        return cell;
    if ((unsigned char)cell.start[0] <= ' ' || (unsigned char)cell.start[cell.length - 1] <= ' ')
        cell = slice_trim(cell);
    return cell.length > 1 && cell.start[0] == '"' ? (Slice){cell.start + 1, cell.length - 2}
                                                   : cell;
}

// What a plain row has in a column.
static inline Slice fast_cell(const FastBlock *block, const FastRow *row, size_t column)
{
    const uint32_t *starts = block->starts.items + row->first_cell;
    if (!block->shape.key_count)
        return fast_csv_cell(block->text, starts, column);
    FastValue value = block->shape.by_key[column];
    return value.cell == NO_CELL ? (Slice){block->text, 0} : fast_value(block->text, starts, value);
}
