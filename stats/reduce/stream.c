#include "stats/reduce/stream.h"

#include "core/number.h"
#include "ingest/maps/axes.h"
#include "stats/derived.h"
#include "stats/reduce/track.h"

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

// Takes in the tracks, events and columns that the reader has met since the last batch.
static void catch_up(Stream *stream)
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

static Slice field_of(const Record *record, uint32_t field)
{
    return field < record->field_count ? record->fields[field] : (Slice){0};
}

static void update_state(Stream *stream, Track *track, const Record *record)
{
    bool blank_is_news = (record->event == EVENT_NONE && record->flags & RECORD_SAMPLE) ||
                         stream->match->is_export || track == &stream->whole;
    ARRAY_EACH(const Binding, binding, stream->bindings) {
        Slice field = field_of(record, binding->field);
        if ((!field.length && !blank_is_news) ||
            slice_equal(field, track->fields.items[binding->column]))
            continue;
        if (binding->divides_time && track->sampled && track->fields.items[binding->column].length)
            track_end_stretch(stream, track);
        Text *text = &track->state.items[binding->column];
        text_clear(text);
        text_add_slice(text, field);
        track->fields.items[binding->column] = (Slice){text->bytes, text->length};
        if (binding->mentioned)
            match_note_word(stream->match,
                            names_text(&stream->match->events.columns, binding->column), field);
    }
}

static size_t add_event(Stream *stream, Track *track, Event event, Slice detail)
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
    return add_event(stream, track, event, slice_of(detail));
}

static void note_watched_event(Stream *stream, Track *track, const char *name, double time)
{
    uint32_t watched = names_find(&stream->plan->scope.watched_events, slice_of(name));
    if (watched == NO_NAME)
        return;
    track->last_seen[watched] = time;
    for (size_t i = 0; track == &stream->whole && i < stream->tracks.count; i++)
        stream->tracks.items[i].last_seen[watched] = time;
}

static void take_event(Stream *stream, Track *track, const Record *record)
{
    bool own_place = record->flags & RECORD_PLACED;
    Event event = {record->time, 0, own_place ? record->position : track->position,
                   stream->event_names.items[record->event], .placed = own_place || track->sampled};
    size_t index = add_event(stream, track, event, field_of(record, stream->detail_field));
    const char *name = names_text(&stream->match->events.names, event.name);
    if (stream->watched.count)
        note_watched_event(stream, track, name, record->time);
    if (record->event == EVENT_ROUND_START)
        ARRAY_PUSH(stream->round_starts, record->time);
    if (track != &stream->whole) {
        if (!event.placed)
            ARRAY_PUSH(track->unplaced, index);
        track_take_event(stream, track, name, record);
    } else if (record->event == EVENT_ROUND_START) {
        ARRAY_EACH(Track, each, stream->tracks) {
            if (each->last_time <= record->time) // rows may come grouped by bot
                track_take_event(stream, each, name, record);
        }
    }
}

// An export's events are already placed and derived.
static void take_exported(Stream *stream, Track *track, const Record *record)
{
    Event event = {record->time, 0, record->position, stream->event_names.items[record->event],
                   .placed = record->flags & RECORD_PLACED};
    uint32_t seconds_field = names_find(&stream->info->columns, slice_of(DERIVED_SECONDS_COLUMN));
    if (!number_parse(field_of(record, seconds_field), &event.seconds))
        event.seconds = 0;
    update_state(stream, track, record);
    if (record->event != EVENT_NONE)
        add_event(stream, track, event, field_of(record, stream->detail_field));
}

void stream_take(Stream *stream, const Record *records, size_t count)
{
    catch_up(stream);
    if (count && !stream->records)
        stream->first_time = stream->last_time = records->time;
    stream->records += count;
    bool observes = stream->bindings.count || stream->watched.count || stream->follows_ladders;
    for (const Record *record = records, *end = records + count; record < end; record++) {
        if (!observes && !stream->match->is_export &&
            (record = track_move_all(stream, record, end)) == end)
            break;
        Track *track =
            record->track == NO_TRACK ? &stream->whole : &stream->tracks.items[record->track];
        stream_note_time(stream, record->time);
        if (stream->match->is_export) {
            take_exported(stream, track, record);
            continue;
        }
        bool of_a_bot = record->track != NO_TRACK;
        if (of_a_bot && record->flags & RECORD_SAMPLE)
            track_move(stream, track, record);
        if (stream->bindings.count)
            update_state(stream, track, record);
        if (record->event != EVENT_NONE)
            take_event(stream, track, record);
        if (of_a_bot && observes)
            track_observe(stream, track, record);
    }
}

