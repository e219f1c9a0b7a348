#include "ingest/logs/rows/row.h"

#include "core/scan.h"

#define MICROSECONDS_PER_SECOND 1e6
#define LEAST_TICKRATE 1e-3 // 1/s

#define ONLY_BOT "bot"

void row_number_fields(Rows *rows)
{
    rows->field_count = 0;
    ARRAY_EACH(RowsColumn, field, rows->fields) {
        field->field =
            feed_column(rows->feed, slice_of(rows->layout.columns.items[field->column].name));
        if (field->field >= rows->field_count)
            rows->field_count = field->field + 1;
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
        char *value = copy_with_plain_spaces(value_trim(cell));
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
        else if (cell.length && !value_equals(cell, current))
            feed_count_line(rows->feed, &rows->varying_facts);
    }
}

static void begin_match(Rows *rows, const Slice *cells)
{
    Feed *feed = rows->feed;
    feed_begin_match(feed, &rows->stated);
    if (!layout_has(&rows->layout, ROLE_Y) && layout_has(&rows->layout, ROLE_Z) &&
        layout_has(&rows->layout, ROLE_X) && !facts_get(&rows->stated, "up"))
        facts_set(&feed->match.facts, slice_of("up"), slice_of("y")); // the ground is x and z
    if (rows->layout.unit && !facts_get(&rows->stated, "units"))
        facts_set(&feed->match.facts, slice_of("units"), slice_of(UNITS[rows->layout.unit].symbol));
    ARRAY_EACH(RowsColumn, fact, rows->fact_columns) {
        const Column *column = &rows->layout.columns.items[fact->column];
        Slice cell = value_trim(cells[fact->column]);
        if (cell.length)
            feed_set_fact(feed, &feed->match.facts, slice_of(column->name), cell);
        else
            text_clear(&fact->value);
        if (column->rank == GUESSED_RANK) { // a filter may know it by its own name
            Text name = {0};
            column_add_name(&name, slice_of(column->heading));
            feed_set_fact(feed, &feed->match.facts, slice_of(text_string(&name)), cell);
            text_free(&name);
        }
    }
    feed->match.unlogged_events = rows->unlogged_events;
    tracker_begin(&rows->tracker);
    row_number_fields(rows);
    names_free(&rows->event_spellings);
    rows->events.count = 0;
    rows->after_break = false;
}

// Matches that take turns unknown to the queue would be read as many short ones. Without a `match`,
// a map may well come round again, but not within seconds.
static void check_match_is_new(Rows *rows, double seconds)
{
    const Facts *facts = &rows->feed->match.facts;
    if (rows->after_header) {
        names_free(&rows->past_matches);
        rows->past.count = 0;
    }
    Text name = {0};
    ARRAY_EACH(const RowsColumn, fact, rows->fact_columns) {
        if (fact->names_match)
            text_format(&name, "%s\n", text_string(&fact->value));
    }
    uint32_t previous = rows->past_match;
    rows->past_match = names_intern(&rows->past_matches, (Slice){name.bytes, name.length});
    text_free(&name);
    if (rows->past_match >= rows->past.count) {
        ARRAY_PUSH(rows->past, (PastMatch){.end = seconds});
        return;
    }
    double gap = seconds - rows->past.items[rows->past_match].end;
    if (rows->past_match != previous && gap >= 0 &&
        (gap <= REORDER_SECONDS || facts_get(facts, "match")))
        feed_fail(rows->feed, "this row goes back to a match that others have come after" HINT
                              "add a 'match' column, sort the rows by match and then by time, or "
                              "write a file for each match");
    else if (rows->past_match != previous && rows->match_column != NO_COLUMN)
        feed_count_line(rows->feed, rows->odd_start = &rows->reused_names);
}

// A file may list a match's events apart from its samples. The two are read as two matches and then
// joined (joined.h), so there is nothing to warn of.
void row_close_match(Rows *rows)
{
    if (rows->feed->in_match)
        tracker_check_names(&rows->tracker);
    if (!rows->feed->in_match || rows->past_match >= rows->past.count)
        return;
    PastMatch *past = &rows->past.items[rows->past_match];
    if (rows->odd_start && (past->holds ^ rows->holds) == (HOLDS_SAMPLES | HOLDS_BOT_EVENTS) &&
        past->holds && rows->holds)
        rows->odd_start->count--;
    *past = (PastMatch){rows->tracker.latest_time + rows->time_origin, rows->holds};
    rows->holds = 0;
}

static bool find_tickrate(Rows *rows, const Slice *cells)
{
    size_t column = layout_find(&rows->layout, "tickrate");
    const char *stated = facts_get(&rows->stated, "tickrate");
    Slice text = column != NO_COLUMN && cells[column].length ? cells[column]
                                                             : slice_of(stated ? stated : "");
    const LogDialects *dialects = rows->feed->options->dialects;
    if (!text.length && rows->tickrate == 0 && dialects)
        rows->tickrate = dialects->rate;
    if (!text.length && rows->tickrate > 0)
        return true;
    if (value_number(text, &rows->notation, &rows->tickrate) == VALUE_READ &&
        rows->tickrate >= LEAST_TICKRATE)
        return true;
    feed_fail(rows->feed, "the log counts ticks, and does not say how many make a second" HINT
                          "add --rate 66.67, or put 'tickrate = 66.67' under [log] in snag.ini, or "
                          "'# tickrate=66.67' above the header");
    return false;
}

