// `snag check`, run as a user would.
#include "navref/check/check.h"
#include "tests/support/pictures.h"
#include "tests/support/program.h"

#define YARD "$SOURCE/fixtures/check/yard.ini"
#define MENDED "$SOURCE/fixtures/check/yard-mended.ini"
#define SCENES "$SOURCE/fixtures/scenes/"

TEST(findings_come_worst_first_with_their_places_and_mends)
{
    json_t *result = shell_json("snag check " YARD);
    static const char *const kinds[] = {"trap", "dead_end", "hanging_foot", "island",
                                        "unplanned_link"};
    assert_int_equal(count_at(result, "findings"), COUNT_OF(kinds));
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_string_equal(string_at(result, formatted("findings.%zu.kind", i)), kinds[i]);
    json_t *dead_end = json_at(result, "findings.1");
    assert_string_equal(string_at(dead_end, "severity"), "error");
    assert_near(number_at(dead_end, "x"), -298, 0);
    assert_near(number_at(dead_end, "z"), 200, 0);
    assert_near(number_at(dead_end, "areas.0"), 3, 0);
    assert_near(number_at(dead_end, "ladder"), 1, 0);
    assert_contains(string_at(dead_end, "mend"), "Link it");
    assert_near(number_at(result, "spawns.0.reaches"), 5, 0);
    assert_contains(shell_output("snag check " YARD " --format csv"),
                    "\ndead_end,error,-298,150,200,3,1,");
    assert_contains(shell_output("snag check " YARD " --top 2"), "3 more; --top 0");
}

TEST(the_rim_is_found_without_simulating_and_the_plain_ladder_is_clean)
{
    json_t *rim = json_at(shell_json("snag check " SCENES "rim.ini"), "findings.0");
    assert_string_equal(string_at(rim, "kind"), "drop_ledge");
    assert_near(number_at(rim, "x"), -16.5, 4);
    assert_near(number_at(rim, "z"), 164, 0.1);
    assert_near(number_at(shell_json("snag check " SCENES "beam.ini"), "counts.drop_ledge"), 0, 0);
    assert_string_equal(
        string_at(shell_json("snag check " SCENES "buried-cover.ini"), "findings.0.kind"),
        "buried_goal");
    json_t *plain =
        shell_json("snag check " SCENES "ladder-plain.ini --world " SCENES "ladder-plain.ini");
    assert_int_equal(count_at(plain, "findings"), 0);
    assert_near(number_at(plain, "counts.false_ladder"), 0, 0);
}

TEST(gates_set_the_exit_status)
{
    assert_int_equal(shell("snag check " YARD).status, 0);
    assert_int_equal(shell("snag check " YARD " --gate errors==0").status, 1);
    assert_int_equal(shell("snag check " YARD " --gate errors==2 --gate warnings==2").status, 0);
    assert_int_equal(shell("snag check " YARD " --top 1 --gate 'count(dead_end)==0'").status, 1);
    assert_int_equal(
        shell("snag check " MENDED " --gate 'count(dead_end)==0' --gate errors==0").status, 0);
}

TEST(a_gate_that_could_never_fail_is_refused)
{
    scratch_file("bare.ini", "[scene]\nversion = 1\n[area a]\nspan = 0..9, 0..9\nz = 0\n");
    assert_refused(shell("snag check bare.ini --gate 'count(drop_ledge)==0'"), "--world");
    assert_refused(shell("snag check bare.ini --gate 'count(deadend)==0'"),
                   "did you mean 'dead_end'");
    assert_refused(shell("snag check bare.ini --kind area_cut --gate errors==0"), "--world");
    assert_refused(shell("snag check " YARD " --near 9000,0,0 --gate 'warnings<=3'"), "--near");
    assert_refused(shell("snag check bare.ini --kind trap --gate 'count(island)==0'"), "--kind");
    assert_contains(warning_in(shell_json("snag check bare.ini --kind no_floor"), "not_checked"),
                    "--world");
}

TEST(a_gate_for_logs_in_the_settings_is_not_for_this_command)
{
    scratch_file("project/snag.ini",
                 "[options]\ngate = new_spots==0\n[agent flea]\nlike = recon\nmax_jump = 130\n");
    json_t *result = shell_json("cd project && snag check " YARD " --agent flea");
    assert_near(number_at(result, "counts.trap"), 0, 0);
}

TEST(near_looks_around_one_place)
{
    json_t *result = shell_json("snag check " YARD " --near 550,-250,-120");
    assert_int_equal(count_at(result, "findings"), 1);
    assert_string_equal(string_at(result, "findings.0.kind"), "trap");
    assert_int_equal(
        count_at(shell_json("snag check " YARD " --near 0,0,0 --radius 50"), "findings"), 0);
    require(warning_in(shell_json("snag check " YARD " --near 9000,0,0"), "off_mesh"));
}

