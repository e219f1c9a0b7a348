// The engine's moves, and the Argus follower on small made maps.
#include "navref/argus/argus.h"
#include "navref/argus/engine.h"
#include "navref/mesh/builder.h"
#include "navref/trial/trial.h"
#include "tests/support/quake_map.h"
#include "tests/support/testing.h"

#define SOLID(x0, y0, z0, x1, y1, z1)                \
    {                                                \
        {{x0, y0, z0}, {x1, y1, z1}}, BRUSH_SOLID, 0 \
    }
#define MODEL(n, x0, y0, z0, x1, y1, z1)             \
    {                                                \
        {{x0, y0, z0}, {x1, y1, z1}}, BRUSH_SOLID, n \
    }
#define FLOOR SOLID(-1000, -1000, -400, 1000, 1000, 0)
#define WORLD(brushes, entities) \
    world_from(quake_map_file("made.bsp", brushes, COUNT_OF(brushes), entities))

enum { TRIALS = 8 };

typedef struct {
    NavVec feet;
    NavLinkKind onward;
} Stop;

typedef struct {
    int reached, stalls;
    NavResult last;
} Tally;

// Sends a bot along a chain of waypoints, from the first to the last.
static Tally walk_chain(const NavWorld *world, const Stop *stops, uint32_t count, NavFixSet fixes)
{
    NavMeshBuilder builder = {0};
    for (uint32_t i = 0; i < count; i++)
        nav_mesh_add_area(&builder, i, &stops[i].feet, 1, 0);
    for (uint32_t i = 1; i < count; i++)
        nav_mesh_add_link(&builder, (NavLink){i - 1, i, stops[i - 1].onward, stops[i - 1].feet,
                                              stops[i].feet, NAV_NO_SIDE});
    NavMesh *mesh = nav_mesh_finish(&builder);
    NavGoal goal = {stops[count - 1].feet, false};
    NavBotSetup bot = {NAV_ARGUS.presets[0],  nav_raised(stops->feet, 1),
                       .last_area = NAV_NONE, .goals = &goal,
                       .goal_count = 1,       .limit_seconds = 30};
    Tally tally = {0};
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        NavTrialSetup setup = {
            &NAV_ARGUS, {.mesh = mesh, .world = world, .fixes = fixes}, &bot, 1, .seed = seed};
        require(nav_trial_run(&setup, &tally.last));
        tally.reached += tally.last.outcome == NAV_REACHED;
        tally.stalls += (int)tally.last.failures[NAV_FAILURE_STUCK];
    }
    nav_mesh_free(mesh);
    return tally;
}

#define WALK(file, stops, fixes) walk_chain((file).world, stops, COUNT_OF(stops), fixes)

TEST(a_step_is_all_or_nothing)
{
    static const Brush brushes[] = {SOLID(0, -99, -99, 400, 99, 0), SOLID(200, -99, 0, 400, 0, 18),
                                    SOLID(200, 0, 0, 400, 99, 19)};
    static const struct {
        const char *name;
        float from_x, y, to_x;
        bool partial_ground, moves, on_ground;
        float z;
    } cases[] = {
        {"short of the band", 30, 50, 17, false, true, true, 0},
        {"into the band", 30, 50, 15, false, false, true, 0},
        {"into the band anyway", 30, 50, -15, true, true, true, 0},
        {"off the ledge", 30, 50, -17, true, true, false, 0},
        {"up a stair", 180, -50, 196, false, true, true, 18},
        {"into a higher one", 180, 50, 196, true, false, true, 0},
    };
    WorldFile file = WORLD(brushes, "");
    NavQuakeSpace space = nav_quake_space(file.world);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        NavQuakeBody body = {{cases[i].from_x, cases[i].y, NAV_TRACE_GAP}, .on_ground = true};
        bool moved = nav_quake_walk(&space, &body, (NavVec){cases[i].to_x - cases[i].from_x, 0, 0},
                                    cases[i].partial_ground);
        if (moved != cases[i].moves || body.on_ground != cases[i].on_ground ||
            body.position.x != (moved ? cases[i].to_x : cases[i].from_x) ||
            fabsf(body.position.z - cases[i].z) > 0.1f)
            fail_test("%s: moved %d to %g,%g", cases[i].name, moved, body.position.x,
                      body.position.z);
    }
    world_file_free(&file);
}

