// Holds the NextBot follower against recordings of the game's own code: the routes, ladders and rim
// of corpus/nextbot, and its rates on snag's scenes. Each pair is game's code / snag.
#include "navref/nextbot/nextbot.h"
#include "ingest/maps/scene/scene.h"
#include "ingest/maps/world_file.h"
#include "ingest/trials/script.h"
#include "navref/trial/random.h"
#include "navref/world/shapes.h"
#include "study/trials/experiment.h"

#include <stdio.h>

enum { CLASSES = 3, SCENE_REPEATS = 30, LINE_BYTES = 512 };

static const char *const CLASS_NAMES[CLASSES] = {"recon", "assault", "support"};
static const char *const MAPS[] = {"gg_awp_angular", "gg_creepyvan",        "gg_aim_shotty",
                                   "gg_dipmap",      "MkZk_fy_bighouse_v1", "aim_map",
                                   "cp_orange_x3"};
static const float SCENE_SECONDS = 30;
static const float CLOSE_TIME = 0.1f; // of the game's trip

typedef struct {
    const char *corpus, *scenes;
    uint64_t seed;
    NavNextbotAgent agents[CLASSES];
    Warnings warnings;
    Error error;
} Bench;

// Counts are of trials, for the game's code and then for snag.
typedef struct {
    size_t trials, same_arrival, same_trouble, close_times;
    size_t arrived[2], stuck[2], looped[2];
    ARRAY(double) time_ratios; // snag's over the game's, where neither had trouble
} Comparison;

// The recordings have neither a limit to the sprint nor the super jump.
static NavNextbotAgent recorded_agent(const char *name)
{
    NavNextbotAgent agent = *(const NavNextbotAgent *)nav_preset_named(&NAV_NEXTBOT, name);
    agent.sprint_drain = 0;
    agent.super_jump = false;
    return agent;
}

// Nor have they doors, water, pushes or teleports.
static void strip_world(NavWorld *world)
{
    const uint32_t absent = NAV_DOOR | NAV_WATER | NAV_PUSH;
    NavShapes *shapes = world->shapes;
    for (uint32_t i = 0; i < shapes->count; i++)
        if (shapes->items[i].contents & absent)
            shapes->items[i].contents = world->parts[shapes->items[i].part].contents = 0;
}

static NavResult run(const NavLevel *level, const NavBotSetup *bot, uint64_t seed)
{
    NavTrialSetup setup = {
        .follower = &NAV_NEXTBOT, .level = *level, .bots = bot, .bot_count = 1, .seed = seed};
    NavResult result;
    if (!nav_trial_run(&setup, &result))
        mem_exhausted();
    return result;
}

// The first columns of a row of outcomes.
enum { ID, FROM, YAW = 4, TO, ARRIVED = 8, SECONDS, STUCK, FELL_OFF, COLUMNS };

static bool read_row(const char *line, float row[COLUMNS])
{
    for (int column = 0; column < COLUMNS; column++) {
        char *end;
        row[column] = strtof(line, &end);
        if (end == line || *end != ',')
            return false;
        line = end + 1;
    }
    return true;
}

static void compare_trial(const Bench *bench, const NavLevel *level, const NavAgent *agent,
                          const float row[COLUMNS], Comparison *sum)
{
    NavGoal goal = {{row[TO], row[TO + 1], row[TO + 2]}, false};
    NavFit start =
        nav_agent_fit(agent, level->world, (NavVec){row[FROM], row[FROM + 1], row[FROM + 2]}, 1);
    NavBotSetup bot = {.agent = agent,
                       .position = start.position,
                       .crouched = start.crouched,
                       .yaw = row[YAW],
                       .last_area = NAV_NONE,
                       .goals = &goal,
                       .goal_count = 1};
    float length = planned_length(&NAV_NEXTBOT, level, agent, bot.position, goal.position);
    bot.limit_seconds = row[ARRIVED] != 0 ? nav_seconds_allowed(length) : row[SECONDS];
    NavResult result = run(level, &bot, (bench->seed << 32) + sum->trials++);

    const bool arrived[] = {row[ARRIVED] != 0, result.outcome == NAV_REACHED};
    const bool stuck[] = {row[STUCK] > 0, result.failures[NAV_FAILURE_STUCK] > 0};
    const bool fell_off[] = {row[FELL_OFF] > 0, result.failures[NAV_FAILURE_FELL_OFF] > 0};
    bool troubled[2];
    for (int side = 0; side < 2; side++) {
        troubled[side] = stuck[side] || !arrived[side];
        sum->arrived[side] += arrived[side];
        sum->stuck[side] += stuck[side];
        sum->looped[side] += fell_off[side] && !arrived[side] && !stuck[side];
    }
    sum->same_arrival += arrived[0] == arrived[1];
    sum->same_trouble += troubled[0] == troubled[1];
    if (!troubled[0] && !troubled[1]) {
        ARRAY_PUSH(sum->time_ratios, result.seconds / row[SECONDS]);
        sum->close_times += fabsf(result.seconds / row[SECONDS] - 1) <= CLOSE_TIME;
    }
}

