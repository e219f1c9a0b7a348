#include "study/replay/arm.h"

#include "core/pool.h"
#include "stats/infer/distribution.h"
#include "stats/peaks.h"
#include "stats/reduce/reducer.h"
#include "study/trials/recorder.h"

static const double CONFIDENCE = 0.95;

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
    TrialBots trial_bots;
    bool *came_by; // by bot
    LoadedMatches loaded;
    bool ok;
    Error error;
} Slot;

typedef struct {
    const Experiment *experiment;
    const Variant *variant;
    const Focus *focus;
    ReducerOptions reducing;
    size_t first_trial;
    Slot *slots;
} Batch;

static void note_visit(void *context, NavMoment moment)
{
    Slot *slot = context;
    slot->came_by[moment.bot] |= focus_holds(slot->focus, moment.body->position);
}

static void run_slot(void *context, size_t index)
{
    const Batch *batch = context;
    size_t trial = batch->first_trial + index;
    Slot *slot = &batch->slots[index];
    *slot = (Slot){.focus = batch->focus,
                   .trial_bots = trial_bots_make(batch->experiment, &batch->variant->level, trial)};
    slot->came_by = mem_zeroed(slot->trial_bots.bots.count, sizeof *slot->came_by);
    Reducer *reducer = reducer_new(&batch->reducing, &slot->loaded);
    Sink sink = reducer_sink(reducer);
    Recording recording = {batch->variant->name, trial, note_visit, slot};
    slot->ok = record_trial(batch->experiment, &slot->trial_bots, &recording, &sink, &slot->error);
    reducer_free(reducer);
}

// One fell_off on the way is how the game's bots take many drops, so without a focus it passes.
static void judge_episodes(ReplayArm *arm, Attempt *attempt, const Batch *batch, const Slot *slot,
                           const NavResult *result)
{
    const Match *match = slot->loaded.matches.items;
    uint32_t track = names_find(&match->tracks, slice_of(attempt->start->name));
    // Where a bot was when time ran out says less than where it had trouble.
    bool placed = attempt->troubled && attempt->outcome != NAV_OUT_OF_TIME;
    ARRAY_EACH(const Episode, episode, match->episodes) {
        NavVec at = frame_in(&batch->experiment->frame, episode->position);
        if (episode->track != track || !focus_holds(batch->focus, at))
            continue;
        arm->episodes++;
        arm->silent += !episode->events;
        if (!placed && (batch->focus->given || result->failures[NAV_FAILURE_STUCK])) {
            attempt->troubled = placed = true;
            attempt->trouble_at = at;
        }
    }
}

static void add_result(ReplayArm *arm, const NavResult *result)
{
    arm->outcomes[result->outcome]++;
    arm->traces += result->traces;
    for (size_t i = 0; i < NAV_FAILURE_COUNT; i++)
        arm->failures[i] += result->failures[i];
    for (size_t i = 0; i < NAV_MOST_FIXES; i++) {
        arm->fixes[i].acts += result->fixes[i].acts;
        arm->fixes[i].stuck_after += result->fixes[i].stuck_after;
        arm->fixes[i].traces += result->fixes[i].traces;
    }
}

static void add_slot(ReplayArm *arm, const Batch *batch, size_t index)
{
    const Slot *slot = &batch->slots[index];
    for (size_t bot = 0; bot < slot->trial_bots.bots.count; bot++) {
        const NavResult *result = &slot->trial_bots.results[bot];
        if (!slot->trial_bots.bots.items[bot].goal_count)
            continue;
        Attempt attempt = {.trial = batch->first_trial + index,
                           .start = slot->trial_bots.starts.items[bot],
                           .agent = slot->trial_bots.bots.items[bot].agent,
                           .outcome = result->outcome,
                           .lacking = result->lacking,
                           .seconds = result->seconds,
                           .end = result->end,
                           .link = result->link,
                           .came_by = slot->came_by[bot],
                           .trouble_at = result->end};
        bool ended_there = focus_holds(batch->focus, attempt.end);
        bool cut_short =
            attempt.outcome == NAV_OUT_OF_TIME && batch->experiment->script.seconds > 0;
        attempt.got_past = attempt.came_by && !ended_there;
        attempt.troubled = attempt_failed(&attempt) && ended_there && !cut_short;
        judge_episodes(arm, &attempt, batch, slot, result);
        arm->troubled += attempt.troubled;
        add_result(arm, result);
        ARRAY_PUSH(arm->attempts, attempt);
    }
}

