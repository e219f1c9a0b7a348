// On real maps with their own meshes, the simulator must not be what makes bots fail.
#include "navref/nextbot/nextbot.h"
#include "navref/trial/errand.h"
#include "tests/support/stage.h"
#include "tests/support/testing.h"

enum { ROUTES = 200, LEAST_ARRIVALS = 180 };

static int count_arrivals(const NavLevel *level, const NavAgent *agent)
{
    NavRandom random = {1};
    int arrivals = 0;
    for (uint64_t route = 0; route < ROUTES; route++) {
        NavErrand errand;
        do // the game's bots never dive either
            require(nav_errand_draw(&NAV_NEXTBOT, level, agent, &random, &errand));
        while (nav_world_contents(level->world, nav_raised(errand.goal.position, agent->height)) &
               NAV_WATER);
        arrivals += stage_run(level, nav_errand_bot(&errand, agent), route).outcome == NAV_REACHED;
    }
    return arrivals;
}

static const char *const PAIRS[][2] = {
    {"gg_awp_angular", "css"}, {"gg_creepyvan", "css"},        {"gg_aim_shotty", "css"},
    {"gg_dipmap", "css"},      {"MkZk_fy_bighouse_v1", "css"}, {"aim_map", "css"},
    {"cp_orange_x3", "tf2"},
};

TEST(nine_routes_in_ten_arrive)
{
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        NavLevel level = stage_real_map(PAIRS[i][0]);
        // The SDK's costs would plan the climbs of cp_orange_x3's tower, which are its mesh's
        // fault.
        NavNextbotAgent agent = *(const NavNextbotAgent *)stage_agent(PAIRS[i][1]);
        agent.neo_rules = true;
        int arrivals = count_arrivals(&level, &agent.base);
        if (arrivals < LEAST_ARRIVALS)
            fail_test("%s: %d of %d routes arrived", PAIRS[i][0], arrivals, ROUTES);
        stage_free(&level);
    }
}

TEST(only_props_without_a_shape_and_movers_are_not_simulated)
{
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        NavLevel level = stage_real_map(PAIRS[i][0]);
        uint32_t left =
            NAV_UNSIMULATED & ~(NAV_NEXTBOT.simulates(level.world) | NAV_PROP | NAV_MOVER);
        assert_int_equal(nav_world_nearest_part(level.world, (NavVec){0}, INFINITY, left),
                         NAV_NO_PART);
        stage_free(&level);
    }
}

TEST(in_the_big_house_one_door_opens_at_a_touch_and_one_only_to_the_use_key)
{
    NavLevel level = stage_real_map("MkZk_fy_bighouse_v1");
    NavGoal beyond = {{-290, -540, 264}, false};
    NavResult result =
        stage_run(&level, stage_bot("assault", (NavVec){-170, -540, 264.1f}, &beyond), 1);
    assert_int_equal(result.outcome, NAV_REACHED);
    assert_int_equal(result.failures[NAV_FAILURE_STUCK], 0);

    beyond.position = (NavVec){484, -1220, 264};
    result = stage_run(&level, stage_bot("assault", (NavVec){484, -1100, 264.1f}, &beyond), 1);
    assert_int_equal(result.outcome, NAV_STUCK);
    stage_free(&level);
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nine_routes_in_ten_arrive),
        cmocka_unit_test(only_props_without_a_shape_and_movers_are_not_simulated),
        cmocka_unit_test(in_the_big_house_one_door_opens_at_a_touch_and_one_only_to_the_use_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
