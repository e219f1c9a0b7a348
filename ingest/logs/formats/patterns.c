#include "ingest/logs/formats/patterns.h"

#include "core/scan.h"
#include "ingest/logs/colours.h"
#include "ingest/logs/fact_line.h"
#include "ingest/logs/format.h"
#include "ingest/logs/rows/rows.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    MATCH_LIMIT = 1000000, // steps for one line
    MATCH_HEAP_LIMIT_KIB = 16 << 10,
    LONGEST_MATCHED_LINE_BYTES = 16 << 10,
    MOST_GROUPS = 200,
};

typedef struct {
    uint32_t column;
    uint32_t group; // 0 for a constant
    char *constant;
} PatternCell;

struct Pattern {
    pcre2_code *code;
    char *place; // "snag.ini:12"
    bool ignores;
    ARRAY(PatternCell) cells; // constants first, so that a group that matched overrules one
};

static bool compile(Pattern *pattern, const IniEntry *match, Error *error)
{
    int code;
    PCRE2_SIZE offset;
    pattern->code = pcre2_compile((PCRE2_SPTR)match->verbatim, PCRE2_ZERO_TERMINATED,
                                  PCRE2_DUPNAMES | PCRE2_NEVER_UTF, &code, &offset, NULL);
    if (!pattern->code) {
        PCRE2_UCHAR reason[ERROR_BYTES / 4];
        pcre2_get_error_message(code, reason, sizeof reason);
        return FAIL(error,
                    "%s: at character %zu of the pattern: %s" HINT
                    "correct it; a bracket that is meant as text is written \\( or \\[",
                    pattern->place, offset + 1, (const char *)reason);
    }
    pcre2_jit_compile(pattern->code,
                      PCRE2_JIT_COMPLETE); // where this fails, matching is only slower
    uint32_t groups;
    pcre2_pattern_info(pattern->code, PCRE2_INFO_CAPTURECOUNT, &groups);
    return groups <= MOST_GROUPS || FAIL(error,
                                         "%s: the pattern has more than %d groups" HINT
                                         "write those without a name as (?:...)",
                                         pattern->place, MOST_GROUPS);
}

