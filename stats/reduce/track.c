#include "stats/reduce/track.h"

#include "core/number.h"
#include "core/scan.h"
#include "stats/derived.h"
#include "stats/reduce/runs.h"

// Samples are regular while each comes within this many periods of the last.
static const double REGULAR_PERIODS = 2.5;
static const double HITCH = 0.25;        // s: a server's hitch is regular too
static const double LEAST_HOLE = 2.25;   // s: a shorter gap is only a few dropped rows
static const double LONGEST_PERIOD = 11; // s: sparser samples are no track
static const double PERIOD_SMOOTHING = 0.125;
enum { GAPS_FOR_NEW_PERIOD = 2 };

// A log that has a row only on movement ends a stand with a row one step away.
static const float STEP_SLACK = 1.5f, LONGEST_STEP = 768; // times its usual step; u
static const float HOP_HEIGHT = 64;                       // u

static const float SPAWN_RADIUS = 512;  // u across
static const float CORPSE_RADIUS = 128; // u: farther from where it died, a bot lives again

static NavVec inner(const Stream *stream, NavVec game)
{
    return frame_in(&stream->setting.frame, game);
}

typedef struct {
    Stream *stream;
    Track *track;
} Climber;

static void keep_climb(void *context, const char *name, const char *detail, TrackPoint start,
                       double seconds)
{
    const Climber *climber = context;
    NavVec at = runs_position_out(climber->stream, start.position);
    stream_derive(climber->stream, climber->track, name, detail, start.time, seconds, &at);
}

static void end_open(Stream *stream, OpenEvent *open, double time)
{
    if (!open->open)
        return;
    Event *event = &stream->match->events.list.items[open->event];
    event->seconds = fmax(0, time - event->time);
    open->open = false;
}

static void leave_cube(Stream *stream, Track *track, double time)
{
    if (track->cube_key) {
        bool bot = stream->info->track_kinds.items[track->id] == TRACK_BOT;
        double milliseconds = (time - track->cube_entered) * 1000 + 0.5;
        visit_counter_add(bot ? &stream->visits : &track->unsure_visits, track->cube_key,
                          milliseconds >= UINT32_MAX ? UINT32_MAX
                          : milliseconds > 0         ? (uint32_t)milliseconds
                                                     : 0);
    }
    track->cube = (NavBox){0};
    track->cube_key = 0;
}

static void enter_cube(Stream *stream, Track *track, NavVec at, double time)
{
    leave_cube(stream, track, time);
    Voxel voxel = voxel_at(at, VISIT_SIZE);
    track->cube.min =
        nav_scale((NavVec){(float)voxel.x, (float)voxel.y, (float)voxel.z}, VISIT_SIZE);
    track->cube.max = nav_add(track->cube.min, (NavVec){VISIT_SIZE, VISIT_SIZE, VISIT_SIZE});
    track->cube_entered = time;
    track->cube_key = voxel_key(voxel);
    visit_counter_expect(&stream->visits, track->cube_key);
}

static inline bool in_cube(const NavBox *cube, NavVec at)
{
    return at.x >= cube->min.x && at.x < cube->max.x && at.y >= cube->min.y && at.y < cube->max.y &&
           at.z >= cube->min.z && at.z < cube->max.z;
}

static void break_climb(Stream *stream, Track *track, bool died)
{
    climbs_break(&track->climbs, died, &(ClimbSink){&(Climber){stream, track}, keep_climb});
}

// Ends all that relies on one sample following another. The last sample stands for one period.
static void break_track(Stream *stream, Track *track, double latest, bool died)
{
    double end = fmin(track->last_time + track->period, latest);
    runs_break(stream, track, end);
    break_climb(stream, track, died);
    leave_cube(stream, track, end);
    for (size_t i = 0; i < stream->watched.count; i++)
        end_open(stream, &track->states[i], end);
}

// Learns the period from plain samples alone, since events come at any time.
static inline bool is_regular(Stream *stream, Track *track, double gap, bool plain)
{
    if (gap > HITCH && gap > (track->period > 0 ? REGULAR_PERIODS * track->period : LONGEST_PERIOD))
        return false;
    track->gaps_in_a_row = 0;
    if (plain && track->last_was_plain && gap > 0) {
        track->period += (gap - track->period) * (track->period > 0 ? PERIOD_SMOOTHING : 1);
        stream->steps++;
        stream->step_seconds += gap;
    }
    return true;
}

// Such a log never repeats a position, and seldom has a gap while a bot moves.
static bool may_log_only_movement(const Stream *stream)
{
    return !stream->standing_rows && stream->moving_gaps <= stream->standing_gaps;
}

