// snag check --simulate on real meshes.
#include "navref/detour/problem.h"
#include "tests/support/program.h"

TEST(all_four_ladders_of_gg_awp_angular_are_climbed)
{
    json_t *result =
        shell_json("snag check $CORPUS/source/pairs/gg_awp_angular.nav --simulate "
                   "--maps $CORPUS/source/pairs --agent assault --fix ladders --matches 2");
    assert_null(warning_in(result, "no_geometry"));
    assert_int_equal(count_at(result, "ladders"), 8);
    for (int row = 0; row < 8; row++) {
        bool up = strcmp(string_at(result, formatted("ladders.%d.direction", row)), "up") == 0;
        for (int arm = 0; arm < 2; arm++) {
            json_t *tally = json_at(result, formatted("ladders.%d.arms.%d", row, arm));
            assert_near(number_at(tally, "arrived"), 4, 0);
            if (up)
                assert_near(number_at(tally, "finished"), 4, 0);
        }
    }
    assert_true(number_at(result, "arms.0.links.tried") >
                0.9 * number_at(result, "arms.0.links.count"));
    assert_true(number_at(result, "arms.0.links.arrived") >
                0.99 * number_at(result, "arms.0.links.bots"));
}

TEST(a_detour_mesh_is_walked_without_a_world)
{
    if (nav_recast_missing())
        skip();
    json_t *result =
        shell_json("snag check $CORPUS/detour/mset/dungeon_solo.bin --simulate --matches 4");
    assert_null(warning_in(result, "no_geometry"));
    assert_true(number_at(result, "arms.0.links.arrived") >
                0.9 * number_at(result, "arms.0.links.count"));
    assert_true(number_at(result, "arms.0.roaming.arrived") >
                0.9 * number_at(result, "arms.0.roaming.trips"));
}

TEST(a_link_into_a_teleporter_is_crossed_by_coming_out)
{
    json_t *result = shell_json("snag check $CORPUS/argus/nav/dm4.json --maps $CORPUS/argus/maps "
                                "--simulate --matches 0 --top 0");
    const char *told = json_dumps(json_at(result, "findings"), 0);
    assert_lacks(told, "link 75 > 102");
    assert_lacks(told, "beside a push");
    free((char *)told);
}

// In the 40 real matches of dm3 there are 401 failed routes and 43 trapped bots in each.
TEST(roaming_argus_bots_are_trapped_on_dm3_as_the_real_ones_are)
{
    json_t *result = shell_json("snag check $CORPUS/argus/nav/dm3.json --maps $CORPUS/argus/maps "
                                "--simulate --base-fix all --matches 10");
    assert_near(number_at(result, "arms.0.roaming.no_path") / 10, 401, 60);
    assert_near(number_at(result, "arms.0.roaming.trapped") / 10, 43, 8);
    assert_near(number_at(result, "findings.0.x"), 1721, 128);
    assert_near(number_at(result, "findings.0.y"), 555, 128);
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_four_ladders_of_gg_awp_angular_are_climbed),
        cmocka_unit_test(a_detour_mesh_is_walked_without_a_world),
        cmocka_unit_test(roaming_argus_bots_are_trapped_on_dm3_as_the_real_ones_are),
        cmocka_unit_test(a_link_into_a_teleporter_is_crossed_by_coming_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
