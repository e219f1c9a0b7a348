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
static void add_ladder_metrics(CrossingResult *crossed, const Match *match, const NavLadder *ladder)
{
    char *group = mem_format("%s ladder %u", match->map, ladder->id);
    Part climbs = match_value(match, crossed->crossing.up ? "climbs_up" : "climbs_down", group);
    free(group);
    crossed->climbs += count_of(climbs.of);
    crossed->finished += count_of(climbs.value);
    for (size_t i = 0; i < LADDER_METRIC_COUNT; i++)
        crossed->metrics[i] += count_of(match_value(match, LADDER_METRIC_NAMES[i], NULL).value);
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
static void add_bots(CrossingResult *crossed, const TrialBots *trial_bots, const Match *match)
{
    for (size_t i = 0; i < trial_bots->bots.count; i++) {
        const NavResult *result = &trial_bots->results[i];
        const Start *start = trial_bots->starts.items[i];
        if (result->outcome == NAV_NOT_SIMULATED) {
            crossed->skip = SKIP_NOT_SIMULATED;
            continue;
        }
        crossed->bots++;
        crossed->seconds += result->seconds;
        crossed->arrived += result->outcome == NAV_REACHED;
        if (result->outcome != NAV_REACHED || result->failures[NAV_FAILURE_STUCK])
            ARRAY_PUSH(crossed->failures,
                       (Failure){place_of_trouble(match, start, &crossed->crossing),
                                 start->bot.position, start->goals.items[0].position,
                                 trial_bots->bots.items[i].agent, result->outcome});
    }
}

// A world made from the mesh has no floor between areas, so such a fall says nothing of the map.
static bool fell_out_of_a_stand_in(const TrialBots *trial_bots)
{
    const NavWorld *world = trial_bots->setup.level.world;
    for (size_t i = 0; world->approximated && i < trial_bots->bots.count; i++)
        if (trial_bots->results[i].outcome == NAV_DIED &&
            trial_bots->results[i].end.z < world->bounds.min.z)
            return true;
    return false;
}

static void add_trial(CrossingResult *crossed, const TrialBots *trial_bots, const Match *match)
{
    if (fell_out_of_a_stand_in(trial_bots)) {
        crossed->skip = SKIP_NO_FLOOR;
        crossed->floorless_trials++;
        return;
    }
    add_bots(crossed, trial_bots, match);
    if (crossed->crossing.ladder != NAV_NONE)
        add_ladder_metrics(crossed, match,
                           &trial_bots->setup.level.mesh->ladders[crossed->crossing.ladder]);
}

static bool run_trial(CrossingResult *crossed, const CrossingSetup *setup,
                      const Experiment *experiment, size_t trial, Error *error)
{
    ReducerOptions reducing = {.plan = setup->link_plan};
    if (crossed->crossing.ladder != NAV_NONE)
        reducing = (ReducerOptions){setup->ladder_plan, .meshes = {(void *)setup->mesh, give_mesh}};
    LoadedMatches loaded = {0};
    Reducer *reducer = reducer_new(&reducing, &loaded);
    Sink sink = reducer_sink(reducer);
    TrialBots trial_bots = trial_bots_make(experiment, &experiment->origin, trial);
    bool ok = record_trial(experiment, &trial_bots, &(Recording){.arm = "", .trial = trial}, &sink,
                           error);
    reducer_free(reducer);
    if (ok)
        add_trial(crossed, &trial_bots, loaded.matches.items);
    trial_bots_free(&trial_bots);
    loaded_matches_free(&loaded);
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

static bool run_course(CrossingResult *crossed, const CrossingSetup *setup, const Course *course,
                       const NavAgent *agent, uint64_t seed, Error *error)
{
    const Experiment *shared = setup->experiment;
    bool is_ladder = crossed->crossing.ladder != NAV_NONE;
    Experiment experiment = {.follower = shared->follower,
                             .map = shared->map,
                             .frame = shared->frame,
                             .seed = seed_of(&crossed->crossing, setup->level.mesh, seed),
                             .origin = setup->level};
    experiment.origin.cut_links = course->cut_links.items;
    experiment.origin.cut_link_count = (uint32_t)course->cut_links.count;
    ARRAY_PUSH(experiment.agents, agent);
    write_script(&experiment.script, course, is_ladder ? setup->ladder_bots : 1);
    experiment.script.repeats =
        (unsigned)(setup->repeats * (is_ladder ? LADDER_TRIALS_PER_REPEAT : 1));

    bool ok = experiment_prepare(&experiment, error);
    for (size_t trial = 0; ok && trial < experiment_trial_count(&experiment); trial++)
        ok = run_trial(crossed, setup, &experiment, trial, error);
    experiment_free(&experiment);
    return ok;
}

bool crossing_run_trials(CrossingResult *crossed, const CrossingSetup *setup, Error *error)
{
    const Experiment *experiment = setup->experiment;
    NavRandom seeds = {experiment->seed};
    bool ok = true;
    for (size_t i = 0; ok && i < experiment->agents.count; i++) {
        const NavAgent *agent = experiment->agents.items[i];
        uint64_t seed = nav_random_bits(&seeds);
        Course course = course_lay(&crossed->crossing, experiment->follower, &setup->level, agent);
        if (course.skip == SKIP_NONE) {
            crossed->forced |= course.cut_links.count > 0;
            ok = run_course(crossed, setup, &course, agent, seed, error);
        } else if (crossed->skip == SKIP_NONE) {
            crossed->skip = course.skip;
        }
        ARRAY_FREE(course.cut_links);
    }
    if (crossed->bots)
        crossed->skip = SKIP_NONE;
    return ok;
}
