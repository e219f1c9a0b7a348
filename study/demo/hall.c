#include "study/demo/hall.h"

#include "navref/trial/random.h"
#include "study/trials/recorder.h"

const char HALL_SCENE[] = "# An invented map of snag demo: two rooms, joined by two doorways.\n"
                          "[scene]\nversion = 1\n\n"
                          "[solid floor]\nbox = -800..800, -300..300, -16..0\n"
                          "[solid south_wall]\nbox = -16..16, -300..-130, 0..200\n"
                          "[solid pillar]\nbox = -16..16, -10..10, 0..200\n"
                          "[solid north_wall]\nbox = -16..16, 130..300, 0..200\n\n"
                          "[area west]\nspan = -780..-40, -280..280\nz = 0\n"
                          "[area south_door]\nspan = -40..40, -110..-30\nz = 0\n"
                          "[area north_door]\nspan = -40..40, 30..110\nz = 0\n"
                          "[area east]\nspan = 40..780, -280..280\nz = 0\n\n"
                          "[links]\n"
                          "link = west = south_door = east = north_door = west\n";

const char HALL_BOARDS[] = "\n[solid boards]\nbox = -16..16, -130..-10, 0..200\n";

enum { BOTS = 4, CROSSINGS = 12 };

static const float MATCH_SECONDS = 60;
static const float NEAREST_X = 300, FARTHEST_X = 740, WIDEST_Y = 240; // u from the middle

static NavVec place_in(size_t room, NavRandom *random)
{
    float x = nav_random_between(random, NEAREST_X, FARTHEST_X);
    return (NavVec){room % 2 ? x : -x, nav_random_between(random, -WIDEST_Y, WIDEST_Y), 0};
}

static void add_bots(Experiment *experiment)
{
    NavRandom random = nav_random_stream(~experiment->seed, 0);
    for (size_t bot = 0; bot < BOTS; bot++) {
        char *name = mem_format("bot%zu", bot + 1);
        Start *start =
            script_add_start(&experiment->script, name, HALL_MAP, place_in(bot, &random));
        start->group = 0;
        start->bot.limit_seconds = MATCH_SECONDS;
        for (size_t crossing = 1; crossing <= CROSSINGS; crossing++)
            ARRAY_PUSH(start->goals, (NavGoal){.position = place_in(bot + crossing, &random)});
        free(name);
    }
    experiment->script.group_count = experiment->script.repeats = 1;
}

bool hall_play(const char *scene_path, uint64_t seed, Text *log, Error *error)
{
    Scene scene;
    Experiment experiment = {0};
    Warnings warnings = {0};
    bool ok =
        scene_read(scene_path, &scene, &warnings, error) &&
        ((scene.mesh.mesh && scene.world.world) ||
         FAIL(error, "%s: this scene lacks a mesh or solids" HINT "name one that `snag demo` wrote",
              scene_path)) &&
        experiment_open(&experiment,
                        (ExperimentSetup){&scene.mesh, scene.world.world, .map = HALL_MAP}, error);
    experiment.seed = seed;
    if (ok)
        add_bots(&experiment);
    ok = ok && experiment_prepare(&experiment, error);
    if (ok)
        write_trial_log(&experiment, &(Variant){"stock", .level = experiment.origin}, 0, log);
    experiment_free(&experiment);
    scene_free(&scene);
    warnings_free(&warnings);
    return ok;
}
