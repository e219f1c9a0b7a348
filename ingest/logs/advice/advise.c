// Help with a text file that snag cannot read: its columns, or starter patterns for its lines.
#include "core/files.h"
#include "core/number.h"
#include "core/scan.h"
#include "ingest/foreign.h"
#include "ingest/logs/advice/line_shapes.h"
#include "ingest/logs/csv/delimited.h"
#include "ingest/logs/formats/json_line.h"
#include "ingest/logs/io/decode.h"
#include "ingest/logs/io/unpack.h"
#include "ingest/logs/log.h"

enum { MOST_LISTED_COLUMNS = 30, FEWEST_COLUMNS = 3 };

static void advise_on_columns(const Layout *layout, const char *what, Text *advice)
{
    Text placed = {0}, unplaced = {0};
    for (size_t i = 0; i < layout->columns.count && i < MOST_LISTED_COLUMNS; i++) {
        const Column *column = &layout->columns.items[i];
        Text *list = column->known ? &placed : &unplaced;
        Slice heading = slice_of(column->heading);
        heading.length = heading.length < QUOTED_BYTES ? heading.length : QUOTED_BYTES;
        text_add(list, list->length ? ", " : "");
        text_add_printable(list, heading);
        if (column->known && strcmp(column->name, column->heading) != 0)
            text_format(list, " (as %s)", column->name);
    }
    if (placed.length)
        text_format(advice, "%s that snag knows: %s\n", what, placed.bytes);
    if (unplaced.length)
        text_format(advice, "%s that it could not place: %s\n", what, unplaced.bytes);
    text_add(advice,
             "A log needs t, bot, and x, y and z or event; a per-match table needs arm.\n"
             "Say which is which like this: --column t=NAME --column bot=NAME --column x=NAME\n"
             "For a log with no clock, give each bot's rows a second: --rate HZ\n");
    text_free(&placed);
    text_free(&unplaced);
}

static bool advise_on_json(Slice head, Text *advice)
{
    JsonLine json = {0};
    bool is_json = json_line_split(&json, slice_cut_line(&head)) == JSON_LINE_SPLIT;
    if (is_json) {
        Layout layout;
        layout_init(&layout);
        ARRAY_EACH(const JsonMember, member, json.members)
            layout_add(&layout, member->key, NULL);
        advise_on_columns(&layout, "Keys", advice);
        layout_free(&layout);
    }
    json_line_free(&json);
    return is_json;
}

static bool has_columns(const Layout *layout)
{
    return layout->columns.count >= FEWEST_COLUMNS;
}

static bool has_only_names(const Layout *layout)
{
    ARRAY_EACH(const Column, column, layout->columns) {
        if (is_digit(column->name[0]))
            return false;
    }
    return has_columns(layout);
}

// Whether some cell of the row under the header is a number, with as many cells in both.
static bool has_rows(Slice head, const Header *header)
{
    for (size_t i = 0; i <= header->lines_before; i++)
        slice_cut_line(&head);
    Cells cells = {.delimiter = header->delimiter};
    bool found = false;
    if (cells_split(&cells, slice_cut_line(&head)) == CELLS_SPLIT &&
        cells.cells.count == header->layout.columns.count) {
        double value;
        ARRAY_EACH(const Slice, cell, cells.cells)
            found |= number_parse(*cell, &value);
    }
    cells_free(&cells);
    return found;
}

static bool advise_on_csv(Slice head, Text *advice)
{
    Header header;
    if (!header_find(head, NULL, has_only_names, &header))
        return false;
    bool is_csv = has_rows(head, &header);
    if (is_csv)
        advise_on_columns(&header.layout, "Columns", advice);
    layout_free(&header.layout);
    return is_csv;
}

static void advise_on_missing_header(Slice head, Text *advice)
{
    Header header;
    if (!header_find(head, NULL, has_columns, &header))
        return;
    if (has_rows(head, &header) && header.layout.columns.count > FEWEST_COLUMNS + 1)
        text_add(advice, "If this is CSV, it needs a first line that names its columns, such as "
                         "t,bot,x,y,z,event\n");
    layout_free(&header.layout);
}

// Stops after the first file of text.
static bool advise_on_file(void *context, const PlainFile *file, Error *error)
{
    Text *advice = context;
    Decoder decoder;
    if (file->refusal || !decoder_start(&decoder, file->bytes, error))
        return false;
    LineReader lines = {.source = decoder_source(&decoder)};
    LineBlock block = {0};
    bool is_text =
        line_reader_next(&lines, &block, error) == LINES_READ && looks_like_text(block.text);
    char *foreign = foreign_refusal(block.text, file->path); // which says what to do
    if (is_text && !foreign && !advise_on_json(block.text, advice) &&
        !advise_on_csv(block.text, advice)) {
        advise_on_missing_header(block.text, advice);
        line_shapes_describe(block.text, advice);
    }
    free(foreign);
    line_block_free(&block);
    line_reader_free(&lines);
    return !is_text;
}

void log_advise(const char *path, Text *advice)
{
    Error ignored;
    if (strcmp(path, "-") != 0 && path_is_regular(path)) // not a pipe, which is used up
        unpack_file(path, advise_on_file, advice, &ignored);
}
