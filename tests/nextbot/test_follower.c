// The stock follower's rules, each in the smallest level that shows it.
#include "navref/nextbot/path.h"
#include "navref/nextbot/view.h"
#include "tests/support/stage.h"
#include "tests/support/testing.h"

enum { SEEDS = 7 };

// Two platforms along x, the second `gap` beyond the first and `rise` above it.
static NavLevel two_platforms(float gap, float rise)
{
    NavMeshBuilder mesh = {0};
    NavWorldBuilder world = {0};
    const NavBox boxes[] = {{{-300, -100, -500}, {0, 100, 0}},
                            {{gap, -100, -500}, {gap + 300, 100, rise}}};
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        stage_solid(&world, boxes[i]);
        stage_area(&mesh, boxes[i], 0);
    }
    stage_join(&mesh, 0, 1);
    return stage_finish(&mesh, &world);
}

static const char *describe_route(const NavLevel *level, const char *agent, NavVec from, NavVec to)
{
    NavRoute route;
    require(NAV_NEXTBOT.plan(level, stage_agent(agent), from, to, &route));
    const char *text = route.status == NAV_ROUTE_COMPLETE ? "complete" : "incomplete";
    for (uint32_t i = 0; i < route.count; i++) {
        NavVec at = route.points[i].position;
        text = formatted("%s; %s %g,%g,%.0f", text, route.points[i].kind, at.x + 0.0, at.y + 0.0,
                         at.z);
    }
    free(route.points);
    return text;
}

TEST(each_kind_of_link_is_planned_and_crossed)
{
    static const struct {
        float gap, rise;
        const char *route;
        NavOutcome outcome;
    } CASES[] = {
        // The portal keeps 20 from the open side.
        {0, 0, "complete; walk -150,95,0; walk 0,80,0; walk 250,0,0", NAV_REACHED},
        // The 37 wide box first clears the wall at an offset of 20.
        {0, -100, "complete; walk -150,95,0; drop 20,80,0; walk 20,80,-100; walk 250,0,-100",
         NAV_REACHED},
        {0, 40, "complete; walk -150,95,0; climb 0,0,0; walk 150,0,40; walk 250,0,40", NAV_REACHED},
        {80, 0, "complete; walk -150,95,0; gap -18.5,80,0; walk 98.5,80,0; walk 250,0,0",
         NAV_REACHED},
        // Nothing checks a gap against the jump.
        {220, 0, "complete; walk -150,95,0; gap -18.5,80,0; walk 238.5,80,0; walk 250,0,0",
         NAV_DIED},
        // A rise of a whole jump is forbidden, which leaves an unchecked straight line.
        {0, 46, "incomplete; walk -150,95,0; walk 250,0,46", NAV_NO_PATH},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        NavLevel level = two_platforms(CASES[i].gap, CASES[i].rise);
        NavVec start = {-150, 95, 0};
        NavGoal goal = {{250, 0, CASES[i].rise}, false};
        assert_string_equal(describe_route(&level, "assault", start, goal.position),
                            CASES[i].route);
        for (uint64_t seed = 0; seed < SEEDS; seed++)
            assert_string_equal(
                nav_outcome_name(
                    stage_run(&level, stage_bot("assault", start, &goal), seed).outcome),
                nav_outcome_name(CASES[i].outcome));
        stage_free(&level);
    }
}

TEST(a_bot_can_plan_a_climb_that_it_cannot_make)
{
    // A recon believes in 65 u, and its feet reach 62.8.
    NavLevel level = two_platforms(0, 64);
    NavGoal goal = {{250, 0, 64}, false};
    NavResult result = stage_run(&level, stage_bot("recon", (NavVec){-150, 0, 0}, &goal), 1);
    assert_int_equal(result.outcome, NAV_STUCK);
    assert_int_equal(level.mesh->links[result.link].to, 1);
    stage_free(&level);
}

TEST(a_cut_link_is_not_planned)
{
    NavLevel level = two_platforms(0, 0);
    level.cut_links = &level.mesh->areas[0].first_link;
    level.cut_link_count = 1;
    NavVec west = {-150, 0, 0}, east = {250, 0, 0};
    assert_contains(describe_route(&level, "recon", west, east), "incomplete");
    assert_lacks(describe_route(&level, "recon", east, west), "incomplete");
    stage_free(&level);
}

