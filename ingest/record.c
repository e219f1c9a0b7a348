#include "ingest/record.h"

#include "ingest/logs/scan.h"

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

// Each choice is a list of spellings, and its first letter is the usual one.
static bool read_either(const Facts *facts, const char *key, const char *first, const char *second,
                        bool *is_second, Error *error)
{
    const char *fact = facts_get(facts, key);
    if (!fact)
        return true;
    *is_second = scan_is_one_of(slice_of(fact), second);
    return *is_second || scan_is_one_of(slice_of(fact), first) ||
           FAIL(error, "'%s' is '%.40s'" HINT "write %s=%c or %s=%c", key, fact, key, *first, key,
                *second);
}

bool facts_read_frame(const Facts *facts, Frame *frame, Error *error)
{
    return read_either(facts, "up", "z +z", "y +y", &frame->y_up, error) &&
           read_either(facts, "units", "u hu units", METRE_SPELLINGS, &frame->metres, error);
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
