// Each expected value is worked out by hand from the movement rules; the comments show how.
#include "navref/nextbot/player.h"
#include "navref/trial/random.h"
#include "navref/world/builder.h"
#include "tests/support/stage.h"
#include "tests/support/testing.h"

static const double TOLERANCE = 0.05; // u or u/s

typedef struct {
    NavWorldBuilder builder;
    NavWorld *world;
    NavNextbotAgent agent;
    Player player;
    PlayerAxes axes;
    bool surveys;
} Rig;

static NavTrace trace_world(const void *world, NavBox hull, NavVec from, NavVec to)
{
    return nav_world_trace(world, hull, from, to, NAV_BLOCKS_BODY);
}

static PlayerPhysics physics_of(const Rig *rig)
{
    return (PlayerPhysics){&rig->agent, trace_world, NULL, rig->world, NAV_LADDER, rig->surveys};
}

static Rig rig_with_floor(const char *preset)
{
    Rig rig = {.agent = *(const NavNextbotAgent *)stage_agent(preset),
               .axes = nav_player_axes(0, 0)};
    rig.agent.weapon_factor = 1;
    stage_solid(&rig.builder, (NavBox){{-2000, -2000, -16}, {2000, 2000, 0}});
    return rig;
}

static void put(Rig *rig, NavVec position)
{
    if (!rig->world)
        rig->world = nav_world_finish(&rig->builder);
    rig->player = (Player){.position = nav_raised(position, NAV_TRACE_GAP)};
    PlayerPhysics physics = physics_of(rig);
    nav_player_settle(&rig->player, &physics);
}

static void hold(Rig *rig, uint32_t keys, int ticks)
{
    PlayerPhysics physics = physics_of(rig);
    for (int i = 0; i < ticks; i++)
        nav_player_tick(&rig->player, &physics, &(PlayerCommand){rig->axes, keys});
}

static double height(const Rig *rig)
{
    return rig->player.position.z - NAV_TRACE_GAP;
}

TEST(jumps_reach_their_real_heights)
{
    static const struct {
        const char *agent;
        uint32_t before, after; // keys held before the take-off and after it
        double apex;
    } CASES[] = {
        {"assault", 0, 0, 34.20}, // (228 + 216 + ... + 12) x 0.015
        {"recon", 0, 0, 51.82},
        {"juggernaut", 0, 0, 48.29},
        {"assault", KEY_DUCK, KEY_DUCK, 36.00}, // (234 + 222 + ... + 6) x 0.015
        {"recon", KEY_DUCK, KEY_DUCK, 53.98},
        {"assault", 0, KEY_DUCK, 45.20}, // ducking in the air lifts the feet
        {"support", 0, KEY_DUCK, 45.20},
        {"recon", 0, KEY_DUCK, 62.82},
        {"juggernaut", 0, KEY_DUCK, 55.29},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig rig = rig_with_floor(CASES[i].agent);
        put(&rig, (NavVec){0, 0, 0});
        hold(&rig, CASES[i].before, 30);
        hold(&rig, CASES[i].before | KEY_JUMP, 1);
        double apex = 0;
        while (rig.player.move == NAV_MOVE_AIR) {
            hold(&rig, CASES[i].after, 1);
            apex = fmax(apex, height(&rig));
        }
        assert_near(apex, CASES[i].apex, TOLERANCE);
        nav_world_free(rig.world);
    }
}

TEST(a_jump_lasts_39_ticks_and_a_held_key_does_not_repeat_it)
{
    Rig rig = rig_with_floor("assault");
    put(&rig, (NavVec){0, 0, 0});
    hold(&rig, KEY_JUMP, 38);
    assert_int_equal(rig.player.move, NAV_MOVE_AIR);
    assert_near(height(&rig), 3.42, TOLERANCE);
    for (int tick = 0; tick < 5; tick++) {
        hold(&rig, KEY_JUMP, 1);
        assert_int_equal(rig.player.move, NAV_MOVE_WALK);
    }
    nav_world_free(rig.world);
}

