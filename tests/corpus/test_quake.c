// Real Quake maps, with Argus's graphs and logs.
#include "navref/argus/engine.h"
#include "tests/support/program.h"
#include "tests/support/quake_map.h"
#include "tests/support/sheet.h"

#define MAPS "$CORPUS/argus/maps"
#define REPLAY "snag replay --maps " MAPS " --maps $CORPUS/argus/nav"

static WorldFile real_map(const char *name)
{
    return world_from(corpus_path(formatted("argus/maps/%s.bsp", name)));
}

TEST(the_hull_overhangs_the_lava_lip_of_e1m6)
{
    static const struct {
        float x, hull_origin, point_floor;
        bool has_bottom;
    } rows[] = {{-215, -280, -304, false}, {-207, 24, -304, false}, {-199, 24, -304, false},
                {-191, 24, 0, false},      {-177, 24, 0, false},    {-175, 24, 0, true}};
    WorldFile file = real_map("e1m6");
    NavQuakeSpace space = nav_quake_bare_space(file.world);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        NavVec top = {rows[i].x, 305, 16}, bottom = {rows[i].x, 305, -999};
        assert_near(nav_quake_sweep(&space, top, bottom).end.z + NAV_QUAKE_ORIGIN_HEIGHT,
                    rows[i].hull_origin + NAV_TRACE_GAP, 1e-3);
        assert_near(nav_quake_ray(&space, top, bottom).end.z, rows[i].point_floor + NAV_TRACE_GAP,
                    1e-3);
        assert_int_equal(nav_quake_has_bottom(&space, nav_at_height(top, NAV_TRACE_GAP)),
                         rows[i].has_bottom);
    }
    world_file_free(&file);
}

static void check_waypoint(const Sheet *sheet, size_t row, const NavWorld *world)
{
    static const uint32_t BY_CODE[] = {0, 0, NAV_SOLID, NAV_WATER, NAV_SLIME, NAV_LAVA};
    NavQuakeSpace space = nav_quake_bare_space(world);
    NavVec origin = sheet_point(sheet, row, "");
    NavVec feet = nav_raised(origin, NAV_TRACE_GAP - NAV_QUAKE_ORIGIN_HEIGHT);
    assert_int_equal(nav_quake_has_bottom(&space, feet), sheet_number(sheet, row, "has_bottom"));
    NavTrace down = nav_quake_ray(&space, origin, nav_raised(origin, -4096));
    assert_int_equal(down.start_solid, isnan(sheet_number(sheet, row, "gap")) != 0);
    if (down.start_solid)
        return;
    assert_near(feet.z - down.end.z, sheet_number(sheet, row, "gap"), 0.1);
    assert_int_equal(nav_quake_world_contents(world, nav_raised(down.end, 2)),
                     BY_CODE[(int)-sheet_number(sheet, row, "floor_contents")]);
}

// The columns that follow from the graph's links.
static void check_link_columns(const Sheet *sheet, size_t row, const NavWorld *world)
{
    const char *path = corpus_path(formatted("argus/nav/%s", sheet_text(sheet, row, "file")));
    MeshFile file = mesh_from(path);
    const NavMesh *graph = file.mesh;
    assert_string_equal(formatted("%u/%u", graph->area_count, graph->link_count),
                        sheet_text(sheet, row, "fingerprint"));
    uint32_t worst = UINT32_MAX;
    for (uint32_t spawn = 0; spawn < world->spawn_count; spawn++) {
        bool *reached = mem_zeroed(graph->area_count, sizeof *reached);
        reached[nav_mesh_nearest_area(graph, world->spawns[spawn].position, INFINITY).index] = true;
        uint32_t count = 1;
        for (uint32_t before = 0; before < count;) {
            before = count;
            for (const NavLink *link = graph->links; link < graph->links + graph->link_count;
                 link++) {
                bool gated =
                    link->kind == NAV_LINK_ROCKET_JUMP || link->kind == NAV_LINK_SPRINT_JUMP;
                bool is_new = !gated && reached[link->from] && !reached[link->to];
                reached[link->to] |= is_new;
                count += is_new;
            }
        }
        worst = count < worst ? count : worst;
        free(reached);
    }
    assert_int_equal(worst, sheet_number(sheet, row, "worst_reach_ungated_nodes"));
    mesh_file_free(&file);
}

