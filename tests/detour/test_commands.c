// Baking, asking and exporting, through the program.
#include "navref/detour/problem.h"
#include "tests/support/program.h"

#define HEAD "[scene]\nversion = 1\n"
#define FLOOR "[solid floor]\nbox = 0..14, -1..0, 0..14\n"
#define YARD "$SOURCE/fixtures/scenes/yard.ini"

static json_t *path_on(const char *mesh, const char *options)
{
    return shell_json("snag nav path %s --from 2,0,6 --to 30,0,6 %s", mesh, options);
}

static double distance_from_mesh(const char *mesh, const char *options)
{
    return number_at(shell_json("snag nav nearest %s %s", mesh, options), "distance");
}

TEST(a_baked_file_keeps_its_links_names_and_costs)
{
    shell_output("snag nav bake " YARD " -o yard.tset");
    assert_near(number_at(path_on("yard.tset", ""), "length"), 28, 0.3);
    assert_string_equal(string_at(path_on("yard.tset", "--exclude jump"), "status"), "partial");
    double dry = number_at(path_on("yard.tset", "--exclude water"), "length");
    assert_true(dry > 29.5);
    assert_near(number_at(path_on("yard.tset", "--cost water=20"), "length"), dry, 0.01);
    assert_refused(shell("snag nav edge yard.tset --at 2,0,6 --exclude lava"),
                   "water, jump, walkable");
    assert_refused(shell("snag nav edge yard.tset --at 2,0,6 --cost water=0.5"), "from 1 to");

    shell_output("snag nav bake " YARD " -o ogre.tset --agent ogre");
    assert_string_equal(string_at(path_on("ogre.tset", ""), "status"), "partial");
    assert_true(number_at(shell_json("snag nav edge ogre.tset --at 3,0,6"), "x") >= 1.5);
}

TEST(queries_on_a_scene_see_its_obstacles)
{
    json_t *ray = shell_json("snag nav raycast " YARD " --from 2,0,6 --to 18,0,6");
    assert_true(json_is_true(json_at(ray, "hit")));
    assert_near(number_at(ray, "x"), 15 - 1 - 0.6, 0.3);
    assert_near(number_at(ray, "normal.0"), -1, 0.1);
    assert_true(json_is_false(
        json_at(shell_json("snag nav raycast " YARD " --from 2,0,6 --to 9,0,6"), "hit")));
    assert_near(distance_from_mesh(YARD, "--at 15,0,6"), 1.6, 0.3);
    assert_refused(shell("snag nav raycast " YARD " --from 2,0,-6 --to 9,0,6"),
                   "--from is off the mesh");
    json_t *lost = shell_json("snag nav path " YARD " --from 2,0,6 --to 99,0,6");
    assert_string_equal(string_at(lost, "status"), "none");
    assert_contains(warning_in(lost, "off_mesh"), "--to");
}

TEST(exports_read_back_as_the_same_mesh)
{
    json_t *original = shell_json("snag inspect " YARD);
    shell_output("for f in obj json mset; do snag nav export " YARD " -o out.$f || exit; done");
    json_t *copies = shell_json("snag inspect out.obj out.mset");
    assert_near(number_at(copies, "files.0.areas"), number_at(original, "files.0.areas"), 0);
    assert_near(number_at(copies, "files.1.links"), number_at(original, "files.0.links"), 0);
    assert_near(number_at(path_on("out.mset", ""), "length"), 28, 0.3);
    json_t *document = json_load_file(scratch_path("out.json"), 0, NULL);
    assert_near((double)count_at(document, "links"), number_at(original, "files.0.links"), 0);
    assert_near(number_at(document, "areas.0.corners.0.1"), 0.1, 0.11);
    json_decref(document);

    shell_output("snag nav export " YARD " -o dry.obj --triangles --exclude water");
    assert_near(distance_from_mesh("dry.obj", "--at 7.5,0,8"), 2.5, 0.3);
    assert_refused(shell("snag nav export out.obj -o out.obj"), "out.obj");
    assert_refused(shell("snag nav export $SOURCE/fixtures/scenes/pit.ini -o a.mset"),
                   "not of Detour's kind");
}

// Squares 4 m wide at x = 0, 10, 20 and so on, each under the given statements.
static void write_squares(const char *const *names, size_t count)
{
    Text text = {0};
    for (size_t i = 0; i < count; i++)
        text_format(&text, "%s\nv %zu 0 0\nv %zu 0 4\nv %zu 0 4\nv %zu 0 0\nf -4 -3 -2 -1\n",
                    names[i], 10 * i, 10 * i, 10 * i + 4, 10 * i + 4);
    scratch_file("squares.obj", text.bytes);
    text_free(&text);
}