static bool is_followed(const Track *track)
{
    return track->stillness.history.count && !track->dead.open;
}

// Whether a bot whose last row was long ago is still there, or has only now taken its first step.
static bool has_stood(Stream *stream, const Track *track, NavVec at)
{
    NavVec from = inner(stream, track->position);
    float moved = nav_distance_across(from, at),
          step = nav_min(STEP_SLACK * track->speed * (float)track->period, LONGEST_STEP);
    bool is_near = moved <= FROZEN_RADIUS + step && fabsf(from.z - at.z) <= HOP_HEIGHT;
    ++*(is_near ? &stream->standing_gaps : &stream->moving_gaps);
    return is_near && (moved <= FROZEN_RADIUS || may_log_only_movement(stream));
}

static void stand_until(Stream *stream, Track *track, double time)
{
    runs_add(stream, track, (TrackPoint){time, inner(stream, track->position)});
    track->last_time = time;
}

// The bot stood through the gap, or a few rows were dropped, or it went on
// looping, or the track has a hole.
static void cross_gap(Stream *stream, Track *track, double time, NavVec at)
{
    double gap = time - track->last_time;
    break_climb(stream, track, false);
    bool stood = is_followed(track) && has_stood(stream, track, at);
    bool looped = gap <= LONGEST_PERIOD && loops_covers(&track->loops, at);
    if (gap > LEAST_HOLE && stood) {
        stand_until(stream, track, time - track->period);
    } else if (gap > LEAST_HOLE && !looped) {
        stream->breaks++;
        break_track(stream, track, time, false);
    }
    // A game that stops logging a bot when it dies starts again when it lives.
    if (gap > LEAST_HOLE && !track->dead_by_log)
        end_open(stream, &track->dead, time);
    if (++track->gaps_in_a_row >= GAPS_FOR_NEW_PERIOD && gap <= LONGEST_PERIOD)
        track->period = gap;
}

// A corpse may slide and fall, but it does not rise.
static bool has_left_corpse(const Track *track, NavVec at)
{
    return nav_distance_across(at, track->corpse) > CORPSE_RADIUS ||
           at.z > track->corpse.z + CORPSE_RADIUS;
}

static void begin_track(Stream *stream, Track *track, const Record *sample)
{
    track->sampled = track->seeks_spawn = true;
    track->first_time = sample->time;
    ARRAY_EACH(const size_t, index, track->unplaced) {
        stream->match->events.list.items[*index].position = sample->position;
        stream->match->events.list.items[*index].placed = true;
    }
    ARRAY_FREE(track->unplaced);
}

static void watch_spawn(Stream *stream, Track *track, const Record *sample, NavVec at)
{
    if (track->seeks_spawn) {
        track->spawn = at;
        track->seeks_spawn = false;
        track->at_spawn = true;
    } else if (nav_distance_across(at, track->spawn) > SPAWN_RADIUS) {
        track->at_spawn = false;
        stream_derive(stream, track, DERIVED_LEFT_SPAWN, "", sample->time, 0, &sample->position);
    }
}

static void keep_probe(Stream *stream, NavVec at)
{
    if (stream->probe_count == PROBE_COUNT) {
        stream->probe_count /= 2;
        stream->probe_stride *= 2;
        for (size_t i = 0; i < stream->probe_count; i++)
            stream->probes[i] = stream->probes[2 * i];
    }
    stream->probes[stream->probe_count++] = at;
}

static void begin_death(Stream *stream, Track *track, double time, bool by_log)
{
    if (track->dead.open && (track->dead_by_log || !by_log))
        return;
    end_open(stream, &track->dead, time);
    break_track(stream, track, time, true);
    intent_forget(&track->intent);
    track->dead = (OpenEvent){true, stream_derive(stream, track, DERIVED_DEAD,
                                                  by_log ? "logged" : "assumed", time, 0, NULL)};
    track->dead_by_log = by_log;
}

// A column named `alive` has the last word on life, and is read on every row.
static void check(Stream *stream, Track *track, const Record *record, NavVec at)
{
    bool was_dead = track->intent.dead;
    runs_check(stream, track, record, (TrackPoint){record->time, at});
    if (track->intent.dead == was_dead || track->fields.items[COLUMN_ALIVE].length)
        return;
    if (track->intent.dead)
        begin_death(stream, track, record->time, true);
    else
        end_open(stream, &track->dead, record->time);
}