// One area, with a solid on it that the mesh does not know.
static NavLevel room_with(NavBox obstacle, uint32_t attributes)
{
    NavMeshBuilder mesh = {0};
    NavWorldBuilder world = {0};
    NavBox floor = {{-600, -600, -16}, {600, 600, 0}};
    stage_solid(&world, floor);
    stage_solid(&world, obstacle);
    stage_area(&mesh, floor, attributes);
    return stage_finish(&mesh, &world);
}

typedef ARRAY(double) Times;

static void note_stuck(void *context, NavMoment moment, const char *name)
{
    if (strcmp(name, "stuck") == 0)
        ARRAY_PUSH(*(Times *)context, moment.seconds);
}

TEST(the_stuck_monitor_keeps_the_games_times)
{
    // 100 / (0.1 x run speed x 0.8 + 0.1)
    static const struct {
        const char *agent;
        double patience;
    } CASES[] = {{"recon", 4.61}, {"assault", 4.86}, {"support", 5.75}};
    NavLevel level = room_with((NavBox){{0, -600, 0}, {16, 600, 300}}, 0);
    NavGoal goal = {{200, 0, 0}, false};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Times times = {0};
        NavBotSetup bot = stage_bot(CASES[i].agent, (NavVec){-20, 0, 0}, &goal);
        bot.limit_seconds = (float)CASES[i].patience + 2.5f; // later, it may have jumped far aside
        NavTrialSetup setup = {.follower = &NAV_NEXTBOT,
                               .level = level,
                               .bots = &bot,
                               .bot_count = 1,
                               .observer = {.context = &times, .event = note_stuck}};
        NavResult result;
        require(nav_trial_run(&setup, &result) && times.count >= 4);
        assert_int_equal(result.outcome, NAV_STUCK);
        assert_near(times.items[0], CASES[i].patience + 0.0525, 0.0525); // on the next update
        assert_near(times.items[1] - times.items[0], 0.105, 1e-4);
        assert_near(times.items[2] - times.items[1], 1.05, 1e-4);
        assert_near(times.items[3] - times.items[2], 1.05, 1e-4);
        ARRAY_FREE(times);
    }
    stage_free(&level);
}

TEST(feelers_steer_around_a_corner_except_on_a_precise_area)
{
    NavBox post = {{0, 6, 0}, {32, 100, 200}};
    NavGoal goal = {{500, 0, 0}, false};
    for (int precise = 0; precise < 2; precise++) {
        NavLevel level = room_with(post, precise ? NAV_AREA_PRECISE : 0);
        NavResult result = stage_run(&level, stage_bot("assault", (NavVec){-200, 0, 0}, &goal), 1);
        assert_int_equal(result.failures[NAV_FAILURE_STUCK] > 0, precise);
        stage_free(&level);
    }
}

TEST(a_bot_ducks_only_where_the_mesh_says_so)
{
    NavBox lintel = {{0, -600, 55}, {32, 600, 300}};
    NavGoal goal = {{200, 0, 0}, false};
    for (int marked = 0; marked < 2; marked++) {
        NavLevel level = room_with(lintel, marked ? NAV_AREA_CROUCH : 0);
        NavResult result = stage_run(&level, stage_bot("assault", (NavVec){-200, 0, 0}, &goal), 1);
        assert_int_equal(result.failures[NAV_FAILURE_STUCK] == 0, marked);
        stage_free(&level);
    }
}

