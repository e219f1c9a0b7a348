#include "study/trials/runner.h"

#include "core/pool.h"
#include "stats/peaks.h"
#include "study/level/place.h"
#include "study/trials/recorder.h"

static const float LINK_RANGE = 2 * PEAK_RADIUS; // u; a link farther off is not the trouble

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

unsigned trouble_of_event(uint32_t event)
{
    static const unsigned KINDS[KNOWN_EVENT_COUNT] = {[EVENT_STUCK] = TROUBLE_STUCK,
                                                      [EVENT_FAIL_STUCK] = TROUBLE_STUCK,
                                                      [EVENT_FELL_OFF] = TROUBLE_FELL_OFF,
                                                      [EVENT_NO_PATH] = TROUBLE_NO_PATH,
                                                      [EVENT_TRAPPED] = TROUBLE_NO_PATH};
    return event < KNOWN_EVENT_COUNT ? KINDS[event] : 0;
}

// What one bot has done so far.
typedef struct {
    bool came_by;
    unsigned reported; // kinds of trouble, at the focus
    uint32_t other_places;
    NavVec last_place;
    size_t trip; // one more than the index of its latest
} Visit;

typedef struct {
    const Focus *focus;
    Trial trial;
    Visit *visits; // by bot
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

static void note_trip(Trial *trial, Visit *visit, NavMoment moment, uint32_t event)
{
    const NavBody *body = moment.body;
    if (!visit->trip || nav_distance(trial->trips.items[visit->trip - 1].goal, body->goal) > 0) {
        ARRAY_PUSH(trial->trips, (Trip){moment.bot, moment.seconds, body->position, body->goal,
                                        body->velocity, body->yaw, false});
        visit->trip = trial->trips.count;
    }
    trial->trips.items[visit->trip - 1].trapped |= event == EVENT_TRAPPED;
}

static void note_visit(void *context, NavMoment moment, uint32_t event)
{
    Slot *slot = context;
    Visit *visit = &slot->visits[moment.bot];
    if (slot->trial.bots.setup.roaming)
        note_trip(&slot->trial, visit, moment, event);
    NavVec position = moment.body->position;
    if (focus_holds(slot->focus, position)) {
        visit->came_by = true;
        visit->reported |= trouble_of_event(event);
    } else if (!visit->other_places ||
               nav_distance(position, visit->last_place) > 2 * PEAK_RADIUS) {
        visit->other_places++;
        visit->last_place = position;
    }
}

static void place_trouble(Attempt *attempt, const Match *match, const Frame *frame,
                          const Focus *focus)
{
    attempt->trouble_at = attempt->end;
    if (!match)
        return;
    uint32_t track = names_find(&match->tracks, slice_of(attempt->start->name));
    double longest = -1;
    ARRAY_EACH(const Episode, episode, match->episodes) {
        NavVec at = frame_in(frame, episode->position);
        if (episode->track != track || !focus_holds(focus, at))
            continue;
        attempt->episodes++;
        attempt->silent_episodes += !episode->events;
        if (episode_seconds(episode) > longest) {
            longest = episode_seconds(episode);
            attempt->trouble_at = at;
        }
    }
}

// The link of a bot's last failure may be far from its trouble.
static bool link_is_near(const NavMesh *mesh, uint32_t index, NavVec point)
{
    const NavLink *link = &mesh->links[index];
    return nav_distance_to_segment(point, link->start, link->end) <= LINK_RANGE ||
           nav_distance(point, nav_mesh_closest_on_area(mesh, link->from, point)) <= PEAK_RADIUS;
}

static unsigned kinds_of(const Attempt *attempt, unsigned reported, bool ended_there)
{
    NavOutcome end = ended_there ? attempt->outcome : NAV_REACHED;
    bool was_still = attempt->silent_episodes || end == NAV_STALLED || end == NAV_LOOPED;
    if (end == NAV_NO_PATH)
        return reported | TROUBLE_NO_PATH | (was_still ? TROUBLE_STILL : 0);
    return reported | (was_still ? TROUBLE_STUCK | TROUBLE_STILL : 0) |
           (end == NAV_STUCK ? TROUBLE_STUCK : 0);
}

static Attempt judge_bot(const Experiment *experiment, const Slot *slot, size_t trial, uint32_t bot)
{
    const TrialBots *bots = &slot->trial.bots;
    const NavResult *result = &bots->results[bot];
    const Visit *visit = &slot->visits[bot];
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
                       visit->came_by,
                       visit->came_by && !ended_there,
                       .other_places = visit->other_places};
    place_trouble(&attempt, slot->trial.match, &experiment->frame, slot->focus);
    if (attempt.link != NAV_NONE &&
        !link_is_near(bots->setup.level.mesh, attempt.link, attempt.trouble_at))
        attempt.link = NAV_NONE;
    attempt.cut_short = result->outcome == NAV_OUT_OF_TIME && experiment->script.seconds > 0;
    // One fell_off on the way is how the game's bots take many drops, so without a focus it passes.
    attempt.troubled =
        (attempt_failed(&attempt) && ended_there && !attempt.cut_short) ||
        (attempt.episodes && (slot->focus->given || result->failures[NAV_FAILURE_STUCK]));
    attempt.kinds = attempt.troubled ? kinds_of(&attempt, visit->reported, ended_there) : 0;
    return attempt;
}

