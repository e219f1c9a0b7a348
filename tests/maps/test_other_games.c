// Games whose meshes have other axes, units or files than Source's.
#include "ingest/maps/mesh_file.h"
#include "navref/detour/surface.h"
#include "tests/support/meshes.h"
#include "tests/support/program.h"

// A floor, and a shelf 6 m above another part of the level. In the game, y points down.
#define SHELF_OBJ                                                        \
    "g navmesh\nv 0 6 -3\nv 0 6 -11\nv 30 6 -11\nv 30 6 -3\nf 1 2 3 4\n" \
    "v 0 0 0\nv 0 0 12\nv 24 0 12\nv 24 0 0\nf 5 6 7 8\n"

static void assert_at(json_t *object, double x, double y, double z)
{
    assert_near(number_at(object, "x"), x, 0.01);
    assert_near(number_at(object, "y"), y, 0.01);
    assert_near(number_at(object, "z"), z, 0.01);
}

TEST(any_axes_and_unit_lead_in_and_out_again)
{
    static const char *const names[] = {"x,y,z", "x,-y,-z", "z,x,y", "-x,-z,y", "-y,z,-x"};
    for (size_t i = 0; i < COUNT_OF(names) * UNIT_COUNT; i++) {
        Frame frame = {i % 2, .unit = (Unit)(i / COUNT_OF(names)), .origin_height = 24};
        require(axes_parse(slice_of(names[i % COUNT_OF(names)]), &frame.axes));
        assert_string_equal(axes_name(frame.axes).text, names[i % COUNT_OF(names)]);
        NavVec game = {1, 20, 300};
        assert_near(nav_distance(frame_out(&frame, frame_in(&frame, game)), game), 0, 1e-3);
    }
    Frame server = {true, {{3, 1, 2}}, .unit = UNIT_YARD};
    assert_near(nav_distance(frame_in(&server, (NavVec){1, 2, 3}), (NavVec){72, -36, 108}), 0,
                0.01);
    assert_string_equal(frame_axis_name(&server, 2), "z");
    static const char *const wrong[] = {"", "x,y", "x,x,z", "x,y,z,x", "x,y,w", "--x,y,z"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(axes_parse(slice_of(wrong[i]), &(Axes){0}));
}

TEST(axes_are_offered_and_then_hold_for_every_command)
{
    scratch_file("shelf.obj", SHELF_OBJ);
    json_t *wrong = shell_json("snag nav nearest shelf.obj --at 20,-6,8");
    assert_contains(warning_in(wrong, "other_axes"), "--axes x,-y,-z");
    json_t *right = shell_json("snag nav nearest shelf.obj --at 20,-6,8 --axes x,-y,-z");
    assert_at(right, 20, -6, 8);
    assert_null(warning_in(right, "other_axes"));
    assert_null(warning_in(shell_json("snag nav nearest shelf.obj --at 500,0,8"), "other_axes"));
    assert_at(json_at(shell_json("snag check shelf.obj --axes z,x,y"), "findings.0"), -7, 15, 6);
    assert_refused(shell("snag check shelf.obj --axes x,y"), "x,-y,-z");
}

TEST(a_log_in_the_games_axes_finds_its_area_and_keeps_it_in_an_export)
{
    scratch_file("shelf.obj", SHELF_OBJ);
    Text log = {0};
    text_add(&log, "# map=shelf\n# up=y\nt,bot,x,y,z\n");
    for (int step = 0; step < 60; step++)
        text_format(&log, "%g,Ada,%g,-6,%g\n", step / 2.0, fmin(1.5 * step, 27),
                    fmin(4 + step / 3.0, 10));
    scratch_file("shelf.csv", log.bytes);
    text_free(&log);
    json_t *unturned = shell_json("snag hotspots shelf.csv --nav shelf.obj");
    assert_contains(warning_in(unturned, "mesh_mismatch"), "--axes x,-y,-z");
    shell_output("snag export events shelf.csv --nav shelf.obj --axes x,-y,-z > events.csv");
    for (int i = 0; i < 2; i++) {
        json_t *result = shell_json("snag hotspots %s --nav shelf.obj",
                                    i ? "events.csv" : "shelf.csv --axes x,-y,-z");
        assert_at(json_at(result, "maps.0.spots.0"), 27, -6, 10);
        assert_near(number_at(result, "maps.0.spots.0.areas.0"), 0, 0);
        assert_null(warning_in(result, "mesh_mismatch"));
    }
}

// As MaNGOS writes a tile when `more_header` is 0, and as AzerothCore does when it is 36.
static void write_mmtile(const char *name, const NavTile *tile, size_t more_header, size_t cut)
{
    const uint32_t header[14] = {0x4d4d4150, NAV_TILE_VERSION, 4, (uint32_t)tile->size};
    Text bytes = {0};
    text_add_slice(&bytes, (Slice){(const char *)header, 20 + more_header});
    text_add_slice(&bytes, (Slice){(const char *)tile->header, tile->size - cut});
    scratch_bytes(name, bytes.bytes, bytes.length);
    text_free(&bytes);
}

TEST(the_mmtiles_of_a_map_are_one_mesh_in_the_servers_coordinates)
{
    if (nav_recast_missing())
        skip();
    MeshFile baked =
        mesh_from(scratch_file("hall.ini", "[scene]\nversion = 1\n[bake]\ntile_size = 16\n"
                                           "[solid]\nbox = 100..120, 6..7, -8..-2\n"));
    const NavTileSet *set = baked.mesh->tiles;
    require(set->tile_count > 4);
    for (const NavTile *tile = set->tiles; tile < set->tiles + set->tile_count; tile++) {
        int x = tile->header->x, z = tile->header->z;
        write_mmtile(formatted("one/001%02d%02d.mmtile", x, z), tile, 0, 0);
        write_mmtile(formatted("all/0530_%02d_%02d.mmtile", x, z), tile, 36, 0);
    }
    write_mmtile("all/0001_00_00.mmtile", set->tiles, 0, 0);
    scratch_file("all/0530.mmap", "not read");
    for (int i = 0; i < 2; i++) {
        const char *mesh = i ? "all/0530.mmap" : "one";
        json_t *check = shell_json("snag check %s", mesh);
        assert_near(number_at(check, "areas"), baked.mesh->area_count, 0);
        assert_int_equal(count_at(check, "findings"), 0);
        json_t *path = shell_json("snag nav path %s --from -5,102,7 --to -5,118,7", mesh);
        assert_string_equal(string_at(path, "status"), "complete");
        assert_near(number_at(path, "length"), 16, 0.05);
    }
    assert_refused(shell("snag nav nearest all --at 0,0,0"), "0001.mmap");
    write_mmtile("one/0019999.mmtile", set->tiles, 0, 0);
    assert_refused(shell("snag nav nearest one --at 0,0,0"), "twice");
    write_mmtile("one/0019999.mmtile", set->tiles, 0, 9);
    assert_refused(shell("snag nav nearest one --at 0,0,0"), "0019999.mmtile");
    mesh_file_free(&baked);
}

#define ROOM                                                          \
    "vertices = PackedVector2Array(0, 0, 200, 0, 200, 100, 0, 100)\n" \
    "polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3)])\n"

static MeshFile two_rooms(const char *second_place)
{
    return mesh_from(scratch_file(
        "rooms.tscn",
        formatted("[gd_scene format=3]\n[sub_resource type=\"NavigationPolygon\" id=\"a\"]\n" ROOM
                  "[node name=\"Level\" type=\"Node2D\"]\nposition = Vector2(1000, 50)\n"
                  "[node name=\"A\" type=\"NavigationRegion2D\" parent=\".\"]\n"
                  "navigation_polygon = SubResource(\"a\")\n"
                  "[node name=\"B\" type=\"NavigationRegion2D\" parent=\".\"]\n%s\n"
                  "navigation_polygon = SubResource(\"a\")\n",
                  second_place)));
}

TEST(godots_2d_regions_are_placed_in_pixels_and_join_within_one)
{
    static const struct {
        const char *place;
        NavVec center;
        uint32_t links;
    } cases[] = {
        {"position = Vector2(200.5, 0)", {1300.5f, 100, 0}, 2},
        {"position = Vector2(205, 0)", {1305, 100, 0}, 0},
        {"position = Vector2(-10, 0)\nrotation = 1.5707963\nscale = Vector2(1, 2)",
         {890, 150, 0},
         0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        MeshFile file = two_rooms(cases[i].place);
        assert_string_equal(frame_unit(&file.frame), "px");
        assert_int_equal(file.mesh->link_count, cases[i].links);
        assert_near(
            nav_distance(frame_out(&file.frame, file.mesh->areas[1].center), cases[i].center), 0,
            0.01);
        mesh_file_free(&file);
    }
    scratch_file("room.tres",
                 "[gd_resource type=\"NavigationPolygon\" format=3]\n[resource]\n" ROOM);
    assert_at(shell_json("snag nav nearest room.tres --at 250,40,0"), 200, 40, 0);
}

TEST(other_formats_are_named_with_what_to_do)
{
    static const char *const cases[][3] = {
        {"PAR1\x15\x04", "Parquet", "| snag hotspots -"},
        {"EAAS\5", ".aas", "OBJ"},
        {"BPAY\2", "YaPB", "\"nodes\""},
        {"2\r\n0 0 8,1,stand,0 90 0,,\r\n64 0 8,0,crouch,,,\r\n", "Bot Warfare", "\"nodes\""},
        {"%YAML 1.1\n--- !u!238 &23800000\nNavMeshData:\n  m_Name: x\n", "Unity", "SnagExport.cs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("other", cases[i][0]);
        Run run = shell("snag check other");
        assert_refused(run, cases[i][1]);
        assert_contains(run.messages, cases[i][2]);
    }
    scratch_file("graph", "{\"nodes\": [[0,0,0], [200,0,0]], \"links\": [[0,1], [1,0]]}");
    assert_near(number_at(shell_json("snag check graph"), "areas"), 2, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_axes_and_unit_lead_in_and_out_again),
        cmocka_unit_test(axes_are_offered_and_then_hold_for_every_command),
        cmocka_unit_test(a_log_in_the_games_axes_finds_its_area_and_keeps_it_in_an_export),
        cmocka_unit_test(the_mmtiles_of_a_map_are_one_mesh_in_the_servers_coordinates),
        cmocka_unit_test(godots_2d_regions_are_placed_in_pixels_and_join_within_one),
        cmocka_unit_test(other_formats_are_named_with_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