TEST(a_falling_body_slides_along_a_wall_and_lands)
{
    static const Brush brushes[] = {FLOOR, SOLID(32, -999, 0, 64, 999, 400)};
    WorldFile file = WORLD(brushes, "");
    NavQuakeSpace space = nav_quake_space(file.world);
    NavQuakeBody body = {{0, 0, 100}, {100, 100, 0}, false, NAV_NO_PART};
    for (int frame = 0; frame < 10; frame++)
        nav_quake_fall(&space, &body, 0.05f);
    assert_true(body.on_ground);
    assert_near(body.position.x, 16, 0.1);
    assert_near(body.position.y, 50, 0.1);
    assert_near(nav_length(body.velocity), 100, 0.1);
    world_file_free(&file);
}

TEST(a_bot_above_its_node_arrives_only_with_the_fix)
{
    static const Brush brushes[] = {FLOOR, SOLID(-900, -900, 120, 400, 900, 128)};
    static const Stop stops[] = {{{0, 0, 128}, NAV_LINK_DROP},
                                 {{250, 0, 0}, NAV_LINK_WALK},
                                 {{560, 0, 0}, NAV_LINK_WALK},
                                 {{700, 0, 0}, NAV_LINK_WALK}};
    WorldFile file = WORLD(brushes, "");
    assert_int_equal(WALK(file, stops, 0).reached, 0);
    assert_int_equal(WALK(file, stops, 1U << NAV_FIX_LIP_ARRIVAL).reached, TRIALS);
    world_file_free(&file);
}

TEST(a_grating_over_lava_is_crossed_only_with_the_fix)
{
    Brush brushes[16] = {SOLID(-300, -200, -400, 0, 200, 0), SOLID(300, -200, -400, 700, 200, 0),
                         SOLID(0, -200, -400, 300, 200, -100),
                         SOLID(-300, 200, -400, 700, 300, 200),
                         SOLID(-300, -300, -400, 700, -200, 200)};
    for (int bar = 0; bar < 10; bar++) {
        float y = (float)(34 * bar - 153);
        brushes[5 + bar] = (Brush)SOLID(0, y - 6, -8, 300, y + 6, 0);
    }
    brushes[15] = (Brush){{{0, -200, -100}, {300, 200, -40}}, BRUSH_LAVA, 0};
    static const Stop stops[] = {{{-150, 0, 0}, NAV_LINK_WALK},
                                 {{150, 0, 0}, NAV_LINK_WALK},
                                 {{420, 0, 0}, NAV_LINK_WALK},
                                 {{600, 0, 0}, NAV_LINK_WALK}};
    WorldFile file = WORLD(brushes, "");
    Tally fixed = WALK(file, stops, 1U << NAV_FIX_GRATING), stock = WALK(file, stops, 0);
    assert_int_equal(fixed.reached, TRIALS);
    assert_true(fixed.last.seconds < 3 && fixed.last.fixes[NAV_FIX_GRATING].acts);
    assert_true(stock.reached < TRIALS || stock.last.seconds > fixed.last.seconds + 0.2f);
    world_file_free(&file);
}

