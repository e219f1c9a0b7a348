#include "study/simulate/crossing_trials.h"

#include "navref/trial/random.h"
#include "study/trials/runner.h"
#include "study/trials/trial_bots.h"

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

// A bot that misses a crossing ends up far away, so without an episode the crossing is the place.
static void add_attempt(CrossingResult *crossed, const Attempt *attempt)
{
    if (attempt->outcome == NAV_NOT_SIMULATED) {
        crossed->skip = SKIP_NOT_SIMULATED;
        return;
    }
    crossed->bots++;
    crossed->seconds += attempt->seconds;
    crossed->arrived += attempt->outcome == NAV_REACHED;
    if (attempt->outcome != NAV_REACHED || attempt->troubled)
        ARRAY_PUSH(crossed->failures,
                   (Failure){attempt->episodes ? attempt->trouble_at : crossed->crossing.start,
                             attempt->start->bot.position, attempt->start->goals.items[0].position,
                             attempt->agent, attempt->outcome});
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

static void add_trial(void *context, const Trial *trial)
{
    CrossingResult *crossed = context;
    if (fell_out_of_a_stand_in(&trial->bots)) {
        crossed->skip = SKIP_NO_FLOOR;
        crossed->floorless_trials++;
        crossed->fallen += trial->attempts.count;
        return;
    }
    ARRAY_EACH(const Attempt, attempt, trial->attempts)
        add_attempt(crossed, attempt);
    if (crossed->crossing.ladder != NAV_NONE)
        add_ladder_metrics(crossed, trial->match,
                           &trial->bots.setup.level.mesh->ladders[crossed->crossing.ladder]);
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

    TrialRun run = {add_trial, crossed, .jobs = 1, .skips_clean = !is_ladder};
    if (is_ladder)
        run.reducing =
            (ReducerOptions){setup->ladder_plan, .meshes = {(void *)setup->mesh, give_mesh}};
    bool ok = experiment_prepare(&experiment, error) &&
              trials_run(&experiment, &experiment.origin, run, error);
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