static void summarise(ReplayArm *arm)
{
    ARRAY(double) times = {0};
    ARRAY_EACH(const Attempt, attempt, arm->attempts)
        if (attempt->outcome == NAV_REACHED)
            ARRAY_PUSH(times, attempt->seconds);
    arm->median_seconds = quantile_of(times.items, times.count, 0.5);
    arm->reached_share =
        wilson_bounds((double)times.count, (double)arm->attempts.count, CONFIDENCE);
    ARRAY_FREE(times);
}

bool replay_arm_run(ReplayArm *arm, const Experiment *experiment, const Focus *focus, unsigned jobs,
                    Error *error)
{
    Plan plan;
    plan_init(&plan);
    plan.measures = false;
    Batch batch = {experiment,
                   &arm->variant,
                   focus,
                   {.plan = &plan},
                   .slots = mem_zeroed(BATCH, sizeof *batch.slots)};
    bool ok = true;
    for (size_t total = experiment_trial_count(experiment); ok && batch.first_trial < total;
         batch.first_trial += BATCH) {
        size_t count = total - batch.first_trial < BATCH ? total - batch.first_trial : BATCH;
        pool_run(jobs, count, run_slot, &batch);
        for (size_t i = 0; i < count; i++) {
            Slot *slot = &batch.slots[i];
            ok = ok && (slot->ok || FAIL(error, "%s", slot->error.text));
            if (ok)
                add_slot(arm, &batch, i);
            trial_bots_free(&slot->trial_bots);
            loaded_matches_free(&slot->loaded);
            free(slot->came_by);
        }
    }
    summarise(arm);
    free(batch.slots);
    plan_free(&plan);
    return ok;
}

typedef enum { WENT_WELL, HAD_TROUBLE, FAILED } Grade;

// A bot that met what the simulator lacks before it was past the focus has shown nothing new.
static Grade grade(const Attempt *attempt, Grade unknown)
{
    if (attempt->outcome == NAV_NOT_SIMULATED && !attempt->troubled && !attempt->got_past)
        return unknown;
    return attempt_failed(attempt) ? FAILED : attempt->troubled ? HAD_TROUBLE : WENT_WELL;
}

// By the sign test on the pairs of trials that differ.
Effect replay_arm_effect(const ReplayArm *base, const ReplayArm *arm)
{
    size_t better = 0, worse = 0, base_strays = 0, strays = 0;
    for (size_t i = 0; i < base->attempts.count; i++) {
        const Attempt *before = &base->attempts.items[i], *after = &arm->attempts.items[i];
        Grade was = grade(before, WENT_WELL), is = grade(after, was);
        better += is < was;
        worse += is > was;
        base_strays += attempt_failed(before) && !before->troubled;
        strays += attempt_failed(after) && !after->troubled;
    }
    bool clear =
        2 * fair_coin_at_most(better < worse ? better : worse, better + worse) < 1 - CONFIDENCE;
    if (base->troubled && !arm->troubled && (strays > base_strays || clear))
        return strays > base_strays ? EFFECT_MOVES : EFFECT_CURES;
    if (!better && !worse)
        return EFFECT_SAME;
    return !clear ? EFFECT_UNCLEAR : better > worse ? EFFECT_HELPS : EFFECT_HARMS;
}

const char *effect_name(Effect effect)
{
    static const char *const NAMES[] = {
        [EFFECT_CURES] = "cures",     [EFFECT_MOVES] = "moves", [EFFECT_HELPS] = "helps",
        [EFFECT_UNCLEAR] = "unclear", [EFFECT_SAME] = "same",   [EFFECT_HARMS] = "harms",
    };
    return NAMES[effect];
}

void replay_arm_free(ReplayArm *arm)
{
    free(arm->variant.name);
    ARRAY_FREE(arm->attempts);
}