static void judge_stillness(Stream *stream, Track *track, const Record *sample, NavVec at)
{
    stream->standing_rows += sample->event == EVENT_NONE &&
                             track->stillness.detectors[FROZEN_DETECTOR].running &&
                             nav_distance(sample->position, track->position) == 0;
    runs_add(stream, track, (TrackPoint){sample->time, at});
}

static void change_cube(Stream *stream, Track *track, const Record *sample, NavVec at)
{
    enter_cube(stream, track, at, sample->time);
    if (track->at_spawn)
        watch_spawn(stream, track, sample, at);
}

void track_move(Stream *stream, Track *track, const Record *sample)
{
    bool plain = sample->event == EVENT_NONE;
    NavVec at = inner(stream, sample->position);
    if (!track->sampled)
        begin_track(stream, track, sample);
    else if (!is_regular(stream, track, sample->time - track->last_time, plain))
        cross_gap(stream, track, sample->time, at);

    if (sample->time >= track->stillness.idle_until ||
        !stillness_add_quickly(&track->stillness, sample->time, at))
        judge_stillness(stream, track, sample, at);
    if (sample->time >= track->next_check && plain)
        check(stream, track, sample, at);
    if (track->dead.open && !track->dead_by_log && has_left_corpse(track, at))
        end_open(stream, &track->dead, sample->time);
    if (!in_cube(&track->cube, at) && !track->dead.open)
        change_cube(stream, track, sample, at);
    if (track->seeks_spawn)
        watch_spawn(stream, track, sample, at);
    if (!(stream->match->samples++ & (stream->probe_stride - 1)) && !track->dead.open)
        keep_probe(stream, at);

    stream->plain_samples += plain;
    track->last_was_plain = plain;
    track->last_time = sample->time;
    track->position = sample->position;
    double idle_until = track->stillness.idle_until;
    track->quiet_until = !plain || track->dead.open || track->period <= 0 ? -INFINITY
                         : idle_until < track->next_check                 ? idle_until
                                                                          : track->next_check;
}

// What track_move does with a plain sample that comes before `quiet_until`. This is the inner loop
// of every run on a dense log.
static inline bool move_quietly(Stream *stream, Track *track, const Record *sample, NavVec at)
{
    if (!stillness_add_quickly(&track->stillness, sample->time, at))
        return false;
    double gap = sample->time - track->last_time;
    track->period += (gap - track->period) * PERIOD_SMOOTHING;
    stream->step_seconds += gap;
    track->last_time = sample->time;
    track->position = sample->position;
    if (!in_cube(&track->cube, at))
        change_cube(stream, track, sample, at);
    if (!(stream->match->samples++ & (stream->probe_stride - 1)))
        keep_probe(stream, at);
    return true;
}

const Record *track_move_all(Stream *stream, const Record *record, const Record *end)
{
    const Frame frame = stream->setting.frame; // copies, which no store below can change
    Track *tracks = stream->tracks.items;
    const bool is_inner = frame_is_inner(&frame);
    size_t quiet = 0;
    for (; record < end && record->event == EVENT_NONE && record->flags & RECORD_SAMPLE &&
           record->track != NO_TRACK;
         record++) {
        Track *track = &tracks[record->track];
        if (record->time < track->quiet_until &&
            move_quietly(stream, track, record,
                         is_inner ? record->position : frame_in(&frame, record->position))) {
            quiet++;
        } else {
            stream_note_time(stream, record->time);
            track_move(stream, track, record);
        }
    }
    stream->steps += quiet;
    stream->plain_samples += quiet;
    return record;
}

static bool says_no(Slice field)
{
    double number;
    return number_parse(field, &number) ? number <= 0
                                        : scan_is_one_of(field, "false f no n off dead");
}

static void observe_life(Stream *stream, Track *track, const Record *record)
{
    Slice alive = track->fields.items[COLUMN_ALIVE];
    if (says_no(alive))
        begin_death(stream, track, record->time, true);
    else if (alive.length && record->event != EVENT_DEATH)
        end_open(stream, &track->dead, record->time);
}

static double round_time(const Stream *stream, double time)
{
    for (size_t i = stream->round_starts.count; i-- > 0;) {
        if (stream->round_starts.items[i] <= time)
            return time - stream->round_starts.items[i];
    }
    return time - stream->first_time;
}

