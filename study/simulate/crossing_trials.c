#include "study/simulate/crossing_trials.h"

#include "navref/trial/random.h"
#include "stats/reduce/reducer.h"
#include "study/trials/recorder.h"

const char *const LADDER_METRIC_NAMES[LADDER_METRIC_COUNT] = {
    [LADDER_STUCK] = "stuck_near_ladder",
    [LADDER_HELD] = "held",
    [LADDER_BOUNCE_LOOPS] = "bounce_loops",
    [LADDER_FALLS] = "ladder_falls",
};

static bool give_mesh(void *context, Match *match, Error *error)
{
    (void)error;
    match->mesh = context;
    return true;
}

static size_t count_of(double value)
{
    return value > 0 ? (size_t)value : 0;
}

// A bot may stray onto a neighbouring ladder, and those climbs are not this one's.
static void add_ladder_metrics(Tally *tally, const Match *match, const NavLadder *ladder)
{
    char *group = mem_format("%s ladder %u", match->map, ladder->id);
    Part climbs = match_value(match, tally->crossing.up ? "climbs_up" : "climbs_down", group);
    free(group);
    tally->climbs += count_of(climbs.of);
    tally->finished += count_of(climbs.value);
    for (size_t i = 0; i < LADDER_METRIC_COUNT; i++)
        tally->metrics[i] += count_of(match_value(match, LADDER_METRIC_NAMES[i], NULL).value);
}

// Where its longest episode was, or else the crossing: a bot that misses one ends up far away.
static NavVec place_of_trouble(const Match *match, const Start *start, const Crossing *crossing)
{
    uint32_t track = names_find(&match->tracks, slice_of(start->name));
    const Episode *longest = NULL;
    ARRAY_EACH(const Episode, episode, match->episodes)
        if (episode->track == track &&
            (!longest || episode->end - episode->start > longest->end - longest->start))
            longest = episode;
    return longest ? frame_in(&match->frame, longest->position) : crossing->start;
}

// One fell_off on the way is how the game's bots take many drops, so it passes.
static void add_bots(Tally *tally, const Cast *cast, const Match *match)
{
    for (size_t i = 0; i < cast->bots.count; i++) {
        const NavResult *result = &cast->results[i];
        const Start *start = cast->starts.items[i];
        if (result->outcome == NAV_NOT_SIMULATED) {
            tally->skip = SKIP_NOT_SIMULATED;
            continue;
        }
        tally->bots++;
        tally->seconds += result->seconds;
        tally->arrived += result->outcome == NAV_REACHED;
        if (result->outcome != NAV_REACHED || result->failures[NAV_FAILURE_STUCK])
            ARRAY_PUSH(tally->mishaps, (Mishap){place_of_trouble(match, start, &tally->crossing),
                                                start->bot.position, start->goals.items[0].position,
                                                cast->bots.items[i].agent, result->outcome});
    }
}

// A world made from the mesh has no floor between areas, so such a fall says nothing of the map.
static bool fell_out_of_a_stand_in(const Cast *cast)
{
    const NavWorld *world = cast->setup.level.world;
    for (size_t i = 0; world->approximated && i < cast->bots.count; i++)
        if (cast->results[i].outcome == NAV_DIED && cast->results[i].end.z < world->bounds.min.z)
            return true;
    return false;
}

static void add_trial(Tally *tally, const Cast *cast, const Match *match)
{
    if (fell_out_of_a_stand_in(cast)) {
        tally->skip = SKIP_NO_FLOOR;
        tally->floorless_trials++;
        return;
    }
    add_bots(tally, cast, match);
    if (tally->crossing.ladder != NAV_NONE)
        add_ladder_metrics(tally, match, &cast->setup.level.mesh->ladders[tally->crossing.ladder]);
}

static bool run_trial(Tally *tally, const TallySetup *setup, const Experiment *experiment,
                      size_t trial, Error *error)
{
    ReducerOptions reducing = {.plan = setup->link_plan};
    if (tally->crossing.ladder != NAV_NONE)
        reducing = (ReducerOptions){setup->ladder_plan, .meshes = {(void *)setup->mesh, give_mesh}};
    Harvest harvest = {0};
    Reducer *reducer = reducer_new(&reducing, &harvest);
    Sink sink = reducer_sink(reducer);
    Cast cast = cast_trial(experiment, &experiment->origin, trial);
    bool ok =
        record_trial(experiment, &cast, &(Recording){.arm = "", .trial = trial}, &sink, error);
    reducer_free(reducer);
    if (ok)
        add_trial(tally, &cast, harvest.matches.items);
    cast_free(&cast);
    harvest_free(&harvest);
    return ok;
}

// By the ids of its areas, so that a crossing keeps its luck whichever others are run.
static uint64_t seed_of(const Crossing *crossing, const NavMesh *mesh, uint64_t seed)
{
    uint64_t ids = (uint64_t)mesh->areas[crossing->from].id << 32 | mesh->areas[crossing->to].id;
    NavRandom random = nav_random_stream(seed, ids);
    return nav_random_bits(&random);
}

// A team's bots share one start, and each enters as soon as the last has left it.
static void write_script(Script *script, const Course *course, size_t bots)
{
    for (size_t i = 0; i < bots; i++) {
        char *name = mem_format("bot %zu", i + 1);
        Start *start = script_add_start(script, name, "--simulate", course->start);
        free(name);
        start->group = 0;
        ARRAY_PUSH(start->goals, (NavGoal){.position = course->goal});
    }
    script->group_count = 1;
}

static bool run_course(Tally *tally, const TallySetup *setup, const Course *course,
                       const NavAgent *agent, uint64_t seed, Error *error)
{
    const Experiment *shared = setup->experiment;
    bool is_ladder = tally->crossing.ladder != NAV_NONE;
    Experiment experiment = {.follower = shared->follower,
                             .map = shared->map,
                             .frame = shared->frame,
                             .seed = seed_of(&tally->crossing, setup->level.mesh, seed),
                             .origin = setup->level};
    experiment.origin.cut_links = course->cut_links.items;
    experiment.origin.cut_link_count = (uint32_t)course->cut_links.count;
    ARRAY_PUSH(experiment.agents, agent);
    write_script(&experiment.script, course, is_ladder ? setup->ladder_bots : 1);
    experiment.script.repeats =
        (unsigned)(setup->repeats * (is_ladder ? LADDER_TRIALS_PER_REPEAT : 1));

    bool ok = experiment_prepare(&experiment, error);
    for (size_t trial = 0; ok && trial < experiment_trial_count(&experiment); trial++)
        ok = run_trial(tally, setup, &experiment, trial, error);
    experiment_free(&experiment);
    return ok;
}

bool tally_run(Tally *tally, const TallySetup *setup, Error *error)
{
    const Experiment *experiment = setup->experiment;
    NavRandom seeds = {experiment->seed};
    bool ok = true;
    for (size_t i = 0; ok && i < experiment->agents.count; i++) {
        const NavAgent *agent = experiment->agents.items[i];
        uint64_t seed = nav_random_bits(&seeds);
        Course course = course_lay(&tally->crossing, experiment->follower, &setup->level, agent);
        if (course.skip == SKIP_NONE) {
            tally->forced |= course.cut_links.count > 0;
            ok = run_course(tally, setup, &course, agent, seed, error);
        } else if (tally->skip == SKIP_NONE) {
            tally->skip = course.skip;
        }
        ARRAY_FREE(course.cut_links);
    }
    if (tally->bots)
        tally->skip = SKIP_NONE;
    return ok;
}