TEST(every_waypoint_and_every_graph_is_as_expected)
{
    Sheet graphs = sheet_read(corpus_path("argus/expected-nav.csv"));
    Sheet nodes = sheet_read(corpus_path("argus/expected-waypoints.csv"));
    size_t checked = 0;
    for (size_t graph = 0; graph < graphs.rows; graph++) {
        const char *name = sheet_text(&graphs, graph, "file"),
                   *map = sheet_text(&graphs, graph, "map");
        WorldFile file = real_map(map);
        for (size_t row = 0; row < nodes.rows; row++) {
            if (strcmp(sheet_text(&nodes, row, "file"), name) == 0) {
                check_waypoint(&nodes, row, file.world);
                checked++;
            }
        }
        check_link_columns(&graphs, graph, file.world);
        world_file_free(&file);
        double both = sheet_number(&graphs, graph, "void_over_lava");
        const char *table = shell_output("snag check $CORPUS/argus/nav/%s --world " MAPS
                                         "/%s.bsp --vs-nav $CORPUS/argus/nav/%s",
                                         name, map, name);
        if (both > 0)
            assert_contains(table, formatted("%s, %.0f over lava",
                                             sheet_text(&graphs, graph, "over_void"), both));
        else
            assert_lacks(table, " over lava");
        json_t *counts = json_at(
            shell_json("snag check $CORPUS/argus/nav/%s --world " MAPS "/%s.bsp", name, map),
            "counts");
        assert_near(number_at(counts, "no_bottom"), sheet_number(&graphs, graph, "fail_bottom"), 0);
        assert_near(number_at(counts, "over_void"), sheet_number(&graphs, graph, "over_void"), 0);
        assert_near(number_at(counts, "over_lava"), sheet_number(&graphs, graph, "over_lava"), 0);
        assert_near(number_at(counts, "in_solid"),
                    sheet_number(&graphs, graph, "solid_in_hull0") +
                        sheet_number(&graphs, graph, "solid_in_hull1"),
                    0);
    }
    assert_true(checked && checked == nodes.rows);
    sheet_free(&graphs);
    sheet_free(&nodes);
}

static json_t *counts_on_e1m6(const char *graph)
{
    return json_at(shell_json("snag check %s --world " MAPS "/e1m6.bsp", graph), "counts");
}

TEST(the_bottom_check_keeps_seats_off_the_void)
{
    scratch_file("old.json", "{\"nodes\": [[-207, 305, 24]], \"links\": []}");
    scratch_file("new.json", "{\"nodes\": [[-175, 305, 24]], \"links\": []}");
    json_t *before = counts_on_e1m6("old.json"), *after = counts_on_e1m6("new.json");
    assert_true(number_at(before, "no_bottom") == 1 && number_at(before, "over_void") == 1);
    assert_true(number_at(after, "no_bottom") == 0 && number_at(after, "over_void") == 0);

    shell_output("snag nav waypoints " MAPS "/e1m6.bsp -o on.json");
    shell_output("snag nav waypoints " MAPS "/e1m6.bsp -o off.json --no-bottom-check");
    after = counts_on_e1m6("on.json");
    assert_true(number_at(after, "no_bottom") == 0 && number_at(after, "over_void") == 0);
    assert_true(number_at(counts_on_e1m6("off.json"), "over_void") > 0);
}

TEST(generated_graphs_are_within_reach_of_every_spawn)
{
    const char *const maps[] = {"dm4", "dm6"};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        assert_true(
            number_at(shell_json("snag nav waypoints " MAPS "/%s.bsp -o made.json", maps[i]),
                      "worst_reach") >= 0.9);
}

