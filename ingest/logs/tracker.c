#include "ingest/logs/tracker.h"

#include "core/scan.h"
#include "ingest/frame.h"

#define FASTEST_WALK_U_PER_S 400.0
#define LONGEST_STEP_SECONDS 1.0
#define LEAST_FAR_PLACEHOLDER 999.0f // as in 9999,9999,9999

// A match in which a track moved on fewer times than this is more likely rows in the wrong order.
enum { FEWEST_ADVANCES = 3, MOST_HASTY_RESTARTS = 3 };

enum { FEWEST_TWINS = 20 }; // fewer may be respawns and teleports

enum { LONG_TRACK_ROWS = 20 };

static const TrackState NEW_TRACK = {
    .time = -INFINITY, .sample_time = -INFINITY, .successor = NO_TRACK};

void tracker_begin(Tracker *tracker)
{
    tracker->feed->holds_back = true;
    tracker->tracks.count = 0;
    tracker->whole_match = NEW_TRACK;
    tracker->last_track = NO_TRACK;
    tracker->interleaved = false;
    tracker->first_time = INFINITY;
    tracker->latest_time = -INFINITY;
}

// Bots are mostly logged in the same order each time, which spares hashing the name.
uint32_t tracker_find_track(const Tracker *tracker, Slice name)
{
    const Names *names = &tracker->feed->match.tracks;
    if (tracker->last_track != NO_TRACK) {
        uint32_t guess = tracker->tracks.items[tracker->last_track].successor;
        if (guess != NO_TRACK && slice_equal(names->texts.items[guess], name))
            return guess;
    }
    return names_find(names, name);
}

uint32_t tracker_add_track(Tracker *tracker, Slice name, TrackKind kind)
{
    uint32_t track = feed_track(tracker->feed, name, kind);
    if (track < tracker->tracks.count)
        return track;
    TrackState state = NEW_TRACK;
    size_t bytes = name.length < sizeof state.name_word ? name.length : sizeof state.name_word;
    state.name_length = name.length;
    memcpy(&state.name_word, name.start, bytes);
    memset(&state.name_mask, UINT8_MAX, bytes);
    ARRAY_PUSH(tracker->tracks, state);
    return track;
}

bool tracker_restarts(Tracker *tracker, uint32_t track, bool is_new, double time)
{
    if (time >= tracker->latest_time - REORDER_SECONDS)
        return false;
    // In rows grouped by bot, each new bot goes back to the start; so only where bots take turns
    // does that begin a match.
    bool back_at_start = tracker->interleaved && time <= tracker->first_time + REORDER_SECONDS;
    const TrackState *state = is_new ? &NEW_TRACK : tracker_track(tracker, track);
    if (state->advances ? time >= state->time - REORDER_SECONDS : !back_at_start)
        return false;
    feed_count_line(tracker->feed, &tracker->restarts);
    if (state->advances && state->advances < FEWEST_ADVANCES)
        feed_count_line(tracker->feed, &tracker->hasty_restarts);
    if (tracker->hasty_restarts.count >= MOST_HASTY_RESTARTS &&
        2 * tracker->hasty_restarts.count > tracker->restarts.count)
        feed_fail(
            tracker->feed,
            "time keeps going back, here from %g s to %g s" HINT
            "sort the rows by time, oldest first, or tell the matches apart with a 'match' column",
            state->advances ? state->time : tracker->latest_time, time);
    return true;
}

static bool could_walk(const Tracker *tracker, NavVec step, double seconds)
{
    const char *units = facts_get(&tracker->feed->match.facts, "units");
    Unit unit = UNIT_SOURCE;
    unit_parse(slice_of(units ? units : ""), &unit);
    double distance = sqrt((double)nav_dot(step, step)) * UNITS[unit].size;
    return distance <= FASTEST_WALK_U_PER_S * fmin(fabs(seconds), LONGEST_STEP_SECONDS);
}

// Games log 0,0,0 for a bot that is nowhere. It is a true position only if the bot walked
// there, in a file that has shown no placeholder yet.
static bool is_placeholder(const Tracker *tracker, const TrackState *track, const Record *record)
{
    NavVec at = record->position;
    if (at.x != at.y || at.y != at.z)
        return false;
    if (at.x != 0)
        return fabsf(at.x) >= LEAST_FAR_PLACEHOLDER;
    const char *source = facts_get(&tracker->feed->match.facts, "source");
    if (source && strcmp(source, "simulated") == 0)
        return false;
    return tracker->placeholders.count || track->sample_time < track->time - REORDER_SECONDS ||
           !isfinite(track->sample_time) ||
           !could_walk(tracker, track->position, record->time - track->time);
}

// The first waiting record that may still be changed.
static size_t first_open_record(const Feed *feed)
{
    return feed->waiting.count > REORDER_RECORDS ? feed->waiting.count - REORDER_RECORDS : 0;
}

// A track that walks off from 0,0,0 at once did begin there.
static void restore_first_position(Tracker *tracker, const Record *next)
{
    Feed *feed = tracker->feed;
    for (size_t i = feed->waiting.count; i-- > first_open_record(feed);) {
        Record *first = &feed->waiting.items[i];
        if (first->track != next->track)
            continue;
        if (could_walk(tracker, next->position, next->time - first->time)) {
            first->flags = next->flags;
            tracker->placeholders.count--;
        }
        return;
    }
}

