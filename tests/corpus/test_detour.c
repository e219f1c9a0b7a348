#include "ingest/maps/bake_file.h"
#include "ingest/maps/mesh_file.h"
#include "navref/box_tree.h"
#include "study/mesh/detour_query.h"
#include "tests/support/meshes.h"
#include "tests/support/program.h"
#include "tests/support/sheet.h"

static const char *sample(const char *name)
{
    return corpus_path(formatted("detour/%s", name));
}

static MeshFile open_sample(const char *name)
{
    MeshFile file;
    Warnings warnings = {0};
    Error error;
    if (strncmp(name, "geometry/", strlen("geometry/")) == 0) {
        BakeJob job = bake_job_new();
        assert_ok(bake_job_read(sample(name), NULL, &job, &warnings, &error) &&
                      bake_job_run(&job, name, &file, &warnings, &error),
                  error);
        bake_job_free(&job);
    } else {
        assert_true(mesh_file_sniff(sample(name)));
        assert_ok(mesh_file_read(sample(name), &file, &warnings, &error), error);
    }
    assert_int_equal(warnings.count, 0);
    return file;
}

static void check_bounds(const Sheet *sheet, size_t row, NavBox box)
{
    if (nav_distance(box.min, sheet_point(sheet, row, "min_")) > 0.002f ||
        nav_distance(box.max, sheet_point(sheet, row, "max_")) > 0.002f)
        fail_test("%s: from %g %g %g to %g %g %g", sheet_text(sheet, row, "file"), box.min.x,
                  box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
}

static void check_level(const Sheet *sheet, size_t row)
{
    BakeJob job = bake_job_new();
    ObjModel model = {0};
    Error error;
    const char *path = sample(sheet_text(sheet, row, "file"));
    if (strstr(path, ".gset")) {
        assert_ok(bake_job_read(path, NULL, &job, NULL, &error), error);
        assert_int_equal(job.settings.voxels.tile_cells, 32);
        assert_int_equal(job.triangles.count, 1612);
        check_bounds(sheet, row, job.settings.bounds);
    } else {
        assert_ok(bake_job_load_model(&job, path, &TILE_FRAME, &model, &error), error);
        assert_near((double)model.faces.count, sheet_number(sheet, row, "polygons"), 0);
        check_bounds(sheet, row,
                     nav_box_around(model.corners.items, (uint32_t)model.corners.count));
    }
    obj_model_free(&model);
    bake_job_free(&job);
}

static void check_mesh(const Sheet *sheet, size_t row)
{
    const char *format = sheet_text(sheet, row, "format");
    MeshFile file = open_sample(sheet_text(sheet, row, "file"));
    const NavMesh *mesh = file.mesh;
    bool built_here = strstr(format, "baked") || strstr(format, "tset");
    assert_near(mesh->area_count, sheet_number(sheet, row, "polygons"), built_here ? 2 : 0);
    assert_near(mesh->tiles->link_count, sheet_number(sheet, row, "offmesh_links"), 0);
    if (*sheet_text(sheet, row, "tiles"))
        assert_near(mesh->tiles->tile_count, sheet_number(sheet, row, "tiles"), 0);
    NavBox box = nav_box_around(
        (NavVec[]){nav_to_tiles(mesh->bounds.min), nav_to_tiles(mesh->bounds.max)}, 2);
    // The sheet has this scene's mesh before its node raises it.
    check_bounds(sheet, row,
                 nav_box_moved(box, (NavVec){0, strstr(format, "tscn") ? -0.0452547f : 0, 0}));
    mesh_file_free(&file);
}

// snag always bakes a tile cache, so the rows of solo bakes do not apply.
TEST(counts_and_bounds_match_an_independent_reader)
{
    Sheet sheet = sheet_read(sample("expected.csv"));
    assert_true(sheet.rows >= 24);
    for (size_t row = 0; row < sheet.rows; row++) {
        const char *format = sheet_text(&sheet, row, "format");
        if (strcmp(format, "godot-binary-res") == 0)
            assert_refused(shell("snag inspect '%s'", sample(sheet_text(&sheet, row, "file"))),
                           "binary Godot resource");
        else if (strcmp(format, "obj-geometry") == 0 || strcmp(format, "gset") == 0)
            check_level(&sheet, row);
        else if (strcmp(format, "baked-solo") != 0)
            check_mesh(&sheet, row);
    }
    sheet_free(&sheet);
}

static void check_path(const Sheet *sheet, size_t row, const MeshFile *file)
{
    static const char *const RESULTS[] = {"complete", "partial", "off_mesh", "off_mesh"};
    DetourQuery query;
    Error error;
    NavPath path;
    assert_ok(detour_query_open(&query, file, &(Scene){0}, &(DetourQueryOptions){0}, &error),
              error);
    assert_null(nav_query_path(query.query, &query.filter, sheet_point(sheet, row, "start_"),
                               sheet_point(sheet, row, "end_"), &path));
    assert_string_equal(RESULTS[path.status], sheet_text(sheet, row, "result"));
    double length = sheet_number(sheet, row, "length");
    if (!isnan(length))
        assert_near(path.length, length, length / 100);
    detour_query_close(&query);
}

TEST(path_lengths_match_within_one_percent)
{
    Sheet sheet = sheet_read(sample("expected-paths.csv"));
    MeshFile file = {0};
    const char *open = "";
    size_t checked = 0;
    for (size_t row = 0; row < sheet.rows; row++) {
        if (strcmp(sheet_text(&sheet, row, "mode"), "solo") == 0)
            continue;
        if (strcmp(open, sheet_text(&sheet, row, "file")) != 0) {
            mesh_file_free(&file);
            file = open_sample(open = sheet_text(&sheet, row, "file"));
        }
        check_path(&sheet, row, &file);
        checked++;
    }
    assert_true(checked >= 52);
    mesh_file_free(&file);
    sheet_free(&sheet);
}

static uint32_t root_of(const uint32_t *parents, uint32_t area)
{
    while (parents[area] != area)
        area = parents[area];
    return area;
}

static MeshFile open_with_fine_cells(const char *name)
{
    scratch_file("fine/project.godot", "[navigation]\n3d/merge_rasterizer_cell_scale=0.1\n");
    shell_output("ln -s '%s' fine/mesh.tres", sample(name));
    return mesh_from(scratch_path("fine/mesh.tres"));
}

TEST(welding_leaves_the_islands_that_an_independent_reader_finds)
{
    static const struct {
        const char *name;
        uint32_t islands;
        bool fine_cells;
    } CASES[] = {{"godot/ld57_navmesh.tres", 340, true},
                 // In Godot's coarser cells it has crowded edges, and one cuts two polygons off.
                 {"godot/ld57_navmesh.tres", 341, false},
                 {"godot/demo_v3_navmesh.tscn", 1, false},
                 {"unity/navmesh_demo.obj", 1, false},
                 {"unity/sample_scene.obj", 1, false}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        MeshFile file =
            CASES[i].fine_cells ? open_with_fine_cells(CASES[i].name) : open_sample(CASES[i].name);
        uint32_t islands = file.mesh->area_count, *parents = mem_zeroed(islands, sizeof *parents);
        for (uint32_t area = 0; area < islands; area++)
            parents[area] = area;
        for (uint32_t link = 0; link < file.mesh->link_count; link++) {
            uint32_t a = root_of(parents, file.mesh->links[link].from),
                     b = root_of(parents, file.mesh->links[link].to);
            islands -= a != b;
            parents[a] = b;
        }
        assert_int_equal(islands, CASES[i].islands);
        assert_null(nav_tile_fault(file.mesh->tiles->tiles));
        free(parents);
        mesh_file_free(&file);
    }
}

// The model joins polygons by itself, and Detour must agree that each pair is joined.
TEST(detour_can_cross_every_link_of_the_model)
{
    static const char *const NAMES[] = {"mset/nav_test_tiled_ref64.bin", "mset/offmeshcons.bin",
                                        "tset/nav_test_tilecache.bin", "unity/sample_scene.obj"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        MeshFile file = open_sample(NAMES[i]);
        DetourQuery query;
        Error error;
        assert_ok(detour_query_open(&query, &file, &(Scene){0}, &(DetourQueryOptions){0}, &error),
                  error);
        for (const NavLink *link = file.mesh->links;
             link < file.mesh->links + file.mesh->link_count; link++) {
            NavPath path;
            nav_query_path(query.query, &query.filter,
                           nav_to_tiles(file.mesh->areas[link->from].center),
                           nav_to_tiles(file.mesh->areas[link->to].center), &path);
            assert_int_equal(path.status, NAV_PATH_COMPLETE);
        }
        detour_query_close(&query);
        mesh_file_free(&file);
    }
}

// The figures in docs/detour.md: from each face's middle to the mesh straight over or under it.
TEST(the_height_error_on_rolling_ground_is_as_documented)
{
    BakeJob job = bake_job_new();
    Error error;
    assert_ok(bake_job_read(sample("geometry/undulating.obj"), NULL, &job, NULL, &error), error);
    MeshFile file = open_sample("geometry/undulating.obj");
    DetourQuery query;
    assert_ok(detour_query_open(&query, &file, &(Scene){0}, &(DetourQueryOptions){0}, &error),
              error);
    double sum = 0, worst = 0, count = 0;
    ARRAY_EACH(const NavBakeTriangle, triangle, job.triangles) {
        const NavVec *corners = triangle->corners;
        NavVec middle =
            nav_between(corners[0], nav_between(corners[1], corners[2], 0.5f), 2.0f / 3);
        NavSpot spot;
        nav_query_nearest(query.query, &query.filter, middle, (NavVec){0.001f, 20, 0.001f}, &spot);
        if (!spot.found)
            continue;
        count++;
        sum += fabsf(spot.point.y - middle.y);
        worst = fmax(worst, fabsf(spot.point.y - middle.y));
    }
    assert_near(count, 4445, 50);
    assert_near(sum / count, 1.22, 0.03);
    assert_near(worst, 4.85, 0.1);
    detour_query_close(&query);
    mesh_file_free(&file);
    bake_job_free(&job);
}

int main(void)
{
    skip_without_corpus();
    if (nav_recast_missing())
        skip_program("snag was built without Recast");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_bounds_match_an_independent_reader),
        cmocka_unit_test(path_lengths_match_within_one_percent),
        cmocka_unit_test(welding_leaves_the_islands_that_an_independent_reader_finds),
        cmocka_unit_test(detour_can_cross_every_link_of_the_model),
        cmocka_unit_test(the_height_error_on_rolling_ground_is_as_documented),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