TEST(both_compilations_of_a_map_give_one_graph)
{
    shell_output("snag nav waypoints " MAPS "/lqdm2.bsp -o a.json && "
                 "snag nav waypoints " MAPS "/lqdm2-bsp2.bsp -o b.json && cmp a.json b.json");
}

static const char *verdict_of(const char *logs, const char *spot, const char *fixes)
{
    return string_at(shell_json(REPLAY " $(for log in %s; do echo $CORPUS/argus/logs/ab_$log.log; "
                                       "done) --spot %s --base-fix %s",
                                logs, spot, fixes),
                     "verdict");
}

// Some of the logged bots also had no route out of it, which no fix to the bot mends.
TEST(the_stalls_of_the_grating_room_clear_with_its_fix)
{
    json_t *replay = shell_json(REPLAY " $CORPUS/argus/logs/ab_dm2_corridor_trains[3-6].log "
                                       "--spot dm2@2161,-2120,88 --fix grating");
    assert_string_equal(string_at(replay, "verdict"), "reproduced");
    assert_true(number_at(replay, "arms.0.troubled") >
                2 * number_at(replay, "arms.0.outcomes.no_path"));
    assert_near(number_at(replay, "arms.1.troubled"), number_at(replay, "arms.1.outcomes.no_path"),
                0);
}

TEST(the_lip_of_dm2_outlives_its_claimed_fix)
{
    const char *logs = "dm2_lipdrop1 dm2_padcool1 dm2_navrestore dm2_omicron";
    assert_string_equal(verdict_of(logs, "dm2@2640,-50,120", "lip-step"), "reproduced");
    assert_string_equal(verdict_of(logs, "dm2@2640,-50,120", "all"), "reproduced");
}

TEST(a_log_without_goals_is_replayed_toward_its_stall_nodes)
{
    const char *told =
        shell_output(REPLAY " $CORPUS/argus/logs/ab_dm4_stalldiag.log --spot dm4@566,3,-104");
    assert_contains(told, "Reproduced");
    assert_lacks(told, "The logs have no goals");
}

TEST(a_spot_is_not_cleared_on_another_graph_than_the_logs)
{
    assert_string_equal(verdict_of("dm4_stalldiag", "dm4@200,-900,24", "none"), "cannot_tell");
}

TEST(a_failure_on_another_graph_says_so_and_names_the_edit_that_clears_it)
{
    json_t *replay =
        shell_json(REPLAY " $CORPUS/argus/logs/ab_dm4_liptol.log "
                          "$CORPUS/argus/logs/ab_dm4_chat.log --spot dm4@582,-28,-104 --try-fixes");
    assert_string_equal(string_at(replay, "verdict"), "reproduced");
    assert_contains(string_at(replay, "reason"),
                    "the logs were played on another graph, of 142 nodes");
    json_t *arms = json_at(replay, "arms"), *cut = json_array_get(arms, json_array_size(arms) - 1);
    assert_string_equal(string_at(cut, "name"), "delete 119");
    assert_true(number_at(cut, "troubled") * 10 < number_at(json_array_get(arms, 0), "troubled"));
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hull_overhangs_the_lava_lip_of_e1m6),
        cmocka_unit_test(every_waypoint_and_every_graph_is_as_expected),
        cmocka_unit_test(the_bottom_check_keeps_seats_off_the_void),
        cmocka_unit_test(generated_graphs_are_within_reach_of_every_spawn),
        cmocka_unit_test(both_compilations_of_a_map_give_one_graph),
        cmocka_unit_test(the_stalls_of_the_grating_room_clear_with_its_fix),
        cmocka_unit_test(the_lip_of_dm2_outlives_its_claimed_fix),
        cmocka_unit_test(a_log_without_goals_is_replayed_toward_its_stall_nodes),
        cmocka_unit_test(a_spot_is_not_cleared_on_another_graph_than_the_logs),
        cmocka_unit_test(a_failure_on_another_graph_says_so_and_names_the_edit_that_clears_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
