#include "study/trials/runner.h"

#include "core/pool.h"
#include "stats/peaks.h"
#include "study/trials/recorder.h"

enum { BATCH = 256 }; // trials whose full results are held at once

bool focus_holds(const Focus *focus, NavVec position)
{
    return !focus->given || (nav_distance_across(position, focus->center) <= PEAK_RADIUS &&
                             fabsf(position.z - focus->center.z) <= PEAK_HALF_HEIGHT);
}

bool attempt_failed(const Attempt *attempt)
{
    return attempt->outcome != NAV_REACHED && attempt->outcome != NAV_GAVE_UP &&
           attempt->outcome != NAV_NOT_SIMULATED;
}

typedef struct {
    const Focus *focus;
    Trial trial;
    bool *came_by; // by bot
    LoadedMatches loaded;
    char *error; // NULL when it ran
} Slot;

typedef struct {
    const Experiment *experiment;
    const NavLevel *level;
    const TrialRun *run;
    size_t first_trial;
    Slot *slots;
} Batch;

static void note_visit(void *context, NavMoment moment)
{
    Slot *slot = context;
    slot->came_by[moment.bot] |= focus_holds(slot->focus, moment.body->position);
}

static void place_trouble(Attempt *attempt, const Match *match, const Frame *frame,
                          const Focus *focus)
{
    uint32_t track = names_find(&match->tracks, slice_of(attempt->start->name));
    double longest = -1;
    attempt->trouble_at = attempt->end;
    ARRAY_EACH(const Episode, episode, match->episodes) {
        NavVec at = frame_in(frame, episode->position);
        if (episode->track != track || !focus_holds(focus, at))
            continue;
        attempt->episodes++;
        attempt->silent_episodes += !episode->events;
        if (episode->end - episode->start > longest) {
            longest = episode->end - episode->start;
            attempt->trouble_at = at;
        }
    }
}

static Attempt judge_bot(const Experiment *experiment, const Slot *slot, size_t trial, uint32_t bot)
{
    const TrialBots *bots = &slot->trial.bots;
    const NavResult *result = &bots->results[bot];
    bool ended_there = focus_holds(slot->focus, result->end);
    Attempt attempt = {trial,
                       bot,
                       bots->starts.items[bot],
                       bots->bots.items[bot].agent,
                       result->outcome,
                       result->lacking,
                       result->seconds,
                       result->end,
                       result->link,
                       slot->came_by[bot],
                       .got_past = slot->came_by[bot] && !ended_there};
    place_trouble(&attempt, slot->trial.match, &experiment->frame, slot->focus);
    bool cut_short = result->outcome == NAV_OUT_OF_TIME && experiment->script.seconds > 0;
    // One fell_off on the way is how the game's bots take many drops, so without a focus it passes.
    attempt.troubled =
        (attempt_failed(&attempt) && ended_there && !cut_short) ||
        (attempt.episodes && (slot->focus->given || result->failures[NAV_FAILURE_STUCK]));
    return attempt;
}

static void run_slot(void *context, size_t index)
{
    const Batch *batch = context;
    size_t number = batch->first_trial + index;
    Slot *slot = &batch->slots[index];
    *slot = (Slot){&batch->run->focus,
                   .trial.bots = trial_bots_make(batch->experiment, batch->level, number)};
    TrialBots *bots = &slot->trial.bots;
    slot->came_by = mem_zeroed(bots->bots.count, sizeof *slot->came_by);
    Reducer *reducer = reducer_new(&batch->run->reducing, &slot->loaded);
    Sink sink = reducer_sink(reducer);
    Error error;
    if (!record_trial(batch->experiment, bots, &(Recording){"", number, note_visit, slot}, &sink,
                      &error))
        slot->error = mem_string(error.text);
    reducer_free(reducer);
    slot->trial.match = slot->loaded.matches.items;
    for (uint32_t bot = 0; !slot->error && bot < bots->bots.count; bot++)
        if (bots->bots.items[bot].goal_count)
            ARRAY_PUSH(slot->trial.attempts, judge_bot(batch->experiment, slot, number, bot));
}

bool trials_run(const Experiment *experiment, const NavLevel *level, TrialRun run, Error *error)
{
    Plan episodes_only;
    plan_init(&episodes_only);
    episodes_only.measures = false;
    if (!run.reducing.plan)
        run.reducing.plan = &episodes_only;
    size_t total = experiment_trial_count(experiment);
    Batch batch = {experiment, level, &run, 0,
                   mem_zeroed(total < BATCH ? total : BATCH, sizeof *batch.slots)};
    bool ok = true;
    for (; ok && batch.first_trial < total; batch.first_trial += BATCH) {
        size_t count = total - batch.first_trial < BATCH ? total - batch.first_trial : BATCH;
        pool_run(run.jobs, count, run_slot, &batch);
        for (Slot *slot = batch.slots; slot < batch.slots + count; slot++) {
            ok = ok && (!slot->error || FAIL(error, "%s", slot->error));
            if (ok)
                run.take(run.context, &slot->trial);
            trial_bots_free(&slot->trial.bots);
            ARRAY_FREE(slot->trial.attempts);
            loaded_matches_free(&slot->loaded);
            free(slot->came_by);
            free(slot->error);
        }
    }
    free(batch.slots);
    plan_free(&episodes_only);
    return ok;
}
