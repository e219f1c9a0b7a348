#include "ingest/maps/bake_file.h"
#include "ingest/maps/detour/fastlz.h"
#include "ingest/maps/detour/write.h"
#include "ingest/maps/mesh_file.h"
#include "navref/detour/query.h"
#include "tests/support/meshes.h"
#include "tests/support/testing.h"

#define SQUARE "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\n"

static const char *refusal_of(const char *bytes, size_t size)
{
    MeshFile file;
    Warnings warnings = {0};
    Error error;
    assert_false(mesh_file_read(scratch_bytes("mesh", bytes, size), &file, &warnings, &error));
    assert_contains(error.text, HINT);
    warnings_free(&warnings);
    return formatted("%s", error.text);
}

static NavVec center_of(const MeshFile *file, uint32_t area)
{
    return frame_out(&file->frame, file->mesh->areas[area].center);
}

// Two triangles and a link as an MSET, which needs no library to make.
static Text small_mset(void)
{
    MeshFile file = mesh_from(scratch_file(
        "a.tscn",
        "[gd_scene format=3]\n[sub_resource type=\"NavigationMesh\" id=\"a\"]\n"
        "vertices = PackedVector3Array(0,0,0, 4,0,0, 4,0,4, 0,0,4)\n"
        "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(0, 2, 3)]\n"
        "[node name=\"R\" type=\"NavigationRegion3D\"]\nnavigation_mesh = SubResource(\"a\")\n"
        "[node name=\"L\" type=\"NavigationLink3D\" parent=\".\"]\n"
        "start_position = Vector3(3, 0, 1)\nend_position = Vector3(1, 0, 3)\n"));
    Text bytes = {0};
    assert_true(mset_write(file.mesh->tiles, &bytes));
    mesh_file_free(&file);
    return bytes;
}

static Text small_tset(void)
{
    if (nav_recast_missing())
        skip();
    MeshFile file = mesh_from(scratch_file("a.ini", "[scene]\nversion = 1\n[bake]\ntile_size = 16\n"
                                                    "[solid]\nbox = 0..8, -1..0, 0..4\n"
                                                    "[link hop]\nfrom = 2,0,2\nto = 6,0,2\n"));
    Text bytes = {0};
    assert_true(tset_write(file.mesh->tiles, &bytes));
    mesh_file_free(&file);
    return bytes;
}

// Whatever is accepted goes on to the library, which would abort or stray on an unsound tile.
static bool survives(const Text *bytes)
{
    MeshFile file;
    Warnings warnings = {0};
    Error error;
    bool read = mesh_file_read(scratch_bytes("mesh", bytes->bytes, bytes->length), &file, &warnings,
                               &error);
    warnings_free(&warnings);
    if (!read) {
        assert_contains(error.text, HINT);
        return false;
    }
    NavSurface *surface;
    if (!nav_surface_new(file.mesh->tiles, &surface)) {
        NavQuery *query = nav_query_new(surface);
        NavPath path;
        assert_null(
            nav_query_path(query, &(NavFilter){0}, (NavVec){3, 0, 1}, (NavVec){1, 0, 3}, &path));
        nav_query_free(query);
        nav_surface_free(surface);
    }
    mesh_file_free(&file);
    return true;
}

static void damage(Text *bytes, size_t until)
{
    size_t refused = 0;
    assert_true(survives(bytes));
    for (size_t at = 0; at < until; at += 3) {
        refusal_of(bytes->bytes, at);
        bytes->bytes[at] = (char)~bytes->bytes[at];
        refused += !survives(bytes);
        bytes->bytes[at] = (char)~bytes->bytes[at];
    }
    assert_true(refused > until / 20);
}

TEST(a_cut_or_damaged_tile_is_refused_or_harmless)
{
    Text bytes = small_mset();
    damage(&bytes, bytes.length);
    assert_contains(refusal_of(bytes.bytes, bytes.length - 1),
                    "byte 40: tile 1 of 1 is damaged: the file is cut short");
    size_t first_polygon = 48 + sizeof(NavTileHeader) + 6 * sizeof(NavVec);
    bytes.bytes[first_polygon + offsetof(NavTilePolygon, vertices)] = 6;
    assert_contains(refusal_of(bytes.bytes, bytes.length), "names a vertex that is not there");
    text_free(&bytes);
}

