#include "stats/reduce/summary.h"

#include "stats/derived.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

enum { EXPORT_VERSION = 1, PIECE_BYTES = 8000 }; // a piece fits a spreadsheet's cell

typedef enum { A_BOOL, A_U32, A_SIZE, A_FLOAT, A_DOUBLE } Type;

// These keys are a stored format: add to them, and never rename one.
static const struct {
    const char *key;
    Type type;
    size_t offset;
} NUMBERS[] = {
    {"seconds", A_DOUBLE, offsetof(Match, seconds)},
    {"bot_seconds", A_DOUBLE, offsetof(Match, bot_seconds)},
    {"samples", A_SIZE, offsetof(Match, samples)},
    {"sample_gap", A_DOUBLE, offsetof(Match, sample_gap)},
    {"slow_seconds", A_DOUBLE, offsetof(Match, slow_seconds)},
    {"tracks", A_BOOL, offsetof(Match, has_tracks)},
    {"ladders", A_BOOL, offsetof(Match, has_ladders)},
    {"names_map", A_BOOL, offsetof(Match, names_map)},
    {"unlogged", A_U32, offsetof(Match, unlogged_events)},
    {"origin_height", A_FLOAT, offsetof(Match, frame.origin_height)},
    {"mesh_areas", A_U32, offsetof(Match, mesh_areas)},
    {"mesh_links", A_U32, offsetof(Match, mesh_links)},
    {"probes", A_U32, offsetof(Match, probes)},
    {"probes_on_mesh", A_U32, offsetof(Match, probes_on_mesh)},
    {"ordinal", A_SIZE, offsetof(Match, ordinal)},
};

static double load(const void *field, Type type)
{
    switch (type) {
    case A_BOOL:
        return *(const bool *)field;
    case A_U32:
        return *(const uint32_t *)field;
    case A_SIZE:
        return (double)*(const size_t *)field;
    case A_FLOAT:
        return *(const float *)field;
    default:
        return *(const double *)field;
    }
}

// False when the value does not fit the field.
static bool store(void *field, Type type, double value)
{
    if (type == A_DOUBLE) {
        *(double *)field = value;
        return !isinf(value) && !(value < 0);
    }
    if (!(value >= 0 && value <= (type == A_SIZE ? 0x1p53 : UINT32_MAX)))
        return false;
    if (type == A_BOOL)
        *(bool *)field = value != 0;
    else if (type == A_U32)
        *(uint32_t *)field = (uint32_t)value;
    else if (type == A_SIZE)
        *(size_t *)field = (size_t)value;
    else
        *(float *)field = (float)value;
    return true;
}

static void add_row(Match *match, const char *name, Slice detail, double time)
{
    Events *events = &match->events;
    events_add(events,
               (Event){time, .name = names_intern(&events->names, slice_of(name)),
                       .track = NO_TRACK, .field_count = 1},
               &detail);
}

static void add_pieces(Match *match, const char *name, const char *packed, double time)
{
    for (Slice rest = slice_of(packed); rest.length;) {
        size_t length = rest.length < PIECE_BYTES ? rest.length : PIECE_BYTES;
        add_row(match, name, (Slice){rest.start, length}, time);
        rest = (Slice){rest.start + length, rest.length - length};
    }
}

void summary_add_events(Match *match)
{
    Events *events = &match->events;
    size_t earlier = events->list.count;
    double time = earlier ? events->list.items[0].time : 0;
    Text text = {0};
    text_format(&text, "version=%d format=%s digest=%016" PRIx64 "%016" PRIx64, EXPORT_VERSION,
                match->format, match->digest[0], match->digest[1]);
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++)
        text_format(&text, " %s=%.17g", NUMBERS[i].key,
                    load((const char *)match + NUMBERS[i].offset, NUMBERS[i].type));
    if (match->frame.axes.of[0])
        text_format(&text, " axes=%s", axes_name(match->frame.axes).text);
    add_row(match, DERIVED_MATCH, (Slice){text.bytes, text.length}, time);
    ARRAY_EACH(const Fact, fact, match->facts) {
        text_clear(&text);
        text_format(&text, "%s=%s", fact->key, fact->value);
        add_row(match, DERIVED_FACT, (Slice){text.bytes, text.length}, time);
    }
    text_free(&text);
    add_pieces(match, DERIVED_VISITS, match->visits, time);
    if (match->passes)
        add_pieces(match, DERIVED_PASSES, match->passes, time);

    size_t added = events->list.count - earlier;
    Event *rows = mem_copy(events->list.items + earlier, added, sizeof *rows);
    memmove(events->list.items + added, events->list.items, earlier * sizeof *rows);
    memcpy(events->list.items, rows, added * sizeof *rows);
    free(rows);
}

static bool read_item(Match *match, Slice key, const char *value, double *version)
{
    char *end;
    double number = strtod(value, &end);
    if (slice_is(key, "format")) {
        free(match->format);
        match->format = mem_string(value);
    } else if (slice_is(key, "digest")) {
        return sscanf(value, "%16" SCNx64 "%16" SCNx64, &match->digest[0], &match->digest[1]) == 2;
    } else if (slice_is(key, "axes")) {
        return axes_parse(slice_of(value), &match->frame.axes);
    } else if (slice_is(key, "version")) {
        *version = number;
    }
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        if (slice_is(key, NUMBERS[i].key))
            return *value && !*end &&
                   store((char *)match + NUMBERS[i].offset, NUMBERS[i].type, number);
    }
    return true;
}

bool summary_read(Match *match, Slice detail, Error *error)
{
    double version = 0;
    bool ok = true;
    while (ok && detail.length) {
        Slice rest = slice_cut(&detail, ' '), key = slice_cut(&rest, '=');
        char *value = mem_substring(rest.start, rest.length);
        ok = read_item(match, key, value, &version);
        free(value);
    }
    if (version > EXPORT_VERSION)
        return FAIL_AT(error, match->path, match->line,
                       "this export is of version %g, from a newer snag" HINT
                       "update snag, or export the logs again with this one",
                       version);
    match->is_export = true;
    return (ok && version == EXPORT_VERSION) ||
           FAIL_AT(error, match->path, match->line,
                   "the " DERIVED_MATCH " row is damaged" HINT "export the logs again");
}

void summary_take_events(Match *match)
{
    Events *events = &match->events;
    Text visits = {0}, passes = {0};
    size_t kept = 0;
    ARRAY_EACH(const Event, event, events->list) {
        const char *name = names_text(&events->names, event->name);
        Slice detail = slice_of(events_detail(events, event));
        if (strcmp(name, DERIVED_VISITS) == 0) {
            text_add_slice(&visits, detail);
        } else if (strcmp(name, DERIVED_PASSES) == 0) {
            text_add_slice(&passes, detail);
        } else if (strcmp(name, DERIVED_FACT) == 0) {
            Slice key = slice_cut(&detail, '=');
            if (detail.length)
                facts_set(&match->facts, key, detail);
        } else if (strcmp(name, DERIVED_MATCH) != 0) {
            events->list.items[kept++] = *event;
        }
    }
    events->list.count = kept;
    match->visits = text_take(&visits);
    match->passes = passes.length ? text_take(&passes) : NULL; // the first exports had none
    text_free(&passes);
}
