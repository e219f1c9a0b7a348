// The native log as JSON Lines, or as lines of KEY=VALUE. Each key is a column, added when it is
// first seen.
#include "core/scan.h"
#include "ingest/logs/dialects.h"
#include "ingest/logs/fact_line.h"
#include "ingest/logs/fast/blocks.h"
#include "ingest/logs/fast/shape.h"
#include "ingest/logs/format.h"
#include "ingest/logs/formats/json_line.h"
#include "ingest/logs/rows/column_warnings.h"
#include "ingest/logs/rows/rows.h"

enum { SURVEYED_LINES = 500, MOST_FOREIGN_LINES = 12 };

typedef JsonLineStatus Splitter(JsonLine *json, Slice line);

typedef struct {
    Splitter *split;
    Rows rows;
    JsonLine json;
    Names keys; // by column
    ARRAY(Slice) cells;
} JsonLog;

static bool holds_nothing(Slice line)
{
    return !line.length || slice_is(line, "[") || slice_is(line, "]");
}

// Adds a column for each key in the first lines.
static void survey(Splitter *split, Slice head, const LogDialects *dialects, Names *keys,
                   Layout *layout)
{
    JsonLine json = {0};
    size_t foreign = 0, objects = 0;
    for (size_t lines = 0;
         head.length && lines < SURVEYED_LINES && (objects || foreign <= MOST_FOREIGN_LINES);
         lines++) {
        Slice line = slice_trim(slice_cut_line(&head));
        if (scan_begins(line, "```")) // a document that shows a log
            break;
        if (split(&json, line) != JSON_LINE_SPLIT) {
            foreign += !holds_nothing(line) && !scan_begins(line, "#");
            continue;
        }
        objects++;
        ARRAY_EACH(const JsonMember, member, json.members) {
            if (layout->columns.count >= MOST_COLUMNS)
                break;
            size_t column = names_intern(keys, member->key);
            if (column == layout->columns.count)
                layout_add(layout, member->key, dialects);
            layout_observe_cell(layout, column, member->value, dialects);
        }
    }
    layout_guess_position(layout);
    json_line_free(&json);
}

// Lines mostly have the same keys in the same order, which spares hashing them.
static size_t column_of_member(JsonLog *log, const JsonMember *member, size_t guess)
{
    Rows *rows = &log->rows;
    Slice key = member->key;
    if (guess < names_count(&log->keys) && slice_equal(log->keys.texts.items[guess], key))
        return guess;
    size_t column = names_intern(&log->keys, key);
    if (column == rows->layout.columns.count) {
        if (column >= MOST_COLUMNS)
            feed_fail(rows->feed,
                      "this log has more than %d keys" HINT "put what varies in the values",
                      MOST_COLUMNS);
        const LogDialects *dialects = rows->feed->options->dialects;
        layout_add(&rows->layout, key, dialects);
        layout_observe_cell(&rows->layout, column, member->value, dialects);
        if (layout_names_events(&rows->layout))
            rows->unlogged_events = rows->feed->match.unlogged_events = 0;
        rows_use_layout(rows);
        ARRAY_PUSH(log->cells, (Slice){0});
    }
    return column;
}

// Or one that names a plain sample, or none.
static bool has_known_event(const JsonLog *log)
{
    const Rows *rows = &log->rows;
    Slice event = layout_cell(&rows->layout, log->cells.items, ROLE_EVENT);
    return dialects_known_event(rows->feed->options->dialects, event) != KNOWN_EVENT_COUNT;
}

// Such as {"type": "header", "map": "yard"}: it tells of no moment, and of no bot.
static bool is_heading(const JsonLog *log)
{
    for (Role role = ROLE_TIME; role <= ROLE_POSITION; role++) {
        if (layout_cell(&log->rows.layout, log->cells.items, role).length)
            return false;
    }
    return !has_known_event(log);
}

// A log without the key "event" may have had none to tell, unless it tells them under another.
static void look_for_stuck(JsonLog *log)
{
    Rows *rows = &log->rows;
    if (layout_names_events(&rows->layout) || rows->unlogged_events ||
        (layout_has(&rows->layout, ROLE_EVENT) && has_known_event(log)))
        return;
    for (size_t i = 0; i < log->cells.count; i++) {
        const Column *column = &rows->layout.columns.items[i];
        if (slice_is_any_case(log->cells.items[i], KNOWN_EVENT_NAMES[EVENT_STUCK]) &&
            column_is_leftover(column))
            column_warnings_note_stuck(rows, column);
    }
}

