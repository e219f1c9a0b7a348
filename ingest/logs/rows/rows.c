#include "ingest/logs/rows/rows.h"
#include "ingest/logs/crash.h"

#include "ingest/logs/dialects.h"
#include "ingest/logs/rows/column_warnings.h"
#include "ingest/logs/rows/time_and_position.h"
#include "ingest/logs/scan.h"

#define MOST_CALENDAR_SECONDS 1e11 // beyond it, the count is of thousandths or finer
#define MICROSECONDS_PER_SECOND 1e6
#define LEAST_TICKRATE 1e-3 // 1/s

#define ONLY_BOT "bot"

enum { SURVEYED_STEPS = 50 };

void rows_init(Rows *rows, Feed *feed)
{
    *rows = (Rows){.feed = feed, .tracker.feed = feed};
    layout_init(&rows->layout);
    dialects_add_facts(feed->options->dialects, &rows->stated);
}

static void number_fields(Rows *rows)
{
    rows->field_count = 0;
    ARRAY_EACH(RowsColumn, field, rows->fields) {
        field->field =
            feed_column(rows->feed, slice_of(rows->layout.columns.items[field->column].name));
        if (field->field >= rows->field_count)
            rows->field_count = field->field + 1;
    }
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
    rows->layouts++;
    forget_columns(rows);
    for (size_t i = 0; i < layout->columns.count; i++) {
        Role role = layout->columns.items[i].role;
        if (role == ROLE_FACT)
            ARRAY_PUSH(rows->fact_columns, (RowsColumn){.column = i});
        else if (role == ROLE_FIELD || role == ROLE_TICK)
            ARRAY_PUSH(rows->fields, (RowsColumn){.column = i});
    }
    rows->time_role = choose_time_role(layout);
    column_warnings_check_layout(rows);
    if (rows->feed->in_match)
        number_fields(rows);
}

void rows_state_cells(Rows *rows, const Slice *cells)
{
    for (size_t i = 0; i < rows->layout.columns.count; i++) {
        const Column *column = &rows->layout.columns.items[i];
        if (cells[i].length && (column->role == ROLE_FACT || column->role == ROLE_FIELD))
            feed_set_fact(rows->feed, &rows->fresh, slice_of(column->name), cells[i]);
    }
}

static bool renames_match(const Rows *rows, const char *key, const char *value)
{
    const char *current = rows->feed->in_match ? facts_get(&rows->feed->match.facts, key) : NULL;
    return current && fact_names_match(key) && strcmp(current, value) != 0;
}

static void adopt_fresh_facts(Rows *rows)
{
    if (rows->after_header && rows->feed->in_match) { // another log, joined on
        facts_free(&rows->stated);
        dialects_add_facts(rows->feed->options->dialects, &rows->stated);
        rows->after_break = true;
    }
    ARRAY_EACH(const Fact, fact, rows->fresh) {
        rows->after_break |= renames_match(rows, fact->key, fact->value);
        feed_set_fact(rows->feed, &rows->stated, slice_of(fact->key), slice_of(fact->value));
    }
}

// Notes the facts in this row. True when one differs from the row before.
static bool read_fact_cells(Rows *rows, const Slice *cells)
{
    bool changed = false;
    ARRAY_EACH(RowsColumn, fact, rows->fact_columns) {
        Slice cell = cells[fact->column];
        if (!cell.length || slice_equal(cell, (Slice){fact->value.bytes, fact->value.length}))
            continue;
        text_clear(&fact->value);
        text_add_slice(&fact->value, cell);
        char *value = mem_substring(value_trim(cell).start, value_trim(cell).length);
        rows->after_break |=
            renames_match(rows, rows->layout.columns.items[fact->column].name, value);
        free(value);
        changed = true;
    }
    return changed;
}

// Facts that come during a match complete it; of a column's values, the first stands.
static void complete_facts(Rows *rows, const Slice *cells)
{
    Facts *facts = &rows->feed->match.facts;
    ARRAY_EACH(const Fact, fact, rows->fresh)
        feed_set_fact(rows->feed, facts, slice_of(fact->key), slice_of(fact->value));
    ARRAY_EACH(const RowsColumn, fact, rows->fact_columns) {
        const char *key = rows->layout.columns.items[fact->column].name;
        const char *current = facts_get(facts, key);
        Slice cell = value_trim(cells[fact->column]);
        if (!current)
            feed_set_fact(rows->feed, facts, slice_of(key), cell);
        else if (cell.length && !slice_is(cell, current))
            feed_count_line(rows->feed, &rows->varying_facts);
    }
}

static void begin_match(Rows *rows, const Slice *cells)
{
    Feed *feed = rows->feed;
    feed_begin_match(feed, &rows->stated);
    if (rows->layout.unit && !facts_get(&rows->stated, "units"))
        facts_set(&feed->match.facts, slice_of("units"), slice_of(UNITS[rows->layout.unit].symbol));
    ARRAY_EACH(RowsColumn, fact, rows->fact_columns) {
        const char *key = rows->layout.columns.items[fact->column].name;
        Slice cell = value_trim(cells[fact->column]);
        if (cell.length)
            feed_set_fact(feed, &feed->match.facts, slice_of(key), cell);
        else
            text_clear(&fact->value);
    }
    feed->match.unlogged_events = rows->unlogged_events;
    tracker_begin(&rows->tracker);
    number_fields(rows);
    names_free(&rows->event_spellings);
    rows->events.count = 0;
    rows->after_break = false;
}

