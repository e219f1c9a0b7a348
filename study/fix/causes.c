#include "study/fix/causes.h"

#include "study/fix/diff_gates.h"
#include "study/replay/blocker.h"
#include "study/spots/causes.h"

enum { ENOUGH_TROUBLED = CAUSE_REPEATS / 4 };

typedef struct {
    const Experiment *experiment;
    const FixOptions *options;
    NavLevel level;
    Focus focus;
} SpotSetup;

static bool is_troubled_at(const Attempt *attempt, Focus focus)
{
    return attempt->troubled && focus_holds(&focus, attempt->trouble_at);
}

// Of the trial whose trouble was nearest the spot; NULL when none had any.
static char *describe_blocker(const Experiment *experiment, const ReplayArm *arm, Focus focus)
{
    const Attempt *nearest = NULL;
    ARRAY_EACH(const Attempt, attempt, arm->attempts)
        if (is_troubled_at(attempt, focus) &&
            (!nearest || nav_distance(attempt->trouble_at, focus.center) <
                             nav_distance(nearest->trouble_at, focus.center)))
            nearest = attempt;
    if (!nearest)
        return NULL;
    Text text = {0};
    text_add(&text, "");
    blocker_describe(experiment, &arm->variant.level, &focus, nearest, &text);
    return text_take(&text);
}

static NavVec as_printed(const Frame *frame, NavVec inner)
{
    NavVec game = frame_out(frame, inner);
    double steps = pow(10, frame_decimals(frame));
    return frame_in(frame, (NavVec){(float)(round(game.x * steps) / steps),
                                    (float)(round(game.y * steps) / steps),
                                    (float)(round(game.z * steps) / steps)});
}

// Runs the trials that `snag replay --from --to` would, and keeps the trip if more of them than
// `*most` have trouble at the spot. True when that is enough to stop looking.
static bool try_trip(const SpotSetup *setup, RoamingTrip trip, size_t *most, SpotCause *cause)
{
    const Experiment *whole = setup->experiment;
    Experiment trials = {whole->follower,
                         whole->map,
                         whole->frame,
                         .seed = setup->options->seed,
                         .origin = whole->origin,
                         .mesh_file = whole->mesh_file};
    trials.script.repeats = CAUSE_REPEATS;
    ARRAY_PUSH(trials.agents, trip.agent);
    Start *start =
        script_add_start(&trials.script, "start", "a trip", as_printed(&whole->frame, trip.start));
    ARRAY_PUSH(start->goals, (NavGoal){.position = as_printed(&whole->frame, trip.goal)});
    ReplayArm arm = {.variant.level = setup->level};
    Error refusal; // such as a start where no bot fits, which only rules out this trip
    size_t troubled = 0;
    if (experiment_prepare(&trials, &refusal) &&
        replay_arm_run(&arm, &trials, &(Focus){0}, setup->options->jobs, &refusal))
        ARRAY_EACH(const Attempt, attempt, arm.attempts)
            troubled += is_troubled_at(attempt, setup->focus);
    if (troubled > *most) {
        *most = troubled;
        cause->trip = trip;
        free(cause->blocker);
        cause->blocker = describe_blocker(&trials, &arm, setup->focus);
    }
    replay_arm_free(&arm);
    experiment_free(&trials);
    return *most >= ENOUGH_TROUBLED;
}

static void choose_trip(const SpotSetup *setup, const FixSpot *spot, const RoamingPrice *played,
                        SpotCause *cause)
{
    size_t most = 0, tried = 0;
    for (size_t i = 0; i < SPOT_EXAMPLES && spot->examples[i].agent; i++)
        if (try_trip(setup, spot->examples[i], &most, cause))
            return;
    ARRAY_EACH(const RoamingEpisode, episode, played->episodes) {
        RoamingTrip trip = {episode->agent, episode->start, .goal = episode->goal};
        if (focus_holds(&setup->focus, episode->at) &&
            (tried++ == SPOT_EXAMPLES || try_trip(setup, trip, &most, cause)))
            return;
    }
}

// Spots overlap, and an episode counts for only the nearest.
static bool belongs_to(const Fix *fix, const FixSpot *spot, NavVec at)
{
    ARRAY_EACH(const FixSpot, other, fix->made.spots)
        if (nav_distance(other->at, at) < nav_distance(spot->at, at))
            return false;
    return focus_holds(&(Focus){true, spot->at}, at);
}

static SpotCause find_cause(const Fix *fix, const FixSpot *spot, const FixCauses *causes,
                            const FixOptions *options)
{
    SpotCause cause = {.on_new_mesh =
                           fix->made.repairs.count && spot->outcome < FIX_GONE && !spot->replay};
    Patch original = patch_original(fix->experiment, options->fixes);
    const Patch *patch = cause.on_new_mesh ? &fix->made.patch : &original;
    SpotSetup setup = {fix->experiment, options, patch->edited.level, {true, spot->at}};
    const RoamingPrice *played = cause.on_new_mesh ? &fix->after.matches : &fix->before.matches;
    ARRAY_EACH(const RoamingEpisode, episode, played->episodes)
        if (belongs_to(fix, spot, episode->at))
            cause.seconds_stuck += episode->seconds / (double)played->matches.count;

    const CheckResult *checked = cause.on_new_mesh ? fix_last_check(causes) : causes->checked;
    cause.finding = checked->findings.count ? cause_at(checked, spot->at) : NULL;
    if (!spot->replay)
        choose_trip(&setup, spot, played, &cause);
    else if (spot->replay->verdict == REPRODUCED)
        cause.blocker =
            describe_blocker(&spot->replay->experiment, spot->replay->arms.items, setup.focus);
    return cause;
}

FixCauses fix_find_causes(const Fix *fix, const FixOptions *options)
{
    const Experiment *experiment = fix->experiment;
    FixCauses causes = {0};
    check_for_agents(&causes.checked[ARM_BASE], experiment->mesh_file, experiment);
    if (fix->made.repairs.count && experiment->mesh_file->writer)
        check_for_agents(&causes.checked[ARM_CHANGE], &fix->made.patch.edited.edited.file,
                         experiment);
    ARRAY_EACH(const FixSpot, spot, fix->made.spots) {
        SpotCause cause = find_cause(fix, spot, &causes, options);
        ARRAY_PUSH(causes.spots, cause);
    }
    return causes;
}

void fix_causes_free(FixCauses *causes)
{
    ARRAY_EACH(SpotCause, cause, causes->spots)
        free(cause->blocker);
    ARRAY_FREE(causes->spots);
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        check_result_free(&causes->checked[arm]);
}
