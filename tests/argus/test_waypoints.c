// Generating and checking waypoint graphs, on a made map.
#include "tests/support/program.h"
#include "tests/support/quake_map.h"

// West to east: a pit of lava, a ledge, a wall with a door, a lift to a terrace that can be
// dropped from, and a gap to jump. A teleporter leads to an island in the north, and one back.
static const Brush YARD[] = {
    {{{0, -128, -400}, {800, 128, 0}}, BRUSH_SOLID, 0},
    {{{-400, -128, -400}, {0, 128, -300}}, BRUSH_SOLID, 0},
    {{{300, -128, 0}, {316, -48, 900}}, BRUSH_SOLID, 0},
    {{{300, 48, 0}, {316, 128, 900}}, BRUSH_SOLID, 0},
    {{{800, -128, -400}, {1000, 128, 160}}, BRUSH_SOLID, 0},
    {{{1096, -128, -400}, {1400, 128, 160}}, BRUSH_SOLID, 0},
    {{{0, 800, -400}, {300, 1000, 0}}, BRUSH_SOLID, 0},
    {{{-400, -128, -300}, {0, 128, -200}}, BRUSH_LAVA, 0},
    {{{300, -48, 0}, {316, 48, 900}}, BRUSH_SOLID, 1},
    {{{704, -128, 0}, {800, -32, 160}}, BRUSH_SOLID, 2},
    {{{100, 80, 0}, {164, 112, 64}}, BRUSH_SOLID, 3},
    {{{250, 870, 0}, {282, 934, 64}}, BRUSH_SOLID, 4},
};

static void save_yard(const char *door)
{
    quake_map_file(
        "yard.bsp", YARD, COUNT_OF(YARD),
        formatted(
            "{'classname' 'func_door' 'model' '*1' 'angle' '90' %s}"
            "{'classname' 'func_plat' 'model' '*2'}"
            "{'classname' 'trigger_teleport' 'model' '*3' 'target' 'out'}"
            "{'classname' 'trigger_teleport' 'model' '*4' 'target' 'back'}"
            "{'classname' 'info_teleport_destination' 'targetname' 'out' 'origin' '60 900 0'}"
            "{'classname' 'info_teleport_destination' 'targetname' 'back' 'origin' '60 -64 0'}"
            "{'classname' 'info_player_start' 'origin' '100 -50 24'}"
            "{'classname' 'info_player_deathmatch' 'origin' '1300 0 184'}",
            door));
}

