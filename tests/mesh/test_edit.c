// `snag nav edit` on made-up meshes. tests/corpus/test_edit.c has the real ones.
#include "report/mesh/close_up.h"
#include "tests/support/bytes.h"
#include "tests/support/meshes.h"
#include "tests/support/program.h"
#include "tests/support/random_edits.h"

#define SCENE                                                                           \
    "[scene]\nversion = 1\n"                                                            \
    "[area hall]\nspan = 0..100, 0..100\nz = 0 ; the floor\n"                           \
    "[area ramp]\nspan = 100..200, 0..100\nz = 0..50\nrise = +x\nflags = jump\n"        \
    "[area roof]\nspan = 200..300, 0..100\nz = 200\n"                                   \
    "[links]\nlink = hall = ramp\nlink = roof > ramp\n"                                 \
    "[ladder up]\nbottom = 200, 50, 50\ntop = 200, 50, 200\nnormal = -x\nfoot = ramp\n" \
    "ahead = roof\n"

#define GRAPH                                                                                \
    "{\"nodes\": [[0.0, 0.0, 24.0], [99.5, 0.0, 24.0], [99.0, 99.0, 80.0]], "                \
    "\"links\": [[0, 1, 1], [1, 0, 1], [1, 2, 0]], \"jlinks\": [[1, 2]], "                   \
    "\"doorlinks\": [[0, 1], [2, 1]], \"regions\": [4, 5, 6], \"own\": {\"angle\": 81.2}, "  \
    "\"cam_nodes\": [{\"pos\": [1, 2, 3], \"ang\": [-15, 81.2, 0], \"tag\": \"arena_1\"}], " \
    "\"liftlinks\": [[0, 2]], \"teles\": [[2, 0]]}"

static void put_sights(Text *out, int32_t count, const int32_t *ids, int32_t parent)
{
    PUT_WORDS(out, count);
    for (int32_t i = 0; i < count; i++) {
        PUT_WORDS(out, ids[i]);
        put_unsigned(out, 2, 1);
    }
    PUT_WORDS(out, parent);
}

// Version 16: areas 1 to 3 in a row, each linked to the next and back, with a hiding spot near its
// east end. Area 1 sees all, and the others inherit that. Area 3 also links to `stray`, unless 0.
static void make_nav(const char *name, int32_t stray)
{
    Text out = {0};
    PUT_WORDS(&out, (int32_t)0xfeedface, 16, 0, 1234);
    put_unsigned(&out, 1, 4); // analysed, and no places
    PUT_WORDS(&out, 3);
    for (int32_t id = 1; id <= 3; id++) {
        float east = 100.0f * (float)id;
        PUT_WORDS(&out, id, 0);
        PUT_FLOATS(&out, east - 100, 0, 0, east, 100, 0, 0, 0);
        if (id < 3 || stray)
            PUT_WORDS(&out, 0, 1, id < 3 ? id + 1 : stray, 0);
        else
            PUT_WORDS(&out, 0, 0, 0);
        if (id > 1)
            PUT_WORDS(&out, 1, id - 1);
        else
            PUT_WORDS(&out, 0);
        put_unsigned(&out, 1, 1);
        PUT_WORDS(&out, id);
        PUT_FLOATS(&out, east - 10, 10, 0);
        put_zeros(&out, 1 + 4 + 2 + 8 + 8 + 16);
        put_sights(&out, id == 1 ? 3 : 0, (int32_t[]){1, 2, 3}, id != 1);
    }
    PUT_WORDS(&out, 0);
    scratch_bytes(name, out.bytes, out.length);
    text_free(&out);
}

static int make_meshes(__attribute__((unused)) void **state)
{
    scratch_file("scene.ini", SCENE);
    scratch_file("graph.json", GRAPH);
    make_nav("row.nav", 0);
    return 0;
}

static const char *edited_text(const char *mesh, const char *edits, const char *output)
{
    scratch_file("edits.txt", edits);
    return shell_output("snag nav edit %s --edits edits.txt -o %s >/dev/null && cat %s", mesh,
                        output, output);
}

