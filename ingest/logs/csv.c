// The native log as CSV.
#include "ingest/logs/csv_blocks.h"
#include "ingest/logs/fact_line.h"
#include "ingest/logs/format.h"
#include "ingest/logs/rows.h"
#include "ingest/logs/scan.h"

enum { SURVEYED_LINES = 200, MOST_FOREIGN_LINES = 100000 };

typedef struct {
    Rows rows;
    Delimited delimited;
    Text header; // as written
    bool ragged; // the file leaves out empty cells at the end of a row
    ARRAY(Slice) padded;
} CsvLog;

// How many cells reach the last of time, bot and position.
static size_t fewest_cells(const Layout *layout)
{
    size_t count = 0;
    for (Role role = ROLE_TIME; role <= ROLE_POSITION; role++) {
        if (layout_has(layout, role) && layout->at[role] >= count)
            count = layout->at[role] + 1;
    }
    return count;
}

// Learns the file's habits from its first rows.
static void survey(CsvLog *log, Slice text)
{
    const Layout *layout = &log->rows.layout;
    Cells *cells = &log->delimited.cells;
    size_t rows = 0, short_rows = 0, fewest = fewest_cells(layout);
    for (size_t lines = 0; text.length && lines < SURVEYED_LINES; lines++) {
        if (cells_split(cells, slice_cut_line(&text)) != CELLS_SPLIT || cells->cells.count < fewest)
            continue;
        rows++;
        short_rows += cells->cells.count < layout->columns.count && text.length;
        for (Role role = ROLE_TIME; role <= ROLE_Z; role++) {
            if (role != ROLE_BOT && layout_has(layout, role))
                notation_observe(&log->rows.notation, cells->cells.items[layout->at[role]]);
        }
    }
    log->ragged = 4 * short_rows > rows;
}

// Takes the header's layout over.
static void use_header(CsvLog *log, const Header *header, Slice text)
{
    Rows *rows = &log->rows;
    text_clear(&log->header);
    text_add_slice(&log->header, text);
    Error cause;
    if (!layout_check_log(&header->layout, &cause))
        feed_fail(rows->feed, "%s", cause.text);
    layout_free(&rows->layout);
    rows->layout = header->layout;
    rows->after_header = true;
    rows->notation = (Notation){0};
    rows->unlogged_events = layout_has(&rows->layout, ROLE_EVENT) ? 0 : ALL_KNOWN_EVENTS;
    rows_use_layout(rows);
    log->delimited.cells.delimiter = header->delimiter;
    log->delimited.column_count = header->layout.columns.count;
    survey(log, rows->feed->unread);
}

// Logs joined end to end repeat their header, perhaps with other columns.
static bool take_header(CsvLog *log, Slice text, const Slice *cells, size_t count)
{
    Rows *rows = &log->rows;
    if (slice_is(text, text_string(&log->header))) {
        rows->after_header = true;
        return true;
    }
    size_t time_column = rows->layout.at[rows->time_role];
    if (time_column < count && cells[time_column].length && is_digit(cells[time_column].start[0]))
        return false;
    Header header;
    if (!header_read(text, rows->feed->options->dialects, layout_suggests_log, &header))
        return false;
    use_header(log, &header, text);
    return true;
}

// Whether the file ends inside an event's name, which would otherwise count as a new kind.
static bool ends_inside_event(const CsvLog *log, const Slice *cells, size_t count)
{
    const Feed *feed = log->rows.feed;
    Slice last = cells[count - 1];
    if (!feed->line_unended || !feed->in_match || log->rows.layout.at[ROLE_EVENT] != count - 1 ||
        !last.length || names_find(&feed->match.events, last) != NO_NAME)
        return false;
    ARRAY_EACH(const Slice, event, feed->match.events.texts) {
        if (event->length > last.length && memcmp(event->start, last.start, last.length) == 0)
            return true;
    }
    return false;
}

static void take_row(void *context, Slice text, const Slice *cells, size_t count)
{
    CsvLog *log = context;
    Rows *rows = &log->rows;
    // Telling a foreign line from a header is slow, and a file of little else is no log.
    const Feed *feed = rows->feed;
    if (feed->file.skipped_lines > MOST_FOREIGN_LINES &&
        feed->line - feed->file.skipped_lines < feed->line / 100)
        feed_fail(rows->feed,
                  "hardly a line so far fits the header; on line %zu, %s" MEND
                  "take the other lines out of the log",
                  feed->file.first_skipped_line, text_string(&feed->first_skip_reason));
    if (take_header(log, text, cells, count))
        return;
    size_t wanted = rows->layout.columns.count;
    while (count > wanted && !cells[count - 1].length)
        count--;
    if (count > wanted ||
        (count < wanted && (!log->ragged || count < fewest_cells(&rows->layout)))) {
        feed_skip(rows->feed, "it has %zu cell%s and the header has %zu", count, plural(count),
                  wanted);
        return;
    }
    if (ends_inside_event(log, cells, count)) {
        feed_skip(rows->feed, "the file ends inside the name of its event");
        return;
    }
    if (count < wanted) {
        log->padded.count = 0;
        for (size_t i = 0; i < wanted; i++)
            ARRAY_PUSH(log->padded, i < count ? cells[i] : (Slice){0});
        cells = log->padded.items;
    }
    rows_add(rows, cells);
}

static void take_comment(void *context, Slice comment)
{
    CsvLog *log = context;
    fact_line_read(log->rows.feed, comment, &log->rows.fresh);
}

static void read_csv(Feed *feed)
{
    Header header;
    if (!header_find(feed->unread, feed->options->dialects, layout_suggests_log, &header))
        return;
    CsvLog log = {.delimited = {.feed = feed,
                                .cells.delimiter = header.delimiter,
                                .context = &log,
                                .take_row = take_row,
                                .take_comment = take_comment}};
    rows_init(&log.rows, feed);
    Slice line = {0};
    for (size_t i = 0; i <= header.lines_before && feed_next_line(feed, &line); i++)
        delimited_add_preamble(&log.delimited, line);
    use_header(&log, &header, line);
    csv_blocks_read(&log.rows, &log.delimited);
    delimited_finish(&log.delimited);
    rows_finish(&log.rows);
    ARRAY_FREE(log.padded);
    text_free(&log.header);
}

static bool recognises_csv(Slice head, const LogDialects *dialects)
{
    Header header;
    if (!header_find(head, dialects, layout_suggests_log, &header))
        return false;
    layout_free(&header.layout);
    return true;
}

const LogFormat CSV_FORMAT = {"native", false, recognises_csv, read_csv};