static void record_slot(Slot *slot, const Experiment *experiment, ReducerOptions reducing,
                        size_t number)
{
    Plan episodes_only;
    plan_init(&episodes_only);
    episodes_only.measures = false;
    if (!reducing.plan)
        reducing.plan = &episodes_only;
    TrialBots *bots = &slot->trial.bots;
    Reducer *reducer = reducer_new(&reducing, &slot->loaded);
    Sink sink = reducer_sink(reducer);
    Error error;
    if (!record_trial(experiment, bots, &(Recording){"", number, note_visit, slot}, &sink, &error))
        slot->error = mem_string(error.text);
    reducer_free(reducer);
    plan_free(&episodes_only);
    slot->trial.match = slot->loaded.matches.items;
}

static bool runs_clean(TrialBots *bots)
{
    trial_bots_run(bots, (NavObserver){0});
    bool clean = true;
    for (const NavResult *result = bots->results; result < bots->results + bots->bots.count;
         result++)
        clean &= result->outcome == NAV_REACHED && !result->failures[NAV_FAILURE_STUCK];
    return clean;
}

// NULL when the plug-in kept the rules. The caller frees the result.
static char *describe_fault(const Experiment *experiment, const TrialBots *bots)
{
    for (size_t bot = 0; bot < bots->bots.count; bot++) {
        const NavResult *result = &bots->results[bot];
        if (!result->fault)
            continue;
        char *place = place_text(&experiment->frame, result->end);
        char *text =
            mem_format("%s: the follower %s, for the bot '%.80s' at %s, %.2f s after it "
                       "spawned" HINT "correct the plug-in; navref/follower.h has the rules",
                       follower_label(experiment->follower), result->fault,
                       bots->starts.items[bot]->name, place, (double)result->seconds);
        free(place);
        return text;
    }
    return NULL;
}

// Runs a slot that has its focus and its bots.
static void slot_run(Slot *slot, const Experiment *experiment, const TrialRun *run, size_t number)
{
    TrialBots *bots = &slot->trial.bots;
    slot->visits = mem_zeroed(bots->bots.count, sizeof *slot->visits);
    if (!run->skips_clean || !runs_clean(bots))
        record_slot(slot, experiment, run->reducing, number);
    if (!slot->error)
        slot->error = describe_fault(experiment, bots);
    for (uint32_t bot = 0; !slot->error && bot < bots->bots.count; bot++)
        if (bots->bots.items[bot].goal_count)
            ARRAY_PUSH(slot->trial.attempts, judge_bot(experiment, slot, number, bot));
}

static void slot_free(Slot *slot)
{
    trial_bots_free(&slot->trial.bots);
    ARRAY_FREE(slot->trial.attempts);
    ARRAY_FREE(slot->trial.trips);
    loaded_matches_free(&slot->loaded);
    free(slot->visits);
    free(slot->error);
}

Attempt attempt_without(const Experiment *experiment, const NavLevel *level, const Focus *focus,
                        const Attempt *attempt, const bool *absent)
{
    Slot slot = {focus, .trial.bots = trial_bots_make(experiment, level, attempt->trial)};
    // They keep their numbers, so the rest keep their luck.
    for (size_t bot = 0; bot < slot.trial.bots.bots.count; bot++) {
        if (absent[bot]) {
            slot.trial.bots.bots.items[bot].enter_seconds = INFINITY;
            slot.trial.bots.bots.items[bot].goal_count = 0;
        }
    }
    slot_run(&slot, experiment, &(TrialRun){0}, attempt->trial);
    Attempt again = *attempt;
    ARRAY_EACH(const Attempt, other, slot.trial.attempts)
        if (other->bot == attempt->bot)
            again = *other;
    slot_free(&slot);
    return again;
}

static void run_in_batch(void *context, size_t index)
{
    const Batch *batch = context;
    size_t number = batch->first_trial + index;
    Slot *slot = &batch->slots[index];
    *slot = (Slot){&batch->run->focus,
                   .trial.bots = trial_bots_make(batch->experiment, batch->level, number)};
    slot_run(slot, batch->experiment, batch->run, number);
}

bool trials_run(const Experiment *experiment, const NavLevel *level, TrialRun run, Error *error)
{
    size_t total = experiment_trial_count(experiment);
    Batch batch = {experiment, level, &run, 0,
                   mem_zeroed(total < BATCH ? total : BATCH, sizeof *batch.slots)};
    bool ok = true;
    for (; ok && batch.first_trial < total; batch.first_trial += BATCH) {
        size_t count = total - batch.first_trial < BATCH ? total - batch.first_trial : BATCH;
        pool_run(run.jobs, count, run_in_batch, &batch);
        for (Slot *slot = batch.slots; slot < batch.slots + count; slot++) {
            ok = ok && (!slot->error || FAIL(error, "%s", slot->error));
            if (ok)
                run.take(run.context, &slot->trial);
            slot_free(slot);
        }
    }
    free(batch.slots);
    return ok;
}
