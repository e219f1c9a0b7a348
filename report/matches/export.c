#include "report/matches/export.h"

#include "report/render/document.h"
#include "stats/derived.h"
#include "stats/reduce/summary.h"
#include "study/matches/unfinished.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    NUMBER_BYTES = 32,
    FLOAT_DIGITS = 9,
    DOUBLE_DIGITS = 17,
    SHORT_FLOAT_DIGITS = 7,
    SHORT_DOUBLE_DIGITS = 15
};

// The facts that readers know as columns. Every export has the first three.
static const char *const FACT_COLUMNS[] = {"arm",   "pair",   "map",  "mode",   "match",
                                           "spawn", "repeat", "wave", "source", "status"};
enum { FIXED_FACT_COLUMNS = 3 };

// With as few digits as read back the same; an empty cell for NAN.
static void add_number(Text *out, double value, bool single)
{
    char digits[NUMBER_BYTES] = "";
    for (int count = single ? SHORT_FLOAT_DIGITS : SHORT_DOUBLE_DIGITS; !isnan(value); count++) {
        snprintf(digits, sizeof digits, "%.*g", count, value);
        double read = strtod(digits, NULL);
        if ((single ? (float)read : read) == value ||
            count == (single ? FLOAT_DIGITS : DOUBLE_DIGITS))
            break;
    }
    text_format(out, ",%s", digits);
}

static void add_position(Text *out, NavVec position, bool placed)
{
    add_number(out, placed ? position.x : NAN, true);
    add_number(out, placed ? position.y : NAN, true);
    add_number(out, placed ? position.z : NAN, true);
}

static void add_cell(Text *out, const char *text)
{
    render_csv_cell(text ? text : "", false, out);
}

static const char *track_name(const Match *match, uint32_t track)
{
    return track == NO_TRACK ? "" : names_text(&match->tracks, track);
}

static Strings choose_facts(const MatchList *matches)
{
    Strings keys = {0};
    for (size_t i = 0; i < COUNT_OF(FACT_COLUMNS); i++) {
        bool used = i < FIXED_FACT_COLUMNS;
        ARRAY_EACH(const Match *const, match, *matches)
            used = used || facts_get(&(*match)->facts, FACT_COLUMNS[i]);
        if (used)
            strings_add(&keys, FACT_COLUMNS[i]);
    }
    return keys;
}

// The keys themselves when `match` is NULL.
static void add_facts(Text *out, const Strings *keys, const Match *match)
{
    for (size_t i = 0; i < keys->count; i++) {
        const char *cell = match ? facts_get(&match->facts, keys->items[i]) : keys->items[i];
        render_csv_cell(cell ? cell : "", i == 0, out);
    }
}

static bool is_exported(const RowMetric *metric)
{
    for (size_t i = 0; i < COUNT_OF(FACT_COLUMNS); i++) {
        if (strcmp(metric->name, FACT_COLUMNS[i]) == 0)
            return false; // the count of spawns would read back as the fact
    }
    return strcmp(metric->name, KNOWN_EVENT_NAMES[EVENT_MATCH_END]) != 0;
}

// The titles when `match` is NULL.
static void add_metrics(Text *out, const RowMetrics *metrics, const Match *match)
{
    ARRAY_EACH(const RowMetric, metric, *metrics) {
        bool share = metric->scale == SCALE_SHARE;
        if (!is_exported(metric))
            continue;
        if (match) {
            Part part = match_value(match, metric->numerator, NULL);
            add_number(out, part.value, false);
            if (share)
                add_number(out,
                           metric->denominator ? match_value(match, metric->denominator, NULL).value
                                               : part.of,
                           false);
            continue;
        }
        char *of = mem_format("%s" OF_SUFFIX, metric->name);
        add_cell(out, metric->name);
        if (share)
            add_cell(out, of);
        free(of);
    }
}

// With the logs that died before their first row, so that a table cannot hide a crash.
static MatchList all_played(const Dataset *dataset)
{
    MatchList played = {0};
    ARRAY_EACH(const Match *const, match, dataset->arms.matches[ARM_BASE])
        ARRAY_PUSH(played, *match);
    ARRAY_EACH(const LeftOut, each, dataset->left_out) {
        if (match_never_began(each->match))
            ARRAY_PUSH(played, each->match);
    }
    return played;
}