TEST(a_cut_or_damaged_layer_is_refused_or_harmless)
{
    enum { EXTRAS_BYTES = 2320 + 64, TILE_WIDTH_AT = 60 };
    Text bytes = small_tset();
    damage(&bytes, bytes.length - EXTRAS_BYTES);
    assert_contains(refusal_of(bytes.bytes, bytes.length - 1), "links are cut short");
    memcpy(bytes.bytes + TILE_WIDTH_AT, (int32_t[]){256, 256}, 8);
    assert_contains(refusal_of(bytes.bytes, bytes.length), "not from 8 to 255");
    text_free(&bytes);
}

TEST(a_layers_connections_are_made_mutual_and_must_be_possible)
{
    enum { SIDE = 16, CELL = 2 * SIDE * SIDE + 6 * SIDE + 6, EAST = 4, WEST = 1 };
    Text bytes = small_tset();
    MeshFile file = mesh_from(scratch_bytes("mesh", bytes.bytes, bytes.length));
    uint8_t *cells = file.mesh->tiles->layers[0].cells;
    assert_int_equal(cells[CELL], 0xf);
    cells[CELL] ^= EAST;
    text_clear(&bytes);
    assert_true(tset_write(file.mesh->tiles, &bytes));
    MeshFile mended = mesh_from(scratch_bytes("mesh", bytes.bytes, bytes.length));
    assert_int_equal(mended.mesh->tiles->layers[0].cells[CELL + 1], 0xf ^ WEST);

    cells[CELL] |= WEST << 4;
    text_clear(&bytes);
    assert_true(tset_write(file.mesh->tiles, &bytes));
    assert_contains(refusal_of(bytes.bytes, bytes.length), "impossible area type or connection");
    mesh_file_free(&mended);
    mesh_file_free(&file);
    text_free(&bytes);
}

TEST(sets_keep_their_links)
{
    Text files[] = {small_tset(), small_mset()};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        MeshFile file = mesh_from(scratch_bytes("mesh", files[i].bytes, files[i].length));
        assert_int_equal(file.mesh->area_count, 2);
        assert_int_equal(file.mesh->link_count, 4);
        assert_int_equal(file.mesh->tiles->links[0].state, NAV_OFF_LINK_JOINED);
        mesh_file_free(&file);
        text_free(&files[i]);
    }
}

TEST(relatives_are_refused_by_name)
{
    assert_contains(refusal_of("MSET\0\0\0\1", 8), "big-endian");
    assert_contains(refusal_of("TESM\2\x88\0\0", 8), "DotRecast");
    assert_contains(refusal_of("VAND\7\0\0\0", 8), "without its set");
    assert_contains(refusal_of("RSRC\0\0NavigationMesh", 20), ".tres");
    assert_false(mesh_file_sniff(scratch_file("notes", "TEST RESULTS\n")));
}

TEST(fastlz_reads_both_levels_and_its_own_output)
{
    static uint8_t bytes[9000], copy[sizeof bytes];
    assert_true(fastlz_unpack((Slice){"\1ab\x40\1", 5}, bytes, 6));
    assert_memory_equal(bytes, "ababab", 6);
    assert_false(fastlz_unpack((Slice){"\1ab\x40\2", 5}, bytes, 6));
    assert_false(fastlz_unpack((Slice){"\1ab\x40\1", 5}, bytes, 5));

    // "xy", 8,424 more of y, then 3 bytes from 8,426 back.
    Text packed = {0};
    text_add(&packed, "\x21xy\xe0");
    for (int i = 0; i < 33; i++)
        text_add_char(&packed, '\xff');
    text_add_slice(&packed, (Slice){"\0\0\x3f\xff\0\xea", 6});
    assert_true(fastlz_unpack((Slice){packed.bytes, packed.length}, bytes, 8429));
    assert_memory_equal(bytes + 8425, "yxyy", 4);

    for (size_t i = 0; i < 4000; i++)
        bytes[i] = (uint8_t)(i * i / 9000 + (i % 500 < 70 ? i : 0));
    text_clear(&packed);
    fastlz_pack(bytes, sizeof bytes, &packed);
    assert_true(packed.length < sizeof bytes / 2);
    assert_true(fastlz_unpack((Slice){packed.bytes, packed.length}, copy, sizeof copy));
    assert_memory_equal(copy, bytes, sizeof bytes);
    text_free(&packed);
}

