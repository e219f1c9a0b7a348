// The native log as CSV.
#include "core/scan.h"
#include "ingest/logs/csv/delimited.h"
#include "ingest/logs/csv/ragged_rows.h"
#include "ingest/logs/fact_line.h"
#include "ingest/logs/fast/blocks.h"
#include "ingest/logs/format.h"
#include "ingest/logs/rows/queue.h"
#include "ingest/logs/rows/rows.h"

enum { MOST_FOREIGN_LINES = 100000, MOST_LINES_PER_ROW = 100 };

typedef struct {
    Rows rows;
    Delimited delimited;
    Text header; // as written
    RaggedRows fit;
} CsvLog;

// Takes the header's layout over.
static void use_header(CsvLog *log, const Header *header, Slice text)
{
    Rows *rows = &log->rows;
    queue_release(rows);
    text_clear(&log->header);
    text_add_slice(&log->header, text);
    layout_free(&rows->layout);
    rows->layout = header->layout;
    rows->after_header = true;
    rows->notation = (Notation){0};
    log->delimited.cells.delimiter = header->delimiter;
    log->delimited.column_count = header->layout.columns.count;
    ragged_rows_survey(&log->fit, rows, &log->delimited.cells, rows->feed->unread);
    Error cause;
    if (!layout_check_log(&rows->layout, &cause))
        feed_fail(rows->feed, "%s", cause.text);
    rows->unlogged_events = layout_has(&rows->layout, ROLE_EVENT) ? 0 : ALL_KNOWN_EVENTS;
    rows_use_layout(rows);
}

// Logs joined end to end repeat their header, perhaps with other columns.
static bool take_header(CsvLog *log, Slice text, const Slice *cells, size_t count)
{
    Rows *rows = &log->rows;
    if (slice_is(text, text_string(&log->header))) {
        if (!rows->queue.interleaved) {
            queue_release(rows);
            rows->after_header = true;
        }
        return true;
    }
    size_t number = rows->layout.at[rows_have_clock(rows) ? rows->time_role : ROLE_X];
    if (number < count && cells[number].length &&
        (is_digit(cells[number].start[0]) || cells[number].start[0] == '-'))
        return false;
    Header header;
    if (!header_read(text, rows->feed->options->dialects, layout_suggests_log, &header))
        return false;
    use_header(log, &header, text);
    return true;
}

static void take_row(void *context, Slice text, const Slice *cells, size_t count)
{
    CsvLog *log = context;
    Rows *rows = &log->rows;
    // Telling a foreign line from a header is slow, and a file of little else is no log.
    const Feed *feed = rows->feed;
    if (feed->file.skipped_lines > MOST_FOREIGN_LINES &&
        feed->line - feed->file.skipped_lines < feed->line / MOST_LINES_PER_ROW)
        feed_fail(rows->feed,
                  "hardly a line so far fits the header; on line %zu, %s" HINT
                  "take the other lines out of the log",
                  feed->file.first_skipped_line, text_string(&feed->first_skip_reason));
    if (take_header(log, text, cells, count))
        return;
    if (feed->line_unended && rows->queue.current == rows->queue.latest &&
        !rows->queue.interleaved) // whether it is torn depends on the events before it
        queue_release(rows);
    cells = ragged_rows_fit(&log->fit, rows, text, cells, count);
    if (cells)
        rows_add(rows, cells);
}

static void take_comment(void *context, Slice comment)
{
    CsvLog *log = context;
    fact_line_read(log->rows.feed, comment, &log->rows.fresh);
}

static void choose_shape(void *context, Slice text, bool fitted, FastShape *shape)
{
    (void)text, (void)fitted;
    const CsvLog *log = context;
    size_t columns[FAST_NUMBERS];
    bool has_numbers = fast_number_columns(&log->rows, columns);
    shape->cell_count = has_numbers ? (uint32_t)log->rows.layout.columns.count : 0;
    shape->delimiter = (unsigned char)log->delimited.cells.delimiter;
    for (size_t i = 0; i < FAST_NUMBERS; i++)
        shape->numbers[i].cell = (uint32_t)columns[i];
}

static bool add_line(void *context, Slice line)
{
    CsvLog *log = context;
    delimited_add_line(&log->delimited, line);
    return !log->delimited.held_lines;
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
    use_header(&log, &header, delimited_read_to_header(&log.delimited, &header));
    fast_blocks_read(&(FastReader){&log.rows, &log, choose_shape, add_line});
    delimited_finish(&log.delimited);
    rows_finish(&log.rows);
    ragged_rows_free(&log.fit);
    text_free(&log.header);
}

static bool recognises_csv(Slice head, const LogDialects *dialects)
{
    return header_is_in(head, dialects, layout_suggests_log);
}

const LogFormat CSV_FORMAT = {"native", false, recognises_csv, read_csv};