TEST(speed_builds_in_nine_ticks)
{
    static const double SPEEDS[] = {24, 42, 60, 78, 96, 114, 131.2, 147.3, 160, 160};
    Rig rig = rig_with_floor("assault");
    put(&rig, (NavVec){0, 0, 0});
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++) {
        hold(&rig, KEY_FORWARD, 1);
        assert_near(rig.player.velocity.x, SPEEDS[i], TOLERANCE);
    }
    nav_world_free(rig.world);
}

TEST(friction_stops_a_player)
{
    static const struct {
        float speed;
        int ticks;
        double distance;
    } CASES[] = {{160, 25, 25.85}, {200, 28, 35.25}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig rig = rig_with_floor("recon");
        put(&rig, (NavVec){0, 0, 0});
        rig.player.velocity.x = CASES[i].speed;
        int ticks = 0;
        for (; rig.player.velocity.x > 0; ticks++)
            hold(&rig, 0, 1);
        assert_int_equal(ticks, CASES[i].ticks);
        assert_near(rig.player.position.x, CASES[i].distance, TOLERANCE);
        nav_world_free(rig.world);
    }
}

TEST(a_falling_player_can_barely_speed_up)
{
    Rig rig = rig_with_floor("assault");
    put(&rig, (NavVec){0, 0, 1000});
    hold(&rig, KEY_FORWARD, 1);
    assert_near(rig.player.velocity.x, 24, TOLERANCE);
    hold(&rig, KEY_FORWARD, 39);
    assert_near(rig.player.velocity.x, 30, TOLERANCE);
    assert_near(height(&rig), 1000 - 144, TOLERANCE); // 0.09 x 40 x 40
    nav_world_free(rig.world);
}

static Rig rig_on_a_ladder(float pitch)
{
    Rig rig = rig_with_floor("assault");
    nav_world_begin_part(&rig.builder, "ladder", NAV_SOLID | NAV_LADDER);
    nav_world_add_box(&rig.builder, (NavBox){{0, -16, 0}, {2, 16, 1000}});
    put(&rig, (NavVec){-16 - NAV_TRACE_GAP, 0, 500});
    hold(&rig, KEY_FORWARD, 1);
    rig.axes = nav_player_axes(0, pitch);
    return rig;
}

TEST(forward_climbs_a_ladder_until_the_view_is_45_degrees_down)
{
    // 200 x (cos pitch - sin pitch)
    static const double CASES[][2] = {{-45, 282.8}, {-63.435, 268.3}, {0, 200},
                                      {45, 0},      {63.435, -89.4},  {89, -196.5}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig rig = rig_on_a_ladder((float)CASES[i][0]);
        hold(&rig, KEY_FORWARD, 1);
        assert_int_equal(rig.player.move, NAV_MOVE_LADDER);
        assert_near(rig.player.velocity.z, CASES[i][1], TOLERANCE);
        nav_world_free(rig.world);
    }
}

TEST(a_ladder_holds_a_player_until_it_jumps_off)
{
    Rig rig = rig_on_a_ladder(0);
    double start = height(&rig);
    hold(&rig, KEY_FORWARD, 100);
    hold(&rig, 0, 50);
    assert_near(height(&rig) - start, 300, TOLERANCE);
    hold(&rig, KEY_JUMP, 1);
    assert_int_equal(rig.player.move, NAV_MOVE_AIR);
    assert_near(rig.player.velocity.x, -270, TOLERANCE);
    nav_world_free(rig.world);
}

TEST(only_a_long_fall_hurts)
{
    // 580 x 580 / 1600 is 210.25 u; landing at 800 costs 220 x 100 / 444 x 0.25.
    static const double CASES[][3] = {{210.25, 0, 0}, {400, 12.4, 0.7}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Rig rig = rig_with_floor("assault");
        put(&rig, (NavVec){0, 0, (float)CASES[i][0]});
        while (rig.player.move == NAV_MOVE_AIR)
            hold(&rig, 0, 1);
        assert_near(rig.player.damage, CASES[i][1], CASES[i][2]);
        nav_world_free(rig.world);
    }
}

