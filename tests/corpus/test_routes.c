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

TEST(nine_routes_in_ten_arrive)
{
    static const char *const PAIRS[][2] = {
        {"gg_awp_angular", "css"}, {"gg_creepyvan", "css"},        {"gg_aim_shotty", "css"},
        {"gg_dipmap", "css"},      {"MkZk_fy_bighouse_v1", "css"}, {"aim_map", "css"},
        {"cp_orange_x3", "tf2"},
    };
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

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nine_routes_in_ten_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