TEST(notes_of_one_kind_take_one_line_until_the_kind_is_asked_for)
{
    Text scene = {0};
    text_add(&scene, "[scene]\nversion = 1\n[area 1]\nspan = -900..0, 0..900\nz = 0\n");
    for (int i = 2; i < 32; i++)
        text_format(&scene, "[area %d]\nspan = %d..%d, 0..9\nz = 0\n", i, 1000 * i, 1000 * i + 9);
    scratch_file("crates.ini", scene.bytes);
    text_free(&scene);
    json_t *result = shell_json("snag check crates.ini");
    assert_int_equal(count_at(result, "findings"), 1);
    assert_near(number_at(result, "findings.0.count"), 30, 0);
    assert_int_equal(count_at(result, "findings.0.areas"), 30);
    assert_int_equal(count_at(shell_json("snag check crates.ini --kind island"), "findings"), 30);
}

TEST(a_waypoint_graph_is_checked_in_its_own_frame)
{
    scratch_file("graph.json", "{\"nodes\": [[0,0,24],[100,0,24],[200,0,24],[300,0,-76]],"
                               " \"links\": [[0,1],[1,0],[1,2],[2,1],[2,3]]}");
    json_t *finding = json_at(shell_json("snag check graph.json"), "findings.0");
    assert_contains(string_at(finding, "text"), "Node 3 is entered by a drop from node 2");
    assert_near(number_at(finding, "z"), -76, 0);
}

TEST(a_mesh_in_metres_with_y_up_is_checked_in_its_own_frame)
{
    scratch_file("mesh.obj", "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n"
                             "v 20 5 30\nv 20 5 34\nv 24 5 34\nv 24 5 30\nf 5 6 7 8\n");
    json_t *result = shell_json("snag check mesh.obj --near 22,5,33");
    assert_string_equal(string_at(result, "findings.0.kind"), "island");
    assert_near(number_at(result, "findings.0.x"), 22, 0.01);
    assert_near(number_at(result, "findings.0.y"), 5, 0.01);
    assert_near(number_at(result, "findings.0.z"), 32, 0.01);
    assert_contains(shell_output("snag check mesh.obj --near 22,5,33"),
                    "within 6.50 m of 22.00,5.00,33.00");
    assert_int_equal(
        count_at(shell_json("snag check mesh.obj --near 22,5,36 --radius 1"), "findings"), 0);

    scratch_file("world.obj", "v -5 0 -5\nv -5 0 15\nv 15 0 15\nv 15 0 -5\nf 1 2 3 4\n");
    result = shell_json("snag check mesh.obj --world world.obj --kind no_floor");
    assert_int_equal(count_at(result, "findings"), 1);
    assert_near(number_at(result, "findings.0.y"), 5, 0.01);
}

TEST(two_meshes_are_counted_side_by_side_and_the_later_is_gated)
{
    json_t *result = shell_json("snag check " YARD " --vs-nav " MENDED " --gate errors==0");
    assert_near(number_at(result, "before.counts.trap"), 1, 0);
    assert_near(number_at(result, "counts.trap"), 0, 0);
    assert_near(number_at(result, "before.areas"), 6, 0);
    assert_contains(shell_output("snag check " YARD " --vs-nav " MENDED),
                    "5 of 6 (83 %)  5 of 5 (100 %)");
    assert_contains(
        shell_output("snag check " YARD " --vs-nav " MENDED " --near 500,9,-120 | tr -s ' '"),
        "nearest 500,9,-120 400,9,0");
}

TEST(a_world_that_is_not_the_meshs_is_said_to_be_so)
{
    require(
        warning_in(shell_json("snag check " YARD " --world " SCENES "pit.ini"), "world_mismatch"));
    assert_null(warning_in(shell_json("snag check " YARD), "world_mismatch"));
    scratch_file("lone/a.ini", "[scene]\nversion = 1\n[area a]\nspan = 0..9, 0..9\nz = 0\n");
    scratch_file("maps/readme", "");
    require(warning_in(shell_json("snag check lone/a.ini --maps maps"), "no_world"));
    assert_refused(shell("snag check lone/a.ini --maps maps --gate errors==0"),
                   "not found under --maps");
}

TEST(the_picture_names_the_findings)
{
    skip_without_gnuplot();
    shell_output("snag check " YARD " --plot yard.svg");
    assert_contains(file_contents(scratch_path("yard.svg")).start, "hanging_foot");
    shell_output("snag check " MENDED " --near 0,0,0 --plot mended.svg");
    assert_contains(file_contents(scratch_path("mended.svg")).start, "no findings");
}

