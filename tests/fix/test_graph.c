// snag fix on a waypoint graph whose bots choose their own goals, on a made Quake map.
#include "tests/support/program.h"
#include "tests/support/quake_map.h"

#define AT(class, x, y) "{'classname' '" class "' 'origin' '" #x " " #y " 24'}"
#define CELL(x) AT("info_player_deathmatch", x, 1000) AT("item_shells", x, 1200)
#define FIX "snag fix --world room.bsp --base-fix all --nav "

// A row of nodes leads round the north end of a hollow wall, between the items on its two sides.
// Node 15 is inside it, and the last two are in the cells.
static void write_graph(const char *name, const char *more_links)
{
    static const int NODES[][2] = {{-500, -300}, {-330, -300}, {-150, -300}, {-150, -100},
                                   {-150, 100},  {-150, 300},  {-150, 500},  {0, 500},
                                   {150, 500},   {150, 300},   {150, 100},   {150, -100},
                                   {150, -300},  {330, -300},  {500, -300}};
    Text nodes = {0}, links = {0};
    for (size_t i = 0; i < COUNT_OF(NODES); i++) {
        text_add_item(&nodes, ",", formatted("[%d,%d,24]", NODES[i][0], NODES[i][1]));
        if (i)
            text_add_item(&links, ",", formatted("[%zu,%zu,1],[%zu,%zu,1]", i - 1, i, i, i - 1));
    }
    scratch_file(
        name,
        formatted("{\"nodes\": [%s,[0,-300,24],[-400,1200,24],[400,1200,24]], \"links\": [%s%s]}",
                  nodes.bytes, links.bytes, more_links));
    text_free(&nodes);
    text_free(&links);
}

// Two of the three bots are shut in cells, so that no fight frees the one in the room. The wall
// ends at y = `north`.
static void write_map(const char *name, float north)
{
    const Brush brushes[] = {{{{-800, -800, -64}, {800, 1400, 0}}, BRUSH_SOLID, 0},
                             {{{-800, 800, 0}, {800, 832, 200}}, BRUSH_SOLID, 0},
                             {{{-16, 800, 0}, {16, 1400, 200}}, BRUSH_SOLID, 0},
                             {{{-64, -800, 0}, {-48, north, 200}}, BRUSH_SOLID, 0},
                             {{{48, -800, 0}, {64, north, 200}}, BRUSH_SOLID, 0},
                             {{{-64, north - 16, 0}, {64, north, 200}}, BRUSH_SOLID, 0}};
    quake_map_file(name, brushes, COUNT_OF(brushes),
                   AT("info_player_deathmatch", -500, -300) AT("weapon_supershotgun", -500, -250)
                       AT("weapon_nailgun", 500, -250) CELL(-400) CELL(400));
}

static int make_room(void **state)
{
    (void)state;
    write_map("room.bsp", 400);
    write_graph("sound.json", "");
    write_graph("room.json", ",[2,15,1],[15,2,1],[15,12,1],[12,15,1]");
    return 0;
}

TEST(bots_are_no_longer_sent_through_a_wall_on_any_number_of_threads)
{
    json_t *fix = shell_json(FIX "room.json -o out --jobs 1");
    assert_string_equal(string_at(fix, "verdict"), "better");
    assert_true(number_at(fix, "after.seconds_stuck") < number_at(fix, "before.seconds_stuck") / 2);
    assert_string_equal(string_at(fix, "edits.0.edit"), "cut 2 > 15");
    assert_string_equal(string_at(fix, "edits.1.edit"), "cut 12 > 15");
    assert_contains(string_at(fix, "impassable_link"), "15");
    assert_contains(shell_output("cat out/report.md"), "No simulated bot ever got across");
    assert_string_equal(string_at(fix, "qc"), "out/argus_nav_room.qc");
    shell_output("snag nav edit room.json --edits out/edits.txt -o again.json && "
                 "cmp again.json out/room.json");
    shell_output("snag nav diff sound.json out/room.json --world room.bsp --gate reach_lost==0");
    shell_output(FIX "room.json -o threads --jobs 3 && cmp out/room.json threads/room.json");
}

// Cutting the links would only fail routes, and a wider loop at the wall would be no cure.
TEST(a_goal_that_no_bot_can_reach_gets_no_edit)
{
    write_map("sealed.bsp", 800);
    json_t *fix = shell_json("snag fix --world sealed.bsp --base-fix all --nav room.json -o cut");
    assert_true(number_at(fix, "before.seconds_stuck") > 10);
    assert_string_equal(string_at(fix, "verdict"), "unchanged");
}

TEST(a_graph_that_cannot_be_compiled_is_refused_before_the_search)
{
    shell_output("sed 's/^{/{\"cam_nodes\": [{}], /' room.json > camera.json");
    assert_refused(shell(FIX "camera.json -o never"), "cam_nodes[0]");
    shell_output("test ! -e never");
}

TEST(a_sound_graph_is_left_alone)
{
    assert_string_equal(string_at(shell_json(FIX "sound.json -o sound"), "verdict"), "unchanged");
    shell_output("cmp sound.json sound/sound.json");
    shell_output("grep -q 'Argus_Nav_Spawn_room =' sound/argus_nav_room.qc"); // as the map is named
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_are_no_longer_sent_through_a_wall_on_any_number_of_threads),
        cmocka_unit_test(a_goal_that_no_bot_can_reach_gets_no_edit),
        cmocka_unit_test(a_graph_that_cannot_be_compiled_is_refused_before_the_search),
        cmocka_unit_test(a_sound_graph_is_left_alone),
    };
#if defined(__SANITIZE_ADDRESS__) // where each search takes most of a minute
    cmocka_set_test_filter("bots_are_no_longer_*");
#endif
    return cmocka_run_group_tests(tests, make_room, NULL);
}
