#include "ingest/maps/mesh_file.h"
#include "navref/detour/problem.h"
#include "tests/support/meshes.h"
#include "tests/support/program.h"

// A scene whose root is a region of two triangles, from 0 to 4 m along x and z.
#define ROOM                                                                 \
    "[gd_scene format=3]\n[sub_resource type=\"NavigationMesh\" id=\"m\"]\n" \
    "vertices = PackedVector3Array(0,0,0, 4,0,0, 4,0,4, 0,0,4)\n"            \
    "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(0, 2, 3)]\n"    \
    "[node name=\"Room\" type=\"NavigationRegion3D\"]\nnavigation_mesh = SubResource(\"m\")\n"
#define USES(path) \
    "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"" path "\" id=\"1\"]\n"
#define AT(origin) "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, " origin ")\n"

static const char *refusal_of(const char *text)
{
    MeshFile file;
    Error error;
    assert_false(mesh_file_read(scratch_file("bad.tscn", text), &file, &(Warnings){0}, &error));
    assert_contains(error.text, HINT);
    return formatted("%s", error.text);
}

static NavVec center_of(const MeshFile *file, uint32_t area)
{
    return frame_out(&file->frame, file->mesh->areas[area].center);
}

TEST(a_godot_region_is_put_where_its_ancestors_put_it)
{
    scratch_file("game/nav/floor.tres",
                 "[gd_resource type=\"NavigationMesh\" format=3]\n\n[resource]\n"
                 "vertices = PackedVector3Array(0, 0, 0, 6, 0, 0, 0, 0, 3)\n"
                 "polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2)])\n");
    MeshFile file = mesh_from(scratch_file(
        "game/levels/one.tscn",
        "[gd_scene format=3]\r\n[ext_resource type=\"NavigationMesh\" "
        "path=\"res://nav/floor.tres\" id=\"1_a\"]\r\n"
        "[node name=\"Top\" type=\"Node3D\"]\r\nnote = \"a\n[node name=\\\"not one\n\"\r\n"
        "[node name=\"Left wing\" type=\"Node3D\" parent=\".\"]\r\n"
        "transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 100, 5, 0)\r\n"
        "[node name=\"On\" type=\"NavigationRegion3D\" parent=\"Left wing\"]\r\n"
        "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 10, 0, 0)\r\n"
        "navigation_mesh = ExtResource(\"1_a\")\r\n"
        "[node name=\"Off\" type=\"NavigationRegion3D\" parent=\".\"]\r\n"
        "navigation_mesh = ExtResource(\"1_a\")\r\nenabled = false\r\n"));
    assert_int_equal(file.mesh->area_count, 1);
    assert_near(nav_distance(center_of(&file, 0), (NavVec){101, 5, -12}), 0, 1e-3);
    mesh_file_free(&file);
}

TEST(a_bad_godot_file_names_its_line)
{
    static const char *const CASES[][2] = {
        {"agent_radius = 0.4\n", "no baked navigation"},
        {"vertices = PackedVector3Array(0,0,0)\npolygons = Array[PackedInt32Array]([])\n",
         "no baked navigation"},
        {"vertices = PackedVector3Array(0,0)\npolygons = []\n", ":3: 'vertices'"},
        {"vertices = PackedVector3Array(0,0,0)\npolygons = [PackedInt32Array(0,0,1)]\n",
         ":4: 'polygons' names a vertex"},
        {"vertices = PackedVector3Array(0,0,0)\npolygons = [PackedInt32Array(0,",
         ":4: the file ends"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *text =
            formatted("[gd_resource type=\"NavigationMesh\"]\n[resource]\n%s", CASES[i][0]);
        assert_contains(refusal_of(text), CASES[i][1]);
    }
}

TEST(instances_are_opened_and_overridden)
{
    scratch_file("nest/project.godot", "config_version=5\n");
    scratch_file("nest/room.tscn", ROOM AT("0, 9, 0"));
    scratch_file("nest/levels/room.tscn", ROOM AT("0, -50, 0")); // not the one that res:// names
    scratch_file(
        "nest/wing.tscn",
        USES("res://room.tscn") "[node name=\"Wing\" type=\"Node3D\"]\n"
                                "[node name=\"A\" parent=\".\" instance=ExtResource(\"1\")]\n"
                                "[node name=\"B\" parent=\".\" instance=ExtResource( 1 )]\n" AT(
                                    "10, 0, 0"));
    MeshFile file = mesh_from(
        scratch_file("nest/levels/all.tscn",
                     USES("res://wing.tscn") "[node name=\"All\" instance=ExtResource(\"1\")]\n"
                                             "[node name=\"East\" parent=\".\" "
                                             "node_paths=PackedStringArray(\"a\", \"b\") "
                                             "groups=[\"c d\"] instance=ExtResource(\"1\")]\n" AT(
                                                 "100, 0, 0") "[node name=\"A\" parent=\"East\" "
                                                              "index=\"0\"]\nenabled = false\n"));
    const NavVec corners[] = {{0, 9, 0}, {10, 0, 0}, {110, 0, 0}};
    require(file.mesh->area_count == 2 * COUNT_OF(corners));
    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        NavVec middle = nav_between(center_of(&file, 2 * i), center_of(&file, 2 * i + 1), 0.5f);
        assert_near(nav_distance(middle, nav_add(corners[i], (NavVec){2, 0, 2})), 0, 1e-3);
    }
    mesh_file_free(&file);
}

