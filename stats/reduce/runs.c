#include "stats/reduce/runs.h"

#include "stats/derived.h"

// However dense the samples are. A bot that goes straight on, with no goal to watch, needs fewer.
static const double CHECK_SECONDS = 0.24, EASY_CHECK_SECONDS = LONGEST_IDLE;

static const double POSITION_STEPS = 1024; // to a unit of the game
static const double SHORTEST_PAUSE = 0.5;  // s: a bot that only touches its goal is not waiting
static const float TELEPORT_SPEED = 2000;  // u/s
static const float SPEED_MEMORY = 0.9f;    // of its top speed, from one moving check to the next
static const float OWN_PACE = 0.5f; // of its top speed: a bot that keeps this up is only slow

NavVec runs_position_out(const Stream *stream, NavVec point)
{
    NavVec game = frame_out(&stream->setting.frame, point);
    return (NavVec){(float)(round(game.x * POSITION_STEPS) / POSITION_STEPS),
                    (float)(round(game.y * POSITION_STEPS) / POSITION_STEPS),
                    (float)(round(game.z * POSITION_STEPS) / POSITION_STEPS)};
}

static VisitCounter *entries_of(Stream *stream, Track *track)
{
    bool is_bot = stream->info->track_kinds.items[track->id] == TRACK_BOT;
    return is_bot ? &stream->entries : &track->unsure_entries;
}

static void keep_run(Stream *stream, Track *track, const StillRun *run)
{
    if (run->headway > OWN_PACE * track->top_speed) {
        stream->match->slow_seconds += run->kind == STILL_CONFINED ? run->end - run->start : 0;
        return;
    }
    bool is_loop = run->kind >= STILL_CIRCLING;
    const char *name = is_loop                     ? DERIVED_LOOP
                       : run->kind == STILL_FROZEN ? DERIVED_FROZEN
                                                   : DERIVED_CONFINED;
    char *detail = is_loop ? mem_format("%s %.0f", STILLNESS_NAMES[run->kind], run->width)
                           : mem_string(run->kind == STILL_PACING ? "pacing" : "");
    NavVec at = runs_position_out(stream, run->middle);
    stream_derive(stream, track, name, detail, run->start, run->end - run->start, &at);
    free(detail);
    if (is_loop)
        passes_take_back(&track->passes, run->start);
}

static inline void keep_runs(Stream *stream, Track *track, const StillRun *runs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        keep_run(stream, track, &runs[i]);
}

static void set_pause(Stream *stream, Track *track, Pause *pause, bool on, double time)
{
    if (pause->on && !on && time - pause->since >= SHORTEST_PAUSE)
        stream_derive(stream, track, pause == &track->waiting ? DERIVED_WAITING : DERIVED_FREEZE,
                      "", pause->since, time - pause->since, NULL);
    if (pause->on != on)
        *pause = (Pause){on, time};
}

void runs_add(Stream *stream, Track *track, TrackPoint point)
{
    // Where rows come only on movement, the last one before a wait may have had no check.
    if (track->intent.stated && !track->waiting.on &&
        nav_distance(point.position, frame_in(&stream->setting.frame, track->position)) == 0 &&
        intent_is_waiting(&track->intent, &stream->intent_layout, point.position))
        set_pause(stream, track, &track->waiting, true, track->last_time);
    StillRun runs[DETECTOR_COUNT];
    keep_runs(stream, track, runs,
              stillness_add(&track->stillness, point.time, point.position, runs));
}

static void break_stillness(Stream *stream, Track *track)
{
    StillRun runs[DETECTOR_COUNT];
    keep_runs(stream, track, runs, stillness_break(&track->stillness, runs));
}

static void break_loops(Stream *stream, Track *track)
{
    StillRun run;
    keep_runs(stream, track, &run, loops_break(&track->loops, &run));
}

static void break_progress(Stream *stream, Track *track)
{
    StillRun run;
    keep_runs(stream, track, &run, progress_break(&track->progress, &run));
}

