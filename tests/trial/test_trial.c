#include "navref/nextbot/nextbot.h"
#include "tests/support/stage.h"
#include "tests/support/testing.h"

// A walled passage along x, open at both ends, with a hurt volume from x 800 on.
static NavLevel passage(float width)
{
    NavMeshBuilder mesh = {0};
    NavWorldBuilder world = {0};
    NavBox floor = {{-600, -width / 2, -16}, {1500, width / 2, 0}};
    stage_solid(&world, floor);
    stage_solid(&world, (NavBox){{-600, width / 2, 0}, {1500, width, 100}});
    stage_solid(&world, (NavBox){{-600, -width, 0}, {1500, -width / 2, 100}});
    stage_solid(&world, (NavBox){{-600, -width, 100}, {1500, width, 116}});
    nav_world_begin_part(&world, "fire", NAV_HURT);
    nav_world_add_box(&world, (NavBox){{800, -width, 0}, {1500, width, 100}});
    stage_area(&mesh, floor, 0);
    return stage_finish(&mesh, &world);
}

static const NavGoal EAST = {{400, 0, 0}, false}, WEST = {{-400, 0, 0}, false};

static void run(const NavLevel *level, const NavBotSetup *bots, uint32_t count, NavResult *results)
{
    NavTrialSetup setup = {
        .follower = &NAV_NEXTBOT, .level = *level, .bots = bots, .bot_count = count};
    require(nav_trial_run(&setup, results));
}

TEST(bodies_lock_in_a_narrow_passage_and_pass_in_a_wide_one)
{
    for (int wide = 0; wide < 2; wide++) {
        NavLevel level = passage(wide ? 200 : 50);
        const NavBotSetup bots[] = {stage_bot("css", (NavVec){-300, 4, 0}, &EAST),
                                    stage_bot("css", (NavVec){300, -4, 0}, &WEST)};
        NavResult results[2];
        run(&level, bots, 2, results);
        assert_int_equal(results[0].outcome, wide ? NAV_REACHED : NAV_STUCK);
        assert_int_equal(results[1].outcome, wide ? NAV_REACHED : NAV_STUCK);
        if (!wide)
            assert_near(results[1].end.x - results[0].end.x, 32, 0.1);
        stage_free(&level);
    }
}

TEST(a_bot_without_a_goal_stands_in_the_way_and_one_without_room_waits)
{
    NavLevel level = passage(50);
    NavBotSetup bots[] = {stage_bot("css", (NavVec){0, 0, 0}, &EAST),
                          stage_bot("css", (NavVec){0, 0, 0}, &WEST)};
    NavResult results[2];
    run(&level, bots, 2, results);
    assert_int_equal(results[1].outcome, NAV_REACHED);

    bots[0].goal_count = 0;
    run(&level, bots, 2, results);
    assert_int_equal(results[1].outcome, NAV_OUT_OF_TIME);

    bots[1].position.x = 200;
    run(&level, bots, 2, results);
    assert_int_equal(results[1].outcome, NAV_STUCK);
    stage_free(&level);
}

TEST(goals_are_visited_in_order_and_a_freeze_only_delays)
{
    NavLevel level = passage(200);
    const NavGoal tour[] = {EAST, WEST};
    NavBotSetup bot = stage_bot("recon", (NavVec){0, 0, 0}, tour);
    bot.goal_count = 2;
    NavResult free = stage_run(&level, bot, 1);
    assert_int_equal(free.outcome, NAV_REACHED);
    assert_near(free.end.x, -400, NAV_ARRIVAL_ACROSS);
    assert_near(free.seconds, (370 + 740) / 160.0, 1);

    bot.frozen_seconds = 10;
    NavResult frozen = stage_run(&level, bot, 1);
    assert_near(frozen.seconds, free.seconds + 10, 0.3);
    assert_int_equal(frozen.failures[NAV_FAILURE_STUCK], 0);
    stage_free(&level);
}

