#include "ingest/logs/joined.h"

#include <math.h>

// An event this far from all of its match's positions was timed by another clock.
static const double FAR_SPANS = 10, FAR_SECONDS = 60;

static uint32_t find_part(JoinedMatches *joined, const MatchInfo *info, bool adds)
{
    char *key = mem_format("%zu:%s", info->line, info->path);
    uint32_t part = adds ? names_intern(&joined->parts, slice_of(key))
                         : names_find(&joined->parts, slice_of(key));
    free(key);
    return part;
}

void joined_add(JoinedMatches *joined, const MatchInfo *events, const MatchInfo *positions)
{
    uint32_t part = find_part(joined, positions, true);
    if (part == joined->owners.count) {
        ARRAY_PUSH(joined->owners, joined->matches.count);
        ARRAY_PUSH(joined->are_events, false);
        ARRAY_PUSH(joined->matches, (JoinedMatch){0});
        match_info_init(&ARRAY_LAST(joined->matches).info, NULL, NULL);
        ARRAY_LAST(joined->matches).info.unlogged_events = UINT32_MAX;
    }
    size_t owner = joined->owners.items[part];
    if (find_part(joined, events, true) == joined->owners.count) {
        ARRAY_PUSH(joined->owners, owner);
        ARRAY_PUSH(joined->are_events, true);
    }
}

void joined_free(JoinedMatches *joined)
{
    ARRAY_EACH(JoinedMatch, match, joined->matches) {
        match_info_free(&match->info);
        ARRAY_FREE(match->events);
        arena_free(&match->fields);
    }
    names_free(&joined->parts);
    ARRAY_FREE(joined->owners);
    ARRAY_FREE(joined->are_events);
    ARRAY_FREE(joined->matches);
}

// Takes in what the part's reader has met since the last call.
static void catch_up(Joiner *joiner)
{
    const MatchInfo *part = joiner->info;
    MatchInfo *whole = &joiner->match->info;
    for (size_t id = joiner->tracks.count; id < names_count(&part->tracks); id++)
        ARRAY_PUSH(joiner->tracks,
                   match_info_track(whole, part->tracks.texts.items[id], TRACK_BOT));
    for (size_t id = joiner->events.count; id < names_count(&part->events); id++)
        ARRAY_PUSH(joiner->events, names_intern(&whole->events, part->events.texts.items[id]));
    for (size_t id = joiner->columns.count; id < names_count(&part->columns); id++)
        ARRAY_PUSH(joiner->columns, names_intern(&whole->columns, part->columns.texts.items[id]));
    for (size_t id = 0; id < joiner->tracks.count; id++) {
        if (part->track_kinds.items[id] != TRACK_BOT)
            whole->track_kinds.items[joiner->tracks.items[id]] = part->track_kinds.items[id];
    }
    facts_copy(&whole->facts, &part->facts);
}

static Record renumbered(const Joiner *joiner, Record record, Arena *arena)
{
    size_t count = names_count(&joiner->match->info.columns);
    Slice *fields = memset(arena_take(arena, count * sizeof *fields), 0, count * sizeof *fields);
    for (size_t i = 0; i < record.field_count; i++)
        fields[joiner->columns.items[i]] = arena_copy(arena, record.fields[i]);
    record.fields = fields;
    record.field_count = (uint16_t)count;
    record.event = joiner->events.items[record.event];
    if (record.track != NO_TRACK)
        record.track = joiner->tracks.items[record.track];
    return record;
}

static size_t slot_of(uint32_t track)
{
    return track == NO_TRACK ? 0 : (size_t)track + 1;
}

static int by_track_and_time(const void *first, const void *second)
{
    const Record *a = first, *b = second;
    return a->track != b->track ? COMPARE(slot_of(a->track), slot_of(b->track))
                                : COMPARE(a->time, b->time);
}

// Also finds each track's first.
static void sort_events(Joiner *joiner)
{
    JoinedMatch *match = joiner->match;
    ARRAY_SORT(match->events, by_track_and_time);
    joiner->next_events.count = 0;
    for (size_t i = 0; i < match->events.count; i++) {
        Record *event = &match->events.items[i];
        event->time -= joiner->info->time_origin;
        while (joiner->next_events.count <= slot_of(event->track))
            ARRAY_PUSH(joiner->next_events, i);
    }
}

static void add_events_before(Joiner *joiner, size_t slot, double time)
{
    const JoinedMatch *match = joiner->match;
    if (slot >= joiner->next_events.count)
        return;
    for (size_t *next = &joiner->next_events.items[slot]; *next < match->events.count; ++*next) {
        const Record *event = &match->events.items[*next];
        if (slot_of(event->track) != slot || event->time >= time)
            break;
        ARRAY_PUSH(joiner->batch, *event);
    }
}