TEST(the_nearest_modifier_that_applies_wins)
{
    static const char *const PARTS[] = {"o town", "g road",     "g shop", "g shop/roof",
                                        "g lawn", "o scaffold", "g plank"};
    static const int TYPES[] = {1, 2, 3, 1, 1, -1, -1};
    write_squares(PARTS, COUNT_OF(PARTS));
    scratch_file("town.ini", HEAD "world = squares.obj\n[bake man]\n[bake cart]\n"
                                  "[area_type a]\n[area_type b]\n[area_type c]\n"
                                  "[modifier town]\narea = a\n[modifier road]\narea = b\n"
                                  "[modifier shop]\narea = c\nchildren = no\n"
                                  "[modifier lawn]\nignore = yes\nagents = cart\n"
                                  "[modifier scaffold]\nignore = yes\n");
    shell_output("snag nav export town.ini -o town.json");
    json_t *mesh = json_load_file(scratch_path("town.json"), 0, NULL), *area;
    size_t index, seen = 0;
    json_array_foreach(json_at(mesh, "areas"), index, area) {
        size_t square = (size_t)(number_at(area, "corners.0.0") / 10);
        assert_near(number_at(area, "attributes"), TYPES[square], 0);
        seen |= 1U << square;
    }
    assert_int_equal(seen, 0x1f);
    json_decref(mesh);
}

TEST(volumes_bounds_and_small_islands_shape_the_mesh)
{
    scratch_file(
        "a.ini", HEAD FLOOR
        "[solid islet]\nbox = 3..6, 4..5, 3..6\n[solid tower]\nbox = 8..13, 0..9, 8..13\n[bake]\n");
    assert_near(distance_from_mesh("a.ini", "--at 4.5,5,4.5"), 0, 0.25);
    assert_true(distance_from_mesh("a.ini", "--at 10.5,0,10.5") > 2.5);
    shell_output("echo 'min_region = 4' >> a.ini");
    assert_true(distance_from_mesh("a.ini", "--at 4.5,5,4.5") > 4);

    scratch_file("b.ini", HEAD "[solid]\nbox = 0..99, -1..0, 0..14\n[bake]\nedge_error = "
                               "0.5\nbounds = 0..28, -1..1, 0..14\n"
                               "[volume]\nbox = 5..9, -1..1, 5..9\narea = not_walkable\n");
    assert_near(distance_from_mesh("b.ini", "--at 7,0,7"), 2.6, 0.3);
    assert_near(number_at(shell_json("snag nav bake b.ini -o b.tset"), "max.0"), 28.8, 0.01);
}

TEST(a_scene_in_source_units_keeps_its_coordinates)
{
    scratch_file(
        "u.ini",
        HEAD "up = z\nunits = u\n[bake]\nradius = 16\n[solid]\nbox = 0..400, 100..300, 48..64\n");
    json_t *edge = shell_json("snag nav edge u.ini --at 200,140,64");
    assert_near(number_at(edge, "y"), 120, 8);
    assert_near(number_at(edge, "z"), 64, 8);
}

TEST(a_ramp_rises_the_way_that_it_says_when_y_is_up)
{
    scratch_file("ramp.ini", HEAD "[bake]\n[solid]\nbox = 0..4, 0..3, 0..12\nrise = +z\n");
    assert_near(distance_from_mesh("ramp.ini", "--at 2,2.5,10"), 0, 0.4);
}

TEST(a_gset_brings_its_model_links_and_volumes)
{
    write_squares((const char *const[]){"", ""}, 2);
    scratch_file("a.gset", "f Meshes\\squares.obj\r\nc 3 0 2 11 0 2 0.6 0 5 8\r\n"
                           "v 4 1 -1 1\r\n9 0 0\r\n15 0 0\r\n15 0 4\r\n9 0 4\r\n");
    shell_output("snag nav bake a.gset -o g.tset");
    assert_string_equal(
        string_at(shell_json("snag nav path g.tset --from 2,0,2 --to 12,0,2"), "status"),
        "complete");
    assert_string_equal(
        string_at(shell_json("snag nav path g.tset --to 2,0,2 --from 12,0,2"), "status"),
        "partial");
    assert_true(distance_from_mesh("g.tset", "--at 12,0,2 --exclude 1") > 8);
    scratch_file("b.gset", "f squares.obj\nv 4 1 -1 1\n9 0 0\n");
    assert_refused(shell("snag nav bake b.gset -o g.tset"), "b.gset:3: the file ends");
}