TEST(a_step_of_18_is_walked_and_one_of_19_is_not)
{
    for (int step = 18; step <= 19; step++) {
        Rig rig = rig_with_floor("assault");
        stage_solid(&rig.builder, (NavBox){{50, -100, 0}, {500, 100, (float)step}});
        put(&rig, (NavVec){0, 0, 0});
        hold(&rig, KEY_FORWARD, 60);
        assert_near(height(&rig), step == 18 ? 18 : 0, TOLERANCE);
        assert_true((rig.player.position.x > 50) == (step == 18));
        nav_world_free(rig.world);
    }
}

// Cuts a large block by a plane through the origin.
static void add_half_block(Rig *rig, NavVec normal)
{
    const NavPlane faces[] = {{normal, 0},      {{1, 0, 0}, 900},  {{-1, 0, 0}, 900},
                              {{0, 1, 0}, 900}, {{0, -1, 0}, 900}, {{0, 0, 1}, 900},
                              {{0, 0, -1}, 0}};
    nav_world_begin_part(&rig->builder, "half block", NAV_SOLID);
    require(nav_world_add_convex(&rig->builder, faces, COUNT_OF(faces)));
}

TEST(a_ramp_of_45_degrees_is_ground_and_one_of_46_is_not)
{
    for (int degrees = 45; degrees <= 46; degrees++) {
        Rig rig = rig_with_floor("assault");
        float angle = (float)degrees * NAV_RADIANS_PER_DEGREE;
        add_half_block(&rig, (NavVec){-sinf(angle), 0, cosf(angle)});
        put(&rig, (NavVec){400, 0, 416 * tanf(angle) + 1});
        hold(&rig, 0, 20);
        assert_int_equal(rig.player.move, degrees == 45 ? NAV_MOVE_WALK : NAV_MOVE_AIR);
        nav_world_free(rig.world);
    }
}

TEST(a_hull_meets_a_turned_wall_with_its_corner)
{
    Rig rig = rig_with_floor("assault");
    rig.axes = nav_player_axes(60, 0);
    NavVec normal = nav_scale(rig.axes.ahead, -1);
    add_half_block(&rig, normal);
    put(&rig, nav_scale(normal, 60));
    hold(&rig, KEY_FORWARD, 60);
    assert_near(nav_dot(rig.player.position, normal), 21.86, TOLERANCE); // 16 x (cos 60 + sin 60)
    nav_world_free(rig.world);
}

TEST(a_hull_stands_on_a_rim_with_its_centre_over_the_hole)
{
    Rig rig = rig_with_floor("assault");
    stage_solid(&rig.builder, (NavBox){{0, -100, 0}, {12, 100, 200}});
    put(&rig, (NavVec){-15, 0, 200});
    hold(&rig, 0, 50);
    assert_near(height(&rig), 200, TOLERANCE);
    nav_world_free(rig.world);
}

TEST(skipping_traces_on_open_ground_changes_nothing)
{
    Rig plain = rig_with_floor("recon");
    stage_solid(&plain.builder, (NavBox){{-60, -200, 0}, {90, 40, 10}});
    stage_solid(&plain.builder, (NavBox){{-200, 100, 0}, {200, 108, 100}});
    stage_solid(&plain.builder, (NavBox){{0, -90, 0}, {40, -50, 50}});
    put(&plain, (NavVec){-150, 0, 0});
    Rig quick = plain;
    quick.surveys = true;
    NavRandom random = {1};
    int skipped = 0;
    for (int turn = 0; turn < 300; turn++) {
        NavVec home = nav_heading(plain.player.position, (NavVec){0, 0, 0});
        float yaw = atan2f(home.y, home.x) / NAV_RADIANS_PER_DEGREE;
        quick.axes = plain.axes = nav_player_axes(yaw + nav_random_between(&random, -90, 90), 0);
        quick.player.position = plain.player.position; // or rounding would build up
        uint32_t keys = KEY_FORWARD | (turn % 9 ? 0 : KEY_JUMP);
        hold(&plain, keys, 40);
        hold(&quick, keys, 40);
        assert_near(nav_distance(plain.player.position, quick.player.position), 0, 0.01);
        skipped += quick.player.knows_open_ground;
    }
    assert_in_range(skipped, 30, 290);
    nav_world_free(plain.world);
}

