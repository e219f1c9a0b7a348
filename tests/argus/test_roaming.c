// Whole matches of Argus on a made map: what it goes for, and what it does with no route.
#include "navref/argus/argus.h"
#include "navref/mesh/builder.h"
#include "navref/trial/trial.h"
#include "tests/support/quake_map.h"
#include "tests/support/testing.h"

#define AT(class, x) "{'classname' '" class "' 'origin' '" #x " 0 24'}"

enum { NODES = 9, SPACING = 250 };

// A row of nodes from x -1000 to 1000, on open floor. Only those west of `last_x` are linked.
static NavMesh *row_of_nodes(float last_x)
{
    NavMeshBuilder builder = {0};
    for (uint32_t i = 0; i < NODES; i++) {
        NavVec here = {(float)i * SPACING - 1000, 0, 0}, west = {here.x - SPACING, 0, 0};
        nav_mesh_add_area(&builder, i, &here, 1, 0);
        if (i && here.x <= last_x) {
            nav_mesh_add_link(&builder,
                              (NavLink){i - 1, i, NAV_LINK_WALK, west, here, NAV_NO_SIDE});
            nav_mesh_add_link(&builder,
                              (NavLink){i, i - 1, NAV_LINK_WALK, here, west, NAV_NO_SIDE});
        }
    }
    return nav_mesh_finish(&builder);
}

static WorldFile floor_with(const char *entities)
{
    static const Brush floor = {{{-1500, -1000, -400}, {1500, 1000, 0}}, BRUSH_SOLID, 0};
    return world_from(quake_map_file("made.bsp", &floor, 1, entities));
}

static void note_event(void *context, NavMoment moment, const char *name)
{
    (void)moment;
    if (strcmp(name, "route") != 0 && strcmp(name, "hazard") != 0)
        text_add_item(context, " ", name);
}

// Checks the first events of one bot's match.
static NavRoamed play(const char *entities, float last_linked_x, const char *expected)
{
    WorldFile file = floor_with(entities);
    NavMesh *mesh = row_of_nodes(last_linked_x);
    NavRoaming roaming;
    NavBotSetup bot = {NAV_ARGUS.presets[0], .last_area = NAV_NONE, .limit_seconds = 35};
    Text events = {0};
    NavTrialSetup setup = {
        &NAV_ARGUS, {.mesh = mesh, .world = file.world},        &bot,
        1,          .observer = {&events, .event = note_event}, .roaming = &roaming};
    NavResult result;
    require(nav_roaming_lay(&setup.level, 1, &roaming) && nav_trial_run(&setup, &result));
    if (strncmp(text_string(&events), expected, strlen(expected)) != 0)
        fail_test("expected '%s', not '%s'", expected, text_string(&events));
    text_free(&events);
    nav_roaming_free(&roaming);
    nav_mesh_free(mesh);
    world_file_free(&file);
    return result.roamed;
}

TEST(a_bot_arms_itself_before_a_power_up_and_leaves_health_that_it_does_not_need)
{
    NavRoamed roamed =
        play(AT("info_player_deathmatch", 0) AT("item_health", 100)
                 AT("item_artifact_super_damage", -500) AT("weapon_supershotgun", 1000)
                     AT("item_armor1", -1000),
             1000, "spawn weapon_supershotgun item_artifact_super_damage item_armor1");
    assert_true(roamed.trips[NAV_REACHED] >= 3 && !roamed.trips[NAV_NO_PATH]);
}

// Armour is back in 20 s, so it stays a goal until that runs out. A weapon is gone for longer.
TEST(a_bot_circles_the_armor_that_it_has_taken_but_not_the_weapon)
{
    NavRoamed armor =
        play(AT("info_player_deathmatch", 0) AT("item_armor1", 500), 1000, "spawn item_armor1");
    NavRoamed weapon = play(AT("info_player_deathmatch", 0) AT("weapon_nailgun", 500), 1000,
                            "spawn weapon_nailgun");
    assert_near(armor.seconds / (float)armor.trips[NAV_REACHED], 20, 0.5);
    assert_true(weapon.seconds / (float)weapon.trips[NAV_REACHED] < 10);
}