static bool pass_batch(Joiner *joiner, Error *error)
{
    bool ok = joiner->sink->records(joiner->sink->context, joiner->batch.items, joiner->batch.count,
                                    error);
    joiner->batch.count = 0;
    arena_clear(&joiner->scratch);
    return ok;
}

static bool begin_match(void *context, const MatchInfo *info, Error *error)
{
    Joiner *joiner = context;
    JoinedMatches *joined = joiner->joined;
    uint32_t part = find_part(joined, info, false);
    joiner->info = info;
    joiner->match = part == NO_NAME ? NULL : &joined->matches.items[joined->owners.items[part]];
    joiner->are_events = joiner->match && joined->are_events.items[part];
    joiner->first_time = INFINITY;
    joiner->last_time = -INFINITY;
    joiner->tracks.count = joiner->events.count = joiner->columns.count = 0;
    if (!joiner->sink || joiner->are_events)
        return true;
    if (joiner->match) {
        MatchInfo *whole = &joiner->match->info;
        whole->path = info->path;
        whole->format = info->format;
        whole->line = info->line;
        sort_events(joiner);
        info = whole;
    }
    return joiner->sink->begin_match(joiner->sink->context, info, error);
}

// Events are taken in the first reading, and positions in the second.
static bool is_wanted(const Joiner *joiner)
{
    return joiner->match && (joiner->sink ? !joiner->are_events : joiner->are_events);
}

static bool take_records(void *context, const Record *records, size_t count, Error *error)
{
    Joiner *joiner = context;
    if (joiner->sink && !joiner->match)
        return joiner->sink->records(joiner->sink->context, records, count, error);
    if (!is_wanted(joiner))
        return true;
    catch_up(joiner);
    for (size_t i = 0; i < count && joiner->are_events; i++) {
        ARRAY_PUSH(joiner->match->events, renumbered(joiner, records[i], &joiner->match->fields));
        ARRAY_LAST(joiner->match->events).time += joiner->info->time_origin;
    }
    for (size_t i = 0; i < count && !joiner->are_events; i++) {
        Record record = renumbered(joiner, records[i], &joiner->scratch);
        joiner->first_time = fmin(joiner->first_time, record.time);
        joiner->last_time = fmax(joiner->last_time, record.time);
        add_events_before(joiner, slot_of(NO_TRACK), record.time);
        add_events_before(joiner, slot_of(record.track), record.time);
        ARRAY_PUSH(joiner->batch, record);
    }
    return joiner->are_events || pass_batch(joiner, error);
}

static bool check_clocks_agree(const Joiner *joiner, Error *error)
{
    const MatchInfo *info = joiner->info;
    double slack = FAR_SPANS * (joiner->last_time - joiner->first_time) + FAR_SECONDS;
    ARRAY_EACH(const Record, event, joiner->match->events) {
        if (event->time >= joiner->first_time - slack && event->time <= joiner->last_time + slack)
            continue;
        error_set_at(error, info->path, info->line,
                     "these positions run from %.10g to %.10g s, but another file has an event of "
                     "their match at %.10g s" HINT
                     "give both the same clock; if it counts milliseconds, add --column t_ms=NAME, "
                     "and if frames, --column tick=NAME",
                     joiner->first_time + info->time_origin, joiner->last_time + info->time_origin,
                     event->time + info->time_origin);
        return false;
    }
    return true;
}

static bool end_match(void *context, const MatchInfo *info, Error *error)
{
    Joiner *joiner = context;
    if (joiner->sink && !joiner->match)
        return joiner->sink->end_match(joiner->sink->context, info, error);
    if (!is_wanted(joiner))
        return true;
    catch_up(joiner);
    joiner->match->info.unlogged_events &= info->unlogged_events;
    if (joiner->are_events)
        return true;
    for (size_t slot = joiner->next_events.count; slot--;)
        add_events_before(joiner, slot, INFINITY);
    return check_clocks_agree(joiner, error) && pass_batch(joiner, error) &&
           joiner->sink->end_match(joiner->sink->context, &joiner->match->info, error);
}

static bool end_file(void *context, const LogFile *file, Error *error)
{
    const Sink *sink = ((Joiner *)context)->sink;
    return !sink || sink->end_file(sink->context, file, error);
}

Sink joiner_sink(Joiner *joiner)
{
    return (Sink){joiner, begin_match, take_records, end_match, end_file};
}

void joiner_free(Joiner *joiner)
{
    ARRAY_FREE(joiner->tracks);
    ARRAY_FREE(joiner->events);
    ARRAY_FREE(joiner->columns);
    ARRAY_FREE(joiner->next_events);
    ARRAY_FREE(joiner->batch);
    arena_free(&joiner->scratch);
}