static void pack_visits(Stream *stream)
{
    bool has_bots = false;
    ARRAY_EACH(const TrackKind, kind, stream->info->track_kinds)
        has_bots |= *kind == TRACK_BOT;
    ARRAY_EACH(const Track, track, stream->tracks) {
        if (stream->info->track_kinds.items[track->id] == (has_bots ? TRACK_BOT : TRACK_HUMAN)) {
            visit_counter_merge(&stream->visits, &track->unsure_visits);
            visit_counter_merge(&stream->entries, &track->unsure_entries);
        }
    }
    stream->match->visits = visits_pack(&stream->visits);
    if (stream->match->has_tracks && stream->entries.count)
        stream->match->passes = passes_pack(&stream->entries);
}

static void try_probes(const Stream *stream)
{
    const NavMesh *mesh = stream->setting.mesh;
    for (size_t i = 0; mesh && i < stream->probe_count; i++) {
        stream->match->probes++;
        stream->match->probes_on_mesh +=
            nav_mesh_area_at(mesh, stream->probes[i]).index != NAV_NONE;
    }
    Match *match = stream->match;
    if (match->probes_on_mesh < LEAST_ON_MESH * match->probes)
        match->fitting_axes =
            axes_that_fit(match->mesh, &match->frame, stream->probes, match->probes);
}

// Where no behaviour ever names a ladder, its not doing so says nothing about a climb.
static void forget_ridden_ladders(Events *events)
{
    uint32_t unwanted = names_find(&events->names, slice_of(DERIVED_UNWANTED_LADDER));
    size_t kept = 0;
    ARRAY_EACH(const Event, event, events->list) {
        if (event->name != unwanted || strcmp(events_detail(events, event), UNWANTED_RIDDEN) != 0)
            events->list.items[kept++] = *event;
    }
    events->list.count = kept;
}

// From the first stuck event to the last is not the length of a match. A server's own log has a
// line for all that happens, so there it is.
static bool shows_its_length(const Stream *stream)
{
    bool ends = false;
    ARRAY_EACH(const Event, event, stream->match->events.list)
        ends |= event->name == EVENT_ROUND_END || event->name == EVENT_MATCH_END;
    return stream->plain_samples || (stream->round_starts.count && ends) ||
           log_traits(stream->match->format)->logs_everything;
}

void stream_close(Stream *stream)
{
    Match *match = stream->match;
    catch_up(stream);
    if (match->is_export)
        return;
    ARRAY_EACH(const Track, track, stream->tracks) { // whose last samples may have been quiet
        if (track->sampled)
            stream_note_time(stream, track->last_time);
    }
    ARRAY_EACH(Track, track, stream->tracks)
        track_close(stream, track);
    ARRAY_EACH(const Filter *const, filter, stream->watched)
        stream_derive(stream, &stream->whole, DERIVED_WATCH, filter_text(*filter),
                      stream->first_time, 0, NULL);
    ARRAY_EACH(const Slice, column, stream->info->columns.texts)
        stream_derive(stream, &stream->whole, DERIVED_COLUMN, column->start, stream->first_time, 0,
                      NULL);
    if (stream->follows_ladders && !stream->saw_ladder_behavior)
        forget_ridden_ladders(&match->events);

    match->seconds = shows_its_length(stream) ? stream->last_time - stream->first_time : NAN;
    match->has_tracks =
        !log_traits(match->format)->trackless && stream->steps && stream->steps >= stream->breaks;
    match->has_ladders = stream->setting.mesh;
    match->sample_gap = match->has_tracks ? stream->step_seconds / (double)stream->steps : NAN;
    match->bot_seconds = stream->plain_samples && !log_traits(match->format)->trackless ? 0 : NAN;
    pack_visits(stream);
    try_probes(stream);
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
