// snag fix on a waypoint graph whose bots choose their own goals, on a made Quake map.
#include "tests/support/program.h"
#include "tests/support/quake_map.h"

#define AT(class, x, y) "{'classname' '" class "' 'origin' '" #x " " #y " 24'}"
#define FIX "snag fix --world room.bsp --base-fix all --nav "

// A row of nodes leads round the north end of a wall, between the items on its two sides.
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
    scratch_file(name, formatted("{\"nodes\": [%s], \"links\": [%s%s]}", nodes.bytes, links.bytes,
                                 more_links));
    text_free(&nodes);
    text_free(&links);
}

static int make_room(void **state)
{
    (void)state;
    static const Brush brushes[] = {{{{-800, -800, -64}, {800, 800, 0}}, BRUSH_SOLID, 0},
                                    {{{-16, -800, 0}, {16, 400, 200}}, BRUSH_SOLID, 0}};
    quake_map_file("room.bsp", brushes, COUNT_OF(brushes),
                   AT("info_player_deathmatch", -500, -300) AT("info_player_deathmatch", 500, -300)
                       AT("weapon_supershotgun", -500, -250) AT("weapon_nailgun", 500, -250));
    write_graph("sound.json", "");
    write_graph("room.json", ",[2,12,1],[12,2,1]");
    return 0;
}

TEST(bots_are_no_longer_sent_through_a_wall_on_any_number_of_threads)
{
    json_t *fix = shell_json(FIX "room.json -o out --jobs 1");
    assert_string_equal(string_at(fix, "verdict"), "better");
    assert_true(number_at(fix, "before.troubled") > 50);
    assert_true(number_at(fix, "after.troubled") == 0);
    assert_true(number_at(fix, "after.episodes") < number_at(fix, "before.episodes") / 2);
    assert_string_equal(string_at(fix, "qc"), "out/argus_nav_room.qc");
    shell_output("snag nav edit room.json --edits out/edits.txt -o again.json && "
                 "cmp again.json out/room.json");
    shell_output("snag nav diff room.json out/room.json --world room.bsp --gate reach_lost==0");
    shell_output(FIX "room.json -o threads --jobs 3 && cmp out/room.json threads/room.json");
}

TEST(a_sound_graph_is_left_alone)
{
    assert_string_equal(string_at(shell_json(FIX "sound.json -o sound"), "verdict"), "unchanged");
    shell_output("cmp sound.json sound/sound.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_are_no_longer_sent_through_a_wall_on_any_number_of_threads),
        cmocka_unit_test(a_sound_graph_is_left_alone),
    };
    return cmocka_run_group_tests(tests, make_room, NULL);
}
