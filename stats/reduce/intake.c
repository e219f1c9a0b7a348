#include "stats/reduce/intake.h"

#include "ingest/logs/rows/values.h"
#include "ingest/maps/axes.h"
#include "stats/derived.h"
#include "stats/infer/distribution.h"
#include "stats/reduce/track.h"

#include <math.h>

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
    size_t index = stream_add_event(stream, track, event, field_of(record, stream->detail_field));
    const char *name = names_text(&stream->match->events.names, event.name);
    if (stream->watched.count)
        note_watched_event(stream, track, name, record->time);
    if (record->event == EVENT_ROUND_START)
        ARRAY_PUSH(stream->round_starts, record->time);
    if (track != &stream->whole) {
        stream->match->has_bot_events = true;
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
    if (!value_lone_number(field_of(record, seconds_field), &event.seconds))
        event.seconds = 0;
    update_state(stream, track, record);
    if (record->event != EVENT_NONE)
        stream_add_event(stream, track, event, field_of(record, stream->detail_field));
}

void intake_records(Stream *stream, const Record *records, size_t count)
{
    stream_catch_up(stream);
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
    static const double LOW_PROBES = 0.25; // the others may be in mid-jump
    const NavMesh *mesh = stream->setting.mesh;
    Match *match = stream->match;
    double heights[PROBE_COUNT];
    size_t count = 0;
    for (size_t i = 0; mesh && i < stream->probe_count; i++) {
        NavNearest area = nav_mesh_area_at(mesh, stream->probes[i]);
        if (area.index != NAV_NONE)
            heights[count++] = stream->probes[i].z - area.point.z;
        match->probes++;
    }
    match->probes_on_mesh += (uint32_t)count;
    if (count && match->has_tracks && mesh->kind->has_surface)
        match->over_mesh = (float)quantile_of(heights, count, LOW_PROBES);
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

void intake_close(Stream *stream)
{
    Match *match = stream->match;
    stream_catch_up(stream);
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