TEST(a_plain_node_and_top_level_hand_no_place_down)
{
    static const struct {
        const char *between;
        float x;
    } CASES[] = {
        {"type=\"Node3D\"]\n", 100},
        {"type=\"Node3D\"]\ntop_level = false\n", 100},
        {"type=\"Node3D\"]\ntop_level = true\n", 0},
        {"type=\"Node\"]\n", 0},
        {"type=\"Control\"]\n", 0},
        {"type=\"GridMap\"]\n", 100},
    };
    scratch_file("room.tscn", ROOM);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        MeshFile file = mesh_from(scratch_file(
            "chain.tscn",
            formatted(USES("room.tscn") "[node name=\"Top\" type=\"Node3D\"]\n" AT(
                          "100, 0, 0") "[node name=\"Mid\" parent=\".\" %s[node name=\"R\" "
                                       "parent=\"Mid\" instance=ExtResource(\"1\")]\n",
                      CASES[i].between)));
        assert_near(frame_out(&file.frame, file.mesh->bounds.min).x, CASES[i].x, 1e-3);
        mesh_file_free(&file);
    }
}

TEST(what_would_leave_a_scene_wrong_is_said)
{
    assert_contains(refusal_of(ROOM "position = Vector3(5, 0, 0)\n"),
                    ":7: 'position' moves a node");
    assert_contains(refusal_of(USES("bad.tscn") "[node name=\"A\" instance=ExtResource(\"1\")]\n"),
                    ":3: this instance holds itself");
    for (int level = 0; level < 21; level++)
        scratch_file(
            formatted("twice%d.tscn", level),
            formatted(USES("twice%d.tscn") "[node name=\"A\" instance=ExtResource(\"1\")]\n[node "
                                           "name=\"A\" instance=ExtResource(\"1\")]\n",
                      level + 1));
    scratch_file("twice21.tscn", "[gd_scene]\n");
    assert_contains(
        refusal_of(USES("twice0.tscn") "[node name=\"A\" instance=ExtResource(\"1\")]\n"),
        "over 1,048,576 nodes");

    scratch_file("part.tscn", ROOM "[ext_resource path=\"res://lost.tscn\" id=\"1\"]\n[node "
                                   "name=\"B\" parent=\".\" instance=ExtResource(\"1\")]\n");
    const char *warning = warning_in(shell_json("snag inspect part.tscn"), "mesh_missing_scene");
    require(warning);
    assert_contains(warning, "res://lost.tscn");
}

