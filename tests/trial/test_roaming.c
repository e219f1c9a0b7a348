// Whole matches for a follower that has no choice of goals.
#include "navref/nextbot/nextbot.h"
#include "tests/support/stage.h"
#include "tests/support/testing.h"

typedef enum { OPEN, WALLED, BURNING, UNLINKED } Middle;

// Three rooms in a row, with the spawn in the first.
static NavRoamed roam(Middle middle, NavResult *result)
{
    NavMeshBuilder mesh = {0};
    NavWorldBuilder world = {0};
    for (uint32_t i = 0; i < 3; i++) {
        NavBox floor = {{800 * (float)i, -200, -16}, {800 * (float)i + 800, 200, 0}};
        stage_solid(&world, floor);
        stage_area(&mesh, floor, 0);
        if (i && middle != UNLINKED)
            stage_join(&mesh, i - 1, i);
    }
    if (middle == WALLED)
        stage_solid(&world, (NavBox){{1400, -900, 0}, {1432, 900, 300}});
    if (middle == BURNING) {
        nav_world_begin_part(&world, "fire", NAV_HURT);
        nav_world_add_box(&world, (NavBox){{800, -200, 0}, {2400, 200, 100}});
    }
    nav_world_add_spawn(&world, "info_player_deathmatch", (NavVec){30, 160, 0});
    NavLevel level = stage_finish(&mesh, &world);
    NavRoaming roaming;
    NavBotSetup bot = {stage_agent("assault"), .last_area = NAV_NONE, .limit_seconds = 200};
    NavTrialSetup setup = {&NAV_NEXTBOT, level, &bot, 1, .roaming = &roaming};
    require(nav_roaming_lay(&level, 1, &roaming) && nav_trial_run(&setup, result));
    nav_roaming_free(&roaming);
    stage_free(&level);
    return result->roamed;
}

static uint32_t trips_in(const NavRoamed *roamed)
{
    uint32_t trips = 0;
    for (int outcome = 0; outcome < NAV_OUTCOME_COUNT; outcome++)
        trips += roamed->trips[outcome];
    return trips;
}

TEST(on_a_sound_mesh_every_trip_arrives_until_the_match_ends)
{
    NavResult result;
    NavRoamed roamed = roam(OPEN, &result);
    assert_near(result.seconds, 200, 0.1);
    assert_true(roamed.trips[NAV_REACHED] > 20 && roamed.trips[NAV_REACHED] == trips_in(&roamed));
    assert_true(roamed.seconds > 180 && roamed.distance / roamed.seconds > 100);
}

TEST(a_bot_spawns_again_after_it_dies_or_is_stuck)
{
    NavResult result;
    assert_true(roam(BURNING, &result).trips[NAV_DIED] > 10);
    NavRoamed walled = roam(WALLED, &result);
    assert_true(trips_in(&walled) - walled.trips[NAV_REACHED] >= 3 && walled.trips[NAV_REACHED]);
    assert_true(result.failures[NAV_FAILURE_STUCK] > 0);
}

TEST(a_goal_with_no_route_is_counted_and_not_tried)
{
    NavResult result;
    NavRoamed roamed = roam(UNLINKED, &result);
    assert_true(roamed.trips[NAV_NO_PATH] > 10 && roamed.trips[NAV_REACHED] > 10);
    assert_int_equal(result.failures[NAV_FAILURE_STUCK], 0);
    assert_int_equal(roamed.trapped, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_sound_mesh_every_trip_arrives_until_the_match_ends),
        cmocka_unit_test(a_bot_spawns_again_after_it_dies_or_is_stuck),
        cmocka_unit_test(a_goal_with_no_route_is_counted_and_not_tried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
