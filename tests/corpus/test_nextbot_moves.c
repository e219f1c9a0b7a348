// Movement, tick by tick, against traces of the game's own code (corpus/nextbot).
#include "navref/nextbot/player.h"
#include "tests/support/meshes.h"
#include "tests/support/sheet.h"
#include "tests/support/stage.h"
#include "tests/support/testing.h"

static const double TOLERANCE = 0.1; // u

#define RESTING NAV_TRACE_GAP

typedef struct {
    const char *name;
    NavVec start;
    uint32_t water_bits; // besides NAV_WATER
} Case;

typedef struct {
    const NavWorld *world;
    uint32_t water_bits;
} Place;

static NavTrace trace_place(const void *place, NavBox hull, NavVec from, NavVec to)
{
    return nav_world_trace(((const Place *)place)->world, hull, from, to, NAV_BLOCKS_BODY);
}

static uint32_t contents_of_place(const void *context, NavVec point)
{
    const Place *place = context;
    return nav_world_contents(place->world, point) | place->water_bits;
}

static PlayerCommand command_in(const Sheet *sheet, size_t row)
{
    static const struct {
        const char *column;
        uint32_t key;
    } KEYS[] = {{"forward", KEY_FORWARD}, {"back", KEY_BACK}, {"left", KEY_LEFT},
                {"right", KEY_RIGHT},     {"jump", KEY_JUMP}, {"duck", KEY_DUCK}};
    PlayerCommand command = {.axes = nav_player_axes((float)sheet_number(sheet, row, "yaw"),
                                                     (float)sheet_number(sheet, row, "pitch"))};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        command.keys |= sheet_number(sheet, row, KEYS[i].column) != 0 ? KEYS[i].key : 0;
    return command;
}

// Prints the first tick that differs.
static bool follows_trace(const NavWorld *world, const char *path, const Case *test,
                          const char *agent, double *worst)
{
    static const char *const MOVES[] = {
        [NAV_MOVE_WALK] = "ground", [NAV_MOVE_AIR] = "air", [NAV_MOVE_LADDER] = "ladder"};
    Place place = {world, test->water_bits};
    PlayerPhysics physics = {(const NavNextbotAgent *)stage_agent(agent),
                             trace_place,
                             contents_of_place,
                             &place,
                             NAV_LADDER | NAV_WATER,
                             true};
    Player player = {.position = test->start};
    nav_player_settle(&player, &physics);
    Sheet sheet = sheet_read(path);
    require(sheet.rows > 0);
    bool same = true;
    for (size_t row = 0; row < sheet.rows && same; row++) {
        PlayerCommand command = command_in(&sheet, row);
        nav_player_tick(&player, &physics, &command);
        NavVec at = player.position, real = sheet_point(&sheet, row, "");
        *worst = fmax(*worst, nav_distance(at, real));
        same = nav_distance(at, real) <= TOLERANCE &&
               player.crouched == (sheet_number(&sheet, row, "crouched") != 0) &&
               strcmp(MOVES[player.move], sheet_text(&sheet, row, "move")) == 0;
        if (!same)
            print_error("%s, tick %zu: at %.3f,%.3f,%.3f, %s, crouched %d\n", path, row + 1, at.x,
                        at.y, at.z, MOVES[player.move], player.crouched);
    }
    sheet_free(&sheet);
    return same;
}

static void check_traces(const char *scene_name, const char *prefix, const Case *cases,
                         size_t count)
{
    static const char *const AGENTS[] = {"recon", "assault", "support", "juggernaut"};

    Scene scene = scene_from(corpus_path(scene_name));
    size_t traces = 0, differing = 0;
    double worst = 0;
    for (const Case *test = cases; test < cases + count; test++) {
        for (size_t i = 0; i < COUNT_OF(AGENTS); i++) {
            const char *path = corpus_path(formatted("%s%s-%s.csv", prefix, test->name, AGENTS[i]));
            if (strcmp(test->name, "head-bump") == 0 && strcmp(AGENTS[i], "juggernaut") == 0)
                continue; // it does not fit under the lid
            traces++;
            differing += !follows_trace(scene.world.world, path, test, AGENTS[i], &worst);
        }
    }
    print_message("%zu traces, at most %.3f u apart\n", traces, worst);
    assert_int_equal(differing, 0);
    scene_free(&scene);
}

