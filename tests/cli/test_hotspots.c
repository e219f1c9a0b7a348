#include "tests/support/program.h"
#include "tests/support/scripted.h"

#define YARD " --nav \"$SOURCE/fixtures/matches/maps/yard.ini\""
#define MATCHES "cd \"$SOURCE/fixtures/matches\" && "

TEST(stacked_floors_are_two_spots_and_silent_ones_have_a_column)
{
    scripted_log("floors.csv", "map=yard",
                 "bot a; put 1300 890 0; stuck 2; roam 12; put 1300 890 0; stand 5; roam 1; put "
                 "1300 910 200; fell_off; roam 1");
    json_t *spots = json_at(shell_json("snag hotspots floors.csv" YARD), "maps.0.spots");
    assert_int_equal(json_array_size(spots), 2);
    assert_string_equal(string_at(spots, "0.id"), "yard@1300,890,0");
    assert_near(number_at(spots, "0.episodes"), 2, 0);
    assert_near(number_at(spots, "0.silent"), 1, 0);
    assert_near(number_at(spots, "0.events"), 2, 0);
    assert_near(number_at(spots, "0.seconds"), 6, 0);
    assert_near(number_at(spots, "0.areas.0"), 3, 0);
    assert_near(number_at(spots, "1.areas.0"), 4, 0);
    assert_string_equal(string_at(spots, "1.go"), "setpos 1300 910 200");
}

TEST(a_spot_names_its_ladder_or_says_how_far_off_the_mesh_it_is)
{
    scripted_log("off.csv", "map=yard",
                 "bot a; put 1000 880 0; stuck; put 300 -150 0; stuck; go 1900 800 0");
    const char *text = shell_output("snag hotspots off.csv" YARD);
    assert_contains(text, "area 3; ladder 1");
    assert_contains(text, "150 u off the mesh, nearest area 1");
    scripted_log("elsewhere.csv", "map=yard", "bot a; stuck; roam 30");
    assert_contains(warning_in(shell_json("snag hotspots elsewhere.csv" YARD), "mesh_mismatch"),
                    "positions are on the mesh");
}

TEST(other_events_can_be_clustered)
{
    scripted_log("deaths.csv", "",
                 "bot a; stuck; put 50 60 -300; death world; spawn; put 900 900 0; death b");
    json_t *spots =
        json_at(shell_json("snag hotspots deaths.csv --events world_deaths"), "maps.0.spots");
    assert_int_equal(json_array_size(spots), 1);
    assert_near(number_at(spots, "0.z"), -300, 0);
    assert_refused(shell("snag hotspots deaths.csv --events stuk"), "did you mean 'stuck'?");
    assert_contains(
        warning_in(shell_json("snag hotspots deaths.csv --events lava_deaths"), "filter_undecided"),
        "needs a Quake map");
}

TEST(a_y_up_game_in_metres_sees_its_own_coordinates)
{
    Text log = {0};
    text_add(&log, "# up=y\n# units=m\nt,bot,x,y,z\n");
    for (int tick = 0; tick < 200; tick++) // 3 m/s to a stop at z = -12, on a floor 2 m up
        text_format(&log, "%g,a,4.5,2,%g\n", tick / 10.0, tick < 40 ? -0.3 * tick : -12);
    scratch_file("godot.csv", log.bytes);
    text_free(&log);
    json_t *spot =
        json_at(shell_json("snag hotspots godot.csv --assume-map level"), "maps.0.spots.0");
    assert_string_equal(string_at(spot, "id"), "level@4.50,2.00,-12.00");
    assert_int_equal(
        count_at(shell_json("snag hotspots godot.csv --exclude 'in sphere(4.5,2,-12,3.5)'"),
                 "maps.0.spots"),
        0);
}

static json_t *before_and_after(const char *folder, int pairs, const char *change)
{
    for (int i = 0; i < pairs; i++) {
        scripted_log(
            formatted("%s/a/%d.csv", folder, i), "",
            "bot a; go 3000 1000 0; stuck; go 5000 1000 0; go 3000 1000 0; stuck; go 3000 3000 0");
        scripted_log(formatted("%s/b/%d.csv", folder, i), "", change);
    }
    return json_at(shell_json("snag hotspots %s/a --vs %s/b", folder, folder), "maps.0.spots.0");
}

TEST(fixed_is_told_from_no_longer_visited_and_few_pairs_give_only_a_lead)
{
    const char *passes = "bot a; go 5000 1000 0; go 1000 1000 0";
    json_t *spot = before_and_after("fixed", 6, passes);
    assert_string_equal(string_at(spot, "status"), "gone");
    assert_near(number_at(spot, "p"), 2.0 / 64, 1e-9);
    assert_near(number_at(spot, "base"), 2, 0);
    assert_true(json_is_true(json_at(spot, "still_visited")));
    assert_true(
        json_is_false(json_at(before_and_after("avoided", 6, "bot a; roam 40"), "still_visited")));
    assert_contains(shell_output("snag hotspots avoided/a --vs avoided/b"), "no longer visited");
    spot = before_and_after("few", 5, passes);
    assert_string_equal(string_at(spot, "verdict"), "unclear");
    assert_true(json_is_true(json_at(spot, "lead")));
}

