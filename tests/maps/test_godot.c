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
        {"4.2, 0, 0", "use_edge_connections = false\n", false},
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