// Matches whose rows take turns would be read as a host of tiny ones. Without a `match`, a map
// may well come round again, but not within seconds.
static void check_match_is_new(Rows *rows, double seconds)
{
    const Facts *facts = &rows->feed->match.facts;
    if (rows->after_header) {
        names_free(&rows->past_matches);
        rows->past_ends.count = 0;
    }
    Text name = {0};
    ARRAY_EACH(const RowsColumn, fact, rows->fact_columns) {
        if (fact_names_match(rows->layout.columns.items[fact->column].name))
            text_format(&name, "%s\n", text_string(&fact->value));
    }
    uint32_t previous = rows->past_match;
    rows->past_match = names_intern(&rows->past_matches, (Slice){name.bytes, name.length});
    text_free(&name);
    if (rows->past_match >= rows->past_ends.count) {
        ARRAY_PUSH(rows->past_ends, seconds);
        return;
    }
    double gap = seconds - rows->past_ends.items[rows->past_match];
    if (rows->past_match != previous && gap >= 0 &&
        (gap <= REORDER_SECONDS || facts_get(facts, "match")))
        feed_fail(rows->feed,
                  "this row goes back to a match that others have come after" HINT
                  "sort the rows by match and then by time, or write a file for each match");
    else if (rows->past_match != previous && layout_find(&rows->layout, "match") != NO_COLUMN)
        feed_count_line(rows->feed, &rows->reused_names);
}

static bool find_tickrate(Rows *rows, const Slice *cells)
{
    size_t column = layout_find(&rows->layout, "tickrate");
    const char *stated = facts_get(&rows->stated, "tickrate");
    Slice text = column != NO_COLUMN && cells[column].length ? cells[column]
                                                             : slice_of(stated ? stated : "");
    if (!text.length && rows->tickrate > 0)
        return true;
    if (value_number(text, &rows->notation, &rows->tickrate) == VALUE_READ &&
        rows->tickrate >= LEAST_TICKRATE)
        return true;
    feed_fail(
        rows->feed,
        "the log counts ticks, and does not say how many make a second" HINT
        "put 'tickrate = 66.67' under [log] in snag.ini, or '# tickrate=66.67' above the header");
    return false;
}

double rows_time_scale(const Rows *rows)
{
    return rows->time_role == ROLE_TIME   ? 1
           : rows->time_role == ROLE_TICK ? rows->tickrate
                                          : MILLISECONDS_PER_SECOND;
}

static double in_seconds(const Rows *rows, double count)
{
    double seconds = count / rows_time_scale(rows);
    while (seconds > MOST_CALENDAR_SECONDS && isfinite(seconds))
        seconds /= MILLISECONDS_PER_SECOND;
    return seconds;
}

static double since_origin(const Rows *rows, double seconds)
{
    if (rows->time_origin == 0)
        return seconds;
    return round((seconds - rows->time_origin) * MICROSECONDS_PER_SECOND) / MICROSECONDS_PER_SECOND;
}

static uint32_t find_event(Rows *rows, Slice cell)
{
    uint32_t spelling = names_find(&rows->event_spellings, cell);
    if (spelling != NO_NAME)
        return rows->events.items[spelling];
    uint32_t event =
        feed_event(rows->feed, dialects_event(rows->feed->options->dialects, value_trim(cell)));
    if (rows->events.count < MOST_EVENT_NAMES && cell.length <= LONGEST_NAME_BYTES) {
        names_intern(&rows->event_spellings, cell);
        ARRAY_PUSH(rows->events, event);
    }
    return event;
}

static bool marks_human(const Rows *rows, const Slice *cells)
{
    Slice is_bot = layout_cell(&rows->layout, cells, ROLE_IS_BOT);
    return value_is_true(layout_cell(&rows->layout, cells, ROLE_HUMAN)) || value_is_false(is_bot) ||
           scan_is_one_of(is_bot, "human player");
}

// Whether a fact such as spawn differs from the match's.
static bool contradicts_facts(const Rows *rows)
{
    ARRAY_EACH(const RowsColumn, fact, rows->fact_columns) {
        const char *current =
            facts_get(&rows->feed->match.facts, rows->layout.columns.items[fact->column].name);
        if (current && fact->value.length &&
            !slice_is(value_trim(slice_of(fact->value.bytes)), current))
            return true;
    }
    return false;
}

// In a log of events alone, the next match's first bot may not have been heard of for a while, so
// only its facts tell at once. Rows grouped by bot may each have a spawn of their own.
static bool replays_with_other_facts(const Rows *rows, double time)
{
    return rows->tracker.interleaved && time < rows->tracker.latest_time - REORDER_SECONDS &&
           contradicts_facts(rows);
}

