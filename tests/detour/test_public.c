// navref/detour.h, through that header alone.
#include "navref/detour.h"
#include "navref/detour/problem.h"
#include "tests/support/testing.h"

#include <math.h>

enum { MUD = 5, JUMP = 6 };

// Two floors 10 m square, with a gap of 2 m between them.
static const NavrefPoint VERTICES[] = {{0, 0, 0},  {0, 0, 10},  {10, 0, 10}, {10, 0, 0},
                                       {12, 0, 0}, {12, 0, 10}, {22, 0, 10}, {22, 0, 0}};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
static const NavrefPoint PUDDLE[] = {{4, 0, 3}, {4, 0, 7}, {6, 0, 7}, {6, 0, 3}};
static const NavrefVolume VOLUME = {PUDDLE, 4, -1, 1, MUD};
static const NavrefGeometry LEVEL = {VERTICES, 8, INDICES, NULL, 4, &VOLUME, 1};
static const NavrefOffMeshLink LINK = {{9, 0, 5}, {13, 0, 5}, .one_way = 1, .area_type = JUMP};
static const NavrefPoint WEST = {2, 0, 5}, MIDDLE = {8, 0, 5}, EAST = {20, 0, 5};

static NavrefMesh *mesh;
static NavrefQuery *query;

#define assert_fine(call) check_error(call, NULL, __LINE__)
#define assert_error(call, part) check_error(call, part, __LINE__)

static void check_error(const NavrefError *error, const char *part, int line)
{
    if (part ? !error || !strstr(error->what, part) || !*error->hint : error != NULL)
        fail_test("line %d: %s", line, error ? error->what : "no error");
}

static int bake(void **state)
{
    (void)state;
    NavrefBakeSettings settings = navref_bake_defaults();
    assert_fine(navref_mesh_bake(&settings, &LEVEL, &LINK, 1, &mesh));
    assert_fine(navref_query_new(mesh, &query));
    return 0;
}

static int drop(void **state)
{
    (void)state;
    navref_query_free(query);
    navref_mesh_free(mesh);
    return 0;
}

static NavrefPath path_between(const NavrefFilter *filter, NavrefPoint from, NavrefPoint to)
{
    NavrefPath path;
    assert_fine(navref_query_path(query, filter, from, to, NULL, 0, &path));
    return path;
}

TEST(paths_follow_links_and_filters)
{
    NavrefCorner corners[2];
    NavrefPath path;
    assert_fine(navref_query_path(query, NULL, MIDDLE, EAST, corners, 2, &path));
    assert_true(path.complete && path.point_count == 4 && corners[1].takes_link);
    assert_false(path_between(NULL, EAST, MIDDLE).complete);
    assert_false(path_between(&(NavrefFilter){.excluded = 1 << JUMP}, MIDDLE, EAST).complete);
    assert_int_equal(path_between(&(NavrefFilter){.excluded = 1}, EAST, EAST).point_count, 0);
    assert_near(path_between(NULL, WEST, MIDDLE).length, 6, 0.01);
    assert_true(path_between(&(NavrefFilter){.costs[MUD] = 50}, WEST, MIDDLE).length > 7);
    assert_fine(navref_mesh_switch_link(mesh, 0, 0));
    assert_false(path_between(NULL, MIDDLE, EAST).complete);
}

TEST(rays_edges_and_triangles_see_a_hole_until_it_closes)
{
    NavrefHit hit;
    size_t before, after;
    assert_fine(navref_query_triangles(query, NULL, NULL, 0, &before));
    NavrefObstacle pillar = {{17, 0, 5}, {2, 2, 0}, .cylinder = 1};
    assert_fine(navref_mesh_carve(mesh, 7, &pillar));
    assert_fine(navref_query_raycast(query, NULL, EAST, pillar.base, &hit));
    assert_true(hit.hit && hit.normal.x > 0.5f);
    assert_near(hit.point.x, 18.6, 0.35);
    assert_fine(navref_query_nearest(query, NULL, pillar.base, 1, &hit));
    assert_false(hit.on_mesh);
    assert_fine(navref_query_nearest(query, NULL, pillar.base, 3, &hit));
    assert_near(hit.distance, 1.6, 0.35);
    assert_fine(navref_query_closest_edge(query, NULL, (NavrefPoint){17, 0, 7}, &hit));
    assert_near(hit.distance, 0.4, 0.35);
    NavrefTriangle first;
    assert_fine(navref_query_triangles(query, NULL, &first, 1, &after));
    assert_true(after > before && first.corners[0].x > 0);
    assert_fine(navref_mesh_carve(mesh, 7, NULL));
    assert_fine(navref_query_raycast(query, NULL, EAST, pillar.base, &hit));
    assert_true(hit.on_mesh && !hit.hit);
}