TEST(lookups_keep_the_games_quirks)
{
    NavLevel level = room_with((NavBox){{-20, -20, 0}, {20, 20, 30}}, 0);
    Senses senses = {&level, (const NavNextbotAgent *)stage_agent("assault"), 0};
    float ground;
    require(nav_nextbot_ground_height(&senses, (NavVec){0, 0, 0}, &ground));
    assert_near(ground, 30, 0.1); // above the point
    assert_false(nav_nextbot_ground_height(&senses, (NavVec){900, 0, 0}, &ground));

    assert_int_equal(nav_nextbot_nearest_area_in_sight(&senses, (NavVec){0, 0, 5}, 200), NAV_NONE);
    assert_int_equal(nav_nextbot_nearest_area_in_sight(&senses, (NavVec){0, 0, 15}, 200), 0);

    assert_true(nav_nextbot_area_contains(&senses, 0, (NavVec){100, 0, 5000}));
    assert_false(nav_nextbot_area_contains(&senses, 0, (NavVec){100, 0, -19}));

    assert_int_equal(nav_nextbot_refresh_area(&senses, NAV_NONE, (NavVec){100, 0, 119}), 0);
    assert_int_equal(nav_nextbot_refresh_area(&senses, NAV_NONE, (NavVec){100, 0, 121}), NAV_NONE);
    assert_int_equal(nav_nextbot_refresh_area(&senses, 0, (NavVec){9000, 0, 0}), 0);
    stage_free(&level);
}

TEST(a_swinging_view_refuses_an_equal_request_but_not_a_higher_one)
{
    NavVec eye = {0, 0, 0}, north = {0, 100, 0}, south = {0, -100, 0};
    for (int priority = LOOK_PATH; priority <= LOOK_HIGHEST; priority += LOOK_HIGHEST) {
        View view;
        nav_nextbot_view_reset(&view, 0, 0);
        nav_nextbot_view_request(&view, north, LOOK_PATH, 0.1f, 0);
        for (int tick = 1; tick <= 100; tick++) {
            nav_nextbot_view_turn(&view, eye, tick * 0.015, &(NavRandom){1});
            if (tick == 7) {
                assert_near(view.yaw, 25.2, 0.1); // 15 x 0.06 x (1 + 2 + ... + 7)
                nav_nextbot_view_request(&view, south, (LookPriority)priority, 0.1f, tick * 0.015);
            }
        }
        assert_near(view.yaw, priority == LOOK_PATH ? 90 : -90, 11.5);
    }
}