TEST(an_arm_that_cannot_show_silent_episodes_does_not_cure_them)
{
    for (int i = 0; i < 6; i++) {
        scripted_log(formatted("sparse/a/%d.csv", i), "", "bot a; stand 20");
        scripted_log(formatted("sparse/b/%d.csv", i), "",
                     "bot a; skip 15; roam 0.5; skip 15; roam 0.5; skip 15; roam 0.5");
    }
    json_t *result = shell_json("snag hotspots sparse/a --vs sparse/b");
    assert_int_equal(count_at(result, "maps.0.spots"), 0);
    assert_non_null(warning_in(result, "no_tracks"));
}

TEST(an_unmarked_freeze_is_pointed_out)
{
    scripted_log("freeze.csv", "",
                 "bot a; stand 15; roam 9; bot b; stand 15; roam 9; bot c; stand 15; roam 9");
    assert_contains(warning_in(shell_json("snag hotspots freeze.csv"), "unmarked_freeze"),
                    "freeze = 15");
}

static void expect_same(const char *direct, const char *exported, const char *key)
{
    json_t *wanted = json_at(shell_json(MATCHES "snag %s", direct), key),
           *got = json_at(shell_json(MATCHES "snag %s", exported), key);
    if (!json_equal(wanted, got))
        fail_test("`%s` gives\n%s\nand `%s` gives\n%s", direct, json_dumps(wanted, JSON_COMPACT),
                  exported, json_dumps(got, JSON_COMPACT));
}

TEST(exports_made_by_gnu_parallel_give_the_same_table_and_spots)
{
    const char *out = scratch_path("small");
    shell_output(
        MATCHES "mkdir -p %s/master %s/branch && PARALLEL_HOME=%s/.home parallel "
                "--will-cite --jobs 2 snag export events {} -o %s/{} ::: master/*.csv branch/*.csv",
        out, out, out, out);
    expect_same("compare master branch --by ladder",
                formatted("compare %s/master %s/branch --by ladder", out, out), "breakdowns");
    expect_same("compare master branch", formatted("compare %s/master %s/branch", out, out),
                "rows");
    expect_same("hotspots master --vs branch",
                formatted("hotspots %s/master --vs %s/branch", out, out), "maps");
}

TEST(one_export_of_both_arms_reads_back)
{
    const char *events = scratch_path("events.csv"), *matches = scratch_path("matches.csv");
    shell_output(
        MATCHES
        "snag export events master --vs branch -o %s && snag export matches master --vs branch >%s",
        events, matches);
    expect_same("compare master branch", formatted("compare %s", events), "rows");
    const char *joined = scratch_path("joined.csv");
    shell_output(
        MATCHES
        "for map in yard dock yard; do snag export events master --vs branch --map $map; done >%s",
        joined);
    expect_same("compare master branch", formatted("compare %s", joined), "rows");
    json_t *direct = json_at(shell_json(MATCHES "snag compare master branch --per minute"), "rows");
    json_t *table = json_at(shell_json(MATCHES "snag compare %s --per minute", matches), "rows"),
           *row;
    size_t i;
    json_array_foreach(table, i, row) {
        static const char *const keys[] = {"base", "change", "low", "high", "method", "scale"};
        json_t *same = json_at(direct, formatted("metric=%s", string_at(row, "metric")));
        for (size_t key = 0; key < COUNT_OF(keys); key++)
            assert_true(json_equal(json_at(row, keys[key]), json_at(same, keys[key])));
    }
    assert_true(json_array_size(table) > 30);
    assert_string_equal(shell_output(MATCHES "snag export episodes master | grep -c ',1,frozen$'"),
                        "8\n");
}

TEST(threads_and_file_order_change_nothing)
{
    assert_string_equal(
        shell_output(MATCHES "snag hotspots master --vs branch -j 1 --format json"),
        shell_output(MATCHES
                     "snag hotspots $(ls -r master/*) --vs $(ls -r branch/*) -j 5 --format json"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacked_floors_are_two_spots_and_silent_ones_have_a_column),
        cmocka_unit_test(a_spot_names_its_ladder_or_says_how_far_off_the_mesh_it_is),
        cmocka_unit_test(other_events_can_be_clustered),
        cmocka_unit_test(a_y_up_game_in_metres_sees_its_own_coordinates),
        cmocka_unit_test(fixed_is_told_from_no_longer_visited_and_few_pairs_give_only_a_lead),
        cmocka_unit_test(an_arm_that_cannot_show_silent_episodes_does_not_cure_them),
        cmocka_unit_test(an_unmarked_freeze_is_pointed_out),
        cmocka_unit_test(exports_made_by_gnu_parallel_give_the_same_table_and_spots),
        cmocka_unit_test(one_export_of_both_arms_reads_back),
        cmocka_unit_test(threads_and_file_order_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