static NavrefAgent after_seconds(NavrefCrowd *crowd, size_t agent, int seconds)
{
    for (int step = 0; step < 30 * seconds; step++)
        assert_fine(navref_crowd_step(crowd, 1.0f / 30));
    return navref_crowd_agent(crowd, agent);
}

TEST(an_agent_arrives_is_sent_on_and_survives_a_bad_warp)
{
    NavrefAgentSettings settings = navref_agent_defaults();
    NavrefCrowd *crowd;
    size_t agent, post, third;
    assert_fine(navref_crowd_new(mesh, 2, 1, &crowd));
    assert_fine(navref_crowd_add_post(crowd, (NavrefPoint){17, 0, 5.2f}, 0.5f, 2, &post));
    assert_fine(navref_crowd_add(crowd, &settings, WEST, &agent));
    assert_error(navref_crowd_add(crowd, &settings, WEST, &third), "full");
    assert_error(navref_crowd_set_goal(crowd, post, EAST), "no agent");
    assert_fine(navref_crowd_set_goal(crowd, agent, EAST));
    assert_int_equal(after_seconds(crowd, agent, 15).state, NAVREF_AGENT_ARRIVED);
    assert_near(navref_crowd_agent(crowd, post).position.x, 17, 0);
    assert_fine(navref_crowd_set_goal(crowd, agent, WEST));
    assert_int_equal(navref_crowd_agent(crowd, agent).state, NAVREF_AGENT_PLANNING);
    assert_true(after_seconds(crowd, agent, 1).lacks_path);
    assert_error(navref_crowd_warp(crowd, agent, (NavrefPoint){90, 0, 0}), "off the mesh");
    assert_true(after_seconds(crowd, agent, 1).position.x > 12);
    assert_fine(navref_crowd_warp(crowd, agent, WEST));
    assert_fine(navref_crowd_move(crowd, agent, (NavrefPoint){0, 0, 1}));
    assert_near(after_seconds(crowd, agent, 1).position.z, 6, 0.01);
    navref_crowd_remove(crowd, agent);
    assert_int_equal(navref_crowd_agent(crowd, agent).state, NAVREF_AGENT_ABSENT);
    settings.radius = 2;
    assert_error(navref_crowd_add(crowd, &settings, WEST, &agent), "largest");
    assert_error(navref_crowd_step(crowd, NAN), "step");
    navref_crowd_free(crowd);
}

static const NavrefError *error_of_baking(NavrefGeometry geometry)
{
    NavrefBakeSettings settings = navref_bake_defaults();
    NavrefMesh *other;
    const NavrefError *error = navref_mesh_bake(&settings, &geometry, NULL, 0, &other);
    assert_true(!error != !other);
    navref_mesh_free(other);
    return error;
}

TEST(bad_input_is_an_error_with_a_hint)
{
    const NavrefPoint nowhere = {NAN, 0, 0};
    NavrefPath path;
    assert_error(error_of_baking((NavrefGeometry){VERTICES, 7, INDICES, .triangle_count = 4}),
                 "not there");
    assert_error(
        error_of_baking((NavrefGeometry){VERTICES, 8, (uint32_t[]){2, 1, 0}, .triangle_count = 1}),
        "no floor");
    assert_error(error_of_baking((NavrefGeometry){0}), "no floor");
    assert_error(error_of_baking(
                     (NavrefGeometry){VERTICES, 8, INDICES, (uint8_t[]){32}, .triangle_count = 1}),
                 "area type");
    assert_error(
        error_of_baking((NavrefGeometry){&nowhere, 1, (uint32_t[3]){0}, .triangle_count = 1}),
        "NaN");
    NavrefBakeSettings settings = navref_bake_defaults();
    settings.least_island = NAN;
    assert_error(navref_mesh_bake(&settings, &LEVEL, NULL, 0, &(NavrefMesh *){NULL}), "island");
    assert_error(navref_query_path(query, NULL, nowhere, EAST, NULL, 0, &path), "NaN");
    assert_error(
        navref_query_path(query, &(NavrefFilter){.costs = {0.5f}}, WEST, EAST, NULL, 0, &path),
        "cost");
    assert_error(navref_mesh_carve(mesh, 0, &(NavrefObstacle){.size = nowhere}), "obstacle");
    assert_error(navref_mesh_rebuild(mesh, &LEVEL, (NavrefBox){EAST, WEST}, NULL), "inside out");
    assert_error(navref_mesh_switch_link(mesh, 1, 1), "no link");
}