// A header that comes again in a running match, as on each page of a print-out, changes nothing.
static bool continues_match(const Rows *rows, double time)
{
    double gap = time - rows->tracker.latest_time;
    return gap >= 0 && gap <= REORDER_SECONDS;
}

static void survey_step(Rows *rows, const Record *record)
{
    double step = record->time - tracker_track(&rows->tracker, record->track)->time;
    if (record->event != EVENT_NONE || !isfinite(step) || step <= 0)
        return;
    rows->steps++;
    rows->long_steps += step >= LEAST_STEP_MS && rows->time_role == ROLE_TIME;
}

// `record` has its position and flags, and its time in the column's own unit unless `is_clock`.
static void add_record(Rows *rows, const Slice *cells, Record *record, bool is_clock, bool copies)
{
    Feed *feed = rows->feed;
    Tracker *tracker = &rows->tracker;
    if (rows->fresh.count)
        adopt_fresh_facts(rows);
    bool new_facts = read_fact_cells(rows, cells) || rows->fresh.count;
    if (rows->time_role == ROLE_TICK && (new_facts || rows->tickrate == 0) &&
        !find_tickrate(rows, cells))
        return;
    double seconds = is_clock ? record->time : in_seconds(rows, record->time);
    record->time = since_origin(rows, seconds);

    Slice name =
        layout_has(&rows->layout, ROLE_BOT) ? cells[rows->layout.at[ROLE_BOT]] : slice_of(ONLY_BOT);
    bool goes_on = feed->in_match && !rows->after_break &&
                   (!rows->after_header || continues_match(rows, record->time)) &&
                   !(new_facts && replays_with_other_facts(rows, record->time));
    record->track = goes_on && name.length ? tracker_find_track(tracker, name) : NO_TRACK;
    if (!goes_on || tracker_restarts(tracker, record->track,
                                     name.length && record->track == NO_NAME, record->time)) {
        if (feed->in_match)
            rows->past_ends.items[rows->past_match] = tracker->latest_time + rows->time_origin;
        begin_match(rows, cells);
        check_match_is_new(rows, seconds);
        rows->time_origin = seconds >= LEAST_CALENDAR_SECONDS ? seconds : 0;
        record->time = since_origin(rows, seconds);
        record->track = NO_TRACK;
    } else if (new_facts) {
        complete_facts(rows, cells);
    }
    if (new_facts)
        facts_free(&rows->fresh);
    rows->after_header = false;

    if (!name.length)
        record->flags &= RECORD_PLACED;
    else if (record->track == NO_TRACK)
        record->track = tracker_add_track(tracker, name, TRACK_BOT);
    if ((layout_has(&rows->layout, ROLE_HUMAN) || layout_has(&rows->layout, ROLE_IS_BOT)) &&
        name.length && marks_human(rows, cells))
        feed->match.track_kinds.items[record->track] = TRACK_HUMAN;
    Slice event = layout_cell(&rows->layout, cells, ROLE_EVENT);
    if (event.length)
        record->event = find_event(rows, event);
    if (rows->field_count) {
        Slice *fields = feed_fields(feed, rows->field_count);
        ARRAY_EACH(const RowsColumn, field, rows->fields)
            fields[field->field] =
                copies ? arena_copy(&feed->scratch, cells[field->column]) : cells[field->column];
        record->fields = fields;
        record->field_count = (uint16_t)rows->field_count;
    }
    if (rows->steps < SURVEYED_STEPS && !is_clock)
        survey_step(rows, record);
    tracker_add(tracker, record);
}

bool rows_are_steady(const Rows *rows)
{
    return rows->feed->in_match && !rows->after_header && !rows->fresh.count &&
           rows->time_origin == 0 && rows->steps == SURVEYED_STEPS;
}

void rows_add_parsed(Rows *rows, const Slice *cells, double time, NavVec position)
{
    Record record = {.time = time, .position = position, .flags = RECORD_PLACED | RECORD_SAMPLE};
    add_record(rows, cells, &record, false, false);
}

void rows_add(Rows *rows, const Slice *cells)
{
    Record record = {0};
    bool is_clock;
    if (!row_read_time(rows, cells, &record.time, &is_clock) ||
        !row_read_position(rows, cells, &record))
        return;
    if (layout_has(&rows->layout, ROLE_BOT) &&
        !layout_cell(&rows->layout, cells, ROLE_BOT).length &&
        !layout_cell(&rows->layout, cells, ROLE_EVENT).length)
        feed_skip(rows->feed, "it has neither a bot nor an event");
    else
        add_record(rows, cells, &record, is_clock, true);
}

void rows_finish(Rows *rows)
{
    Feed *feed = rows->feed;
    for (size_t i = 0; feed->in_match && !rows->after_header && i < rows->fresh.count; i++) {
        const Fact *fact = &rows->fresh.items[i];
        if (!facts_get(&feed->match.facts, fact->key))
            feed_set_fact(feed, &feed->match.facts, slice_of(fact->key), slice_of(fact->value));
    }
    crash_mark_if_stated(feed, &rows->fresh);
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
    ARRAY_FREE(rows->past_ends);
}