TEST(lines_as_people_type_them_mean_the_plain_line)
{
    static const char *const cases[][2] = {
        {"cut link 53>3898", "cut 53 > 3898"},
        {"\xef\xbb\xbf  CUT\t1 <-> 2  # why\r\n\r\n", "cut 1 = 2"},
        {"# first\rlink\xc2\xa0"
         "1 -> 2 Rocket_Jump\r",
         "link 1 > 2 rocket_jump"},
        {"set 88 PRECISE crouch", "set 88 crouch, precise"},
        {"move 7 by -1.5, +2 3e1", "move 7 by -1.5,2,30"},
        {"shrink 7 north by 0.1", "shrink 7 north 0.1"},
        {"split 7 y=-40", "split 7 at y -40"},
        {"ladder 3 left none", "ladder 3 left none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Edits edits = {0};
        Error error;
        Text line = {0};
        assert_ok(edits_parse("edits", 0, slice_of(cases[i][0]), &edits, &error), error);
        assert_int_equal(edits.count, 1);
        edit_write(edits.items, &line);
        assert_string_equal(line.bytes, cases[i][1]);
        text_free(&line);
        ARRAY_FREE(edits);
    }
}

TEST(a_bad_edit_gets_its_line_number_and_writes_nothing)
{
    static const char *const cases[][3] = {
        {"row.nav", "cutt 1 > 2", "did you mean 'cut'"},
        {"row.nav", "cut 1 2", "found '2' where > or = should be"},
        {"row.nav", "cut 1 > 2; cut 2 > 3", "found '2;' where an id"},
        {"row.nav", "cut 1 > 2 > 3", "where the end of the line"},
        {"row.nav", "delete 4294967297", "where an id"},
        {"row.nav", "shrink 1 north 1,5", "found '5'"},
        {"row.nav", "move 1 by 1,2,nan", "where a number"},
        {"row.nav", "set 1 crowch", "did you mean 'crouch'"},
        {"row.nav", "delete 9", "has no area 9"},
        {"row.nav", "cut 1 > 3", "area 1 leads to 2"},
        {"row.nav", "link 1 > 2", "there already"},
        {"row.nav", "link 1 > 1", "to itself"},
        {"row.nav", "link 1 > 3 lift", "have no kind"},
        {"row.nav", "shrink 1 east 100", "leaves an area of 0 by 100"},
        {"row.nav", "split 1 at x 100", "runs from x 0 to 100"},
        {"row.nav", "split 1 at x 50 as 2", "the id 2 is taken"},
        {"row.nav", "add 0 from 0,100,0 to 50,150,0", "the id 0"},
        {"row.nav", "add 9 at 0,0,0", "made of areas"},
        {"row.nav", "move 3 by 999999,0,0", "farther than any map"},
        {"row.nav", "ladder 1 top 2", "has no ladder 1"},
        {"graph.json", "set 1 crouch", "has no attributes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("bad.txt", formatted("# a comment\n\n%s\n", cases[i][1]));
        Run run = shell("snag nav edit %s --edits bad.txt -o never", cases[i][0]);
        assert_refused(run, "bad.txt:3: ");
        assert_refused(run, cases[i][2]);
    }
    assert_refused(shell("snag nav edit row.nav --edit 'delete 1' --edit 'cut 2 > 1' -o never"),
                   "--edit:2: cut 2 > 1: an earlier edit deleted area 1");
    assert_refused(shell("printf 'delete %%s\\n' 1 2 3 >bad.txt; snag nav edit row.nav --edits "
                         "bad.txt -o never"),
                   "bad.txt:3: delete 3: this is the last area");
    assert_refused(shell("snag nav edit row.nav --edit 'cut 1 > 2' -o never --console never.cfg"),
                   "none of these");
    assert_refused(shell("snag nav edit row.nav -o never.qc"), "its own format");
    assert_refused(shell("snag nav edit row.nav -o row.nav"), "row.nav");
    scratch_file("odd.ini", SCENE "[area a ;b]\nspan = 0..100, 100..200\nz = 0\n");
    assert_refused(shell("snag nav edit odd.ini --edit 'link 1 = 4' -o never"), "out of the names");
    assert_int_not_equal(shell("ls never*").status, 0);
}

TEST(an_edit_to_a_nav_changes_only_its_own_bytes)
{
    const char *said = shell_output("snag nav edit row.nav --edit 'set 2 avoid' -o out.nav");
    assert_lacks(said, "nav_analyze");
    assert_contains(said, "\n    nav_mark_attribute AVOID\n    nav_save\n");
    assert_string_equal(shell("cmp -l row.nav out.nav | wc -l").output, "1\n");
    shell_output("snag nav edit row.nav --edit 'cut 1 = 2' -o cut.nav && "
                 "snag nav edit cut.nav --edit 'link 2 = 1' -o out.nav && cmp row.nav out.nav");
}

TEST(a_link_to_a_missing_area_is_not_written)
{
    make_nav("stray.nav", 77);
    shell_output("snag nav edit stray.nav -o out.nav && cmp row.nav out.nav");
}

TEST(no_area_is_left_blind_and_analysis_is_asked_for)
{
    enum { ANALYSED_FLAG = 16 };
    json_t *result =
        shell_json("snag nav edit row.nav --edit 'delete 1' --edit 'split 3 at x 250' -o out.nav");
    assert_string_equal(string_at(result, "analysis"), "due");
    assert_near(number_at(result, "edits.1.new_id"), 4, 0);
    Slice file = file_contents(scratch_path("out.nav"));
    assert_int_equal(file.start[ANALYSED_FLAG], 0);
    Text end = {0};
    PUT_WORDS(&end, 3); // the east half has area 3's hiding spot, and sees what its parent saw
    PUT_FLOATS(&end, 290, 10, 0);
    put_zeros(&end, 1 + 4 + 2 + 8 + 8 + 16);
    put_sights(&end, 3, (int32_t[]){2, 3, 4}, 0);
    PUT_WORDS(&end, 0); // ladders
    assert_memory_equal(file.start + file.length - end.length, end.bytes, end.length);
    text_free(&end);
}

TEST(a_hiding_spot_is_not_lost_in_silence)
{
    static const char *const cases[][2] = {{"shrink 3 east 5", "not_needed"},
                                           {"shrink 3 east 20", "advised"},
                                           {"move 3 by 0,20,0", "advised"},
                                           {"move 3 by 0,0,20", "advised"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *result = shell_json("snag nav edit row.nav --edit '%s' -o out.nav", cases[i][0]);
        assert_string_equal(string_at(result, "analysis"), cases[i][1]);
    }
    assert_contains(
        shell_output(
            "snag nav edit row.nav --edit 'delete 1' --edit 'shrink 3 east 20' -o out.nav"),
        "loses 2 hiding spots");
}

TEST(the_console_gets_the_edits_that_ids_alone_can_make)
{
    shell_output("snag nav edit row.nav --edit 'cut 1 = 2' --edit 'cut 2 > 3' --edit 'delete 1' -o "
                 "out.nav --console out.cfg");
    assert_string_equal(
        file_contents(scratch_path("out.cfg")).start,
        "sv_cheats 1\n// cut 1 = 2\nnav_clear_selected_set\nnav_unmark\n"
        "nav_add_to_selected_set_by_id 1\nnav_add_to_selected_set_by_id 2\nnav_disconnect\n"
        "// NOT MADE, since it needs the crosshair: cut 2 > 3\n"
        "// delete 1\nnav_clear_selected_set\nnav_unmark\nnav_mark 1\nnav_delete_marked\n"
        "nav_edit 1\nnav_analyze\n");
}

TEST(only_a_whole_and_short_console_script_is_printed)
{
    static const struct {
        const char *edits, *wanted;
        bool printed;
    } cases[] = {
        {"cut 1 = 2", "nav_disconnect", true},
        {"cut 1 = 2\ncut 2 > 3", "only 1 of the 2 edits", false},
        {"set 1 run\nset 1 stop\nset 1 avoid\nset 2 run\nset 2 stop\nset 2 avoid", "--console",
         false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *output = shell_output("snag nav edit row.nav --edits %s -o out.nav",
                                          scratch_file("some.txt", cases[i].edits));
        assert_contains(output, cases[i].wanted);
        assert_int_equal(strstr(output, "sv_cheats") != NULL, cases[i].printed);
    }
}

TEST(a_graph_keeps_all_else_and_is_renumbered_throughout)
{
    assert_string_equal(edited_text("graph.json", "", "out.json"), GRAPH);
    assert_string_equal(
        edited_text("graph.json", "delete 0\nlink 2 > 1\nadd 9 at 90.4,120,80\nlink 2 > 9 swim",
                    "out.json"),
        "{\"nodes\": [[99.5, 0.0, 24.0], [99.0, 99.0, 80.0], [90.0, 120.0, 80.0]], "
        "\"links\": [[0, 1, 1], [1, 0, 1]], \"jlinks\": [[0, 1]], \"doorlinks\": [], "
        "\"regions\": [5, 6, 6], \"own\": {\"angle\": 81.2}, "
        "\"cam_nodes\": [{\"pos\": [1, 2, 3], \"ang\": [-15, 81.2, 0], \"tag\": \"arena_1\"}], "
        "\"liftlinks\": [], \"teles\": [], \"swimlinks\": [[1, 2]]}");
}

TEST(a_graph_is_written_as_quakec)
{
    static const char QC[] = "// Waypoints of dm9 for Argus, written by snag.\n\n"
                             "void() Argus_Nav_Spawn_dm9 =\n{\n"
                             "    local entity n0;\n    local entity n1;\n    local entity n2;\n\n"
                             "    n0 = Argus_NavNode ('0 0 24');\n"
                             "    n1 = Argus_NavNode ('100 0 24');\n"
                             "    n2 = Argus_NavNode ('99 99 80');\n\n"
                             "    Argus_NavLinkDoor (n0, n1);\n"
                             "    Argus_NavLink (n1, n0);\n"
                             "    Argus_NavLinkJump (n1, n2);\n"
                             "    Argus_NavLink (n2, n0);    // teleporter\n"
                             "    Argus_NavLinkLift (n0, n2);\n\n"
                             "    // camera spots\n"
                             "    Argus_AddCamNode ('1 2 3', '-15 81 0', \"arena_1\");\n"
                             "    dprint (\"ARGNAV 3 nodes, 5 links\\n\");\n};\n";
    assert_string_equal(edited_text("graph.json", "", "argus_nav_dm9.qc"), QC);
    assert_string_equal(
        shell_output(
            "cp graph.json dm9.json; snag nav export dm9.json -o a.qc >/dev/null; cat a.qc"),
        QC);
    assert_refused(shell("sed 's/arena_1/\\\\\"); quit(/' graph.json >tag.json; snag nav export "
                         "tag.json -o never.qc"),
                   "cam_nodes[0]");
}

TEST(a_guess_at_the_map_of_a_qc_is_told)
{
    static const char *const cases[][2] = {{"argus_nav_my-map.qc", "Argus_Nav_Spawn_my,"},
                                           {"dm6.qc", "Argus_Nav_Spawn_graph,"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(shell_output("snag nav export graph.json -o %s 2>&1", cases[i][0]),
                        cases[i][1]);
    assert_lacks(shell_output("snag nav export graph.json -o ./argus_nav_my_map.qc 2>&1"),
                 "defines");
}

TEST(a_graph_stays_within_what_argus_can_hold)
{
    Text edits = {0};
    for (int id = 3; id < 10; id++)
        text_format(&edits, "add %d at %d,50,24\nlink 0 > %d\n", id, id * 50, id);
    scratch_file("edits.txt", edits.bytes);
    assert_refused(shell("snag nav edit graph.json --edits edits.txt -o never"),
                   "edits.txt:14: link 0 > 9: node 0 would have 9 links");
    shell_output("snag nav edit graph.json --edits edits.txt --edit 'cut 0 > 1' -o out.json");
    text_clear(&edits);
    for (int id = 3; id < 261; id++)
        text_format(&edits, "add %d at %d,50,24\n", id, id * 50);
    scratch_file("edits.txt", edits.bytes);
    assert_refused(shell("snag nav edit graph.json --edits edits.txt -o never"),
                   "edits.txt:258: add 260");
    text_free(&edits);
}

TEST(a_scene_keeps_its_names_and_comments)
{
    assert_string_equal(edited_text("scene.ini", "", "out.ini"), SCENE);
    assert_string_equal(
        edited_text("scene.ini", "cut 2 > 1\nset 1 crouch\nsplit 2 at x 150 as 9\nladder 1 left 3",
                    "out.ini"),
        "[scene]\nversion = 1\n"
        "[area hall]\nspan = 0..100, 0..100\nz = 0 ; the floor\nflags = crouch\n"
        "[area ramp]\nspan = 100..150, 0..100\nz = 0, 25, 25, 0\nflags = jump\n"
        "[area roof]\nspan = 200..300, 0..100\nz = 200\n"
        "[links]\nlink = hall > ramp, +x\n"
        "[ladder up]\nbottom = 200, 50, 50\ntop = 200, 50, 200\nnormal = -x\n"
        "foot = 9\nleft = roof\nup_from = 9\ndown_from = roof\n"
        "\n[area 9]\nspan = 150..200, 0..100\nz = 25, 50, 50, 25\nflags = jump\n"
        "\n[links]\nlink = ramp > 9, +x\nlink = roof > 9, -x\nlink = 9 > ramp, -x\n");
}

TEST(a_scene_saved_elsewhere_still_finds_its_world)
{
    scratch_file("here/floor.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 3 2\n");
    scratch_file(
        "here/scene.ini",
        "[scene]\r\nversion = 1\r\nworld = floor.obj\r\n[area a]\r\nspan = 0..9, 0..9\r\nz = 0");
    assert_contains(
        edited_text("here/scene.ini", "set 1 stop", "out.ini"),
        "= \"here/floor.obj\"\r\n[area a]\r\nspan = 0..9, 0..9\r\nz = 0\r\nflags = stop\r\n");
    shell_output("snag nav nearest out.ini --at 0,0,0");
    shell_output("mkdir -p her/deep && snag nav edit here/scene.ini -o her/deep/out.ini");
    assert_contains(file_contents(scratch_path("her/deep/out.ini")).start,
                    "world = \"../../here/floor.obj\"");
}

TEST(a_ladder_takes_the_top_slot_that_the_area_lies_toward)
{
    static const char *const cases[][2] = {{"190,100,200 to 210,140,200", "left = 9"},
                                           {"190,-40,200 to 210,0,200", "right = 9"},
                                           {"100,40,200 to 150,60,200", "behind = 9"},
                                           {"210,40,200 to 250,60,200", "ahead = 9"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(edited_text("scene.ini",
                                    formatted("add 9 from %s\nladder 1 top 9", cases[i][0]),
                                    "out.ini"),
                        cases[i][1]);
}

TEST(an_area_at_the_wrong_end_of_a_ladder_gets_a_warning)
{
#define REWIRE "snag nav edit scene.ini -o out.ini --edit 'ladder 1 %s' 2>&1"
    assert_contains(shell_output(REWIRE, "foot 3"), "ladder's top");
    assert_contains(shell_output(REWIRE, "left 1"), "ladder's foot");
    assert_lacks(shell_output(REWIRE, "foot 1"), "nearer");
    assert_lacks(shell_output(REWIRE, "left 3"), "nearer");
}

TEST(check_tries_edits_as_it_would_the_written_mesh)
{
    shell_output("snag nav edit scene.ini --edit 'delete ladder 1' --edit 'cut 2 > 1' -o out.ini");
    json_t *written = shell_json("snag check scene.ini --vs-nav out.ini");
    json_t *tried =
        shell_json("snag check scene.ini --vs-edit 'delete ladder 1' --vs-edit 'cut 2 > 1'");
    assert_true(json_equal(json_at(tried, "findings"), json_at(written, "findings")));
    assert_false(json_equal(json_at(tried, "counts"), json_at(tried, "before.counts")));
    assert_contains(shell_output("snag check scene.ini --simulate --vs-edit 'cut 2 > 1'"),
                    "(edited)");
    assert_refused(shell("snag check scene.ini --vs-edit 'cut 1 > 3'"), "--vs-edit:1: cut 1 > 3");
    assert_refused(shell("snag check scene.ini --vs-edit 'cut 1 > 2' --vs-nav out.ini"),
                   "keep one");
}

TEST(a_close_up_labels_nodes_as_its_edits_name_them)
{
    MeshFile graph = mesh_from(scratch_path("graph.json"));
    const Edit edits[] = {{EDIT_DELETE, .id = 0},
                          {EDIT_ADD_NODE, 907, .point = {50, 50, 24}},
                          {EDIT_LINK, 907, .other = 2}};
    EditedMesh edited;
    Warnings warnings = {0};
    Error error;
    assert_ok(mesh_edit(&graph, edits, COUNT_OF(edits), &edited, NULL, &error), error);
    Figure figure = edits_close_up(&edited, edits, (EditsShown){0, 3, .title = "For a spot"});
    Strings drawn = {0};
    assert_ok(figure_save(&figure, scratch_path("edit.svg"), &drawn, &warnings, &error), error);
    strings_free(&drawn);
    edited_mesh_free(&edited);
    mesh_file_free(&graph);
    bool no_gnuplot = warnings.count && strcmp(warnings.items[0].code, "no_gnuplot") == 0;
    warnings_free(&warnings);
    if (no_gnuplot)
        skip();
    assert_contains(file_contents(scratch_path("edit.svg")).start, "For a spot: delete 0; add");
    assert_contains(file_contents(scratch_path("edit.svg")).start, ">0<");
    assert_contains(file_contents(scratch_path("edit.svg")).start, ">907<");
}

TEST(random_edits_read_back_as_the_mesh_in_memory)
{
    static const char *const names[] = {"scene.ini", "graph.json", "row.nav"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        MeshFile mesh = mesh_from(scratch_path(names[i]));
        for (uint64_t seed = 0; seed < 100; seed++) {
            Edits edits = random_edits(&mesh, 3, seed);
            save_edited(&mesh, &edits, formatted("random-%s", names[i]));
            ARRAY_FREE(edits);
        }
        mesh_file_free(&mesh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_as_people_type_them_mean_the_plain_line),
        cmocka_unit_test(a_bad_edit_gets_its_line_number_and_writes_nothing),
        cmocka_unit_test(an_edit_to_a_nav_changes_only_its_own_bytes),
        cmocka_unit_test(a_link_to_a_missing_area_is_not_written),
        cmocka_unit_test(no_area_is_left_blind_and_analysis_is_asked_for),
        cmocka_unit_test(a_hiding_spot_is_not_lost_in_silence),
        cmocka_unit_test(the_console_gets_the_edits_that_ids_alone_can_make),
        cmocka_unit_test(only_a_whole_and_short_console_script_is_printed),
        cmocka_unit_test(a_graph_keeps_all_else_and_is_renumbered_throughout),
        cmocka_unit_test(a_graph_is_written_as_quakec),
        cmocka_unit_test(a_guess_at_the_map_of_a_qc_is_told),
        cmocka_unit_test(a_graph_stays_within_what_argus_can_hold),
        cmocka_unit_test(a_scene_keeps_its_names_and_comments),
        cmocka_unit_test(a_scene_saved_elsewhere_still_finds_its_world),
        cmocka_unit_test(a_ladder_takes_the_top_slot_that_the_area_lies_toward),
        cmocka_unit_test(an_area_at_the_wrong_end_of_a_ladder_gets_a_warning),
        cmocka_unit_test(check_tries_edits_as_it_would_the_written_mesh),
        cmocka_unit_test(a_close_up_labels_nodes_as_its_edits_name_them),
        cmocka_unit_test(random_edits_read_back_as_the_mesh_in_memory),
    };
    return cmocka_run_group_tests(tests, make_meshes, NULL);
}
