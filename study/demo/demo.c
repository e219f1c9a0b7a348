#include "study/demo/demo.h"

#include "core/pool.h"
#include "ingest/trials/followers.h"
#include "navref/trial/random.h"
#include "study/trials/recorder.h"

const char DEMO_SCENE[] =
    "# The invented map of snag demo. A walkway drops into a room through a shaft with narrow\n"
    "# rims, and the centre of a deck, which bots take for cover, is inside a crate.\n"
    "[scene]\nversion = 1\n\n"
    "[solid floor]\nbox = -900..700, -400..800, -16..0\n"
    "[solid walkway]\nbox = 0..500, 500..700, 0..256\n"
    "[solid shaft_wall]\nbox = -84..-68, 500..700, 130..400\n"
    "[solid near_rim]\nbox = -12..0, 500..700, 130..164\n"
    "[solid far_rim]\nbox = -68..-52, 500..700, 130..164\n"
    "[solid deck]\nbox = -220..220, -100..100, 154..170\n"
    "[solid crate]\nbox = -20..20, -20..20, 170..200\n"
    "[solid ramp]\nbox = -620..-220, -50..50, 0..170\nrise = +x\n\n"
    "[area walkway]\nspan = -2..480, 520..680\nz = 256\n"
    "[area room]\nspan = -800..-2, 450..760\nz = 0\n"
    "[area yard]\nspan = -800..600, 250..450\nz = 0\n"
    "[area lane]\nspan = -800..220, 100..250\nz = 0\n"
    "[area far]\nspan = 220..600, -300..250\nz = 0\n"
    "[area under]\nspan = -220..220, -100..100\nz = 0\n"
    "[area toe]\nspan = -800..-620, -100..100\nz = 0\n"
    "[area ramp]\nspan = -620..-220, -50..50\nz = 0..170\nrise = +x\n"
    "[area deck]\nspan = -220..220, -100..100\nz = 170\n\n"
    "[links]\n"
    "link = walkway > room, -x\n"
    "link = room = yard = far = under = lane = toe = ramp = deck\n"
    "link = yard = lane = far\n";

static const char FIXES[] = "drop-rim,buried-goal";

enum { BOTS = 6, LIVES = 3, ERRANDS = 8, ERRANDS_PER_RETREAT = 16 };

static const float LIFE_SECONDS = 30;
static const float RESPAWN_SECONDS = 1;
static const float SECONDS_BETWEEN_BOTS = 3;
static const float SPAWN_SCATTER = 50; // u
static const NavVec SPAWN = {200, 600, 256};
static const NavVec BURIED_COVER = {0, 0, 170}, SPARE_COVER = {420, -200, 0};

// Open ground that errands lead to. The first is the room under the shaft.
static const NavBox GROUNDS[] = {
    {{-600, 520, 0}, {-300, 720, 0}},
    {{-700, 290, 0}, {500, 410, 0}},
    {{300, -250, 0}, {550, 200, 0}},
};

static NavGoal goal_on(NavBox ground, NavRandom *random)
{
    NavGoal goal = {.position = ground.min};
    goal.position.x = nav_random_between(random, ground.min.x, ground.max.x);
    goal.position.y = nav_random_between(random, ground.min.y, ground.max.y);
    return goal;
}

static void add_errands(Start *life, NavRandom *random)
{
    ARRAY_PUSH(life->goals, goal_on(GROUNDS[0], random));
    for (int errand = 0; errand < ERRANDS; errand++) {
        if (nav_random_below(random, ERRANDS_PER_RETREAT) == 0) {
            ARRAY_PUSH(life->goals, (NavGoal){BURIED_COVER, true});
            ARRAY_PUSH(life->goals, (NavGoal){SPARE_COVER, true});
        }
        NavBox ground = GROUNDS[nav_random_below(random, COUNT_OF(GROUNDS))];
        ARRAY_PUSH(life->goals, goal_on(ground, random));
    }
}

// A match is one trial, and each life of each bot is a start in it.
static void add_match(Experiment *experiment, size_t match, NavRandom random)
{
    for (size_t bot = 0; bot < BOTS; bot++) {
        char *name = mem_format("bot%zu", bot + 1);
        for (int turn = 0; turn < LIVES; turn++) {
            Start *life = script_add_start(&experiment->script, name, DEMO_MAP, SPAWN);
            life->group = match;
            life->jitter = SPAWN_SCATTER;
            life->bot.agent = experiment->agents.items[bot % experiment->agents.count];
            life->bot.enter_seconds =
                (float)bot * SECONDS_BETWEEN_BOTS + (float)turn * (LIFE_SECONDS + RESPAWN_SECONDS);
            life->bot.limit_seconds = LIFE_SECONDS;
            add_errands(life, &random);
        }
        free(name);
    }
}

typedef struct {
    const Experiment *experiment;
    Variant stock, fixed;
    DemoLogs *logs;
} Season;

static void play_pair(void *context, size_t pair)
{
    const Season *season = context;
    write_trial_log(season->experiment, &season->stock, pair, &season->logs->stock[pair]);
    write_trial_log(season->experiment, &season->fixed, pair, &season->logs->fixed[pair]);
}

static bool play_season(Experiment *experiment, DemoLogs *logs, unsigned jobs, Error *error)
{
    for (size_t match = 0; match < DEMO_PAIRS; match++)
        add_match(experiment, match, nav_random_stream(~experiment->seed, match));
    experiment->script.group_count = DEMO_PAIRS;
    experiment->script.repeats = 1;
    Season season = {experiment,
                     {"stock", .level = experiment->origin},
                     {"fixed", .level = experiment->origin},
                     logs};
    if (!fixes_parse(experiment->follower, FIXES, &season.fixed.level.fixes, error) ||
        !experiment_prepare(experiment, error))
        return false;
    pool_run(jobs, DEMO_PAIRS, play_pair, &season);
    return true;
}

bool demo_simulate(DemoLogs *logs, uint64_t seed, unsigned jobs, Error *error)
{
    *logs = (DemoLogs){0};
    Scene scene;
    Experiment experiment = {0};
    Warnings warnings = {0};
    bool ok =
        scene_from_text(DEMO_MAP, slice_of(DEMO_SCENE), &scene, &warnings, error) &&
        experiment_open(&experiment,
                        (ExperimentSetup){&scene.mesh, scene.world.world, .map = DEMO_MAP}, error);
    experiment.seed = seed;
    ok = ok && play_season(&experiment, logs, jobs, error);
    experiment_free(&experiment);
    scene_free(&scene);
    warnings_free(&warnings);
    return ok;
}

void demo_logs_free(DemoLogs *logs)
{
    for (size_t pair = 0; pair < DEMO_PAIRS; pair++) {
        text_free(&logs->stock[pair]);
        text_free(&logs->fixed[pair]);
    }
}
