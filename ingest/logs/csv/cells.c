#include "ingest/logs/csv/cells.h"

#include "core/scan.h"

#include <csv.h>

static void add_cell(void *bytes, size_t length, void *context)
{
    Cells *cells = context;
    if (cells->cells.count > MOST_CELLS)
        return;
    text_add_slice(&cells->text, (Slice){bytes, length});
    ARRAY_PUSH(cells->cells, (Slice){NULL, length});
}

// The caller has cut the row already, so a stray CR does not end it.
static int ends_no_row(unsigned char byte)
{
    (void)byte;
    return false;
}

static int is_space(unsigned char byte)
{
    return is_blank((char)byte);
}

static void *resize(void *block, size_t bytes)
{
    return mem_resize(block, bytes, 1);
}

static CellsStatus parse(Cells *cells, Slice row, unsigned char options)
{
    struct csv_parser *parser = cells->parser;
    cells->cells.count = 0;
    text_clear(&cells->text);
    csv_set_opts(parser, options);
    csv_set_delim(parser, (unsigned char)cells->delimiter);
    csv_set_blk_size(parser, row.length + 1);
    bool parsed = !row.length ||
                  csv_parse(parser, row.start, row.length, add_cell, NULL, cells) == row.length;
    if (parsed && csv_fini(parser, add_cell, NULL, cells) == 0)
        return cells->cells.count > MOST_CELLS ? CELLS_TOO_MANY : CELLS_SPLIT;
    csv_set_opts(parser, 0);
    csv_fini(parser, NULL, NULL, NULL); // readies it for the next row
    return parsed ? CELLS_OPEN_QUOTE : CELLS_BAD_QUOTE;
}

// Whether each cell that begins with a quote also ends with one, and doubles those between.
static bool quoted_cells_are_sound(Slice row, char delimiter)
{
    for (Slice inside; row.length; slice_cut(&row, delimiter)) {
        while (row.length && row.start[0] != delimiter && is_blank(row.start[0]))
            row = scan_after(row, 1);
        if (!scan_begins(row, "\""))
            continue;
        while (slice_skip(&row, "\"")) {
            if (!scan_until(&row, "\"", &inside))
                return false;
        }
        Slice rest = row;
        if (slice_trim(slice_cut(&rest, delimiter)).length)
            return false;
    }
    return true;
}

CellsStatus cells_split(Cells *cells, Slice row)
{
    if (!cells->parser) {
        cells->parser = mem_zeroed(1, sizeof *cells->parser);
        csv_init(cells->parser, 0);
        csv_set_realloc_func(cells->parser, resize);
        csv_set_space_func(cells->parser, is_space);
        csv_set_term_func(cells->parser, ends_no_row);
    }
    CellsStatus status = parse(cells, row, CSV_STRICT | CSV_STRICT_FINI);
    if (status == CELLS_BAD_QUOTE && quoted_cells_are_sound(row, cells->delimiter))
        status = parse(cells, row, 0);
    const char *start = text_string(&cells->text);
    ARRAY_EACH(Slice, cell, cells->cells) {
        cell->start = start;
        start += cell->length;
    }
    return status;
}

void cells_free(Cells *cells)
{
    if (cells->parser)
        csv_free(cells->parser);
    free(cells->parser);
    ARRAY_FREE(cells->cells);
    text_free(&cells->text);
    *cells = (Cells){0};
}