TEST(a_hotspot_names_the_finding_that_lies_at_it)
{
    scratch_file("made.csv", "# map=yard\nt,bot,x,y,z,event\n"
                             "1,Ada,-200,150,0,\n2,Ada,-285,150,0,stuck\n3,Ada,-285,150,0,stuck\n"
                             "1,Bo,-200,150,0,\n2,Bo,-284,150,0,stuck\n"
                             "1,Cy,100,-200,0,\n2,Cy,150,-200,0,stuck\n");
    json_t *spots = json_at(shell_json("snag hotspots made.csv --nav " YARD), "maps.0.spots");
    assert_string_equal(string_at(spots, "0.cause.kind"), "hanging_foot");
    require(json_is_null(json_at(spots, "1.cause")));
}

#define TWO_ROOMS                                                                                 \
    "g navmesh\nv 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nv 30 0 10\nv 30 0 0\nf 1 2 3 4\nf 4 3 5 " \
    "6\n"

TEST(a_baked_mesh_is_held_against_what_stands_on_it)
{
    static const struct {
        const char *box, *agent, *kind;
    } cases[] = {
        {"6..6.01, 0..4, -1..11", "crowd", "area_cut"},
        {"19.99..20.01, 0..4, 0..10", "crowd", "through_wall"},
        {"19..21, 0..4, -1..11", "crowd", "through_wall"},
        {"6..7, 0..3, 4..5", "crowd", "obstacle"},
        {"6..8, 1.4..4, -1..11", "crowd", "low_ceiling"},
        {"6..8, 2.1..4, -1..11", "crowd", NULL},
        {"6..8, 0..0.3, -1..11", "crowd", NULL},
        {"-1..31, 0..3, 10.1..11", "crowd", "small_margin"},
        {"-1..31, 0..3, 10.5..11", "crowd", NULL},
        {"-1..31, 0..3, 10.5..11", "ogre", "small_margin"},
    };
    scratch_file("rooms.obj", TWO_ROOMS);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("rooms.ini",
                     formatted("[scene]\nversion = 1\nmesh = rooms.obj\n[solid floor]\n"
                               "box = -1..31, -1..0, -1..11\n[solid thing]\nbox = %s\n"
                               "[agent ogre]\nlike = crowd\nradius = 1\n",
                               cases[i].box));
        json_t *findings =
            json_at(shell_json("snag check rooms.ini --agent %s", cases[i].agent), "findings");
        if (cases[i].kind)
            assert_string_equal(string_at(findings, "0.kind"), cases[i].kind);
        for (size_t j = 0; j < json_array_size(findings); j++)
            if (!cases[i].kind ||
                strcmp(string_at(json_array_get(findings, j), "kind"), cases[i].kind) != 0)
                fail_test("%s: %s", cases[i].box, string_at(json_array_get(findings, j), "text"));
    }
}

TEST(a_third_polygon_on_a_godot_edge_is_the_only_finding)
{
    scratch_file("crowded.tres",
                 "[gd_resource type=\"NavigationMesh\" format=3]\n[resource]\n"
                 "vertices = PackedVector3Array(2, 1, 0, 2, 1, 6, -3, 1, 3, 9, 1, 3, 5, 1, 3)\n"
                 "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(0, 3, 1), "
                 "PackedInt32Array(0, 4, 1)]\n");
    json_t *result = shell_json("snag check crowded.tres");
    assert_int_equal(count_at(result, "findings"), 1);
    assert_contains(string_at(result, "findings.0.text"),
                    "3 polygons share the edge from 2, 1, 0 to 2, 1, 6");
}

TEST(the_ninth_link_of_a_node_leads_nowhere)
{
    Text nodes = {0}, links = {0};
    for (int i = 1; i <= 9; i++) {
        text_format(&nodes, ",[%d,100,24]", 50 * i);
        text_format(&links, "%s[0,%d],[%d,0]", i > 1 ? "," : "", i, i);
    }
    scratch_file("hub.json",
                 formatted("{\"nodes\": [[0,0,24]%s], \"links\": [%s]}", nodes.bytes, links.bytes));
    text_free(&nodes);
    text_free(&links);
    json_t *result = shell_json("snag check hub.json");
    assert_contains(string_at(result, "findings.kind=link_overflow.text"),
                    "link to node 9, which is the only way there.");
}

TEST(several_meshes_get_a_line_each_and_a_total)
{
    json_t *result = shell_json("snag check " YARD " " MENDED " " YARD " --kind ladder");
    assert_near(number_at(result, "meshes.0.total.errors"), 1, 0);
    assert_near(number_at(result, "meshes.1.total.errors"), 0, 0);
    assert_near(number_at(result, "total.errors"), 2, 0);
    assert_near(number_at(result, "total.warnings"), 2, 0);
    assert_int_equal(count_at(shell_json("snag check $SOURCE/fixtures/check"), "meshes"), 2);
    assert_contains(shell_output("snag check " MENDED " " YARD " --format csv"),
                    "yard.ini,trap,error");
    Run gated = shell("snag check " YARD " " MENDED " --gate errors==0");
    assert_int_equal(gated.status, 1);
    assert_contains(gated.output, "2 meshes: 2 errors, 2 warnings and 1 note");
    assert_refused(shell("snag check " YARD " absent.nav"), "absent.nav");
    assert_refused(shell("snag check " YARD " " MENDED " --plot a.svg"), "--plot");
}