TEST(cues_retarget_and_warp)
{
    NavLevel level = passage(200);
    NavBotSetup bot = stage_bot("recon", (NavVec){0, 0, 0}, &EAST);
    const NavCue cues[] = {{1, NAV_CUE_RETARGET, 0, WEST.position},
                           {2, NAV_CUE_WARP, 0, {-390, 0, 0}}};
    NavTrialSetup setup = {.follower = &NAV_NEXTBOT,
                           .level = level,
                           .bots = &bot,
                           .bot_count = 1,
                           .cues = cues,
                           .cue_count = COUNT_OF(cues)};
    NavResult result;
    require(nav_trial_run(&setup, &result));
    assert_int_equal(result.outcome, NAV_REACHED);
    assert_near(result.end.x, -390, 2);
    assert_near(result.seconds, 2, 0.05);
    stage_free(&level);
}

TEST(a_breakable_is_a_floor_but_not_a_wall)
{
    NavMeshBuilder mesh = {0};
    NavWorldBuilder world = {0};
    NavBox floor = {{-600, -100, -4}, {600, 100, 0}};
    stage_area(&mesh, floor, 0);
    nav_world_begin_part(&world, "glass floor", NAV_BREAKABLE);
    nav_world_add_box(&world, floor);
    stage_solid(&world, (NavBox){{100, -100, -4}, {300, 100, 0}});
    nav_world_begin_part(&world, "window", NAV_BREAKABLE);
    nav_world_add_box(&world, (NavBox){{200, -100, 0}, {204, 100, 200}});
    NavLevel level = stage_finish(&mesh, &world);
    NavResult result = stage_run(&level, stage_bot("recon", (NavVec){0, 0, 0}, &EAST), 1);
    assert_int_equal(result.outcome, NAV_REACHED);
    assert_int_equal(result.failures[NAV_FAILURE_STUCK], 0);
    stage_free(&level);
}

TEST(every_trial_ends)
{
    static const struct {
        NavVec start, goal;
        float limit;
        NavOutcome outcome;
    } CASES[] = {
        {{0, 0, 0}, {1400, 0, 0}, 20, NAV_DIED},        // in the fire
        {{-700, 0, 0}, {0, 0, 0}, 20, NAV_DIED},        // below the world
        {{0, 0, 0}, {400, 0, 0}, 1, NAV_OUT_OF_TIME},   // on its way
        {{0, 15, 0}, {400, 0, 0}, INFINITY, NAV_STUCK}, // partly in the wall
        {{0, 0, 0}, {-9000, 0, 0}, 20, NAV_NO_PATH},    // to nowhere
    };
    NavLevel level = passage(50);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        NavGoal goal = {CASES[i].goal, false};
        NavBotSetup bot = stage_bot("recon", CASES[i].start, &goal);
        bot.limit_seconds = CASES[i].limit;
        assert_string_equal(nav_outcome_name(stage_run(&level, bot, 1).outcome),
                            nav_outcome_name(CASES[i].outcome));
    }
    stage_free(&level);
}

TEST(a_body_is_fitted_onto_the_floor_and_out_of_a_wall)
{
    NavLevel level = passage(200);
    const NavAgent *agent = stage_agent("recon");
    NavFit sunk = nav_agent_fit(agent, level.world, (NavVec){0, 0, -10}, 0);
    assert_true(sunk.found && !sunk.crouched);
    assert_near(sunk.position.z, 0, 0.1);

    NavFit walled = nav_agent_fit(agent, level.world, (NavVec){0, 90, 0}, 0);
    assert_false(walled.found);
    assert_near(level.world->parts[walled.part].bounds.min.y, 100, 0);
    assert_near(nav_agent_fit(agent, level.world, (NavVec){0, 90, 0}, 16).position.y, 82, 0);
    stage_free(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_lock_in_a_narrow_passage_and_pass_in_a_wide_one),
        cmocka_unit_test(a_bot_without_a_goal_stands_in_the_way_and_one_without_room_waits),
        cmocka_unit_test(goals_are_visited_in_order_and_a_freeze_only_delays),
        cmocka_unit_test(cues_retarget_and_warp),
        cmocka_unit_test(a_breakable_is_a_floor_but_not_a_wall),
        cmocka_unit_test(every_trial_ends),
        cmocka_unit_test(a_body_is_fitted_onto_the_floor_and_out_of_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
