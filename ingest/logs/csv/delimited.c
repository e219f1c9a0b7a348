#include "ingest/logs/csv/delimited.h"

#include "core/scan.h"

enum { MOST_TITLE_LINES = 12, MOST_LINES_IN_ROW = 64, LONGEST_HEADER_BYTES = 64 << 10 };

static const char DELIMITERS[] = ",;\t|";

bool header_read(Slice line, const LogDialects *dialects, HeaderTest *suits, Header *header)
{
    Cells cells = {0};
    bool found = false;
    slice_skip(&line, BYTE_ORDER_MARK);
    if (!line.length || line.length > LONGEST_HEADER_BYTES)
        return false;
    for (const char *delimiter = DELIMITERS; *delimiter && !found; delimiter++) {
        cells.delimiter = header->delimiter = *delimiter;
        if (!memchr(line.start, *delimiter, line.length) ||
            cells_split(&cells, line) != CELLS_SPLIT || cells.cells.count > MOST_COLUMNS)
            continue;
        layout_init(&header->layout);
        ARRAY_EACH(const Slice, cell, cells.cells)
            layout_add(&header->layout, *cell, dialects);
        layout_guess_position(&header->layout);
        found = suits(&header->layout);
        if (!found)
            layout_free(&header->layout);
    }
    cells_free(&cells);
    return found;
}

static bool is_empty_row(Slice line)
{
    for (size_t i = 0; i < line.length; i++) {
        if (!is_blank(line.start[i]) && !is_any_of(line.start[i], DELIMITERS))
            return false;
    }
    return true;
}

static bool is_comment(Slice line)
{
    line = slice_trim(line);
    return scan_begins(line, "#") || scan_begins(line, "\"#");
}

// A comment may be the header, as NumPy writes it, but only if no plain line is.
static bool find_among(Slice head, bool comments, const LogDialects *dialects, HeaderTest *suits,
                       Header *header)
{
    size_t titles = 0;
    for (size_t lines = 0; head.length && titles <= MOST_TITLE_LINES; lines++) {
        Slice line = slice_cut_line(&head);
        if (scan_begins(line, "```")) // a document that shows a log
            return false;
        if (is_empty_row(line))
            continue;
        if (is_comment(line) == comments && header_read(line, dialects, suits, header)) {
            header->lines_before = lines;
            return true;
        }
        titles += !is_comment(line);
    }
    return false;
}

bool header_find(Slice head, const LogDialects *dialects, HeaderTest *suits, Header *header)
{
    return find_among(head, false, dialects, suits, header) ||
           find_among(head, true, dialects, suits, header);
}

bool header_is_in(Slice head, const LogDialects *dialects, HeaderTest *suits)
{
    Header header;
    if (!header_find(head, dialects, suits, &header))
        return false;
    layout_free(&header.layout);
    return true;
}

// A spreadsheet saves a comment as a row: perhaps quoted, and filled up with empty cells.
static void take_comment(Delimited *reader, Slice line)
{
    const char delimiter[] = {reader->cells.delimiter, '\0'};
    line = slice_trim(line);
    if (scan_begins(line, "\"") && cells_split(&reader->cells, line) == CELLS_SPLIT)
        line = reader->cells.cells.items[0];
    while (scan_drop_suffix(&line, delimiter))
        line = slice_trim(line);
    reader->take_comment(reader->context, line);
}

Slice delimited_read_to_header(Delimited *reader, const Header *header)
{
    Slice line = {0};
    for (size_t i = 0; i <= header->lines_before && feed_next_line(reader->feed, &line); i++) {
        if (is_comment(line))
            take_comment(reader, line);
    }
    return line;
}

static void take_cells(Delimited *reader, Slice text)
{
    ARRAY_EACH(const Slice, cell, reader->cells.cells) {
        if (cell->length) {
            reader->take_row(reader->context, text, reader->cells.cells.items,
                             reader->cells.cells.count);
            return;
        }
    }
}

// A first cell may begin with '#' too, as the bot "#7" does.
static bool is_row_with_hash(Delimited *reader, Slice line)
{
    if (cells_split(&reader->cells, line) != CELLS_SPLIT ||
        reader->cells.cells.count != reader->column_count)
        return false;
    Slice first = reader->cells.cells.items[0];
    return first.length > 1 && is_digit(first.start[1]) && !scan_holds(first, "=");
}

static void hold_line(Delimited *reader, Slice line)
{
    if (reader->held_lines++)
        text_add_char(&reader->held, '\n');
    else
        reader->first_held_line = reader->feed->line;
    text_add_slice(&reader->held, line);
}

static void take_line(Delimited *reader, Slice line, bool may_hold)
{
    slice_skip(&line, BYTE_ORDER_MARK);
    if (is_comment(line) && !is_row_with_hash(reader, line)) {
        take_comment(reader, line);
        return;
    }
    CellsStatus status = cells_split(&reader->cells, line);
    if (status == CELLS_SPLIT)
        take_cells(reader, line);
    else if (status == CELLS_OPEN_QUOTE && may_hold)
        hold_line(reader, line);
    else
        feed_skip(reader->feed, status == CELLS_TOO_MANY ? "it has far too many cells"
                                                         : "its quotes do not pair up");
}

// The quote was a torn line's, so the lines that it took in are rows of their own.
static void release_held(Delimited *reader)
{
    size_t current_line = reader->feed->line, count = reader->held_lines;
    Text held = reader->held;
    reader->held = (Text){0};
    reader->held_lines = 0;
    Slice rest = {held.bytes, held.length};
    reader->feed->line = reader->first_held_line;
    for (size_t i = 0; i < count && !reader->feed->failed; i++, reader->feed->line++)
        take_line(reader, slice_cut(&rest, '\n'), false);
    reader->feed->line = current_line;
    text_free(&held);
}

void delimited_add_line(Delimited *reader, Slice line)
{
    if (!reader->held_lines) {
        take_line(reader, line, true);
        return;
    }
    hold_line(reader, line);
    Slice row = {reader->held.bytes, reader->held.length};
    CellsStatus status =
        scan_holds(line, "\"") ? cells_split(&reader->cells, row) : CELLS_OPEN_QUOTE;
    if (status == CELLS_SPLIT && reader->cells.cells.count == reader->column_count) {
        take_cells(reader, row);
        text_clear(&reader->held);
        reader->held_lines = 0;
    } else if (status != CELLS_OPEN_QUOTE || reader->held_lines >= MOST_LINES_IN_ROW ||
               row.length > LONGEST_LINE_BYTES) {
        release_held(reader);
    }
}

void delimited_finish(Delimited *reader)
{
    release_held(reader);
    cells_free(&reader->cells);
}
