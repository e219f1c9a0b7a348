// What goes into the page, as far as it can be judged without a browser.
#include "ingest/maps/scene/scene.h"
#include "report/figure/walls.h"
#include "report/fix/fix.h"
#include "report/page/html.h"
#include "report/page/shapes.h"
#include "tests/support/program.h"

// Worked out from the rule in shapes.h: tag 1, 2 points, (0, 16, -1), (0, -16, 124), tag -1, 0.
TEST(shapes_are_packed_as_steps)
{
    Shapes shapes = {0};
    shapes_add(&shapes, 1, (NavVec[]){{0, 16, -1}, {0.4f, 0, 122.6f}}, 2);
    shapes_add(&shapes, 0, NULL, 0);
    json_t *packed = shapes_take(&shapes);
    assert_string_equal(json_string_value(packed), "CC"
                                                   "AgBD"
                                                   "AhB4H"
                                                   "DA");
    json_decref(packed);
}

TEST(a_document_cannot_carry_markup)
{
    Document document = {0};
    document_add(&document, BLOCK_FOLD, "<b>");
    document_add(&document, BLOCK_ITEM, "a & \"b\"");
    document_image(&document, "left out", "map.png");
    document_add(&document, BLOCK_FOLD_END, "%s", "");
    Text html = {0};
    render_html(&document, &html);
    assert_string_equal(html.bytes, "<details><summary>&#60;b&#62;</summary>\n"
                                    "<ul>\n<li>a &#38; &#34;b&#34;</li>\n</ul>\n\n</details>\n");
    text_free(&html);
    document_free(&document);
}

static void add_wall(void *walls, const NavVec *ends, uint32_t count)
{
    assert_int_equal(count, 2);
    if (fabsf(ends[0].x - ends[1].x) < 1)
        text_format(walls, "x %.0f from y %.0f to %.0f at z %.0f\n", ends[0].x, ends[0].y,
                    ends[1].y, ends[0].z);
}

TEST(a_wall_in_an_area_is_a_line_and_a_step_or_a_buried_face_is_not)
{
    scratch_file("room.ini", "[scene]\nversion = 1\n[area room]\nspan = 0..400, 0..400\nz = 10\n"
                             "[solid boards]\nbox = 100..110, 40..200, 10..100\n"
                             "[solid more]\nbox = 110..130, 40..200, 10..100\n"
                             "[solid floor]\nbox = 0..400, 0..400, 0..10\n"
                             "[solid step]\nbox = 200..400, 0..400, 10..28\n"
                             "[solid next_step]\nbox = 230..400, 0..400, 28..46\n"
                             "[solid beam]\nbox = 300..350, 0..400, 90..100\n");
    Scene scene;
    Warnings warnings = {0};
    Error error;
    require(scene_read(scratch_path("room.ini"), &scene, &warnings, &error));
    Text walls = {0};
    const NavMesh *mesh = scene.mesh.mesh;
    walls_visit(scene.world.world, mesh, mesh->bounds, 4, add_wall, &walls);
    assert_string_equal(text_string(&walls),
                        "x 100 from y 40 to 200 at z 10\nx 130 from y 40 to 200 at z 10\n");
    text_free(&walls);
    warnings_free(&warnings);
    scene_free(&scene);
}

TEST(with_no_edits_no_spot_is_called_cured)
{
    Scene scene;
    Warnings warnings = {0};
    Experiment experiment = {0};
    Error error;
    require(scene_read(source_path("fixtures/scenes/fence.ini"), &scene, &warnings, &error));
    require(experiment_open(
        &experiment, (ExperimentSetup){&scene.mesh, scene.world.world, .map = "fence"}, &error));
    FixSpot gone = {"fence@0,0,0", .outcome = FIX_GONE, .tried = 9};
    Fix fix = {&experiment, .made.spots = {&gone, .count = 1}};
    Result result = result_new();
    fix_report(&result, &fix, &(FixCauses){.spots = {&(SpotCause){0}, .count = 1}}, &(FixFiles){0});
    assert_string_equal(string_at(result.json, "unfixed.0.reason"), "not_confirmed");
    result_free(&result);
    experiment_free(&experiment);
    warnings_free(&warnings);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_packed_as_steps),
        cmocka_unit_test(with_no_edits_no_spot_is_called_cured),
        cmocka_unit_test(a_document_cannot_carry_markup),
        cmocka_unit_test(a_wall_in_an_area_is_a_line_and_a_step_or_a_buried_face_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