TEST(moves_on_land_and_ladders_are_the_games)
{
    static const Case CASES[] = {
        {"run-stop", .start = {0, 0, RESTING}},
        {"turn", .start = {0, 0, RESTING}},
        {"jump", .start = {0, 0, RESTING}},
        {"run-crouch-jump", .start = {0, 0, RESTING}},
        {"standing-jump-forward", .start = {0, 0, RESTING}},
        {"duck-stand", .start = {0, 0, RESTING}},
        {"jump-from-crouch", .start = {0, 0, RESTING}},
        {"jump-while-ducking", .start = {0, 0, RESTING}},
        {"embedded-duck", .start = {0, 0, -10}},
        {"step-18", .start = {0, 200, RESTING}},
        {"step-19", .start = {0, 400, RESTING}},
        {"ledge-44", .start = {0, 600, RESTING}},
        {"ledge-46", .start = {0, 800, RESTING}},
        {"fall", .start = {0, 1000, 300 + RESTING}},
        {"jump-under-ceiling-crouched", .start = {0, 1200, RESTING}},
        {"wall-slide", .start = {0, 1500, RESTING}},
        {"head-bump", .start = {0, 1900, RESTING}},
        {"ladder-up", .start = {50, 1400, RESTING}},
        {"ladder-look", .start = {50, 1400, RESTING}},
        {"ladder-duck", .start = {50, 1400, RESTING}},
        {"ladder-jump-off", .start = {50, 1400, RESTING}},
        {"ladder-jump-off-forward", .start = {50, 1400, RESTING}},
        {"ladder-down-to-floor", .start = {50, 1400, RESTING}},
        {"ladder-crouched-from-floor", .start = {50, 1400, RESTING}},
    };
    check_traces("nextbot/box-world.ini", "nextbot/move-", CASES, COUNT_OF(CASES));
}

TEST(moves_in_water_are_the_games)
{
    static const Case CASES[] = {
        {"walk-in", .start = {-60, 0, 8 + RESTING}},
        {"walk-out", .start = {480, 0, -100 + RESTING}},
        {"shallows", .start = {0, 300, -20 + RESTING}},
        {"sink", .start = {0, 550, -40}},
        {"fall-in", .start = {0, 550, 400}},
        {"swim-forward", .start = {0, 550, -150}},
        {"swim-look", .start = {0, 550, -150}},
        {"swim-up", .start = {0, 550, -150}},
        {"swim-up-translucent", .start = {0, 550, -150}, NAV_TRANSLUCENT},
        {"ledge-8", .start = {0, 750, -45}},
        {"ledge-8-jump", .start = {0, 750, -100}},
        {"ledge-32", .start = {0, 950, -45}},
        {"ledge-32-jump", .start = {0, 950, -45}},
        {"ledge-80-jump", .start = {0, 1150, -45}},
    };
    check_traces("nextbot/water/water-world.ini", "nextbot/water/move-water-", CASES,
                 COUNT_OF(CASES));
}

typedef struct {
    Sheet sheet;
    size_t ticks, seen;
    double worst;
} Recording;

static void compare_tick(void *context, NavMoment moment)
{
    Recording *recording = context;
    size_t tick = (size_t)lround(moment.seconds / PLAYER_TICK);
    if (tick == 0 || tick > recording->ticks)
        return;
    NavVec real = sheet_point(&recording->sheet, tick - 1, "");
    recording->worst = fmax(recording->worst, nav_distance(moment.body->position, real));
    recording->seen++;
}

TEST(a_whole_bot_goes_the_games_way)
{
    static const struct {
        const char *scene;
        NavVec start, goal;
        size_t ticks;
    } CASES[] = {
        {"ladder-plain", {-150, 0, 0}, {150, 0, 256}, 248},
        // After that its view has paused, for a time that is drawn at random.
        {"ladder-hatch", {-150, 0, 128}, {-150, 0, 0}, 125},
    };
    // The recorded bots first decide on their fifth tick, as this seed's does.
    const uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *path = source_path(formatted("fixtures/scenes/%s.ini", CASES[i].scene));
        Scene scene = scene_from(path);
        Recording recording = {
            sheet_read(corpus_path(formatted("nextbot/bot-%s-assault.csv", CASES[i].scene))),
            .ticks = CASES[i].ticks};
        NavGoal goal = {CASES[i].goal, false};
        NavBotSetup bot = stage_bot("assault", CASES[i].start, &goal);
        NavTrialSetup setup = {.follower = &NAV_NEXTBOT,
                               .level = {.mesh = scene.mesh.mesh, .world = scene.world.world},
                               .bots = &bot,
                               .bot_count = 1,
                               .seed = seed,
                               .observer = {.context = &recording, .sample = compare_tick}};
        NavResult result;
        require(nav_trial_run(&setup, &result));
        assert_int_equal(recording.seen, recording.ticks);
        assert_near(recording.worst, 0, TOLERANCE);
        sheet_free(&recording.sheet);
        scene_free(&scene);
    }
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_on_land_and_ladders_are_the_games),
        cmocka_unit_test(moves_in_water_are_the_games),
        cmocka_unit_test(a_whole_bot_goes_the_games_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
