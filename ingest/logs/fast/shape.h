// Learns from one row what the others have around their values, and checks that they do.
#pragma once

#include "ingest/logs/fast/block.h"

// For CSV whose cells have been found: the quotes, blanks and CR around the first row's numbers.
void fast_shape_learn_csv(FastBlock *block);

// `values` are those of one line of JSON, by column, with a NULL start for a key that it lacks.
// `numbers` are columns too. False, and a zeroed shape, when such lines cannot be plain.
bool fast_shape_learn_json(FastShape *shape, Slice line, const Slice *values, size_t count,
                           const size_t numbers[FAST_NUMBERS]);

// Whether a row of JSON has strings and bare words where the shape has them, and nothing more.
bool fast_texts_are_plain(const FastBlock *block, const uint32_t *starts);

static inline bool fast_has_cells(const FastBlock *block, const FastRow *row)
{
    return row[1].first_cell - row->first_cell == block->shape.cell_count;
}

static inline bool fast_has_shape(const FastBlock *block, const FastRow *row)
{
    if (!fast_has_cells(block, row))
        return false;
    const FastShape *shape = &block->shape;
    const uint32_t *starts = block->starts.items + row->first_cell;
    uint64_t differences = 0;
    for (const FastLiteral *it = shape->literals; it < shape->literals + shape->literal_count; it++)
        differences |= (word_at(block->text + starts[it->cell] + it->offset) ^ it->word) & it->mask;
    return !differences && (!shape->key_count || fast_texts_are_plain(block, starts));
}
