#include "ingest/logs/rows/queue.h"

#include "ingest/logs/rows/row.h"
#include "ingest/logs/rows/survey.h"

#include <errno.h>

enum { LONGEST_TURN_LINES = 10000 }; // a match that stays away longer is over
enum { FLUSHED_RECORDS = 8 * REORDER_RECORDS };

static void check_file(Feed *feed, bool ok)
{
    if (!ok)
        feed_fail(feed,
                  "matches take turns here, and there is no temporary file to sort them in: %s" HINT
                  "free some space, or sort the rows by match and then by time",
                  strerror(errno));
}

static void add_held(void *context, HeldRow *row, const Slice *cells)
{
    Rows *rows = context;
    Feed *feed = rows->feed;
    if (feed->failed)
        return;
    feed->line = row->line;
    rows->after_header = row->after_header;
    for (size_t i = row->cell_count; i < row->cell_count + 2 * row->fact_count; i += 2)
        facts_set(&rows->fresh, cells[i], cells[i + 1]);
    Slice *all = feed_fields(feed, rows->layout.columns.count); // JSON may have gained keys
    memcpy(all, cells, row->cell_count * sizeof *all);
    row_add(rows, all, &row->record, row->is_clock, true);
    if (feed->waiting.count >= FLUSHED_RECORDS)
        feed_flush(feed);
}

// What has been read since, such as a fact, belongs to the rows that are still to come.
static void add_current_group(Rows *rows)
{
    Feed *feed = rows->feed;
    Facts fresh = rows->fresh;
    size_t line = feed->line;
    bool after_header = rows->after_header;
    rows->fresh = (Facts){0};
    check_file(feed, held_rows_take(&rows->queue.held, rows->queue.current, add_held, rows));
    facts_free(&rows->fresh);
    rows->fresh = fresh;
    rows->after_header = after_header;
    feed->line = line;
}

static void stop_waiting_for_clock(Rows *rows)
{
    if (!rows->queue.waits_for_clock)
        return;
    rows->queue.waits_for_clock = false;
    survey_end(rows);
    add_current_group(rows);
}

void queue_release(Rows *rows)
{
    Queue *queue = &rows->queue;
    stop_waiting_for_clock(rows);
    while (++queue->current < queue->last_lines.count)
        add_current_group(rows);
    held_rows_free(&queue->held);
    names_free(&queue->matches);
    text_free(&queue->key);
    ARRAY_FREE(queue->last_lines);
    *queue = (Queue){0};
}

// A row that names no match is of the same one as the row before.
static uint32_t group_of(Rows *rows, const Slice *cells)
{
    Queue *queue = &rows->queue;
    if (rows->match_column == NO_COLUMN || !cells[rows->match_column].length)
        return queue->latest;
    text_clear(&queue->key);
    ARRAY_EACH(const RowsColumn, fact, rows->fact_columns) {
        if (fact->names_match)
            text_add_slice(&queue->key, cells[fact->column]);
        text_add_char(&queue->key, '\n');
    }
    return names_intern(&queue->matches, (Slice){queue->key.bytes, queue->key.length});
}

static void enter_group(Rows *rows, const Slice *cells)
{
    Queue *queue = &rows->queue;
    uint32_t group = group_of(rows, cells);
    if (group < queue->current) { // too late to be joined to its earlier rows
        queue_release(rows);
        group = group_of(rows, cells);
    }
    queue->interleaved |= group != queue->latest && group < queue->last_lines.count;
    if (group == queue->last_lines.count)
        ARRAY_PUSH(queue->last_lines, 0);
    queue->last_lines.items[queue->latest] = rows->feed->line;
    queue->latest = group;
    feed_check_matches(rows->feed, queue->last_lines.count);
}

void queue_add(Rows *rows, const Slice *cells, Record *record, bool is_clock, bool copies)
{
    Queue *queue = &rows->queue;
    Feed *feed = rows->feed;
    enter_group(rows, cells);
    if (!rows->survey.ended)
        queue->waits_for_clock =
            survey_add(rows, cells, record, is_clock) || queue->waits_for_clock;
    if (rows->survey.ended)
        stop_waiting_for_clock(rows);
    if (queue->latest == queue->current && !queue->waits_for_clock) {
        row_add(rows, cells, record, is_clock, copies);
        return;
    }
    HeldRow row = {*record, feed->line, rows->layout.columns.count, .is_clock = is_clock,
                   .after_header = rows->after_header};
    check_file(feed, held_rows_add(&queue->held, queue->latest, row, cells, &rows->fresh));
    facts_free(&rows->fresh);
    rows->after_header = false;
    while (!queue->interleaved && !queue->waits_for_clock && queue->current < queue->latest &&
           feed->line - queue->last_lines.items[queue->current] > LONGEST_TURN_LINES) {
        queue->current++;
        add_current_group(rows);
    }
}