// It spawns facing away from its goals, so it is still by its first node at the fourth.
TEST(the_fourth_failed_route_from_one_place_is_a_trap)
{
    NavRoamed roamed =
        play("{'classname' 'info_player_start' 'origin' '1000 0 24'}"
             "{'classname' 'info_player_deathmatch' 'origin' '-1000 0 24' 'angle' '180'}" AT(
                 "weapon_rocketlauncher", 500) AT("item_armorInv", 750) AT("item_shells", 250)
                 AT("item_cells", 1000),
             -1000,
             "spawn weapon_rocketlauncher no_path item_armorInv no_path item_shells no_path "
             "item_cells no_path trapped spawn");
    assert_true(roamed.trapped >= 1 && !roamed.trips[NAV_DIED]);
}

TEST(a_logged_goal_is_the_item_beyond_the_last_node)
{
    WorldFile file =
        floor_with(AT("item_health", 40) AT("item_health", 530) AT("item_armor1", 470));
    NavMesh *mesh = row_of_nodes(1000);
    NavLevel level = {.mesh = mesh, .world = file.world};
    const NavVec from = {-1000, 0, 0}, node = {500, 0, 0};
    NavVec goal;
    require(NAV_ARGUS.logged_goal(&level, "item_health", from, &node, &goal));
    assert_near(nav_distance(goal, (NavVec){546, 16, 4}), 0, 0.1);
    require(NAV_ARGUS.logged_goal(&level, "item_health", from, NULL, &goal));
    assert_near(goal.x, 56, 0.1);
    require(NAV_ARGUS.logged_goal(&level, NULL, from, &node, &goal));
    assert_near(goal.x, 470, 0.1);
    assert_false(NAV_ARGUS.logged_goal(&level, "item_cells", from, &node, &goal));
    nav_mesh_free(mesh);
    world_file_free(&file);
}

static void note_first_aim(void *context, NavMoment moment, const char *text, const NavVec *place)
{
    (void)moment;
    float *x = context;
    if (isnan(*x) && strstr(text, "node") && place)
        *x = place->x;
}

TEST(a_bot_that_knows_where_its_route_began_aims_ahead_and_not_at_the_nearest_node)
{
    WorldFile file = floor_with("");
    NavMesh *mesh = row_of_nodes(1000);
    const NavGoal goal = {{1000, 0, 0}, false};
    for (int knows = 0; knows < 2; knows++) {
        float aim = NAN;
        NavBotSetup bot = {NAV_ARGUS.presets[0], {30, 100, 1},    .last_area = knows ? 0 : NAV_NONE,
                           .goals = &goal,       .goal_count = 1, .limit_seconds = 20};
        NavTrialSetup setup = {&NAV_ARGUS,
                               {.mesh = mesh, .world = file.world},
                               &bot,
                               1,
                               .observer = {&aim, .narrate = note_first_aim}};
        NavResult result;
        require(nav_trial_run(&setup, &result));
        assert_near(aim, knows ? SPACING : 0, 0);
        assert_int_equal(result.outcome, NAV_REACHED);
    }
    nav_mesh_free(mesh);
    world_file_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_bot_arms_itself_before_a_power_up_and_leaves_health_that_it_does_not_need),
        cmocka_unit_test(a_bot_circles_the_armor_that_it_has_taken_but_not_the_weapon),
        cmocka_unit_test(the_fourth_failed_route_from_one_place_is_a_trap),
        cmocka_unit_test(
            a_bot_that_knows_where_its_route_began_aims_ahead_and_not_at_the_nearest_node),
        cmocka_unit_test(a_logged_goal_is_the_item_beyond_the_last_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