void export_matches(const Dataset *dataset, const RowMetrics *metrics, bool complete, Text *out)
{
    MatchList matches = all_played(dataset);
    Strings facts = choose_facts(&matches);
    strings_add(&facts, "file");
    add_facts(out, &facts, NULL);
    text_format(out, "," FORMAT_COLUMN "," SECONDS_COLUMN "," BOT_SECONDS_COLUMN ",%s",
                KNOWN_EVENT_NAMES[EVENT_MATCH_END]);
    add_metrics(out, metrics, NULL);
    text_add_char(out, '\n');
    ARRAY_EACH(const Match *const, each, matches) {
        const Match *match = *each;
        add_facts(out, &facts, match);
        // Only a table with a column for every event may be read as one in which the rest are 0.
        bool is_complete = complete && (match->is_export || !match->is_table_row);
        add_cell(out, is_complete || match_never_began(match) ? match->format : "");
        add_number(out, match->seconds, false);
        add_number(out, match->bot_seconds, false);
        add_number(out, match->finished, false);
        add_metrics(out, metrics, match);
        text_add_char(out, '\n');
    }
    strings_free(&facts);
    ARRAY_FREE(matches);
}

void export_episodes(const Dataset *dataset, Text *out)
{
    const MatchList *matches = &dataset->arms.matches[ARM_BASE];
    Strings facts = choose_facts(matches);
    strings_add(&facts, "file");
    add_facts(out, &facts, NULL);
    text_add(out, ",bot,start,end,seconds,x,y,z,events,silent,stillness\n");
    ARRAY_EACH(const Match *const, match, *matches) {
        ARRAY_EACH(const Episode, episode, (*match)->episodes) {
            add_facts(out, &facts, *match);
            add_cell(out, track_name(*match, episode->track));
            text_format(out, ",%.3f,%.3f,%.3f", episode->start, episode->end,
                        episode->end - episode->start);
            add_position(out, episode->position, episode->placed);
            text_format(out, ",%u,%d,%s\n", episode->events, !episode->events,
                        STILLNESS_NAMES[episode->stillness]);
        }
    }
    strings_free(&facts);
}

// Of the matches' own columns, those that some event has a value in.
static Names choose_columns(const MatchList *matches)
{
    Names columns = {0};
    names_intern(&columns, slice_of("detail"));
    ARRAY_EACH(const Match *const, match, *matches) {
        const Events *events = &(*match)->events;
        uint32_t count = names_count(&events->columns);
        Slice *fields = mem_zeroed(count, sizeof *fields);
        bool *used = mem_zeroed(count, sizeof *used);
        ARRAY_EACH(const Event, event, events->list) {
            events_fields(events, event, fields);
            for (uint32_t i = 0; i < count; i++)
                used[i] |= fields[i].length > 0;
        }
        for (uint32_t i = 0; i < count; i++) {
            if (used[i])
                names_intern(&columns, events->columns.texts.items[i]);
        }
        free(fields);
        free(used);
    }
    return columns;
}

static void add_events(Text *out, const Match *match, const Names *columns)
{
    const Events *events = &match->events;
    Text prefix = {0};
    text_format(&prefix, "m%010" PRIx64 "-%zu", match->digest[0] >> 24, match->ordinal + 1);
    add_cell(&prefix, match->map);
    add_cell(&prefix, facts_get(&match->facts, "arm"));
    text_format(&prefix, ",%s,%s", match->frame.y_up ? "y" : "z", frame_unit(&match->frame));
    Slice *fields = mem_zeroed(names_count(&events->columns), sizeof *fields);
    ARRAY_EACH(const Event, event, events->list) {
        text_add(out, prefix.bytes);
        add_number(out, event->time, false);
        add_cell(out, track_name(match, event->track));
        add_position(out, event->position, event->placed);
        add_cell(out, names_text(&events->names, event->name));
        add_number(out, event->seconds > 0 ? event->seconds : NAN, false);
        events_fields(events, event, fields);
        ARRAY_EACH(const Slice, column, columns->texts) {
            uint32_t index = names_find(&events->columns, *column);
            add_cell(out, index == NO_NAME ? "" : fields[index].start);
        }
        text_add_char(out, '\n');
    }
    free(fields);
    text_free(&prefix);
}

void export_events(Dataset *dataset, Text *out)
{
    ARRAY_EACH(Match, match, dataset->loaded.matches)
        summary_add_events(match);
    MatchList matches = all_played(dataset);
    Names columns = choose_columns(&matches);
    text_add(out, "match,map,arm,up,units,t,bot,x,y,z,event," DERIVED_SECONDS_COLUMN);
    ARRAY_EACH(const Slice, column, columns.texts)
        add_cell(out, column->start);
    text_add_char(out, '\n');
    ARRAY_EACH(const Match *const, match, matches)
        add_events(out, *match, &columns);
    ARRAY_FREE(matches);
    names_free(&columns);
}
