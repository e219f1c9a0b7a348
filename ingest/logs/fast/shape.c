#include "ingest/logs/fast/shape.h"

#include "core/scan.h"

// A literal is looked for beside a cell of any length, and must stay within the block's margins.
enum { LONGEST_MARGIN_BYTES = LINE_BLOCK_MARGIN_BYTES - 2 * sizeof(uint64_t) };

static bool add_literals(FastShape *shape, Slice bytes, uint32_t cell, ptrdiff_t offset)
{
    if (bytes.length > LONGEST_MARGIN_BYTES)
        return false;
    for (size_t at = 0; at < bytes.length; at += sizeof(uint64_t)) {
        if (shape->literal_count == MOST_FAST_LITERALS)
            return false;
        FastLiteral *literal = &shape->literals[shape->literal_count++];
        *literal = (FastLiteral){.cell = cell, .offset = (int32_t)(offset + (ptrdiff_t)at)};
        size_t length = bytes.length - at < sizeof(uint64_t) ? bytes.length - at : sizeof(uint64_t);
        memcpy(&literal->word, bytes.start + at, length);
        memset(&literal->mask, UINT8_MAX, length);
    }
    return true;
}

// `value` lies inside `whole`, which is the cell's text.
static bool add_margins(FastShape *shape, Slice whole, Slice value, FastValue *place)
{
    Slice lead = {whole.start, (size_t)(value.start - whole.start)};
    Slice trail = scan_after(whole, lead.length + value.length);
    place->lead = (uint16_t)lead.length;
    place->trail = (uint16_t)trail.length;
    return add_literals(shape, lead, place->cell, 0) &&
           add_literals(shape, trail, place->cell + 1, -1 - (ptrdiff_t)trail.length);
}

void fast_shape_learn_csv(FastBlock *block)
{
    const FastRow *row = block->rows.items, *end = &ARRAY_LAST(block->rows);
    while (row < end && !fast_has_cells(block, row))
        row++;
    const uint32_t *starts = block->starts.items + row->first_cell;
    for (size_t i = 0; row < end && i < FAST_NUMBERS; i++) {
        FastValue number = block->shape.numbers[i];
        Slice value = fast_csv_cell(block->text, starts, number.cell);
        if (value.length &&
            add_margins(&block->shape, fast_value(block->text, starts, number), value, &number))
            block->shape.numbers[i] = number;
    }
}

static bool is_bare_word(Slice text)
{
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.start[i];
        if (!is_digit(byte) && byte != '.' && byte != '-' && !is_letter(byte) && byte != '+')
            return false;
    }
    return text.length && !slice_is(text, "null");
}

static bool is_string(Slice value)
{
    return value.start[-1] == '"';
}

// The column whose value begins in the cell, or `count`. A null is part of the shape.
static size_t column_in(Slice cell, const Slice *values, size_t count)
{
    size_t column = 0;
    for (const Slice *value = values; column < count; column++, value++) {
        if (value->start && value->start > cell.start && value->start <= cell.start + cell.length &&
            (value->length || is_string(*value)))
            break;
    }
    return column;
}

static bool add_json_cell(FastShape *shape, Slice cell, const Slice *values,
                          const size_t numbers[FAST_NUMBERS])
{
    FastValue place = {.cell = shape->cell_count++};
    size_t column = column_in(cell, values, shape->key_count);
    if (column == shape->key_count) // with the byte that ends it
        return add_literals(shape, (Slice){cell.start, cell.length + 1}, place.cell, 0);
    Slice value = values[column];
    if (value.start + value.length + is_string(value) > cell.start + cell.length ||
        !(is_string(value) || is_bare_word(value)) || !add_margins(shape, cell, value, &place))
        return false;
    shape->by_key[column] = place;
    size_t number = 0;
    while (number < FAST_NUMBERS && numbers[number] != column)
        number++;
    *(number < FAST_NUMBERS ? &shape->numbers[number] : &shape->texts[shape->text_count++]) = place;
    return true;
}

bool fast_shape_learn_json(FastShape *shape, Slice line, const Slice *values, size_t count,
                           const size_t numbers[FAST_NUMBERS])
{
    memset(shape, 0, sizeof *shape);
    bool ok = count <= MOST_FAST_KEYS && !scan_holds(line, "\\");
    shape->delimiter = ',';
    shape->key_count = (uint32_t)count;
    for (size_t column = 0; ok && column < count; column++)
        shape->by_key[column].cell = NO_CELL;
    for (Slice cell; ok && scan_until(&line, ",", &cell);)
        ok = add_json_cell(shape, cell, values, numbers);
    ok = ok && add_json_cell(shape, line, values, numbers);
    for (size_t i = 0; ok && i < FAST_NUMBERS; i++)
        ok = shape->by_key[numbers[i]].cell != NO_CELL;
    if (!ok)
        memset(shape, 0, sizeof *shape);
    return ok;
}

bool fast_texts_are_plain(const FastBlock *block, const uint32_t *starts)
{
    const FastShape *shape = &block->shape;
    for (const FastValue *it = shape->texts; it < shape->texts + shape->text_count; it++) {
        if (starts[it->cell + 1] - starts[it->cell] <= (uint32_t)it->lead + it->trail)
            return false;
        Slice text = fast_value(block->text, starts, *it);
        // The reader looks out for "stuck" under any key.
        if (text.length == sizeof "stuck" - 1 && slice_is_any_case(text, "stuck"))
            return false;
        const char *end = text.start;
        while (is_string(text) && *end != '"')
            end++;
        if (is_string(text) ? end != text.start + text.length : !is_bare_word(text))
            return false;
    }
    return true;
}