TEST(a_link_that_cannot_connect_is_a_finding)
{
    scratch_file("links.ini", HEAD "[bake]\n[solid]\nbox = 0..50, -1..0, 0..14\n"
                                   "[link good]\nfrom = 2,0,2\nto = 20,0,2\n"
                                   "[link long]\nfrom = 2,0,5\nto = 40,0,5\n"
                                   "[link adrift]\nfrom = 2,0,7\nto = 2,0,17\n"
                                   "[link aloft]\nfrom = 2,6,9\nto = 8,0,9\n");
    assert_contains(warning_in(shell_json("snag nav bake links.ini -o l.tset"), "loose_links"),
                    "3 of 4");
    assert_near(number_at(shell_json("snag check l.tset"), "counts.loose_link"), 3, 0);
    const char *findings = shell_output("snag check l.tset");
    assert_contains(findings, "'long' ends beyond the next tile");
    assert_contains(findings, "'adrift' ends off the mesh");
    assert_contains(findings, "'aloft' starts off the mesh");
}

TEST(a_baked_mesh_fits_its_own_world)
{
    assert_int_equal(count_at(shell_json("snag check " YARD), "findings"), 0);
}

TEST(bad_scenes_name_the_line_and_the_mend)
{
    static const char *const CASES[][2] = {
        {"[bake]\ntile_size = 256\n", ":6: tile_size is 256"},
        {"[bake]\nradius = 20\n", "no floor is left"},
        {"[bake]\ncell_size = 0.001\n", "from 0.01 to 100 m"},
        {"[bake]\n[bake]\n", ":6: this [bake] needs a name"},
        {"[bake]\n[area_type mud]\ncost = 0.5\n", ":7: cost is 0.5"},
        {"[bake]\n[area_type a]\nid = 3\n[area_type b]\nid = 3\n", "cannot have the id 3"},
        {"[bake]\narea = walkabel\n", "walkable"},
        {"[bake]\n[modifier flor]\nignore = yes\n", "floor"},
        {"[bake]\n[modifier floor]\nagents = ogre\n", "no [bake ogre]"},
        {"[link a]\n", "add a [bake]"},
        {"[bake]\n[area a]\n", "has a mesh already"},
        {"[bake]\n[switch door]\non = 1\n", "no link 'door'"},
        {"[bake]\n[obstacle a]\nat = 1,0,1\nbox = 1,-1,1\n", "too small"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        scratch_file("bad.ini", formatted(HEAD FLOOR "%s", CASES[i][0]));
        assert_refused(shell("snag nav edge bad.ini --at 7,0,7"), CASES[i][1]);
    }
    assert_refused(shell("snag nav bake " YARD " -o none.tset --tile-size 256"), "255");
    assert_int_equal(shell("test -e none.tset").status, 1);
}

TEST(a_scene_may_have_32_area_types)
{
    Text text = {0};
    text_add(&text, HEAD FLOOR "[bake]\n[volume]\nbox = 0..7, -1..1, 0..14\narea = t32\n");
    for (int i = 1; i <= 32; i++)
        text_format(&text, "[area_type t%d]\n", i);
    scratch_file("many.ini", text.bytes);
    assert_near(distance_from_mesh("many.ini", "--at 2,0,7 --exclude t32"), 5, 0.3);
    assert_near(distance_from_mesh("many.ini", "--at 2,0,7 --exclude t16"), 0, 0.25);
    text_free(&text);
    assert_refused(shell("echo '[area_type more]' >> many.ini; snag inspect many.ini"),
                   "32 area types");
}

TEST(a_waypoint_names_the_area_that_it_leads_into)
{
    scratch_file("bend.obj",
                 "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nv 8 0 0\nv 8 0 4\nv 8 0 8\nv 4 0 8\n"
                 "f 1 2 3 4\nf 4 3 6 5\nf 3 8 7 6\n");
    json_t *path = shell_json("snag nav path bend.obj --from 1,0,3.5 --to 4.5,0,7");
    assert_near(number_at(path, "waypoints.1.x"), 4, 1e-3);
    assert_near(number_at(path, "waypoints.1.area"), 2, 0);
}

int main(void)
{
    if (nav_recast_missing())
        skip_program("snag was built without Recast");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_file_keeps_its_links_names_and_costs),
        cmocka_unit_test(queries_on_a_scene_see_its_obstacles),
        cmocka_unit_test(exports_read_back_as_the_same_mesh),
        cmocka_unit_test(the_nearest_modifier_that_applies_wins),
        cmocka_unit_test(volumes_bounds_and_small_islands_shape_the_mesh),
        cmocka_unit_test(a_scene_in_source_units_keeps_its_coordinates),
        cmocka_unit_test(a_ramp_rises_the_way_that_it_says_when_y_is_up),
        cmocka_unit_test(a_gset_brings_its_model_links_and_volumes),
        cmocka_unit_test(a_link_that_cannot_connect_is_a_finding),
        cmocka_unit_test(a_baked_mesh_fits_its_own_world),
        cmocka_unit_test(bad_scenes_name_the_line_and_the_mend),
        cmocka_unit_test(a_scene_may_have_32_area_types),
        cmocka_unit_test(a_waypoint_names_the_area_that_it_leads_into),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
