#include "navref/mesh/builder.h"
#include "navref/mesh/rectangle.h"
#include "tests/support/testing.h"

TEST(the_index_finds_what_looking_at_every_area_finds)
{
    NavMeshBuilder builder = {0};
    for (uint32_t i = 0; i < 500; i++) {
        NavVec at = {(float)(i * 137 % 900), (float)(i * 61 % 700), (float)(i % 3 * 128)};
        nav_mesh_add_rectangle(&builder, i + 1, (NavBox){at, nav_add(at, (NavVec){80, 50, 0})},
                               (float[]){at.z, at.z, at.z + (float)(i % 2 * 20), at.z}, 0);
    }
    NavMesh *mesh = nav_mesh_finish(&builder);
    for (int i = 0; i < 500; i++) {
        NavVec point = {(float)(i * 53 % 1400 - 200), (float)(i * 97 % 800), (float)(i * 7 % 300)};
        NavNearest best = {.distance = INFINITY};
        for (uint32_t area = 0; area < mesh->area_count; area++) {
            float distance = nav_distance(point, nav_rectangle_closest(mesh, area, point));
            if (distance < best.distance)
                best = (NavNearest){.index = area, .distance = distance};
        }
        assert_int_equal(nav_mesh_nearest_area(mesh, point, INFINITY).index, best.index);
        assert_int_equal(nav_mesh_nearest_area(mesh, point, best.distance).index, best.index);
        assert_int_equal(nav_mesh_nearest_area(mesh, point, best.distance - 1).index, NAV_NONE);
    }
    nav_mesh_free(mesh);
}

TEST(polygons_and_ladders_are_measured_in_three_dimensions)
{
    NavMeshBuilder builder = {0};
    nav_mesh_add_area(&builder, 1, (NavVec[]){{0, 0, 0}, {40, 0, 30}, {0, 40, 0}}, 3, 0);
    nav_mesh_add_ladder(&builder, (NavLadder){.top = {0, 0, 100}});
    NavMesh *mesh = nav_mesh_finish(&builder);
    assert_near(nav_mesh_nearest_area(mesh, (NavVec){0, 10, 10}, 99).distance, 8, 1e-4);
    assert_near(nav_mesh_nearest_area(mesh, (NavVec){-3, 44, 0}, 99).distance, 5, 1e-4);
    assert_near(nav_mesh_nearest_ladder(mesh, (NavVec){3, 4, 50}, 99).distance, 5, 1e-4);
    assert_int_equal(nav_mesh_nearest_link(mesh, (NavVec){0}, INFINITY, ~0u).index, NAV_NONE);
    nav_mesh_free(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_index_finds_what_looking_at_every_area_finds),
        cmocka_unit_test(polygons_and_ladders_are_measured_in_three_dimensions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