static void observe_states(Stream *stream, Track *track, const Record *sample)
{
    Moment moment = {"",
                     names_text(&stream->info->tracks, track->id),
                     sample->time,
                     round_time(stream, sample->time),
                     0,
                     &sample->position,
                     track->fields.items,
                     track->last_seen};
    for (size_t i = 0; i < stream->watched.count; i++) {
        const Filter *filter = stream->watched.items[i];
        if (filter_judge(filter, &stream->setting, &moment) != TRUTH_YES)
            end_open(stream, &track->states[i], sample->time);
        else if (!track->states[i].open)
            track->states[i] =
                (OpenEvent){true, stream_derive(stream, track, DERIVED_STATE, filter_text(filter),
                                                sample->time, 0, &sample->position)};
    }
}

static void observe_ladders(Stream *stream, Track *track, double time)
{
    Slice move = track->fields.items[COLUMN_MOVE];
    ClimbSample sample = {{time, inner(stream, track->position)},
                          !move.length                        ? track->grip
                          : slice_is_any_case(move, "ladder") ? GRIP_ON
                                                              : GRIP_OFF,
                          scan_holds_any_case(track->fields.items[COLUMN_BEHAVIOR], "ladder")};
    stream->saw_ladder_behavior |= sample.means_to_climb;
    climbs_add(&track->climbs, stream->setting.mesh, &sample,
               &(ClimbSink){&(Climber){stream, track}, keep_climb});
}

void track_observe(Stream *stream, Track *track, const Record *record)
{
    if (stream->logged[COLUMN_ALIVE])
        observe_life(stream, track, record);
    if (!(record->flags & RECORD_SAMPLE))
        return;
    if (stream->watched.count)
        observe_states(stream, track, record);
    if (stream->follows_ladders && !track->dead.open && track->period <= LEAST_HOLE)
        observe_ladders(stream, track, record->time);
}

static void take_ladder_event(Stream *stream, Track *track, const char *name, double time)
{
    bool mounts = strcmp(name, "ladder_mount") == 0;
    if (!mounts && strcmp(name, "ladder_dismount") != 0)
        return;
    track->grip = mounts ? GRIP_ON : GRIP_OFF;
    if (track->sampled)
        observe_ladders(stream, track, time);
}

// An event that is no cue and has only a detail, where the bot was last checked. During a pause,
// though, every check starts the search for loops again.
static bool tells_nothing_new(const Stream *stream, const Track *track, const Record *record)
{
    return record->event >= KNOWN_EVENT_COUNT && record->field_count == 1 &&
           stream->detail_field == 0 &&
           stream->intent_layout.cues.items[record->event] == CUE_NONE &&
           track->last_check == track->last_time && !track->waiting.on && !track->freeze.on;
}

void track_take_event(Stream *stream, Track *track, const char *name, const Record *record)
{
    track->quiet_until = -INFINITY;
    if (record->event == EVENT_DEATH) {
        begin_death(stream, track, record->time, false);
        track->corpse =
            inner(stream, record->flags & RECORD_PLACED ? record->position : track->position);
        track->grip = track->grip == GRIP_UNKNOWN ? GRIP_UNKNOWN : GRIP_OFF;
    } else if (record->event == EVENT_SPAWN || record->event == EVENT_ROUND_START) {
        end_open(stream, &track->dead, record->time);
        break_track(stream, track, record->time, false);
        intent_forget(&track->intent);
        track->seeks_spawn = true;
        track->at_spawn = false;
    } else if (stream->follows_ladders && record->event >= KNOWN_EVENT_COUNT) {
        take_ladder_event(stream, track, name, record->time);
    }
    if (record->track == track->id && track->sampled && !tells_nothing_new(stream, track, record))
        check(stream, track, record, inner(stream, track->position));
}

void track_end_stretch(Stream *stream, Track *track)
{
    static const char *const kinds[] = {
        [TRACK_BOT] = "bot", [TRACK_HUMAN] = "human", [TRACK_OBSERVER] = "observer"};
    stream_derive(stream, track, DERIVED_TRACK, kinds[stream->info->track_kinds.items[track->id]],
                  track->sampled ? track->first_time : stream->first_time,
                  track->last_time - track->first_time, NULL);
    track->first_time = track->last_time;
}

void track_close(Stream *stream, Track *track)
{
    // Where rows come only on movement, a bot that is stuck for good is never heard of again.
    if (stream->standing_gaps && may_log_only_movement(stream) && track->last_was_plain &&
        stream->last_time - track->last_time > fmax(LEAST_HOLE, REGULAR_PERIODS * track->period) &&
        is_followed(track))
        stand_until(stream, track, stream->last_time);
    break_track(stream, track, INFINITY, false);
    end_open(stream, &track->dead, stream->last_time + HITCH);
    if (track->intent.stated)
        stream_derive(stream, track, DERIVED_INTENT, "", track->last_time, 0, NULL);
    track_end_stretch(stream, track);
}
