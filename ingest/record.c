#include "ingest/record.h"

#include "core/number.h"
#include "core/scan.h"

const char *const KNOWN_EVENT_NAMES[KNOWN_EVENT_COUNT] = {
    [EVENT_NONE] = "",
    [EVENT_STUCK] = "stuck",
    [EVENT_FAIL_STUCK] = "fail_stuck",
    [EVENT_FELL_OFF] = "fell_off",
    [EVENT_NO_PATH] = "no_path",
    [EVENT_TRAPPED] = "trapped",
    [EVENT_SPAWN] = "spawn",
    [EVENT_DEATH] = "death",
    [EVENT_ROUND_START] = "round_start",
    [EVENT_ROUND_LIVE] = "round_live",
    [EVENT_ROUND_END] = "round_end",
    [EVENT_MATCH_END] = "match_end",
};

static size_t find_fact(const Facts *facts, Slice key)
{
    size_t index = 0;
    while (index < facts->count && !slice_is(key, facts->items[index].key))
        index++;
    return index;
}

const char *facts_get(const Facts *facts, const char *key)
{
    size_t index = find_fact(facts, slice_of(key));
    return index < facts->count ? facts->items[index].value : NULL;
}

void facts_set(Facts *facts, Slice key, Slice value)
{
    size_t index = find_fact(facts, key);
    Fact old = {0};
    if (index < facts->count) {
        old = facts->items[index];
        facts->items[index] = facts->items[--facts->count];
    }
    if (value.length)
        ARRAY_PUSH(*facts, (Fact){mem_substring(key.start, key.length),
                                  mem_substring(value.start, value.length)});
    free(old.key);
    free(old.value);
}

void facts_copy(Facts *to, const Facts *from)
{
    ARRAY_EACH(const Fact, fact, *from)
        facts_set(to, slice_of(fact->key), slice_of(fact->value));
}

void facts_free(Facts *facts)
{
    ARRAY_EACH(Fact, fact, *facts) {
        free(fact->key);
        free(fact->value);
    }
    ARRAY_FREE(*facts);
}

// In the frame's units, so those come first.
static bool read_origin_height(const char *text, Frame *frame, Error *error)
{
    static const double HIGHEST = 1000; // in any unit
    double height;
    if (!number_parse(slice_of(text), &height) || height < 0 || height > HIGHEST)
        return FAIL(
            error,
            "'" ORIGIN_HEIGHT_FACT "' is '%.40s'" HINT
            "give how far above the feet the logged positions are, in the log's units, like 0.9",
            text);
    frame->origin_height = frame_length_in(frame, height);
    return true;
}

bool facts_read_frame(const Facts *facts, Frame *frame, Error *error)
{
    const char *up = facts_get(facts, "up"), *units = facts_get(facts, "units");
    const char *axes = facts_get(facts, AXES_FACT);
    if (up && !scan_is_one_of(slice_of(up), "z +z y +y"))
        return FAIL(error, "'up' is '%.40s'" HINT "write up=z or up=y", up);
    if (up)
        frame->y_up = scan_is_one_of(slice_of(up), "y +y");
    if (units && !unit_parse(slice_of(units), &frame->unit))
        return FAIL(error, "'units' is '%.40s'" HINT "write units=" UNIT_CHOICES, units);
    const char *height = facts_get(facts, ORIGIN_HEIGHT_FACT);
    if (height && !read_origin_height(height, frame, error))
        return false;
    return !axes || axes_parse(slice_of(axes), &frame->axes) ||
           FAIL(error, "'" AXES_FACT "' is '%.40s'" HINT "write it like x,-y,-z", axes);
}

void match_info_init(MatchInfo *match, const char *path, const char *format)
{
    *match = (MatchInfo){.path = path, .format = format};
    for (size_t event = 0; event < KNOWN_EVENT_COUNT; event++)
        names_intern(&match->events, slice_of(KNOWN_EVENT_NAMES[event]));
}

void match_info_free(MatchInfo *match)
{
    facts_free(&match->facts);
    names_free(&match->tracks);
    ARRAY_FREE(match->track_kinds);
    names_free(&match->events);
    names_free(&match->columns);
    ARRAY_EACH(TableValue, cell, match->values)
        free(cell->metric);
    ARRAY_FREE(match->values);
}

uint32_t match_info_track(MatchInfo *match, Slice name, TrackKind kind)
{
    uint32_t track = names_intern(&match->tracks, name);
    if (track == match->track_kinds.count)
        ARRAY_PUSH(match->track_kinds, kind);
    return track;
}
