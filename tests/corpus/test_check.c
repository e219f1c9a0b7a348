// `snag check` and `snag nav diff` on real meshes, against what is known of them.
#include "navref/check/graph.h"
#include "tests/support/meshes.h"
#include "tests/support/program.h"
#include "tests/support/sheet.h"

#define FIXES "$CORPUS/source/fixes/"
#define PAIRS "$CORPUS/source/pairs"

static json_t *findings_of(const char *arguments)
{
    return json_at(shell_json("snag check %s", arguments), "findings");
}

static json_t *diff_of(const char *name)
{
    return shell_json("snag nav diff " FIXES "%s-before.nav " FIXES "%s-after.nav", name, name);
}

TEST(threadplates_dead_end_is_there_before_its_fix_and_not_after)
{
    json_t *before = findings_of(FIXES "pr105-threadplate-before.nav --kind dead_end");
    assert_int_equal(json_array_size(before), 1);
    assert_near(number_at(before, "0.ladder"), 6, 0);
    assert_near(number_at(before, "0.areas.0"), 1524, 0);
    assert_near(number_at(before, "0.x"), 582, 1);
    assert_int_equal(
        json_array_size(findings_of(FIXES "pr105-threadplate-after.nav --kind dead_end")), 0);
}

TEST(sentinels_ladders_3_and_6_hang)
{
    json_t *findings = findings_of("$CORPUS/source/neo/ntre_sentinel_ctg.nav --kind hanging_foot");
    assert_int_equal(json_array_size(findings), 2);
    assert_contains(string_at(findings, "0.text"), "ladder 3 hangs 54 u");
    assert_contains(string_at(findings, "1.text"), "ladder 6 hangs 54 u");
}

TEST(creepyvans_mesh_lacks_its_two_ladders)
{
    json_t *result = shell_json("snag check " PAIRS "/gg_creepyvan.nav --maps " PAIRS);
    assert_near(number_at(result, "counts.missing_ladder"), 2, 0);
    assert_near(number_at(result, "worst_reach"), 83, 0);
}

TEST(meshes_that_fit_their_maps_have_no_errors)
{
    static const char *const maps[] = {"gg_awp_angular", "gg_aim_shotty", "aim_map",
                                       "cp_orange_x3"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        json_t *result = shell_json("snag check " PAIRS "/%s.nav --maps " PAIRS
                                    " --gate errors==0 --gate warnings==0",
                                    maps[i]);
        assert_near(number_at(result, "counts.through_wall"), 0, 0);
        assert_int_equal(count_at(result, "warnings"), 0);
    }
    shell_output("snag check $CORPUS/detour/mset/dungeon_solo.bin --world "
                 "$CORPUS/detour/geometry/dungeon.obj --gate errors==0");
}

TEST(shipped_meshes_give_short_lists)
{
    static const char *const maps[] = {"ghost_ctg", "skyline_ctg", "rise_ctg", "terminal_jgr"};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        assert_in_range(
            json_array_size(findings_of(formatted("$CORPUS/source/neo/ntre_%s.nav", maps[i]))), 1,
            10);
}

TEST(a_bot_put_on_each_ledge_that_is_found_loops_in_simulation)
{
    json_t *ledges =
        findings_of(PAIRS "/gg_dipmap.nav --maps " PAIRS " --kind drop_ledge --agent recon");
    assert_int_equal(json_array_size(ledges), 5);
    for (size_t i = 0; i < json_array_size(ledges); i++) {
        json_t *ledge = json_array_get(ledges, i);
        double x = number_at(ledge, "x"), y = number_at(ledge, "y");
        scratch_file(
            "ledge.ini",
            formatted("[scene]\nversion = 1\nmesh = %s\nworld = %s\n[start s]\nat = %g, %g, %g\n"
                      "jitter = 0.3\nlast_area = %.0f\ngoal = %g, %g, 0\n",
                      corpus_path("source/pairs/gg_dipmap.nav"),
                      corpus_path("source/pairs/gg_dipmap.bsp"), x, y, number_at(ledge, "z") + 0.1,
                      number_at(ledge, "areas.0"), x < 0 ? x + 150 : x - 150, y));
        json_t *replay =
            shell_json("snag replay ledge.ini --agent recon --repeats 2 --fix steer-on");
        assert_near(number_at(replay, "arms.0.outcomes.looped"), 2, 0);
        assert_near(number_at(replay, "arms.1.reached"), 2, 0);
    }
}

TEST(the_threadplate_fix_adds_one_area)
{
    json_t *diff = diff_of("pr105-threadplate");
    assert_int_equal(count_at(diff, "changes"), 2);
    assert_contains(string_at(diff, "changes.kind=finding_gone.text"), "dead_end");
    json_t *added = json_at(diff, "changes.kind=area_added");
    assert_string_equal(string_at(added, "text"),
                        "New area 3532 joins areas 3125 and 1524 both ways.");
    assert_near(number_at(added, "x"), 663, 1);
    assert_near(number_at(added, "y"), -512, 1);
    assert_near(number_at(added, "z"), 304, 1);
    assert_near(number_at(diff, "before.components"), 18, 0);
    assert_near(number_at(diff, "after.components"), 18, 0);
}