static void check_position(Tracker *tracker, TrackState *track, Record *record)
{
    bool began_at_origin = track->began_at_origin;
    track->began_at_origin = false;
    if (!(record->flags & RECORD_PLACED))
        return;
    if (is_placeholder(tracker, track, record)) {
        track->began_at_origin = !track->advances && record->position.x == 0;
        record->flags = 0;
        feed_count_line(tracker->feed, &tracker->placeholders);
        return;
    }
    if (began_at_origin)
        restore_first_position(tracker, record);
    // A clock of whole seconds gives one time to all the steps of a second.
    if (record->time == track->sample_time && record->event == EVENT_NONE &&
        !could_walk(tracker, nav_sub(record->position, track->position), LONGEST_STEP_SECONDS))
        feed_count_line(tracker->feed, &tracker->twins);
    track->position = record->position;
    track->sample_time = record->time;
}

// Puts a record before those of its track that are later. False when one has gone too far ahead.
static bool insert_late(Feed *feed, const Record *record)
{
    size_t least = first_open_record(feed), place = feed->waiting.count;
    bool settled = !feed->sink_knows_match && least == 0;
    for (size_t i = feed->waiting.count; i-- > least;) {
        const Record *other = &feed->waiting.items[i];
        if (other->track != record->track)
            continue;
        if (other->time <= record->time) {
            settled = true;
            break;
        }
        place = i;
    }
    if (!settled)
        return false;
    feed_add(feed, record);
    Record *records = feed->waiting.items;
    memmove(&records[place + 1], &records[place],
            (feed->waiting.count - 1 - place) * sizeof *records);
    records[place] = *record;
    return true;
}

static void add_late(Tracker *tracker, const TrackState *track, Record *record)
{
    if (insert_late(tracker->feed, record))
        return;
    if (record->event == EVENT_NONE) {
        feed_skip(tracker->feed, "its time, %g s, comes too long after rows that are later",
                  record->time);
        return;
    }
    record->time = track->time; // an event is worth keeping, a little late
    record->flags &= RECORD_PLACED;
    feed_add(tracker->feed, record);
}

void tracker_add(Tracker *tracker, Record *record)
{
    TrackState *track = tracker_track(tracker, record->track);
    if (record->track != NO_TRACK) {
        if (tracker->last_track != NO_TRACK)
            tracker->tracks.items[tracker->last_track].successor = record->track;
        tracker->interleaved |= track->advances && record->track != tracker->last_track;
        tracker->last_track = record->track;
    }
    if (!track->advances && record->event == EVENT_NONE && record->flags & RECORD_SAMPLE)
        track->first_line = tracker->feed->line;
    check_position(tracker, track, record);
    if (record->time < tracker->first_time)
        tracker->first_time = record->time;
    if (record->time > tracker->latest_time)
        tracker->latest_time = record->time;
    if (record->time < track->time) {
        add_late(tracker, track, record);
        return;
    }
    track->advances += record->time > track->time;
    track->time = record->time;
    feed_add(tracker->feed, record);
}

static void check_letter_case(Tracker *tracker)
{
    const Names *names = &tracker->feed->match.tracks;
    Names folded = {0};
    for (uint32_t track = 0; !tracker->doubts_names && track < names_count(names); track++) {
        char *lower = copy_in_lower_case(names->texts.items[track]);
        uint32_t first = names_intern(&folded, slice_of(lower));
        free(lower);
        tracker->doubts_names = first != track;
        if (tracker->doubts_names)
            warn(&tracker->feed->warnings, "respelt_name",
                 "%s: '%.60s' and '%.60s' are read as two bots; if they are one, spell its name "
                 "one way.",
                 tracker->feed->file.path, names_text(names, first), names_text(names, track));
    }
    names_free(&folded);
}

// However a name was mistyped, the slip leaves a bot that is seen once while the others go on.
static void check_lone_rows(Tracker *tracker)
{
    size_t long_tracks = 0, lone_rows = 0;
    const TrackState *lone = NULL;
    ARRAY_EACH(const TrackState, track, tracker->tracks) {
        long_tracks += track->advances >= LONG_TRACK_ROWS;
        if (track->advances == 1 && track->first_line && track->time < tracker->latest_time) {
            lone = lone ? lone : track;
            lone_rows++;
        }
    }
    if (tracker->doubts_names || !lone || lone_rows > long_tracks)
        return;
    tracker->doubts_names = true;
    warn(&tracker->feed->warnings, "respelt_name",
         "%s:%zu: '%.60s' is read as a bot of its own, and has only this row; if it is another "
         "bot, spell its name as in that bot's other rows.",
         tracker->feed->file.path, lone->first_line,
         names_text(&tracker->feed->match.tracks, (uint32_t)(lone - tracker->tracks.items)));
}

void tracker_check_names(Tracker *tracker)
{
    check_letter_case(tracker);
    check_lone_rows(tracker);
}

void tracker_finish(Tracker *tracker)
{
    Feed *feed = tracker->feed;
    const LineCount *restarts = &tracker->restarts, *placeholders = &tracker->placeholders;
    if (restarts->count)
        warn(
            &feed->warnings, "time_restarts",
            "%s: time breaks off %zu time%s, first on line %zu, and each break starts a new match; "
            "if this is one match, sort its rows by time.",
            feed->file.path, restarts->count, plural(restarts->count), restarts->first_line);
    if (placeholders->count)
        warn(&feed->warnings, "placeholder_positions",
             "%s: left out %zu position%s such as 0,0,0 or NaN, first on line %zu; leave the "
             "position empty while a bot has none.",
             feed->file.path, placeholders->count, plural(placeholders->count),
             placeholders->first_line);
    if (tracker->twins.count >= FEWEST_TWINS)
        warn(&feed->warnings, "shared_name",
             "%s: one bot is in two places at once %zu times, first on line %zu, so silent "
             "episodes are missed; give each bot a name of its own, or choose the column of names "
             "with --column bot=NAME.",
             feed->file.path, tracker->twins.count, tracker->twins.first_line);
    ARRAY_FREE(tracker->tracks);
}