TEST(only_a_shallow_overlap_is_nudged_free)
{
    for (int depth = 1; depth <= 4; depth += 3) {
        Rig rig = rig_with_floor("assault");
        stage_solid(&rig.builder, (NavBox){{-100, -100, 0}, {0, 100, 200}});
        put(&rig, (NavVec){16 - (float)depth, 0, 0});
        hold(&rig, KEY_FORWARD, 60);
        assert_near(rig.player.position.x, 16 - depth, 0);
        hold(&rig, KEY_FORWARD, 300);
        assert_true((rig.player.position.x > 100) == (depth == 1));
        nav_world_free(rig.world);
    }
}

TEST(a_crouched_player_stays_down_under_a_low_roof)
{
    Rig rig = rig_with_floor("assault");
    stage_solid(&rig.builder, (NavBox){{50, -100, 50}, {200, 100, 60}});
    put(&rig, (NavVec){0, 0, 0});
    hold(&rig, KEY_DUCK, 26);
    assert_false(rig.player.crouched);
    hold(&rig, KEY_DUCK | KEY_FORWARD, 50);
    hold(&rig, 0, 50);
    assert_true(rig.player.crouched);
    hold(&rig, KEY_FORWARD, 120);
    assert_false(rig.player.crouched);
    nav_world_free(rig.world);
}

TEST(a_recon_has_power_for_two_super_jumps)
{
    Rig rig = rig_with_floor("recon");
    put(&rig, (NavVec){-1900, 0, 0});
    for (int jump = 0; jump < 3; jump++) {
        hold(&rig, KEY_FORWARD | KEY_SPRINT, 30);
        hold(&rig, KEY_FORWARD | KEY_SPRINT | KEY_JUMP, 1);
        assert_near(rig.player.velocity.x, jump < 2 ? 2 * 270 : 270, TOLERANCE);
        while (rig.player.move == NAV_MOVE_AIR)
            hold(&rig, KEY_SPRINT, 1);
    }
    nav_world_free(rig.world);
}

static uint32_t all_water(const void *context, NavVec point)
{
    (void)context;
    (void)point;
    return NAV_WATER;
}

TEST(air_lasts_twelve_seconds_and_then_the_harm_grows)
{
    Rig rig = rig_with_floor("support");
    put(&rig, (NavVec){0, 0, 0});
    PlayerPhysics physics = {&rig.agent, trace_world, all_water, rig.world, NAV_WATER, false};
    double harm = 0;
    for (int tick = 1; tick <= 1170; tick++) { // 17.55 s
        nav_player_tick(&rig.player, &physics, &(PlayerCommand){rig.axes, 0});
        harm += rig.player.damage;
        if (tick == 790)
            assert_near(harm, 0, 0);
    }
    assert_near(harm, 1 + 2 + 3 + 4 + 4 + 4, 0);
    nav_world_free(rig.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_reach_their_real_heights),
        cmocka_unit_test(a_jump_lasts_39_ticks_and_a_held_key_does_not_repeat_it),
        cmocka_unit_test(a_recon_has_power_for_two_super_jumps),
        cmocka_unit_test(air_lasts_twelve_seconds_and_then_the_harm_grows),
        cmocka_unit_test(speed_builds_in_nine_ticks),
        cmocka_unit_test(friction_stops_a_player),
        cmocka_unit_test(a_falling_player_can_barely_speed_up),
        cmocka_unit_test(forward_climbs_a_ladder_until_the_view_is_45_degrees_down),
        cmocka_unit_test(a_ladder_holds_a_player_until_it_jumps_off),
        cmocka_unit_test(only_a_long_fall_hurts),
        cmocka_unit_test(a_step_of_18_is_walked_and_one_of_19_is_not),
        cmocka_unit_test(a_ramp_of_45_degrees_is_ground_and_one_of_46_is_not),
        cmocka_unit_test(a_hull_meets_a_turned_wall_with_its_corner),
        cmocka_unit_test(a_hull_stands_on_a_rim_with_its_centre_over_the_hole),
        cmocka_unit_test(skipping_traces_on_open_ground_changes_nothing),
        cmocka_unit_test(only_a_shallow_overlap_is_nudged_free),
        cmocka_unit_test(a_crouched_player_stays_down_under_a_low_roof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
