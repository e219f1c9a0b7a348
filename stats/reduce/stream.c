#include "stats/reduce/stream.h"

#include "stats/derived.h"

enum { MOST_WORDS = 2000 }; // remembered of a match, to catch misspelt names

void match_note_word(Match *match, const char *key, Slice word)
{
    if (!word.length || names_count(&match->vocabulary) >= MOST_WORDS)
        return;
    Text entry = {0};
    text_format(&entry, "%s=", key);
    text_add_slice(&entry, word);
    names_intern(&match->vocabulary, (Slice){entry.bytes, entry.length});
    text_free(&entry);
}

static void widen_state(Track *track, size_t columns)
{
    while (track->state.count < columns) {
        ARRAY_PUSH(track->state, (Text){0});
        ARRAY_PUSH(track->fields, (Slice){0});
    }
}

static void init_track(const Stream *stream, Track *track, uint32_t id)
{
    size_t watched_events = names_count(&stream->plan->scope.watched_events);
    *track = (Track){.id = id,
                     .next_check = -INFINITY,
                     .quiet_until = -INFINITY,
                     .stillness.idle_until = -INFINITY,
                     .states = mem_zeroed(stream->watched.count, sizeof *track->states),
                     .last_seen = mem_zeroed(watched_events, sizeof *track->last_seen)};
    for (size_t i = 0; i < watched_events; i++)
        track->last_seen[i] = id == NO_TRACK ? -INFINITY : stream->whole.last_seen[i];
    widen_state(track, names_count(&stream->match->events.columns));
}

static void free_track(Track *track)
{
    stillness_free(&track->stillness);
    ARRAY_EACH(Text, text, track->state)
        text_free(text);
    ARRAY_FREE(track->state);
    ARRAY_FREE(track->fields);
    free(track->last_seen);
    free(track->states);
    visit_counter_free(&track->unsure_visits);
    visit_counter_free(&track->unsure_entries);
    loops_free(&track->loops);
    ARRAY_FREE(track->unplaced);
}

static void watch(Stream *stream, const Filter *filter)
{
    ARRAY_EACH(const Filter *const, known, stream->watched) {
        if (strcmp(filter_text(*known), filter_text(filter)) == 0)
            return;
    }
    ARRAY_PUSH(stream->watched, filter);
}

void stream_refresh_facts(Stream *stream)
{
    const Names *columns = &stream->plan->scope.columns;
    stream->setting.map = stream->match->map = facts_get(&stream->match->facts, "map");
    for (uint32_t i = 0; i < names_count(columns); i++) {
        const char *fact = facts_get(&stream->match->facts, names_text(columns, i));
        stream->facts[i] = slice_of(fact ? fact : "");
    }
}

void stream_open(Stream *stream, const Plan *plan, const MatchInfo *info, Match *match)
{
    uint32_t columns = names_count(&plan->scope.columns);
    const NavMesh *mesh = match->mesh ? match->mesh->mesh : NULL;
    *stream = (Stream){plan,
                       info,
                       match,
                       .facts = mem_zeroed(columns, sizeof(Slice)),
                       .logged = mem_zeroed(columns, sizeof(bool)),
                       .detail_field = NO_NAME,
                       .probe_stride = 1,
                       .follows_ladders =
                           mesh && mesh->ladder_count && (plan->measures || plan->spot_events)};
    stream->setting = (Setting){&plan->scope,  NULL,           match->frame,         mesh,
                                stream->facts, stream->logged, .world = match->world};
    stream_refresh_facts(stream);
    for (uint32_t i = 0; i < columns; i++)
        names_intern(&match->events.columns, plan->scope.columns.texts.items[i]);
    for (size_t i = 0; i < KNOWN_EVENT_COUNT; i++)
        names_intern(&match->events.names, slice_of(KNOWN_EVENT_NAMES[i]));

    ARRAY_EACH(const FilterRule, rule, plan->exclusions.filters) {
        if (!filter_tests_events(rule->filter))
            watch(stream, rule->filter);
    }
    ARRAY_EACH(const Metric, metric, plan->metrics) {
        if (plan->measures && metric_is_state(metric))
            watch(stream, metric->where);
    }
    init_track(stream, &stream->whole, NO_TRACK);
}

static void bind_field(Stream *stream, uint32_t field)
{
    const Plan *plan = stream->plan;
    Slice name = stream->info->columns.texts.items[field];
    Names *columns = &stream->match->events.columns;
    bool carries_seconds = slice_is(name, DERIVED_SECONDS_COLUMN);
    uint32_t column = plan->keeps_events && !carries_seconds ? names_intern(columns, name)
                                                             : names_find(columns, name);
    if (column < names_count(&plan->scope.columns) && !stream->match->is_export)
        stream->logged[column] = true;
    if (column == COLUMN_DETAIL)
        stream->detail_field = field;
    else if (column != NO_NAME)
        ARRAY_PUSH(stream->bindings, (Binding){column, field, column_divides_bots(name.start),
                                               scope_mentions_key(&plan->scope, name.start)});
}

void stream_catch_up(Stream *stream)
{
    const MatchInfo *info = stream->info;
    Events *events = &stream->match->events;
    if (stream->bound_fields < names_count(&info->columns)) {
        while (stream->bound_fields < names_count(&info->columns))
            bind_field(stream, stream->bound_fields++);
        widen_state(&stream->whole, names_count(&events->columns));
        ARRAY_EACH(Track, track, stream->tracks)
            widen_state(track, names_count(&events->columns));
    }
    for (uint32_t id = (uint32_t)stream->tracks.count; id < names_count(&info->tracks); id++) {
        ARRAY_PUSH(stream->tracks, (Track){0});
        init_track(stream, &ARRAY_LAST(stream->tracks), id);
        names_intern(&stream->match->tracks, info->tracks.texts.items[id]);
    }
    for (size_t id = stream->event_names.count; id < names_count(&info->events); id++)
        ARRAY_PUSH(stream->event_names, names_intern(&events->names, info->events.texts.items[id]));
    intent_layout_update(&stream->intent_layout, info);
}

size_t stream_add_event(Stream *stream, Track *track, Event event, Slice detail)
{
    event.track = track->id;
    event.field_count = (uint16_t)track->fields.count;
    track->fields.items[COLUMN_DETAIL] = detail;
    events_add(&stream->match->events, event, track->fields.items);
    track->fields.items[COLUMN_DETAIL] = (Slice){0};
    return stream->match->events.list.count - 1;
}

size_t stream_derive(Stream *stream, Track *track, const char *name, const char *detail,
                     double time, double seconds, const NavVec *at)
{
    Event event = {time, seconds, at ? *at : (NavVec){0},
                   names_intern(&stream->match->events.names, slice_of(name)), .placed = at};
    return stream_add_event(stream, track, event, slice_of(detail));
}

void stream_free(Stream *stream)
{
    ARRAY_EACH(Track, track, stream->tracks)
        free_track(track);
    free_track(&stream->whole);
    ARRAY_FREE(stream->tracks);
    ARRAY_FREE(stream->bindings);
    ARRAY_FREE(stream->event_names);
    ARRAY_FREE(stream->watched);
    ARRAY_FREE(stream->round_starts);
    visit_counter_free(&stream->visits);
    visit_counter_free(&stream->entries);
    intent_layout_free(&stream->intent_layout);
    free(stream->facts);
    free(stream->logged);
    *stream = (Stream){0};
}
