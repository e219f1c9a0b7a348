#include "ingest/logs/dialects.h"

#include "core/scan.h"
#include "ingest/logs/colours.h"

// Compared without case or punctuation, so a list of one event is that event.
static const char *const EVENT_SPELLINGS[KNOWN_EVENT_COUNT] = {
    [EVENT_NONE] = "none null nil na nan 0 sample pos position",
    [EVENT_STUCK] = "stuck onstuck stall",
    [EVENT_FAIL_STUCK] = "failstuck",
    [EVENT_FELL_OFF] = "felloff failfelloff",
    [EVENT_NO_PATH] = "nopath failnopathexists routefail",
    [EVENT_TRAPPED] = "trapped",
    [EVENT_SPAWN] = "spawn spawned respawn",
    [EVENT_DEATH] = "death died onkilled",
    [EVENT_ROUND_START] = "roundstart",
    [EVENT_ROUND_LIVE] = "roundlive",
    [EVENT_ROUND_END] = "roundend",
    [EVENT_MATCH_END] = "matchend",
};

const char *dialects_column(const LogDialects *dialects, const char *name)
{
    return dialects ? facts_get(&dialects->columns, name) : NULL;
}

static Slice renamed_event(const LogDialects *dialects, Slice event)
{
    event = colours_trim(event);
    for (size_t i = 0; dialects && i < dialects->events.count; i++) {
        if (slice_is_any_case(event, dialects->events.items[i].key))
            return slice_of(dialects->events.items[i].value);
    }
    return event;
}

KnownEvent dialects_known_event(const LogDialects *dialects, Slice event)
{
    enum { LONGEST_SPELLING_BYTES = 24 };
    char squeezed[LONGEST_SPELLING_BYTES] = "";
    Slice spelling = {squeezed, 0};
    event = renamed_event(dialects, event);
    if (event.length > sizeof squeezed)
        return KNOWN_EVENT_COUNT;
    for (size_t i = 0; i < event.length; i++) {
        if (!is_any_of(event.start[i], " _-/[]\"'"))
            squeezed[spelling.length++] = event.start[i];
    }
    KnownEvent known = EVENT_NONE;
    while (spelling.length && known < KNOWN_EVENT_COUNT &&
           !scan_is_one_of(spelling, EVENT_SPELLINGS[known]))
        known++;
    return known;
}

Slice dialects_event(const LogDialects *dialects, Slice event)
{
    KnownEvent known = dialects_known_event(dialects, event);
    return known < KNOWN_EVENT_COUNT ? slice_of(KNOWN_EVENT_NAMES[known])
                                     : renamed_event(dialects, event);
}

void dialects_add_facts(const LogDialects *dialects, Facts *facts)
{
    if (dialects)
        facts_copy(facts, &dialects->facts);
}