TEST(floor_and_links_that_the_grid_cannot_hold_are_not_lost_in_silence)
{
    NavrefPoint moved[COUNT_OF(VERTICES)];
    memcpy(moved, VERTICES, sizeof moved);
    NavrefGeometry level = {moved, 8, INDICES, .triangle_count = 4};
    const NavrefBox east = {{12, -3, 0}, {22, 0, 10}};
    moved[6].x = moved[7].x = 80;
    assert_error(navref_mesh_rebuild(mesh, &level, east, NULL), "far beside");
    moved[6].x = moved[7].x = 22;
    moved[6].y = moved[7].y = -3;
    assert_error(navref_mesh_rebuild(mesh, &level, east, NULL), "floor below");
    assert_true(path_between(NULL, MIDDLE, EAST).complete);

    NavrefBakeSettings settings = navref_bake_defaults();
    settings.bounds = (NavrefBox){{0, -5, 0}, {80, 0, 10}};
    drop(NULL);
    NavrefOffMeshLink far = {MIDDLE, {70, 0, 5}, .one_way = 1};
    assert_error(navref_mesh_bake(&settings, &LEVEL, &far, 1, &mesh), "beyond the next tile");
    assert_fine(navref_mesh_bake(&settings, &LEVEL, NULL, 0, &mesh));
    assert_fine(navref_query_new(mesh, &query));
    assert_fine(navref_mesh_rebuild(mesh, &level, east, NULL));
    NavrefHit hit;
    assert_fine(navref_query_nearest(query, NULL, (NavrefPoint){20, -2.4f, 5}, 1, &hit));
    assert_true(hit.on_mesh);
}

TEST(a_tower_may_have_as_many_floors_as_detour_looks_at)
{
    enum { FLOORS = 33 };
    NavrefPoint vertices[3 * FLOORS];
    uint32_t indices[3 * FLOORS];
    for (uint32_t i = 0; i < 3 * FLOORS; i++) {
        uint32_t floor = i / 3;
        vertices[i] = (NavrefPoint){VERTICES[i % 3].x, 3 * (float)floor, VERTICES[i % 3].z};
        indices[i] = i;
    }
    NavrefGeometry tower = {vertices, COUNT_OF(vertices), indices, .triangle_count = FLOORS};
    assert_error(error_of_baking(tower), "over 32 floors");
    tower.triangle_count--;
    NavrefBakeSettings settings = navref_bake_defaults();
    drop(NULL);
    assert_fine(navref_mesh_bake(&settings, &tower, NULL, 0, &mesh));
    assert_fine(navref_query_new(mesh, &query));
    for (int floor = 0; floor < FLOORS - 1; floor++) {
        NavrefHit hit;
        assert_fine(
            navref_query_nearest(query, NULL, (NavrefPoint){2, 3 * (float)floor, 7}, 1, &hit));
        assert_true(hit.on_mesh);
    }
}

int main(void)
{
    if (nav_recast_missing())
        skip_program("this build has no Recast");
#define BAKED(test) cmocka_unit_test_setup_teardown(test, bake, drop)
    const struct CMUnitTest tests[] = {
        BAKED(paths_follow_links_and_filters),
        BAKED(rays_edges_and_triangles_see_a_hole_until_it_closes),
        BAKED(an_agent_arrives_is_sent_on_and_survives_a_bad_warp),
        BAKED(bad_input_is_an_error_with_a_hint),
        BAKED(floor_and_links_that_the_grid_cannot_hold_are_not_lost_in_silence),
        BAKED(a_tower_may_have_as_many_floors_as_detour_looks_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