static void read_line(JsonLog *log, Slice line)
{
    Rows *rows = &log->rows;
    if (holds_nothing(line) || fact_line_read(rows->feed, line, &rows->fresh) ||
        scan_begins(line, "#"))
        return;
    JsonLineStatus status = log->split(&log->json, line);
    if (status == JSON_LINE_TOO_LARGE)
        feed_skip(rows->feed, "it is nested more than %d deep, or has too many or too long keys",
                  DEEPEST_JSON);
    else if (status == JSON_LINE_DAMAGED)
        feed_skip(rows->feed, "it is not %s",
                  log->split == json_line_split ? "one whole JSON object" : "a list of KEY=VALUE");
    if (status != JSON_LINE_SPLIT)
        return;
    ARRAY_EACH(Slice, cell, log->cells)
        *cell = (Slice){0};
    size_t next = 0;
    ARRAY_EACH(const JsonMember, member, log->json.members) {
        size_t column = column_of_member(log, member, next);
        if (log->split == pair_line_split && log->cells.items[column].length &&
            rows->layout.columns.items[column].known) {
            feed_skip(rows->feed, "it gives '%.*s' twice", QUOTED(member->key));
            return;
        }
        log->cells.items[column] = member->value;
        next = column + 1;
    }
    look_for_stuck(log);
    if (layout_is_record(&rows->layout, log->cells.items) && !is_heading(log))
        rows_add(rows, log->cells.items);
    else
        rows_state_cells(rows, log->cells.items);
}

static bool add_line(void *log, Slice line)
{
    read_line(log, slice_trim(line));
    return true;
}

// Whether the line has only keys that are known, each once. Gives its cells.
static bool split_known_keys(JsonLog *log, Slice line)
{
    if (json_line_split(&log->json, line) != JSON_LINE_SPLIT)
        return false;
    memset(log->cells.items, 0, log->cells.count * sizeof(Slice));
    ARRAY_EACH(const JsonMember, member, log->json.members) {
        uint32_t column = names_find(&log->keys, member->key);
        if (column == NO_NAME || log->cells.items[column].start)
            return false;
        log->cells.items[column] = member->value;
    }
    return true;
}

// The shape of one of the first lines stands until most rows no longer have it.
static void choose_shape(void *context, Slice text, bool fitted, FastShape *shape)
{
    enum { MOST_TRIED_LINES = 50 };
    JsonLog *log = context;
    size_t numbers[FAST_NUMBERS];
    if (fitted && shape->key_count == log->cells.count)
        return;
    memset(shape, 0, sizeof *shape);
    for (size_t i = 0; i < MOST_TRIED_LINES && fast_number_columns(&log->rows, numbers); i++) {
        Slice line = slice_cut(&text, '\n');
        if (text.length && split_known_keys(log, line) &&
            fast_shape_learn_json(shape, line, log->cells.items, log->cells.count, numbers))
            return;
    }
}

static void read_keyed(Feed *feed, Splitter *split)
{
    JsonLog log = {.split = split};
    Rows *rows = &log.rows;
    rows_init(rows, feed);
    survey(split, feed->unread, feed->options->dialects, &log.keys, &rows->layout);
    rows->layout.settled = true;
    rows->notation.points = 1;
    rows_use_layout(rows);
    for (size_t i = 0; i < rows->layout.columns.count; i++)
        ARRAY_PUSH(log.cells, (Slice){0});
    Error cause;
    if (!layout_check_log(&rows->layout, &cause))
        feed_fail(feed, "%s", cause.text);
    fast_blocks_read(&(FastReader){rows, &log, choose_shape, add_line});
    rows_finish(rows);
    json_line_free(&log.json);
    names_free(&log.keys);
    ARRAY_FREE(log.cells);
}

static bool recognises_keyed(Splitter *split, Slice head, const LogDialects *dialects)
{
    Names keys = {0};
    Layout layout;
    layout_init(&layout);
    survey(split, head, dialects, &keys, &layout);
    bool is_log = layout_suggests_log(&layout);
    layout_free(&layout);
    names_free(&keys);
    return is_log;
}

static bool recognises_json_lines(Slice head, const LogDialects *dialects)
{
    return recognises_keyed(json_line_split, head, dialects);
}

static bool recognises_pairs(Slice head, const LogDialects *dialects)
{
    return recognises_keyed(pair_line_split, head, dialects);
}

static void read_json_lines(Feed *feed)
{
    read_keyed(feed, json_line_split);
}

static void read_pairs(Feed *feed)
{
    read_keyed(feed, pair_line_split);
}

const LogFormat PAIRS_FORMAT = {"pairs", false, recognises_pairs, read_pairs};
const LogFormat JSON_LINES_FORMAT = {"jsonl", false, recognises_json_lines, read_json_lines};