TEST(a_turn_tips_a_bot_into_a_sprint_that_lasts_while_it_has_power)
{
    NavMeshBuilder mesh = {0};
    NavWorldBuilder world = {0};
    NavBox floor = {{-200, -200, -16}, {9000, 200, 0}};
    stage_solid(&world, floor);
    stage_area(&mesh, floor, 0);
    NavLevel level = stage_finish(&mesh, &world);
    NavGoal goal = {{8030, 0, 0}, false};
    static const struct {
        const char *agent;
        bool sprint;
        double seconds; // for 8000 u
    } CASES[] = {
        {"recon", true, 8000 / 216.0},
        {"recon", false, 8000 / 160.0},
        {"assault", true, 20 + (8000 - 20 * 204.8) / 128},
        {"support", true, 8000 / 128.0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        NavNextbotAgent agent = *(const NavNextbotAgent *)stage_agent(CASES[i].agent);
        agent.sprint = CASES[i].sprint;
        agent.power_regain = 0;
        NavBotSetup bot = stage_bot(CASES[i].agent, (NavVec){0, 0, 0}, &goal);
        bot.agent = &agent.base;
        bot.yaw = 60;
        bot.limit_seconds = 100;
        assert_near(stage_run(&level, bot, 1).seconds, CASES[i].seconds, 1);
    }
    stage_free(&level);
}

// Areas 0 and 2 are joined over a block, area 1, and round it by area 3.
TEST(the_sdks_bots_climb_where_neos_walk_round)
{
    NavMeshBuilder mesh = {0};
    NavWorldBuilder world = {0};
    const NavBox boxes[] = {{{-100, -100, -16}, {0, 100, 0}},
                            {{0, -100, -16}, {100, 100, 30}},
                            {{100, -100, -16}, {200, 100, 0}},
                            {{-100, 100, -16}, {200, 900, 0}}};
    for (uint32_t i = 0; i < COUNT_OF(boxes); i++) {
        stage_solid(&world, boxes[i]);
        stage_area(&mesh, boxes[i], 0);
    }
    for (uint32_t i = 0; i < COUNT_OF(boxes); i++)
        stage_join(&mesh, i, (i + 1) % COUNT_OF(boxes));
    NavLevel level = stage_finish(&mesh, &world);
    NavVec from = {-50, 0, 0}, to = {150, 0, 0};
    assert_lacks(describe_route(&level, "assault", from, to), "climb");
    assert_contains(describe_route(&level, "tf2", from, to), "climb");
    assert_contains(describe_route(&level, "hl2mp", from, to), "climb");

    // With no way onto the last area, they still head for the goal.
    level.cut_links =
        (const uint32_t[]){level.mesh->areas[1].first_link + 1, level.mesh->areas[3].first_link,
                           level.mesh->areas[3].first_link + 1};
    level.cut_link_count = 3;
    assert_contains(describe_route(&level, "tf2", from, to), "incomplete");
    assert_contains(describe_route(&level, "tf2", from, to), "walk 150,0,0");
    assert_lacks(describe_route(&level, "assault", from, to), "walk 150,0,0");
    stage_free(&level);
}

TEST(a_route_of_too_many_areas_keeps_the_goals_end)
{
    enum { AREAS = 300 };
    NavMeshBuilder mesh = {0};
    NavWorldBuilder world = {0};
    stage_solid(&world, (NavBox){{0, -50, -16}, {AREAS * 50, 50, 0}});
    for (uint32_t i = 0; i < AREAS; i++) {
        stage_area(&mesh, (NavBox){{(float)i * 50, -50, 0}, {(float)i * 50 + 50, 50, 0}}, 0);
        if (i)
            stage_join(&mesh, i - 1, i);
    }
    NavLevel level = stage_finish(&mesh, &world);
    NavRoute route;
    require(NAV_NEXTBOT.plan(&level, stage_agent("recon"), (NavVec){25, 0, 0},
                             (NavVec){AREAS * 50 - 25, 0, 0}, &route));
    assert_int_equal(route.count, NEXTBOT_MOST_WAYPOINTS);
    assert_int_equal(route.points[0].area, AREAS - 255);
    assert_near(route.points[route.count - 1].position.x, AREAS * 50 - 25, 0);
    free(route.points);
    stage_free(&level);
}

TEST(a_ladder_takes_its_normal_from_the_climbable_face)
{
    NavWorldBuilder builder = {0};
    NavVec turned = {-0.8f, -0.6f, 0}, along = {0.6f, -0.8f, 0};
    const NavPlane faces[] = {{turned, 0},      {nav_scale(turned, -1), 2},
                              {along, 16},      {nav_scale(along, -1), 16},
                              {{0, 0, 1}, 200}, {{0, 0, -1}, 0}};
    nav_world_begin_part(&builder, "rungs", NAV_SOLID | NAV_LADDER);
    require(nav_world_add_convex(&builder, faces, COUNT_OF(faces)));
    NavWorld *world = nav_world_finish(&builder);
    NavLadder ladders[] = {{.top = {0, 0, 200}, .normal = {-1, 0, 0}},
                           {.top = {0, 500, 200}, .bottom = {0, 500, 0}, .normal = {-1, 0, 0}}};
    Senses senses = {.level = &(NavLevel){&(NavMesh){.ladders = ladders}, .world = world}};
    assert_near(nav_distance(nav_nextbot_ladder(&senses, 0).normal, turned), 0, 1e-5);
    assert_near(nav_nextbot_ladder(&senses, 1).normal.x, -1, 0);
    nav_world_free(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_link_is_planned_and_crossed),
        cmocka_unit_test(a_bot_can_plan_a_climb_that_it_cannot_make),
        cmocka_unit_test(a_cut_link_is_not_planned),
        cmocka_unit_test(the_stuck_monitor_keeps_the_games_times),
        cmocka_unit_test(feelers_steer_around_a_corner_except_on_a_precise_area),
        cmocka_unit_test(a_bot_ducks_only_where_the_mesh_says_so),
        cmocka_unit_test(a_turn_tips_a_bot_into_a_sprint_that_lasts_while_it_has_power),
        cmocka_unit_test(the_sdks_bots_climb_where_neos_walk_round),
        cmocka_unit_test(a_route_of_too_many_areas_keeps_the_goals_end),
        cmocka_unit_test(a_ladder_takes_its_normal_from_the_climbable_face),
        cmocka_unit_test(lookups_keep_the_games_quirks),
        cmocka_unit_test(a_swinging_view_refuses_an_equal_request_but_not_a_higher_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