TEST(an_obj_navmesh_is_joined_along_parts_of_edges)
{
    // Five small squares lie along one side of a large one, which then has too many corners.
    Text text = {0};
    text_add(&text, "v 0 0 0\nv 0 0 5\nv 5 0 5\nv 5 0 0\nf 1 2 3 4\n");
    for (int z = 0; z < 5; z++)
        text_format(&text, "v 5 0 %d\nv 6 0 %d\nv 6 0 %d\nv 5 0 %d\nf -4 -3 -2 -1\n", z, z, z + 1,
                    z + 1);
    const char *path = scratch_file("seam.obj", text.bytes);
    text_free(&text);
    assert_false(mesh_file_sniff(path));
    MeshFile file = mesh_from(path);
    assert_int_equal(file.mesh->area_count, 6);
    assert_int_equal(file.mesh->areas[0].link_count, 5);
    assert_null(nav_tile_fault(file.mesh->tiles->tiles));
    assert_int_equal(file.mesh->tiles->tiles->header->ground_count, 5 + 8);
    mesh_file_free(&file);
}

TEST(an_obj_is_y_up_unless_it_says_otherwise_and_a_level_is_no_navmesh)
{
    MeshFile file = mesh_from(
        scratch_file("a.obj", "# up=z\n# units=u\nv 0 0 9\nv 90 0 9\nv 0 30 9\nf 1 2 3\n"));
    assert_near(nav_distance(center_of(&file, 0), (NavVec){30, 10, 9}), 0, 1e-3);
    mesh_file_free(&file);
    assert_true(mesh_file_sniff(scratch_file("b.obj", "g ExportedNavMesh\n" SQUARE "f 1 2 3\n")));
    const char *level = SQUARE "v 0 4 0\nf 1 2 3 4\nf 1 2 5\n";
    assert_contains(refusal_of(level, strlen(level)), "33 % of this model is walls");
}

TEST(a_gset_may_have_comments_tabs_and_an_absolute_path)
{
    const char *model = scratch_file("models/floor.obj", "shadow_obj a.obj\n" SQUARE "f 1 2 3 4\n");
    const char *path = scratch_file(
        "sets/a.gset", formatted("\n# mine\nf\t%s\nc\t1 0 1 3 0 3 0.6 1 5 8\n", model));
    BakeJob job = bake_job_new();
    Error error;
    assert_ok(bake_job_read(path, NULL, &job, &(Warnings){0}, &error), error);
    assert_int_equal(job.triangles.count, 2);
    require(job.links.count == 1);
    assert_near(job.links.items[0].end.z, 3, 0);
    bake_job_free(&job);
}

TEST(no_ray_is_led_back_to_where_it_was)
{
    // Both sides of one face, as a two-sided export has them.
    MeshFile file = mesh_from(scratch_file("twice.obj", SQUARE "f 1 2 3\nf 3 2 1\n"));
    assert_int_equal(file.mesh->link_count, 0);
    mesh_file_free(&file);

    Text bytes = small_mset();
    size_t first_polygon = 48 + sizeof(NavTileHeader) + 6 * sizeof(NavVec);
    memcpy(bytes.bytes + first_polygon + offsetof(NavTilePolygon, neighbours),
           (uint16_t[]){1, 1, 1}, 6);
    assert_contains(refusal_of(bytes.bytes, bytes.length), "not across its edge");
    text_free(&bytes);
}

TEST(a_sliver_that_rounding_turned_over_still_joins)
{
    MeshFile file = mesh_from(scratch_file(
        "sliver.tres", "[gd_resource type=\"NavigationMesh\"]\n[resource]\n"
                       "vertices = PackedVector3Array(0,0,2, 4,0,0, 4,0,4, 3.9999,0,2, 8,0,0)\n"
                       "polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(1, 3, 2), "
                       "PackedInt32Array(1, 4, 3)]\n"));
    assert_int_equal(file.mesh->areas[1].link_count, 2);
    assert_null(nav_tile_fault(file.mesh->tiles->tiles));
    mesh_file_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_or_damaged_tile_is_refused_or_harmless),
        cmocka_unit_test(a_cut_or_damaged_layer_is_refused_or_harmless),
        cmocka_unit_test(a_layers_connections_are_made_mutual_and_must_be_possible),
        cmocka_unit_test(sets_keep_their_links),
        cmocka_unit_test(relatives_are_refused_by_name),
        cmocka_unit_test(fastlz_reads_both_levels_and_its_own_output),
        cmocka_unit_test(an_obj_navmesh_is_joined_along_parts_of_edges),
        cmocka_unit_test(an_obj_is_y_up_unless_it_says_otherwise_and_a_level_is_no_navmesh),
        cmocka_unit_test(a_gset_may_have_comments_tabs_and_an_absolute_path),
        cmocka_unit_test(no_ray_is_led_back_to_where_it_was),
        cmocka_unit_test(a_sliver_that_rounding_turned_over_still_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