// Takes over `path`.
static FILE *open_recording(Bench *bench, char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        (void)FAIL(&bench->error, "%s: cannot read it" HINT "give the corpus's folder", path);
    free(path);
    return file;
}

static bool compare_outcomes(Bench *bench, const NavLevel *level, const char *name, int kind,
                             Comparison *sum)
{
    FILE *file = open_recording(
        bench, mem_format("%s/nextbot/outcomes-%s-%s.csv", bench->corpus, name, CLASS_NAMES[kind]));
    if (!file)
        return false;
    bool ok = true;
    char line[LINE_BYTES];
    for (size_t number = 1; ok && fgets(line, sizeof line, file); number++) {
        float row[COLUMNS];
        if (read_row(line, row))
            compare_trial(bench, level, &bench->agents[kind].base, row, sum);
        else if (number > 1)
            ok = FAIL(&bench->error, "line %zu of the outcomes of %s is damaged", number, name);
    }
    fclose(file);
    return ok;
}

static int by_value(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static void print_comparison(const char *what, const char *agent, Comparison *sum)
{
    ARRAY_SORT(sum->time_ratios, by_value);
    size_t timed = sum->time_ratios.count;
    printf(
        "%-8s %-8s %4zu trials: arrived %4zu/%4zu, stuck %3zu/%3zu, looped %2zu/%2zu; same arrival "
        "%.1f %%, same trouble %.1f %%; median time x%.3f, %.0f %% within a tenth\n",
        what, agent, sum->trials, sum->arrived[0], sum->arrived[1], sum->stuck[0], sum->stuck[1],
        sum->looped[0], sum->looped[1], 100.0 * (double)sum->same_arrival / (double)sum->trials,
        100.0 * (double)sum->same_trouble / (double)sum->trials,
        timed ? sum->time_ratios.items[timed / 2] : NAN,
        100.0 * (double)sum->close_times / (double)timed);
    ARRAY_FREE(sum->time_ratios);
}

// `ladders` is NULL for a map without such recordings.
static bool compare_map(Bench *bench, const char *map, Comparison *routes, Comparison *ladders)
{
    char *nav = mem_format("%s/source/pairs/%s.nav", bench->corpus, map);
    char *bsp = mem_format("%s/source/pairs/%s.bsp", bench->corpus, map);
    char *climbs = mem_format("ladders-%s", map);
    MeshFile mesh = {0};
    WorldFile world = {0};
    bool ok = mesh_file_read(nav, &mesh, &bench->warnings, &bench->error) &&
              world_file_read(bsp, &mesh.frame, &world, &bench->warnings, &bench->error);
    if (ok)
        strip_world(world.world);
    NavLevel level = {.mesh = mesh.mesh, .world = world.world};
    for (int kind = 0; ok && kind < CLASSES; kind++)
        ok = compare_outcomes(bench, &level, map, kind, &routes[kind]) &&
             (!ladders || compare_outcomes(bench, &level, climbs, kind, &ladders[kind]));
    world_file_free(&world);
    mesh_file_free(&mesh);
    free(nav);
    free(bsp);
    free(climbs);
    return ok;
}

static bool compare_maps(Bench *bench)
{
    Comparison routes[CLASSES] = {0}, ladders[CLASSES] = {0};
    for (size_t i = 0; i < COUNT_OF(MAPS); i++)
        if (!compare_map(bench, MAPS[i], routes, i == 0 ? ladders : NULL))
            return false;
    for (int kind = 0; kind < CLASSES; kind++)
        print_comparison("routes", CLASS_NAMES[kind], &routes[kind]);
    for (int kind = 0; kind < CLASSES; kind++)
        print_comparison("ladders", CLASS_NAMES[kind], &ladders[kind]);
    return true;
}

static bool read_scene(Bench *bench, const char *name, Scene *scene)
{
    char *path = mem_format("%s/%s.ini", bench->scenes, name);
    bool ok = scene_read(path, scene, &bench->warnings, &bench->error);
    free(path);
    return ok;
}

static bool compare_rim(Bench *bench)
{
    enum { ASSAULT = 1 };
    Scene scene;
    if (!read_scene(bench, "rim", &scene))
        return false;
    NavLevel level = {.mesh = scene.mesh.mesh, .world = scene.world.world};
    Comparison sum = {0};
    bool ok = compare_outcomes(bench, &level, "rim-from-walkway", ASSAULT, &sum);
    if (ok)
        print_comparison("rim", CLASS_NAMES[ASSAULT], &sum);
    scene_free(&scene);
    return ok;
}

// As in the recordings, it has none of the scene's events, freezes or crouched starts.
static void run_start(const Bench *bench, const Scene *scene, const Start *start, size_t trials,
                      size_t *arrived, size_t *stuck)
{
    NavLevel level = {.mesh = scene->mesh.mesh, .world = scene->world.world};
    NavRandom random = {bench->seed};
    for (size_t trial = 0; trial < trials; trial++) {
        NavBotSetup bot = {.agent = &bench->agents[trial / SCENE_REPEATS % CLASSES].base,
                           .position = start->bot.position,
                           .yaw = start->has_yaw ? start->bot.yaw
                                                 : nav_random_between(&random, -180, 180),
                           .last_area = start->bot.last_area,
                           .goals = start->goals.items,
                           .goal_count = 1,
                           .limit_seconds = SCENE_SECONDS};
        bot.position.x += nav_random_between(&random, -start->jitter, start->jitter);
        bot.position.y += nav_random_between(&random, -start->jitter, start->jitter);
        NavResult result = run(&level, &bot, nav_random_bits(&random));
        *arrived += result.outcome == NAV_REACHED;
        *stuck += result.failures[NAV_FAILURE_STUCK] > 0;
    }
}

static size_t number_after(const char *line, const char *label)
{
    const char *found = strstr(line, label);
    return found ? strtoul(found + strlen(label), NULL, 10) : 0;
}

static bool compare_scene(Bench *bench, const char *line)
{
    char name[LINE_BYTES], start_name[LINE_BYTES];
    size_t trials = number_after(line, " n=");
    if (!trials || sscanf(line, "%511s %511s", name, start_name) != 2)
        return true;
    Scene scene;
    if (!read_scene(bench, name, &scene))
        return false;
    Script script = {0};
    bool ok = script_read(&script, &scene, &(Agents){.follower = &NAV_NEXTBOT}, &bench->error);
    ARRAY_EACH(const Start, start, script.starts) {
        if (!ok || strcmp(start->name, start_name) != 0)
            continue;
        size_t arrived = 0, stuck = 0;
        run_start(bench, &scene, start, trials, &arrived, &stuck);
        printf("%-20s %-9s %zu trials: arrived %2zu/%2zu, stuck %2zu/%2zu\n", name, start_name,
               trials, number_after(line, "arrive"), arrived, number_after(line, "stuck>0"), stuck);
    }
    script_free(&script);
    scene_free(&scene);
    return ok;
}

static bool compare_scenes(Bench *bench)
{
    FILE *file = open_recording(bench, mem_format("%s/nextbot/scene-rates.txt", bench->corpus));
    if (!file)
        return false;
    bool ok = true;
    char line[LINE_BYTES];
    while (ok && fgets(line, sizeof line, file))
        ok = compare_scene(bench, line);
    fclose(file);
    return ok;
}

int main(int count, char **arguments)
{
    if (count != 3 && count != 4) {
        fputs("usage: bench-nextbot CORPUS fixtures/scenes [SEED]\n", stderr);
        return 2;
    }
    Bench bench = {.corpus = arguments[1],
                   .scenes = arguments[2],
                   .seed = count == 4 ? strtoull(arguments[3], NULL, 10) : 0};
    for (int kind = 0; kind < CLASSES; kind++)
        bench.agents[kind] = recorded_agent(CLASS_NAMES[kind]);
    puts("Each pair is game's code / snag.");
    bool ok = compare_maps(&bench) && compare_rim(&bench) && compare_scenes(&bench);
    if (!ok)
        fprintf(stderr, "%s\n", bench.error.text);
    warnings_free(&bench.warnings);
    return ok ? 0 : 2;
}
