#include "tests/support/program.h"

TEST(the_ghost_walkway_drops_into_the_vent)
{
    json_t *path = shell_json("snag nav path $CORPUS/source/neo/ntre_ghost_ctg.nav --agent assault "
                              "--from -1100,912,255 --to -1525,925,28");
    assert_string_equal(string_at(path, "status"), "complete");
    size_t index;
    json_t *waypoint;
    double area_before = 0;
    json_array_foreach(json_at(path, "waypoints"), index, waypoint) {
        if (strcmp(string_at(waypoint, "kind"), "drop") == 0)
            break;
        area_before = number_at(waypoint, "area");
    }
    assert_near(area_before, 4314, 0);
    assert_near(number_at(path, "waypoints.kind=drop.area"), 225, 0);
}

TEST(a_place_cut_from_a_real_map_replays_alike)
{
    static const char MAP[] = "$CORPUS/source/pairs/gg_awp_angular";
    const char *whole = shell_output(
        "snag replay %s.nav --world %s.bsp --from -162.5,125,112 --to 587.5,212.5,165 --agent css "
        "--repeats 4 --save cut.ini --format csv",
        MAP, MAP);
    assert_string_equal(whole, shell_output("snag replay cut.ini --format csv"));
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ghost_walkway_drops_into_the_vent),
        cmocka_unit_test(a_place_cut_from_a_real_map_replays_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