TEST(a_door_opens_to_a_bot_or_a_button_and_otherwise_ends_the_trip)
{
    static const Brush brushes[] = {FLOOR,
                                    SOLID(200, -1000, 0, 216, -64, 200),
                                    SOLID(200, 64, 0, 216, 1000, 200),
                                    MODEL(1, 200, -64, 0, 216, 64, 128),
                                    MODEL(2, 24, 176, 16, 88, 240, 48),
                                    MODEL(3, 40, -216, 16, 72, -200, 48)};
    static const struct {
        const char *door, *button;
        NavLinkKind link;
        NavOutcome outcome;
    } cases[] = {
        {"", "", NAV_LINK_DOOR, NAV_REACHED},
        {"'targetname' 'a'", "'model' '*2' 'target' 'a'", NAV_LINK_DOOR, NAV_REACHED},
        {"'targetname' 'a'", "'model' '*2' 'target' 'a'", NAV_LINK_WALK, NAV_REACHED},
        {"'targetname' 'a'", "'model' '*3' 'target' 'a' 'health' '1'", NAV_LINK_DOOR, NAV_REACHED},
        // It stops to watch the door 40 u from a button's middle, which is short of a thin one.
        {"'targetname' 'a'", "'model' '*3' 'target' 'a'", NAV_LINK_DOOR, NAV_STALLED},
        {"'targetname' 'a'", "", NAV_LINK_DOOR, NAV_GAVE_UP},
        {"'spawnflags' '8'", "", NAV_LINK_DOOR, NAV_STUCK},
        {"'health' '1'", "", NAV_LINK_DOOR, NAV_STUCK},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Stop stops[] = {
            {{0, 0, 0}, cases[i].link}, {{300, 0, 0}, NAV_LINK_WALK}, {{600, 0, 0}, NAV_LINK_WALK}};
        WorldFile file =
            WORLD(brushes,
                  formatted("{'classname' 'func_door' 'model' '*1' 'angle' '-1' 'speed' '400' %s}"
                            "{'classname' 'func_button' 'angle' '90' %s}",
                            cases[i].door, cases[i].button));
        Tally tally = WALK(file, stops, 0);
        if (tally.reached != (cases[i].outcome == NAV_REACHED ? TRIALS : 0) ||
            (cases[i].outcome == NAV_STUCK ? !tally.stalls
                                           : tally.last.outcome != cases[i].outcome))
            fail_test("case %zu: %d reached, and the last is %s", i, tally.reached,
                      nav_outcome_name(tally.last.outcome));
        world_file_free(&file);
    }
}

TEST(a_bot_swims_a_pool_at_its_surface)
{
    static const Brush brushes[] = {SOLID(-400, -200, -400, 0, 200, 0),
                                    SOLID(0, -200, -400, 600, 200, -200),
                                    SOLID(600, -200, -400, 1200, 200, 0),
                                    {{{0, -200, -200}, {600, 200, -8}}, BRUSH_WATER, 0}};
    static const Stop stops[] = {{{-200, 0, 0}, NAV_LINK_DROP},
                                 {{100, 0, -32}, NAV_LINK_WALK},
                                 {{400, 0, -32}, NAV_LINK_WALK},
                                 {{560, 0, -32}, NAV_LINK_WALK}};
    WorldFile file = WORLD(brushes, "");
    Tally tally = WALK(file, stops, 1U << NAV_FIX_GRATING);
    assert_true(tally.reached == TRIALS && tally.last.seconds < 4);
    assert_near(tally.last.end.z, -8 - NAV_QUAKE_ORIGIN_HEIGHT, 8);
    world_file_free(&file);
}

TEST(a_rocket_jump_reaches_a_ledge_that_a_jump_does_not)
{
    static const Brush brushes[] = {FLOOR, SOLID(200, -1000, 0, 1000, 1000, 160)};
    Stop stops[] = {{{-200, 0, 0}, NAV_LINK_WALK},
                    {{100, 0, 0}, NAV_LINK_ROCKET_JUMP},
                    {{260, 0, 160}, NAV_LINK_WALK},
                    {{560, 0, 160}, NAV_LINK_WALK}};
    WorldFile file = WORLD(brushes, "");
    assert_int_equal(WALK(file, stops, 0).reached, TRIALS);
    stops[1].onward = NAV_LINK_JUMP;
    assert_int_equal(WALK(file, stops, 0).reached, 0);
    world_file_free(&file);
}

TEST(a_lift_carries_a_bot_up)
{
    static const Brush brushes[] = {FLOOR, SOLID(228, -300, 0, 900, 300, 200),
                                    MODEL(1, 100, -64, 0, 228, 64, 200)};
    static const Stop stops[] = {{{-200, 0, 0}, NAV_LINK_WALK},
                                 {{70, 0, 0}, NAV_LINK_LIFT},
                                 {{280, 0, 200}, NAV_LINK_WALK},
                                 {{600, 0, 200}, NAV_LINK_WALK}};
    WorldFile file = WORLD(brushes, "{'classname' 'func_plat' 'model' '*1'}");
    Tally tally = WALK(file, stops, 0);
    assert_true(tally.reached == TRIALS && !tally.stalls);
    assert_true(tally.last.seconds > 192.0f / 150 + 700 / NAV_ARGUS_SPEED - 1);
    world_file_free(&file);
}