// Each entry of PCRE2's name table is a big-endian group number, then the name.
static void add_groups(Patterns *patterns, Pattern *pattern)
{
    uint32_t count, entry_bytes;
    PCRE2_SPTR entry;
    pcre2_pattern_info(pattern->code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(pattern->code, PCRE2_INFO_NAMEENTRYSIZE, &entry_bytes);
    pcre2_pattern_info(pattern->code, PCRE2_INFO_NAMETABLE, &entry);
    for (uint32_t i = 0; i < count; i++, entry += entry_bytes) {
        uint32_t column = names_intern(&patterns->columns, slice_of((const char *)entry + 2));
        ARRAY_PUSH(pattern->cells,
                   (PatternCell){.column = column, .group = (uint32_t)entry[0] << 8 | entry[1]});
    }
}

bool patterns_add(Patterns *patterns, const IniSection *section, Error *error)
{
    const IniEntry *match = ini_find(section, "regex");
    if (!match || !*match->verbatim)
        return FAIL_AT(error, section->path, section->line,
                       "this pattern has no 'regex'" HINT
                       "add a line such as regex = ^(?<t>\\S+) (?<bot>\\S+) is (?<event>\\w+)");
    Pattern *pattern = mem_zeroed(1, sizeof *pattern);
    pattern->place = mem_format("%s:%zu", section->path, match->line);
    ARRAY_PUSH(patterns->list, pattern);
    if (!compile(pattern, match, error) || !ini_switch(section, "ignore", &pattern->ignores, error))
        return false;
    ARRAY_EACH(const IniEntry, entry, section->entries) {
        if (entry != ini_find(section, entry->key))
            return FAIL_AT(error, section->path, entry->line,
                           "'%s' is already set" HINT
                           "give each regex a [pattern] section of its own",
                           entry->key);
        if (entry == match || strcmp(entry->key, "ignore") == 0)
            continue;
        if (!column_check_name(entry->key, error))
            return FAIL_AT(error, section->path, entry->line, "%s", error->text);
        uint32_t column = names_intern(&patterns->columns, slice_of(entry->key));
        ARRAY_PUSH(pattern->cells,
                   (PatternCell){.column = column, .constant = mem_string(entry->value)});
    }
    add_groups(patterns, pattern);
    if (names_count(&patterns->columns) > MOST_COLUMNS)
        return FAIL(error, "%s: the patterns name more than %d columns" HINT "use fewer",
                    pattern->place, MOST_COLUMNS);
    return pattern->cells.count || pattern->ignores ||
           FAIL(error,
                "%s: this pattern takes nothing from a line" HINT
                "name a group, as in (?<bot>\\S+), or add 'ignore = yes'",
                pattern->place);
}

static void lay_out(const Patterns *patterns, const LogDialects *dialects, Layout *layout)
{
    ARRAY_EACH(const Slice, name, patterns->columns.texts)
        layout_add(layout, *name, dialects);
}

bool patterns_check(const Patterns *patterns, const LogDialects *dialects, Error *error)
{
    if (!patterns->list.count)
        return true;
    Layout layout;
    layout_init(&layout);
    lay_out(patterns, dialects, &layout);
    layout.has_rate = true; // whether it needs one shows when a position is read
    const char *missing = layout_missing_column(&layout);
    layout_free(&layout);
    return !missing ||
           FAIL(error,
                "%s: no pattern gives '%s', and a log needs a position, or a bot and an event" HINT
                "add a group (?<%s>...)",
                patterns->list.items[0]->place, missing, missing);
}

void patterns_free(Patterns *patterns)
{
    for (size_t i = 0; i < patterns->list.count; i++) {
        Pattern *pattern = patterns->list.items[i];
        ARRAY_EACH(PatternCell, cell, pattern->cells)
            free(cell->constant);
        ARRAY_FREE(pattern->cells);
        pcre2_code_free(pattern->code);
        free(pattern->place);
        free(pattern);
    }
    ARRAY_FREE(patterns->list);
    names_free(&patterns->columns);
}

typedef struct {
    const Patterns *patterns;
    pcre2_match_data *data;
    pcre2_match_context *limits;
    Slice *cells; // by column
    bool gave_up; // on the pattern that was given
    Arena uncoloured;
} Matcher;

static Matcher matcher_new(const Patterns *patterns)
{
    Matcher matcher = {.patterns = patterns,
                       .data = pcre2_match_data_create(MOST_GROUPS + 1, NULL),
                       .limits = pcre2_match_context_create(NULL),
                       .cells = mem_zeroed(names_count(&patterns->columns), sizeof(Slice))};
    if (!matcher.data || !matcher.limits)
        mem_exhausted();
    pcre2_set_match_limit(matcher.limits, MATCH_LIMIT);
    pcre2_set_heap_limit(matcher.limits, MATCH_HEAP_LIMIT_KIB);
    return matcher;
}

static void matcher_free(Matcher *matcher)
{
    pcre2_match_data_free(matcher->data);
    pcre2_match_context_free(matcher->limits);
    free(matcher->cells);
    arena_free(&matcher->uncoloured);
}

static void fill_cells(Matcher *matcher, const Pattern *pattern, Slice line, uint32_t groups)
{
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(matcher->data);
    memset(matcher->cells, 0, names_count(&matcher->patterns->columns) * sizeof(Slice));
    ARRAY_EACH(const PatternCell, cell, pattern->cells) {
        const PCRE2_SIZE *span = &offsets[(size_t)2 * cell->group];
        if (cell->constant)
            matcher->cells[cell->column] = slice_of(cell->constant);
        else if (cell->group < groups && span[0] < span[1])
            matcher->cells[cell->column] =
                slice_trim((Slice){line.start + span[0], span[1] - span[0]});
    }
}

// The first pattern that matches, with its cells, or that passes the limits; else NULL.
static const Pattern *match_text(Matcher *matcher, Slice line)
{
    for (size_t i = 0; line.length && line.length <= LONGEST_MATCHED_LINE_BYTES &&
                       i < matcher->patterns->list.count;
         i++) {
        const Pattern *pattern = matcher->patterns->list.items[i];
        int groups = pcre2_match(pattern->code, (PCRE2_SPTR)line.start, line.length, 0, 0,
                                 matcher->data, matcher->limits);
        if (groups == PCRE2_ERROR_NOMATCH)
            continue;
        matcher->gave_up = groups < 0;
        if (!matcher->gave_up)
            fill_cells(matcher, pattern, line, (uint32_t)groups);
        return pattern;
    }
    return NULL;
}

// Colour codes are taken out, unless only a pattern that expects them finds anything.
static const Pattern *match_line(Matcher *matcher, Slice line)
{
    arena_clear(&matcher->uncoloured);
    Slice plain = colours_remove(line, &matcher->uncoloured);
    const Pattern *pattern = match_text(matcher, plain), *coloured = NULL;
    if (plain.length != line.length && (!pattern || pattern->ignores))
        coloured = match_text(matcher, line);
    return coloured ? coloured : pattern;
}

// Where every event is a constant, the others cannot appear.
static uint32_t unlogged_events(const Patterns *patterns, const Layout *layout,
                                const LogDialects *dialects)
{
    uint32_t unlogged = ALL_KNOWN_EVENTS;
    for (size_t i = 0; i < patterns->list.count; i++) {
        ARRAY_EACH(const PatternCell, cell, patterns->list.items[i]->cells) {
            if (cell->column != layout->at[ROLE_EVENT])
                continue;
            if (!cell->constant)
                return 0;
            unlogged &= ~(1U << dialects_known_event(dialects, slice_of(cell->constant)));
        }
    }
    return unlogged;
}

// A line without a time takes that of the line before.
static void add_row(Rows *rows, Slice *cells, Text *last_time)
{
    Slice none = {0},
          *time = rows_have_clock(rows) ? &cells[rows->layout.at[rows->time_role]] : &none;
    if (time->length) {
        text_clear(last_time);
        text_add_slice(last_time, *time);
    }
    *time = slice_of(last_time->length ? last_time->bytes : "0");
    rows_add(rows, cells);
}

static void read_patterned(Feed *feed)
{
    const LogDialects *dialects = feed->options->dialects;
    Matcher matcher = matcher_new(dialects->patterns);
    Text last_time = {0};
    Rows rows;
    rows_init(&rows, feed);
    lay_out(matcher.patterns, dialects, &rows.layout);
    rows_use_layout(&rows);
    rows.unlogged_events = unlogged_events(matcher.patterns, &rows.layout, dialects);
    for (Slice line; feed_next_line(feed, &line);) {
        const Pattern *pattern = match_line(&matcher, line);
        if (!pattern) {
            if (slice_trim(line).length && !fact_line_read(feed, line, &rows.fresh))
                feed_skip(feed,
                          "no pattern matches (one with 'ignore = yes' passes over such lines)");
        } else if (matcher.gave_up) {
            feed_fail(feed,
                      "the pattern at %s takes too long on this line" HINT
                      "begin it with ^, and avoid a repeat within a repeat, such as (a+)+",
                      pattern->place);
        } else if (!pattern->ignores && layout_is_record(&rows.layout, matcher.cells)) {
            add_row(&rows, matcher.cells, &last_time);
        } else if (!pattern->ignores) {
            rows_state_cells(&rows, matcher.cells);
        }
    }
    rows_finish(&rows);
    text_free(&last_time);
    matcher_free(&matcher);
}

static bool recognises_patterned(Slice head, const LogDialects *dialects)
{
    const Patterns *patterns = dialects ? dialects->patterns : NULL;
    if (!patterns || !patterns->list.count)
        return false;
    Matcher matcher = matcher_new(patterns);
    Layout layout;
    layout_init(&layout);
    lay_out(patterns, dialects, &layout);
    bool found = false;
    while (head.length && !found) {
        const Pattern *pattern = match_line(&matcher, slice_cut_line(&head));
        found = pattern && (matcher.gave_up ||
                            (!pattern->ignores && layout_is_record(&layout, matcher.cells)));
    }
    layout_free(&layout);
    matcher_free(&matcher);
    return found;
}

const LogFormat PATTERN_FORMAT = {"pattern", true, recognises_patterned, read_patterned};
