// The walker on a level that snag bakes, against the level's own triangles.
#include "ingest/maps/bake_file.h"
#include "ingest/maps/world_file.h"
#include "navref/detour/follower.h"
#include "navref/trial/errand.h"
#include "navref/walker/walker.h"
#include "tests/support/program.h"

enum { ROUTES = 200, SEED = 20 };

static MeshFile mesh;
static WorldFile world;

static int bake_the_dungeon(void **state)
{
    (void)state;
    const char *path = corpus_path("detour/geometry/dungeon.obj");
    BakeJob job = bake_job_new();
    Warnings warnings = {0};
    Error error;
    assert_ok(bake_job_read(path, NULL, &job, &warnings, &error) &&
                  bake_job_run(&job, path, &mesh, &warnings, &error) &&
                  world_file_read(path, &mesh.frame, &world, &warnings, &error),
              error);
    bake_job_free(&job);
    warnings_free(&warnings);
    return 0;
}

TEST(it_arrives_on_95_in_100_routes)
{
    NavLevel level = {mesh.mesh, .world = world.world};
    const NavAgent *agent = NAV_WALKER.presets[0];
    NavRandom random = {SEED};
    int arrived = 0;
    for (int i = 0; i < ROUTES; i++) {
        NavErrand errand;
        assert_true(nav_errand_draw(&NAV_WALKER, &level, agent, &random, &errand));
        NavBotSetup bot = nav_errand_bot(&errand, agent);
        NavResult result;
        assert_true(
            nav_trial_run(&(NavTrialSetup){&NAV_WALKER, level, &bot, .bot_count = 1}, &result));
        arrived += result.outcome == NAV_REACHED;
    }
    print_message("%d of %d arrived\n", arrived, ROUTES);
    assert_true(arrived >= 0.95 * ROUTES);
}

static bool is_over_the_mesh(NavVec point)
{
    for (uint32_t area = 0; area < mesh.mesh->area_count; area++)
        if (nav_mesh_area_is_under(mesh.mesh, area, point) ||
            nav_distance_across(nav_mesh_closest_on_area(mesh.mesh, area, point), point) < 1)
            return true;
    return false;
}

// Both searches only estimate a path's length, so either may take the longer way round a pillar.
TEST(its_paths_are_about_as_long_as_detours)
{
    NavLevel level = {mesh.mesh, .world = world.world};
    NavRandom random = {SEED};
    double ours = 0, theirs = 0;
    for (int i = 0; i < ROUTES; i++) {
        NavErrand errand;
        NavRoute route;
        assert_true(nav_errand_draw(&NAV_DETOUR, &level, NAV_DETOUR.presets[0], &random, &errand));
        assert_true(NAV_WALKER.plan(&level, NAV_WALKER.presets[0], errand.start.position,
                                    errand.goal.position, &route));
        assert_int_equal(route.status, NAV_ROUTE_COMPLETE);
        for (uint32_t leg = 1; leg < route.count; leg++) {
            NavVec middle =
                nav_between(route.points[leg - 1].position, route.points[leg].position, 0.5f);
            assert_true(is_over_the_mesh(middle));
        }
        ours += nav_route_length(&route);
        theirs += errand.length;
        free(route.points);
    }
    assert_near(ours / theirs, 1, 0.02);
}

TEST(a_logged_spot_reproduces_once_the_world_has_its_crate)
{
    scratch_file("crate.ini", formatted("[scene]\nversion = 1\nup = y\nunits = m\nworld = %s\n"
                                        "[solid crate]\nbox = 18.2..21.2, 10..16, -58.5..-57.5\n",
                                        corpus_path("detour/geometry/dungeon.obj")));
    const char *replay =
        "snag replay \"$CORPUS/crowd/base/goals\" --nav \"$CORPUS/crowd/base/mesh.bin\" --spot "
        "19.7,12,-58 --repeats 1 --follower walker --world";
    json_t *result = shell_json("%s crate.ini", replay);
    assert_string_equal(string_at(result, "verdict"), "reproduced");
    assert_contains(string_at(result, "reason"), "'crate'");
    result = shell_json("%s \"$CORPUS/detour/geometry/dungeon.obj\"", replay);
    assert_string_not_equal(string_at(result, "verdict"), "reproduced");
}

int main(void)
{
    skip_without_corpus();
    if (nav_recast_missing())
        skip_program("this build has no Recast");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_arrives_on_95_in_100_routes),
        cmocka_unit_test(its_paths_are_about_as_long_as_detours),
        cmocka_unit_test(a_logged_spot_reproduces_once_the_world_has_its_crate),
    };
    return cmocka_run_group_tests(tests, bake_the_dungeon, NULL);
}