static double in_seconds(const Rows *rows, double count)
{
    double seconds = count / rows_time_scale(rows);
    return seconds / calendar_scale(seconds);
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
            !value_equals(value_trim(slice_of(fact->value.bytes)), current))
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

// Time alone would not show it, since the first bot in the samples may have had no event.
static bool samples_follow_events(const Rows *rows, const Slice *cells, const Record *record)
{
    return rows->holds == HOLDS_BOT_EVENTS && record->flags & RECORD_SAMPLE &&
           record->time < rows->tracker.latest_time - REORDER_SECONDS &&
           dialects_known_event(rows->feed->options->dialects,
                                layout_cell(&rows->layout, cells, ROLE_EVENT)) == EVENT_NONE;
}

// Without a clock, a tick ends when a bot has a second position in it. Without a rate as well, all
// that is known is the order of the events.
static double count_time(Rows *rows, const Slice *cells, Slice name, Record *record)
{
    const LogDialects *dialects = rows->feed->options->dialects;
    if (rows->after_break || rows->after_header)
        rows->ticks = 0;
    if (dialects && dialects->rate > 0) {
        bool goes_on = rows->feed->in_match && !rows->after_break && !rows->after_header;
        uint32_t track =
            goes_on && record->flags ? tracker_find_track(&rows->tracker, name) : NO_NAME;
        rows->ticks += track != NO_NAME && tracker_track(&rows->tracker, track)->sample_time >=
                                               (double)rows->ticks / dialects->rate;
        return (double)rows->ticks / dialects->rate;
    }
    Slice event = layout_cell(&rows->layout, cells, ROLE_EVENT);
    if (record->flags && dialects_known_event(dialects, event) == EVENT_NONE) {
        char *leftovers = layout_list_leftovers(&rows->layout);
        feed_fail(rows->feed,
                  "a position needs a time, but the log has no column 't'%s" HINT NO_CLOCK_HINT,
                  leftovers);
        free(leftovers);
    }
    record->flags &= RECORD_PLACED;
    return (double)rows->ticks++;
}

// With a decimal point, whatever the file has, so that no filter or detector need ask.
static Slice field_text(Rows *rows, size_t column, Slice cell, bool copies)
{
    enum { NUMBER_BYTES = 32 };
    double number;
    if (rows->notation.commas > rows->notation.points && scan_holds(cell, ",") &&
        strcmp(rows->layout.columns.items[column].name, "detail") != 0 &&
        value_number(cell, &rows->notation, &number) == VALUE_READ) {
        char *plain = arena_take(&rows->feed->scratch, NUMBER_BYTES);
        return (Slice){plain, (size_t)snprintf(plain, NUMBER_BYTES, "%.15g", number)};
    }
    return copies ? arena_copy(&rows->feed->scratch, cell) : cell;
}

void row_add(Rows *rows, const Slice *cells, Record *record, bool is_clock, bool copies)
{
    Feed *feed = rows->feed;
    Tracker *tracker = &rows->tracker;
    if (rows->fresh.count)
        adopt_fresh_facts(rows);
    bool new_facts = read_fact_cells(rows, cells) || rows->fresh.count;
    if (rows->time_role == ROLE_TICK && rows_have_clock(rows) &&
        (new_facts || rows->tickrate == 0) && !find_tickrate(rows, cells))
        return;
    Slice name =
        layout_has(&rows->layout, ROLE_BOT) ? cells[rows->layout.at[ROLE_BOT]] : slice_of(ONLY_BOT);
    double seconds = !rows_have_clock(rows) ? count_time(rows, cells, name, record)
                     : is_clock             ? record->time
                                            : in_seconds(rows, record->time);
    record->time = since_origin(rows, seconds);

    bool goes_on = feed->in_match && !rows->after_break &&
                   (!rows->after_header || continues_match(rows, record->time)) &&
                   !(new_facts && replays_with_other_facts(rows, record->time)) &&
                   !samples_follow_events(rows, cells, record);
    record->track = goes_on && name.length ? tracker_find_track(tracker, name) : NO_TRACK;
    if (!goes_on || tracker_restarts(tracker, record->track,
                                     name.length && record->track == NO_NAME, record->time)) {
        row_close_match(rows);
        rows->odd_start = goes_on ? &tracker->restarts : NULL;
        begin_match(rows, cells);
        check_match_is_new(rows, seconds);
        feed->match.time_origin = rows->time_origin =
            seconds >= LEAST_CALENDAR_SECONDS ? seconds : 0;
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
    if (name.length)
        rows->holds |= record->event != EVENT_NONE ? HOLDS_BOT_EVENTS
                       : record->flags             ? HOLDS_SAMPLES
                                                   : 0;
    if (rows->field_count) {
        Slice *fields = feed_fields(feed, rows->field_count);
        ARRAY_EACH(const RowsColumn, field, rows->fields)
            fields[field->field] = field_text(rows, field->column, cells[field->column], copies);
        record->fields = fields;
        record->field_count = (uint16_t)rows->field_count;
    }
    tracker_add(tracker, record);
}