static void follow_intent(Stream *stream, Track *track, const Record *record, TrackPoint point)
{
    IntentLayout *layout = &stream->intent_layout;
    Intent *intent = &track->intent;
    Cue cue = layout->cues.items[record->event];
    GoalChange change = layout->has_fields ? intent_read(intent, layout, record,
                                                         &stream->setting.frame, point.position)
                                           : GOAL_SAME;
    if (cue != CUE_NONE)
        intent_take_cue(intent, layout, cue, point.position);
    set_pause(stream, track, &track->waiting, intent_is_waiting(intent, layout, point.position),
              point.time);
    set_pause(stream, track, &track->freeze, intent->frozen, point.time);

    // To and fro between goals that it reaches is a patrol; between two that it never does, a loop.
    bool has_reason = track->waiting.on || track->freeze.on || cue >= CUE_BUSY;
    if (cue == CUE_FIGHTS)
        stillness_excuse_pacing(&track->stillness);
    if (change == GOAL_REACHED && !track->stillness.detectors[FROZEN_DETECTOR].running) {
        break_stillness(stream, track);
        runs_add(stream, track, point);
    }
    if (has_reason || change == GOAL_REACHED)
        break_loops(stream, track);
    if (has_reason || change != GOAL_SAME)
        break_progress(stream, track);
}

static void follow_passes(Stream *stream, Track *track, TrackPoint point)
{
    PassTracker *passes = &track->passes;
    float step = nav_distance(passes->position, point.position);
    float speed = step / (float)(point.time - track->last_check);
    if (!(speed <= TELEPORT_SPEED))
        passes->placed = false;
    if (passes->placed)
        track->top_speed = nav_max(track->top_speed, speed);
    if (passes->placed && step > FROZEN_RADIUS)
        track->speed = nav_max(speed, SPEED_MEMORY * track->speed);
    bool same_pass = track->loops.retracing || progress_running(&track->progress);
    passes_move(passes, point.position, point.time, same_pass ? NULL : entries_of(stream, track));
}

static void follow_loops(Stream *stream, Track *track, TrackPoint point)
{
    StillRun run;
    bool frozen = track->stillness.detectors[FROZEN_DETECTOR].running;
    if (frozen && loops_seconds_still(&track->loops, point.time) >= FROZEN_SECONDS)
        break_loops(stream, track);
    else
        keep_runs(stream, track, &run, loops_add(&track->loops, point, &run));
    if (!track->intent.has_goal)
        return;
    // The others place a bot's trouble better, so they come first. But a slow bot that wanders is
    // briefly confined at every turn.
    const Detector *confined = &track->stillness.detectors[CONFINED_DETECTOR];
    bool is_held = confined->running && point.time - confined->first.time >= WANDERING_SECONDS;
    if (!progress_running(&track->progress) && (frozen || is_held || loops_running(&track->loops)))
        break_progress(stream, track);
    else
        keep_runs(stream, track, &run,
                  progress_add(&track->progress, point, track->intent.goal, &run));
}

void runs_check(Stream *stream, Track *track, const Record *record, TrackPoint point)
{
    bool is_due = point.time >= track->next_check && record->flags & RECORD_SAMPLE;
    if (stream->intent_layout.has_fields || record->event != EVENT_NONE || track->intent.stated)
        follow_intent(stream, track, record, point);
    if (!is_due)
        return;
    if (!track->dead.open) {
        follow_passes(stream, track, point);
        follow_loops(stream, track, point);
    }
    bool is_easy =
        !stream->intent_layout.has_fields && !track->intent.stated && !track->loops.has_turned;
    track->last_check = point.time;
    track->next_check = point.time + (is_easy ? EASY_CHECK_SECONDS : CHECK_SECONDS);
    // Sharing a sample with the stillness detectors halves the trips out of the inner loop.
    if (track->stillness.idle_until > point.time + CHECK_SECONDS)
        track->next_check = fmin(track->next_check, track->stillness.idle_until);
}

void runs_break(Stream *stream, Track *track, double end)
{
    break_stillness(stream, track);
    break_loops(stream, track);
    break_progress(stream, track);
    set_pause(stream, track, &track->waiting, false, end);
    set_pause(stream, track, &track->freeze, false, end);
    passes_flush(&track->passes, entries_of(stream, track));
    track->passes.placed = false;
}