TEST(a_generated_graph_has_every_kind_of_link_and_no_finding)
{
    save_yard("");
    json_t *made = shell_json("snag nav waypoints yard.bsp -o yard.json");
    const char *const kinds[] = {"walk", "drop", "jump", "door", "lift", "teleport"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_true(number_at(made, formatted("link_kinds.%s", kinds[i])) > 0);
    assert_near(number_at(made, "worst_reach"), 1, 0);
    assert_true(number_at(made, "overhangs") > 0);

    json_t *read = shell_json("snag inspect yard.json");
    assert_near(number_at(read, "files.0.areas"), number_at(made, "nodes"), 0);
    assert_near(number_at(read, "files.0.links"), number_at(made, "links"), 0);
    json_t *checked = shell_json("snag check yard.json --world yard.bsp");
    assert_int_equal(count_at(checked, "findings"), 0);
}

TEST(a_locked_door_gets_no_link_and_is_named)
{
    save_yard("'spawnflags' '16'");
    json_t *made = shell_json("snag nav waypoints yard.bsp -o yard.json");
    assert_null(json_object_get(json_at(made, "link_kinds"), "door"));
    assert_true(number_at(made, "worst_reach") < 0.6);
    assert_string_equal(string_at(made, "barriers.0"), "func_door *1");
}

TEST(a_graph_is_thinned_to_its_limit_and_keeps_its_reach)
{
    save_yard("");
    double whole = number_at(shell_json("snag nav waypoints yard.bsp -o a.json"), "nodes");
    json_t *made = shell_json("snag nav waypoints yard.bsp -o b.json --most-nodes %g", whole - 6);
    assert_near(number_at(made, "nodes"), whole - 6, 0);
    assert_near(number_at(made, "thinned"), 6, 0);
    assert_near(number_at(made, "worst_reach"), 1, 0);
    assert_near(
        number_at(shell_json("snag nav waypoints yard.bsp -o c.json --most-nodes 2"), "nodes"), 2,
        0);
}

TEST(a_gap_is_not_jumped_where_a_stray_jump_would_end_in_lava)
{
    for (size_t lava = 0; lava < 2; lava++) {
        const Brush brushes[] = {{{{-400, -200, -900}, {0, 200, 0}}, BRUSH_SOLID, 0},
                                 {{{96, -32, -900}, {400, 32, 0}}, BRUSH_SOLID, 0},
                                 {{{0, -900, -900}, {900, 900, -100}}, BRUSH_LAVA, 0}};
        quake_map_file("gap.bsp", brushes, 2 + lava,
                       "{'classname' 'info_player_start' 'origin' '-200 0 24'}");
        json_t *made = shell_json("snag nav waypoints gap.bsp -o gap.json");
        assert_int_equal(number_at(made, "worst_reach") < 1, lava);
    }
}

// Argus hops at a node that is over 24 u above it when 80 u away.
static size_t count_nodes_hopped_at(const char *path)
{
    json_t *graph = json_loads(shell_output("cat %s", path), 0, NULL), *node;
    size_t index, count = 0;
    json_array_foreach(json_at(graph, "nodes"), index, node)
        count += number_at(node, "0") > 32 && number_at(node, "0") < 184;
    json_decref(graph);
    return count;
}

TEST(no_node_is_left_on_stairs_beside_lava)
{
    enum { STEPS = 6, RISE = 16, RUN = 32 };
    for (size_t lava = 0; lava < 2; lava++) {
        Brush brushes[STEPS + 2] = {{{{-230, -64, -900}, {0, 64, 0}}, BRUSH_SOLID, 0}};
        for (int i = 0; i < STEPS; i++)
            brushes[1 + i] =
                (Brush){{{(float)(RUN * i), -64, -900}, {450, 64, (float)(RISE * (i + 1))}},
                        BRUSH_SOLID,
                        0};
        brushes[STEPS + 1] = (Brush){{{-900, -900, -900}, {900, -64, -60}}, BRUSH_LAVA, 0};
        quake_map_file("stairs.bsp", brushes, STEPS + 1 + lava,
                       "{'classname' 'info_player_start' 'origin' '-100 0 24'}");
        json_t *made = shell_json("snag nav waypoints stairs.bsp -o stairs.json");
        assert_near(number_at(made, "worst_reach"), 1, 0);
        assert_int_equal(count_nodes_hopped_at("stairs.json"), !lava);
    }
}

TEST(each_fault_of_a_seat_or_link_is_found)
{
    save_yard("");
    scratch_file("bad.json",
                 "{\"nodes\": [[17,0,24], [-15,0,24], [8,0,24], [900,0,24], [200,-90,24],"
                 "[420,-90,24], [420,0,24]],"
                 "\"links\": [[0,4,0], [4,5,0], [0,6,0]]}");
    json_t *checked = shell_json("snag check bad.json --world yard.bsp");
    assert_near(number_at(checked, "counts.no_bottom"), 2, 0);
    static const struct {
        const char *kind;
        double node;
    } singles[] = {{"over_void", 1}, {"over_lava", 1}, {"in_solid", 3}};
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        assert_near(number_at(checked, formatted("counts.%s", singles[i].kind)), 1, 0);
        assert_near(number_at(checked, formatted("findings.kind=%s.areas.0", singles[i].kind)),
                    singles[i].node, 0);
    }
    assert_near(number_at(checked, "counts.unwalkable_link"), 1, 0);
    assert_contains(string_at(checked, "findings.kind=unwalkable_link.text"),
                    "node 4 at node 5 is stopped by a wall");
}

TEST(a_link_may_be_both_a_jump_and_a_door)
{
    scratch_file("both.json", "{\"nodes\": [[0,0,24], [200,0,24]], \"links\": [[0,1,0]],"
                              "\"jlinks\": [[0,1]], \"doorlinks\": [[0,1]]}");
    assert_contains(shell_output("snag nav path both.json --from 0,0,24 --to 200,0,24"),
                    "jump and door");
}

TEST(what_cannot_be_done_is_refused)
{
    save_yard("");
    scratch_file("floor.obj", "v 0 0 0\nv 99 0 0\nv 0 99 0\nf 1 2 3\n");
    assert_refused(shell("snag nav waypoints floor.obj -o out.json"), "Quake maps");
    assert_refused(shell("snag nav waypoints yard.bsp"), "-o");
    assert_refused(shell("snag nav waypoints yard.bsp -o yard.bsp"), "yard.bsp");
    quake_map_file("pole.bsp", &(Brush){{{0, 0, 0}, {8, 8, 99}}, BRUSH_SOLID, 0}, 1, "");
    assert_refused(shell("snag nav waypoints pole.bsp -o out.json"), "can stand nowhere");

    scratch_file("lone.json", "{\"nodes\": [[0,0,24], [200,0,24]], \"links\": [[0,1,0]]}");
    assert_refused(shell("snag replay --nav lone.json --from 0,0,24 --to 200,0,24"), "--world");
    assert_string_equal(
        string_at(shell_json("snag nav path lone.json --from 0,0,24 --to 200,0,24"), "status"),
        "complete");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_generated_graph_has_every_kind_of_link_and_no_finding),
        cmocka_unit_test(a_locked_door_gets_no_link_and_is_named),
        cmocka_unit_test(a_graph_is_thinned_to_its_limit_and_keeps_its_reach),
        cmocka_unit_test(a_gap_is_not_jumped_where_a_stray_jump_would_end_in_lava),
        cmocka_unit_test(no_node_is_left_on_stairs_beside_lava),
        cmocka_unit_test(each_fault_of_a_seat_or_link_is_found),
        cmocka_unit_test(a_link_may_be_both_a_jump_and_a_door),
        cmocka_unit_test(what_cannot_be_done_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