TEST(bad_usage_is_refused)
{
    assert_refused(shell("snag check"), "one mesh");
    scratch_file("solids.ini", "[scene]\nversion = 1\n[solid a]\nbox = 0..9, 0..9, 0..9\n");
    assert_refused(shell("snag check solids.ini"), "this scene has no mesh");
    assert_refused(shell("snag check absent.nav"), "absent.nav");
    assert_refused(shell("snag check " YARD " --agent recn"), "did you mean 'recon'");
    assert_refused(shell("snag check " YARD " --kind traps"), "did you mean 'trap'");
    assert_refused(shell("snag check " YARD " --near 1,2"), "not a position");
    assert_refused(shell("snag check " YARD " --radius 9"), "--near");
    assert_refused(shell("snag check " YARD " --plot a.gif"), "--plot");
    assert_refused(shell("snag check " YARD " --world absent.bsp"), "absent.bsp");
}

TEST(the_manual_explains_every_kind)
{
    const char *manual = file_contents(source_path("docs/checking.md")).start;
    for (const NavCheck *const *check = NAV_CHECKS; *check; check++)
        assert_contains(manual, formatted("| `%s` |", (*check)->kind));
}

TEST(a_slit_is_no_way_across_a_large_area)
{
    for (int gap = 20; gap <= 40; gap += 20) {
        scratch_file(
            "slit.ini",
            formatted("[scene]\nversion = 1\n[solid floor]\nbox = 0..1500, 0..1500, -9..0\n"
                      "[solid south]\nbox = 700..716, -200..401, 0..200\n"
                      "[solid north]\nbox = 700..716, %d..1700, 0..200\n"
                      "[area 1]\nspan = 0..1500, 0..1500\nz = 0\n",
                      401 + gap));
        assert_string_equal(string_at(shell_json("snag check slit.ini"), "findings.0.kind"),
                            gap == 20 ? "too_narrow" : "obstacle");
    }
}

TEST(a_fence_over_the_agents_climb_cuts_an_obj_polygon)
{
    scratch_file("yard.obj", "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n");
    for (int cm = 80; cm <= 100; cm += 20) {
        scratch_file("fenced.obj",
                     formatted("v -1 0 -3\nv -1 0 13\nv 21 0 13\nv 21 0 -3\nf 1 2 3 4\no fence\n"
                               "v 10 0 -3\nv 10 0 13\nv 10 %g 13\nv 10 %g -3\nf 5 6 7 8\n",
                               cm / 100.0, cm / 100.0));
        assert_contains(shell_output("snag check yard.obj --world fenced.obj"),
                        cm == 100 ? "cut in two by a wall (fence)" : "no findings");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(findings_come_worst_first_with_their_places_and_mends),
        cmocka_unit_test(the_rim_is_found_without_simulating_and_the_plain_ladder_is_clean),
        cmocka_unit_test(gates_set_the_exit_status),
        cmocka_unit_test(a_gate_that_could_never_fail_is_refused),
        cmocka_unit_test(a_gate_for_logs_in_the_settings_is_not_for_this_command),
        cmocka_unit_test(near_looks_around_one_place),
        cmocka_unit_test(notes_of_one_kind_take_one_line_until_the_kind_is_asked_for),
        cmocka_unit_test(a_waypoint_graph_is_checked_in_its_own_frame),
        cmocka_unit_test(a_mesh_in_metres_with_y_up_is_checked_in_its_own_frame),
        cmocka_unit_test(two_meshes_are_counted_side_by_side_and_the_later_is_gated),
        cmocka_unit_test(a_world_that_is_not_the_meshs_is_said_to_be_so),
        cmocka_unit_test(the_picture_names_the_findings),
        cmocka_unit_test(a_hotspot_names_the_finding_that_lies_at_it),
        cmocka_unit_test(a_baked_mesh_is_held_against_what_stands_on_it),
        cmocka_unit_test(a_third_polygon_on_a_godot_edge_is_the_only_finding),
        cmocka_unit_test(the_ninth_link_of_a_node_leads_nowhere),
        cmocka_unit_test(several_meshes_get_a_line_each_and_a_total),
        cmocka_unit_test(bad_usage_is_refused),
        cmocka_unit_test(the_manual_explains_every_kind),
        cmocka_unit_test(a_slit_is_no_way_across_a_large_area),
        cmocka_unit_test(a_fence_over_the_agents_climb_cuts_an_obj_polygon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
