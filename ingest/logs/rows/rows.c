#include "ingest/logs/rows/rows.h"
#include "ingest/logs/crash.h"

#include "ingest/logs/dialects.h"
#include "ingest/logs/rows/column_warnings.h"
#include "ingest/logs/rows/queue.h"
#include "ingest/logs/rows/row.h"
#include "ingest/logs/rows/survey.h"
#include "ingest/logs/rows/time_and_position.h"

void rows_init(Rows *rows, Feed *feed)
{
    *rows = (Rows){.feed = feed, .tracker.feed = feed, .counts_per_second = 1};
    layout_init(&rows->layout);
    dialects_add_facts(feed->options->dialects, &rows->stated);
}

static void forget_columns(Rows *rows)
{
    ARRAY_EACH(RowsColumn, fact, rows->fact_columns)
        text_free(&fact->value);
    rows->fact_columns.count = rows->fields.count = 0;
}

// The user's choice comes first, then seconds, milliseconds and ticks.
static Role choose_time_role(const Layout *layout)
{
    for (Role role = ROLE_TIME; role <= ROLE_TICK; role++) {
        if (layout_has(layout, role) && layout->columns.items[layout->at[role]].rank == CHOSEN_RANK)
            return role;
    }
    return layout_has(layout, ROLE_TIME)      ? ROLE_TIME
           : layout_has(layout, ROLE_TIME_MS) ? ROLE_TIME_MS
                                              : ROLE_TICK;
}

void rows_use_layout(Rows *rows)
{
    const Layout *layout = &rows->layout;
    const LogOptions *options = rows->feed->options;
    rows->layouts++;
    if (!facts_get(&rows->fresh, "match") && !facts_get(&rows->stated, "match"))
        layout_guess_match(&rows->layout);
    forget_columns(rows);
    for (size_t i = 0; i < layout->columns.count; i++) {
        Role role = layout->columns.items[i].role;
        if (role == ROLE_FACT)
            ARRAY_PUSH(rows->fact_columns, (RowsColumn){.column = i,
                                                        .names_match = fact_names_match(
                                                            layout->columns.items[i].name)});
        else if (role == ROLE_FIELD || role == ROLE_TICK)
            ARRAY_PUSH(rows->fields,
                       (RowsColumn){.column = i,
                                    .is_read = !options->reads_column ||
                                               options->reads_column(
                                                   options->context,
                                                   slice_of(layout->columns.items[i].name))});
    }
    rows->match_column = layout_find(layout, "match");
    rows->time_role = choose_time_role(layout);
    column_warnings_check_layout(rows);
    if (rows->feed->in_match)
        row_number_fields(rows);
}

void rows_state_cells(Rows *rows, const Slice *cells)
{
    for (size_t i = 0; i < rows->layout.columns.count; i++) {
        const Column *column = &rows->layout.columns.items[i];
        if (cells[i].length && (column->role == ROLE_FACT || column->role == ROLE_FIELD))
            feed_set_fact(rows->feed, &rows->fresh, slice_of(column->name), cells[i]);
    }
}

bool rows_are_steady(const Rows *rows)
{
    return rows->feed->in_match && rows->holds & HOLDS_SAMPLES && !rows->after_header &&
           !rows->fresh.count && rows->time_origin == 0 && rows->survey.ended &&
           queue_is_empty(&rows->queue);
}

void rows_add_parsed(Rows *rows, const Slice *cells, double time, NavVec position)
{
    Record record = {.time = time, .position = position, .flags = RECORD_PLACED | RECORD_SAMPLE};
    queue_add(rows, cells, &record, false, false);
}

void rows_add(Rows *rows, const Slice *cells)
{
    Record record = {0};
    bool is_clock = false;
    if ((rows_have_clock(rows) && !row_read_time(rows, cells, &record.time, &is_clock)) ||
        !row_read_position(rows, cells, &record))
        return;
    if (layout_has(&rows->layout, ROLE_BOT) &&
        !layout_cell(&rows->layout, cells, ROLE_BOT).length &&
        !layout_cell(&rows->layout, cells, ROLE_EVENT).length)
        feed_skip(rows->feed, "it has neither a bot nor an event");
    else
        queue_add(rows, cells, &record, is_clock, true);
}

void rows_finish(Rows *rows)
{
    Feed *feed = rows->feed;
    queue_release(rows);
    survey_end(rows);
    for (size_t i = 0; feed->in_match && !rows->after_header && i < rows->fresh.count; i++) {
        const Fact *fact = &rows->fresh.items[i];
        if (!facts_get(&feed->match.facts, fact->key))
            feed_set_fact(feed, &feed->match.facts, slice_of(fact->key), slice_of(fact->value));
    }
    crash_mark_if_stated(feed, &rows->fresh);
    row_close_match(rows);
    survey_tell(rows);
    column_warnings_tell(rows);
    feed_end_match(feed);
    tracker_finish(&rows->tracker);
    forget_columns(rows);
    ARRAY_FREE(rows->fields);
    ARRAY_FREE(rows->fact_columns);
    layout_free(&rows->layout);
    facts_free(&rows->stated);
    facts_free(&rows->fresh);
    names_free(&rows->event_spellings);
    ARRAY_FREE(rows->events);
    names_free(&rows->past_matches);
    ARRAY_FREE(rows->past);
}