TEST(regions_join_within_the_edge_connection_margin)
{
    static const struct {
        const char *origin, *setting;
        bool joined;
    } CASES[] = {
        {"4, 0, 0", "", true},
        {"4, 0, 1.5", "", true},
        {"4.2, 0, 0", "", true},
        {"4.2, 0, 0.2", "", true},
        {"4.1, 0.1, -3", "", true},
        {"3.9, 0, 1", "", true},
        {"4.3, 0, 0", "", false},
        {"4, 0.3, 0", "", false},
        {"4.1, 0, 4.1", "", false},
        {"4.1, 0, 3.8", "", true},
        {"4.22, 0.22, 1", "", false},
        {"4.2, 0, 1", "use_edge_connections = false\n", false},
        {"4.2, 0, 0", "use_edge_connections = false\n", true}, // in the same cells
        {"4, 0, 0", "use_edge_connections = false\n", true},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        MeshFile file = mesh_from(scratch_file(
            "two.tscn",
            formatted(ROOM "[node name=\"B\" type=\"NavigationRegion3D\" "
                           "parent=\".\"]\nnavigation_mesh = SubResource(\"m\")\n" AT("%s") "%s",
                      CASES[i].origin, CASES[i].setting)));
        if (file.mesh->link_count != (CASES[i].joined ? 6 : 4))
            fail_test("at %s there are %u links", CASES[i].origin, file.mesh->link_count);
        assert_int_equal(file.mesh->corner_count, 12);
        NavVec goal = center_of(&file, 2);
        mesh_file_free(&file);
        if (nav_recast_missing())
            continue;
        json_t *replay =
            shell_json("snag replay --nav two.tscn --from 1,0,1 --to %g,%g,%g --repeats 1", goal.x,
                       goal.y, goal.z);
        if (number_at(replay, "arms.0.reached") != CASES[i].joined)
            fail_test("at %s the crowd disagrees with the links", CASES[i].origin);
    }
    if (!nav_recast_missing())
        assert_contains(
            shell_output("snag replay --nav two.tscn --from 1,0,1 --to 1.2,0,1.2 --repeats 1"),
            "only resembles");
}

TEST(a_narrow_strip_at_a_seam_keeps_its_links)
{
    // Both of the strip's near corners are within the margin of the room's corner at 4, 0.
    MeshFile file = mesh_from(
        scratch_file("strip.tscn", ROOM "[sub_resource type=\"NavigationMesh\" id=\"s\"]\n"
                                        "vertices = PackedVector3Array(4.1,0,0, 8,0,0, "
                                        "4.1,0,0.1)\npolygons = [PackedInt32Array(0, 1, 2)]\n"
                                        "[node name=\"B\" type=\"NavigationRegion3D\" "
                                        "parent=\".\"]\nnavigation_mesh = SubResource(\"s\")\n"));
    assert_int_equal(file.mesh->areas[2].link_count, 1);
    assert_int_equal(file.mesh->link_count, 4);
    mesh_file_free(&file);
}

static uint32_t links_in(const char *name, const char *text)
{
    MeshFile file = mesh_from(scratch_file(name, text));
    uint32_t count = file.mesh->link_count;
    mesh_file_free(&file);
    return count;
}

#define RESOURCE "[gd_resource type=\"NavigationMesh\" format=3]\n[resource]\n"
#define REGION(name)     \
    "[node name=\"" name \
    "\" type=\"NavigationRegion3D\" parent=\".\"]\nnavigation_mesh = SubResource(\"m\")\n"

TEST(edges_join_by_cells_and_only_two_at_a_time)
{
    static const struct {
        const char *near, *far, *more;
        uint32_t links;
    } CASES[] = {{"4.1", "4.11", "", 2},
                 {"3.9997", "4.0003", "", 0},
                 {"4", "4", ", PackedInt32Array(3, 4, 6)", 2},
                 {"4", "4", ", PackedInt32Array(3, 4)", 2},
                 {"4", "9", ", PackedInt32Array(7, 8, 9, 10)", 2}}; // two triangles of a dart
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *text = formatted(
            RESOURCE
            "vertices = PackedVector3Array(0,0,0, %s,0,0, %s,0,4, %s,0,0, %s,0,4, 12,0,0, 12,3,0, "
            "20,0,0, 24,0,2, 20,0,4, 22,0,2)\n"
            "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(3, 4, 5)%s]\n",
            CASES[i].near, CASES[i].near, CASES[i].far, CASES[i].far, CASES[i].more);
        if (links_in("cells.tres", text) != CASES[i].links)
            fail_test("case %zu has %u links", i, links_in("cells.tres", text));
    }
}