TEST(the_rise_fix_adds_a_ladder_and_splits_an_area)
{
    json_t *diff = diff_of("pr106-rise");
    json_t *ladder = json_at(diff, "changes.kind=ladder_added");
    assert_string_equal(string_at(ladder, "text"),
                        "New ladder 4, from z -289 to -208, joins areas 500 and 97.");
    assert_near(number_at(ladder, "x"), -108, 1);
    assert_near(number_at(ladder, "y"), -951, 1);
    assert_string_equal(string_at(diff, "changes.kind=area_replaced.text"),
                        "Area 25 is replaced by areas 3575, 3580 and 3581; that floor is no longer "
                        "linked with area 3205.");
}

TEST(the_transit_fix_is_a_new_mesh_under_old_ids)
{
    json_t *diff = diff_of("pr104-transit");
    require(json_is_true(json_at(diff, "regenerated")));
    assert_near(number_at(diff, "before.areas"), 578, 0);
    assert_near(number_at(diff, "after.areas"), 743, 0);
    assert_near(number_at(diff, "kept_areas"), 0, 0);
    assert_near(number_at(diff, "reused_ids"), 158, 0);
    const char *text = shell_output("snag nav diff " FIXES "pr104-transit-before.nav " FIXES
                                    "pr104-transit-after.nav");
    assert_contains(text, "Ladder 1: its foot goes from area 1830 to area 1890");
    assert_contains(text, "Ladder 2: its foot goes from area 82 to area 2340");
}

TEST(components_are_those_that_another_reader_counts)
{
    Sheet sheet = sheet_read(corpus_path("source/expected.csv"));
    require(sheet.rows > 30);
    for (size_t row = 0; row < sheet.rows; row++) {
        const char *path = corpus_path(formatted("source/%s", sheet_text(&sheet, row, "file")));
        MeshFile file = mesh_from(path);
        NavGraph graph;
        require(nav_graph_build(&graph, &(NavSubject){.mesh = file.mesh}));
        assert_near(graph.component_count, sheet_number(&sheet, row, "scc"), 0);
        nav_graph_free(&graph);
        mesh_file_free(&file);
    }
    sheet_free(&sheet);
}

TEST(the_worst_spawn_reaches_what_another_reader_finds)
{
    Sheet sheet = sheet_read(corpus_path("argus/expected-nav.csv"));
    assert_int_equal(sheet.rows, 9);
    for (size_t row = 0; row < sheet.rows; row++) {
        const char *command =
            formatted("snag check $CORPUS/argus/nav/%s --world $CORPUS/argus/maps/%s.bsp",
                      sheet_text(&sheet, row, "file"), sheet_text(&sheet, row, "map"));
        assert_contains(shell_output("%s | grep -A2 'nodes reached' | tail -1", command),
                        formatted("%s of %s (%s %%)", sheet_text(&sheet, row, "worst_reach_nodes"),
                                  sheet_text(&sheet, row, "nodes"),
                                  sheet_text(&sheet, row, "worst_reach_pct")));
    }
    sheet_free(&sheet);
}

TEST(two_graphs_get_the_table_that_another_readers_counts_give)
{
    const char *table = shell_output(
        "snag check $CORPUS/argus/nav/dm2-162.json --vs-nav $CORPUS/argus/nav/dm2-209.json"
        " --world $CORPUS/argus/maps/dm2.bsp | tr -s ' '");
    assert_contains(table, "\nnodes 162 209\n");
    assert_contains(table, "\nno_bottom 44 47\n");
    assert_contains(table, "\nover_void 14, 10 over lava 17, 13 over lava\n");
    assert_contains(table, "\nworst spawn reach 7 of 162 (4 %) 17 of 209 (8 %)\n");
}

TEST(a_fault_that_is_only_near_a_spot_is_not_its_cause)
{
    json_t *spots = json_at(shell_json("snag hotspots $CORPUS/argus/logs --map dm2 --maps "
                                       "$CORPUS/argus/nav --maps $CORPUS/argus/maps"),
                            "maps.0.spots");
    require(json_is_null(json_at(spots, "0.cause"))); // a door, beside a spawn that is cut off
    // A body that walks the link over this lip stops where the bots do.
    assert_string_equal(string_at(spots, "1.cause.kind"), "unwalkable_link");
    require(json_is_null(json_at(spots, "3.cause"))); // the grating room, with nodes over lava
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threadplates_dead_end_is_there_before_its_fix_and_not_after),
        cmocka_unit_test(sentinels_ladders_3_and_6_hang),
        cmocka_unit_test(creepyvans_mesh_lacks_its_two_ladders),
        cmocka_unit_test(meshes_that_fit_their_maps_have_no_errors),
        cmocka_unit_test(shipped_meshes_give_short_lists),
        cmocka_unit_test(a_bot_put_on_each_ledge_that_is_found_loops_in_simulation),
        cmocka_unit_test(a_fault_that_is_only_near_a_spot_is_not_its_cause),
        cmocka_unit_test(the_threadplate_fix_adds_one_area),
        cmocka_unit_test(the_rise_fix_adds_a_ladder_and_splits_an_area),
        cmocka_unit_test(the_transit_fix_is_a_new_mesh_under_old_ids),
        cmocka_unit_test(components_are_those_that_another_reader_counts),
        cmocka_unit_test(the_worst_spawn_reaches_what_another_reader_finds),
        cmocka_unit_test(two_graphs_get_the_table_that_another_readers_counts_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