TEST(a_train_ferries_a_bot_only_if_it_brings_it_near_the_exit)
{
    static const Brush brushes[] = {SOLID(-400, -200, -900, 0, 200, 0),
                                    SOLID(600, -200, -900, 1000, 200, 0),
                                    MODEL(1, 0, -64, -16, 128, 64, 0)};
    static const Stop stops[] = {{{-300, 0, 0}, NAV_LINK_WALK},
                                 {{-30, 0, 0}, NAV_LINK_TRAIN},
                                 {{640, 0, 0}, NAV_LINK_WALK},
                                 {{900, 0, 0}, NAV_LINK_WALK}};
    // A rider stands where it boarded, at the back of the car, and rides to and fro.
    for (int last_stop = 472; last_stop <= 600; last_stop += 128) {
        WorldFile file = WORLD(
            brushes, formatted("{'classname' 'func_train' 'model' '*1' 'target' 'a' 'speed' '150'}"
                               "{'classname' 'path_corner' 'targetname' 'a' 'target' 'b' "
                               "'origin' '0 -64 -16' 'wait' '1'}"
                               "{'classname' 'path_corner' 'targetname' 'b' 'target' 'a' "
                               "'origin' '%d -64 -16' 'wait' '1'}",
                               last_stop));
        assert_int_equal(WALK(file, stops, 0).last.outcome,
                         last_stop == 600 ? NAV_REACHED : NAV_OUT_OF_TIME);
        world_file_free(&file);
    }
}

TEST(a_teleporter_sends_a_bot_on_and_a_sprint_jump_is_not_simulated)
{
    static const Brush brushes[] = {FLOOR, SOLID(300, -1000, 0, 332, 1000, 900),
                                    MODEL(1, 150, -32, 0, 182, 32, 64)};
    Stop stops[] = {{{-100, 0, 0}, NAV_LINK_WALK},
                    {{166, 0, 0}, NAV_LINK_TELEPORT},
                    {{500, 0, 0}, NAV_LINK_WALK},
                    {{800, 0, 0}, NAV_LINK_WALK}};
    WorldFile file = WORLD(
        brushes, "{'classname' 'trigger_teleport' 'model' '*1' 'target' 'a'}"
                 "{'classname' 'info_teleport_destination' 'targetname' 'a' 'origin' '450 0 0'}");
    assert_int_equal(WALK(file, stops, 0).reached, TRIALS);
    stops[0].onward = NAV_LINK_SPRINT_JUMP;
    assert_string_equal(WALK(file, stops, 0).last.lacking, "a sprint jump");
    world_file_free(&file);
}

TEST(the_gap_between_samples_picks_the_frame_rate)
{
    assert_string_equal(NAV_ARGUS.agent_for_sample_gap(0.508)->name, "argus-played");
    assert_string_equal(NAV_ARGUS.agent_for_sample_gap(0.516)->name, "argus");
    assert_string_equal(NAV_ARGUS.agent_for_sample_gap(0.536)->name, "argus-slow");
    assert_string_equal(NAV_ARGUS.agent_for_sample_gap(0.1)->name, "argus");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_is_all_or_nothing),
        cmocka_unit_test(a_falling_body_slides_along_a_wall_and_lands),
        cmocka_unit_test(a_bot_above_its_node_arrives_only_with_the_fix),
        cmocka_unit_test(a_grating_over_lava_is_crossed_only_with_the_fix),
        cmocka_unit_test(a_door_opens_to_a_bot_or_a_button_and_otherwise_ends_the_trip),
        cmocka_unit_test(a_bot_swims_a_pool_at_its_surface),
        cmocka_unit_test(a_rocket_jump_reaches_a_ledge_that_a_jump_does_not),
        cmocka_unit_test(a_lift_carries_a_bot_up),
        cmocka_unit_test(a_train_ferries_a_bot_only_if_it_brings_it_near_the_exit),
        cmocka_unit_test(a_teleporter_sends_a_bot_on_and_a_sprint_jump_is_not_simulated),
        cmocka_unit_test(the_gap_between_samples_picks_the_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