TEST(the_projects_settings_say_what_joins)
{
#define LINK(end)                                                                               \
    "[node name=\"L\" type=\"NavigationLink3D\" parent=\".\"]\nstart_position = Vector3(3, 0, " \
    "2)\nend_position = Vector3(" end ")\n"
    static const struct {
        const char *project, *nodes;
        uint32_t links;
    } CASES[] = {
        {"", AT("4.8, 0, 0"), 4},
        {"[navigation]\n3d/default_edge_connection_margin=1.0", AT("4.8, 0, 0"), 6},
        {"[navigation]\n2d/default_edge_connection_margin=1.0", AT("4.8, 0, 0"), 4},
        {"[navigation]\n3d/use_edge_connections=false", AT("4.1, 0, 1"), 4},
        {"[navigation]\n3d/default_cell_size=1.0", AT("4.8, 0, 0"), 6},
        {"[application]\nconfig/features=PackedStringArray(\"4.5\")",
         AT("4.2, 0, 0") "use_edge_connections = false\n", 6},
        {"[application]\nconfig/features=PackedStringArray(\"4.6\")",
         AT("4.2, 0, 0") "use_edge_connections = false\n", 4},
        {"", AT("9, 0, 0") LINK("8.4, 0.6, 2"), 6},
        {"", AT("9, 0, 0") LINK("8.1, 0.9, 2"), 4},
        {"[navigation]\n3d/default_link_connection_radius=2.0", AT("9, 0, 0") LINK("8.1, 1.5, 2"),
         6},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        scratch_file("set/project.godot",
                     formatted("; A comment\nconfig_version=5\n%s\n", CASES[i].project));
        uint32_t links =
            links_in("set/levels/two.tscn", formatted(ROOM REGION("B") "%s", CASES[i].nodes));
        if (links != CASES[i].links)
            fail_test("case %zu has %u links", i, links);
        for (int follower = nav_recast_missing() != NULL; follower < 2; follower++) {
            json_t *path = shell_json(
                "snag nav path set/levels/two.tscn --from 1,0,2 --to %d,0,2 --follower %s",
                strstr(CASES[i].nodes, "Link") ? 11 : 7, follower ? "walker" : "detour");
            assert_string_equal(string_at(path, "status"), links == 6 ? "complete" : "partial");
        }
    }
    scratch_file("set/project.godot", "[navigation]\n3d/default_cell_size=0\n");
    assert_refused(shell("snag inspect set/levels/two.tscn"),
                   "project.godot:2: '3d/default_cell_size'");
}

// Three rooms in a row, of which the middle has `terms`, and three more beside them.
static double length_across(const char *terms, const char *options)
{
    scratch_file("snag.ini", "[agent both]\nlike = crowd\nnavigation_layers = 3\n");
    scratch_file("six.tscn", formatted(ROOM REGION("B") AT("4, 0, 0") "%s\n" REGION("C")
                                           AT("8, 0, 0") REGION("D") AT("0, 0, 4") REGION("E")
                                               AT("4, 0, 4") REGION("F") AT("8, 0, 4"),
                                       terms));
    return number_at(shell_json("snag nav path six.tscn --from 1,0,0.5 --to 11,0,0.5 %s", options),
                     "length");
}

TEST(paths_keep_to_their_layers_and_mind_costs)
{
    const double round = 4 + 2 * hypot(3, 3.5);
    for (int follower = nav_recast_missing() != NULL; follower < 2; follower++) {
        const char *option = follower ? "--follower walker" : "";
        assert_near(length_across("", option), 10, 0.01);
        assert_near(length_across("navigation_layers = 2", option), round, 0.01);
        assert_near(length_across("navigation_layers = 2", formatted("%s --agent both", option)),
                    10, 0.01);
        assert_near(length_across("travel_cost = 100.0", option), round, 0.01);
        assert_near(length_across("travel_cost = 0.5", option), 10, 0.01);
    }
    assert_near(length_across("enter_cost = 50.0", "--follower walker"), round, 0.01);
    require(warning_in(shell_json("snag inspect six.tscn"), "mesh_enter_cost"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_godot_region_is_put_where_its_ancestors_put_it),
        cmocka_unit_test(a_bad_godot_file_names_its_line),
        cmocka_unit_test(instances_are_opened_and_overridden),
        cmocka_unit_test(a_plain_node_and_top_level_hand_no_place_down),
        cmocka_unit_test(what_would_leave_a_scene_wrong_is_said),
        cmocka_unit_test(regions_join_within_the_edge_connection_margin),
        cmocka_unit_test(a_narrow_strip_at_a_seam_keeps_its_links),
        cmocka_unit_test(edges_join_by_cells_and_only_two_at_a_time),
        cmocka_unit_test(the_projects_settings_say_what_joins),
        cmocka_unit_test(paths_keep_to_their_layers_and_mind_costs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
