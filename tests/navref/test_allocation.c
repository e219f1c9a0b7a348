// Runs each part of navref once for every allocation that it makes, with that one failing. It must
// say that memory ran out or give the right answer all the same, and keep no block either way.
// What Recast's shared libraries allocate for themselves does not pass through here.
#include "ingest/maps/mesh_file.h"
#include "navref/argus/argus.h"
#include "navref/build/waypoints.h"
#include "navref/check/check.h"
#include "navref/detour/follower.h"
#include "navref/nextbot/nextbot.h"
#include "navref/trial/trial.h"
#include "navref/walker/walker.h"
#include "navref/world/from_mesh.h"
#include "tests/support/meshes.h"
#include "tests/support/quake_map.h"
#include "tests/support/testing.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

// Volatile, since the compiler takes it that allocating touches no variable of ours.
static volatile long asked, doomed, held;

static void *counted(void *block)
{
    held += block != NULL;
    return block;
}

void *__wrap_malloc(size_t size)
{
    return ++asked == doomed ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return ++asked == doomed ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    if (!block)
        return __wrap_malloc(size);
    return ++asked == doomed ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block)
{
    held -= block != NULL;
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)

static const double NO_MEMORY = -1;

// `job` gives a figure above 0 that sums up its answer, or NO_MEMORY.
static void fail_each_allocation(const char *name, double (*job)(const void *), const void *context)
{
    asked = doomed = 0;
    double right = job(context);
    long count = asked, refusals = 0;
    require(right > 0);
    for (long i = 1; i <= count; i++) {
        asked = held = 0;
        doomed = i;
        double answer = job(context);
        long kept = held;
        doomed = 0;
        if ((answer != NO_MEMORY && answer != right) || kept)
            fail_test("%s, with allocation %ld of %ld failing: %g for %g, and %ld blocks kept",
                      name, i, count, answer, right, kept);
        refusals += answer == NO_MEMORY;
    }
    print_message("%s: %ld allocations\n", name, count);
    require(refusals > 0);
}

static double plan_and_walk(const void *unused)
{
    (void)unused;
    static const NavrefArea AREAS[] = {{.south_east = {200, 200, 0}},
                                       {{200, 0, 0}, .south_east = {400, 200, 0}}};
    NavrefShapes shapes = {AREAS,
                           2,
                           &(NavrefLink){0, 1},
                           1,
                           &(NavrefBox){{0, 0, -9}, {400, 200, 0}},
                           1,
                           &(NavrefTriangle){{{0, 0, 0}, {9, 0, 0}, {0, 9, 9}}},
                           1};
    NavrefTrip trip = {{50, 100, 0}, {350, 100, 0}, .agent = "hl2mp"};
    NavrefLevel *level;
    NavrefPath path = {0};
    NavrefWalk walk = {0};
    NavrefStatus status = navref_level_new(&shapes, &level);
    if (!status)
        status = navref_plan(level, &trip, NULL, 0, &path);
    if (!status)
        status = navref_walk(level, &trip, &walk);
    navref_level_free(level);
    return status == NAVREF_NO_MEMORY ? NO_MEMORY : path.length + walk.seconds;
}

TEST(the_nextbot_header)
{
    fail_each_allocation("navref.h", plan_and_walk, NULL);
}

static double bake_change_and_cross(const void *unused)
{
    (void)unused;
    static const NavrefPoint VERTICES[] = {{0, 0, 0}, {0, 0, 8}, {20, 0, 8}, {20, 0, 0}};
    static const NavrefPoint FROM = {2, 0, 4}, TO = {18, 0, 4};
    NavrefGeometry level = {VERTICES, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, .triangle_count = 2};
    NavrefBakeSettings settings = navref_bake_defaults();
    NavrefAgentSettings agent_settings = navref_agent_defaults();
    NavrefMesh *mesh;
    NavrefQuery *query = NULL;
    NavrefCrowd *crowd = NULL;
    NavrefPath path = {0};
    size_t agent = 0;
    const NavrefError *error;
    bool failed =
        (error = navref_mesh_bake(&settings, &level, &(NavrefOffMeshLink){TO, .to = FROM, 1}, 1,
                                  &mesh)) ||
        (error = navref_mesh_carve(mesh, 1, &(NavrefObstacle){{9, 0, 4}, .size = {2, 2, 2}})) ||
        (error = navref_mesh_rebuild(mesh, &level, (NavrefBox){FROM, TO}, NULL)) ||
        (error = navref_query_new(mesh, &query)) ||
        (error = navref_query_path(query, NULL, FROM, TO, NULL, 0, &path)) ||
        (error = navref_crowd_new(mesh, 1, 1, &crowd)) ||
        (error = navref_crowd_add(crowd, &agent_settings, FROM, &agent)) ||
        (error = navref_crowd_set_goal(crowd, agent, TO)) || (error = navref_crowd_step(crowd, 1));
    double answer = failed ? 0 : path.length + navref_crowd_agent(crowd, agent).position.x;
    navref_crowd_free(crowd);
    navref_query_free(query);
    navref_mesh_free(mesh);
    return error == &NAV_NO_MEMORY ? NO_MEMORY : answer;
}

static void skip_without_shared_recast(void)
{
#ifdef _WIN32
    print_message(
        "Skipped: allocations around Recast, which is linked in here and would fail too\n");
    skip();
#endif
    if (nav_recast_missing())
        skip();
}

TEST(the_detour_header)
{
    skip_without_shared_recast();
    fail_each_allocation("detour.h", bake_change_and_cross, NULL);
}

typedef struct {
    const NavFollower *follower;
    NavLevel level;
} Stage;

static double check(const void *context)
{
    const Stage *stage = context;
    NavSubject subject = {stage->level.mesh, stage->level.world, stage->follower,
                          .agent = stage->follower->presets[0]};
    NavFindings findings;
    if (!nav_check(&subject, &findings))
        return NO_MEMORY;
    double sum = 1;
    for (uint32_t i = 0; i < findings.count; i++)
        sum += (double)strlen(findings.items[i].text) + findings.items[i].traffic;
    nav_findings_free(&findings);
    return sum;
}

static double roam(const void *context)
{
    const Stage *stage = context;
    NavRoaming roaming;
    NavBotSetup bot = {stage->follower->presets[0], .last_area = NAV_NONE, .limit_seconds = 10};
    NavTrialSetup setup = {stage->follower,         stage->level, &bot, 1, .roaming = &roaming,
                           .frame = NAV_INNER_FRAME};
    NavResult result;
    bool ok = nav_roaming_lay(&stage->level, 1, &roaming) && nav_trial_run(&setup, &result);
    nav_roaming_free(&roaming);
    return ok ? 1 + result.roamed.seconds + nav_length(result.end) : NO_MEMORY;
}

static double make_floors(const void *context)
{
    NavWorld *world = nav_world_from_mesh(((const Stage *)context)->level.mesh);
    double answer = world ? world->part_count : NO_MEMORY;
    nav_world_free(world);
    return answer;
}

static void try_stage(const char *name, Stage stage)
{
    fail_each_allocation(formatted("checking %s", name), check, &stage);
    fail_each_allocation(formatted("%s on %s", stage.follower->name, name), roam, &stage);
}

static void try_scene(const char *name, const NavFollower *follower)
{
    Scene scene = scene_from(source_path(formatted("fixtures/scenes/%s", name)));
    Stage stage = {follower, {scene.mesh.mesh, .world = scene.world.world}};
    try_stage(name, stage);
    fail_each_allocation(formatted("the floors of %s", name), make_floors, &stage);
    scene_free(&scene);
}

static void plan_and_run_stock(const NavrefHost *host, const NavrefBot *bot, NavrefCommand *command)
{
    if (bot->must_replan)
        host->plan(bot, bot->position, bot->goal, NULL, 0);
    host->run_stock(bot, command);
}

TEST(source_meshes_with_and_without_a_plug_in)
{
    NavFollower wrapped = NAV_NEXTBOT;
    wrapped.plugin = &(NavrefFollower){NAVREF_FOLLOWER_VERSION, "nextbot", 8, plan_and_run_stock};
    try_scene("ladder-catwalk.ini", &NAV_NEXTBOT);
    try_scene("rim.ini", &wrapped);
}

TEST(polygon_meshes)
{
    skip_without_shared_recast();
    try_scene("yard.ini", &NAV_WALKER);
    try_scene("corridor.ini", &NAV_DETOUR);
}

static double generate(const void *world)
{
    NavWaypoints made = nav_waypoints_generate(world, (NavWaypointOptions){.bottom_check = true});
    double answer = made.mesh ? made.mesh->area_count + 0.001 * made.mesh->link_count : 0;
    nav_mesh_free(made.mesh);
    return made.status == NAV_WAYPOINTS_NO_MEMORY ? NO_MEMORY : answer;
}

TEST(waypoint_graphs)
{
    static const Brush BRUSHES[] = {{{{0, 0, -64}, {500, 200, 0}}, BRUSH_SOLID, 0},
                                    {{{300, 0, 0}, {500, 200, 16}}, BRUSH_SOLID, 0}};
    WorldFile map = world_from(quake_map_file(
        "made.bsp", BRUSHES, COUNT_OF(BRUSHES),
        "{'classname' 'worldspawn'}{'classname' 'info_player_deathmatch' 'origin' '50 100 25'}"
        "{'classname' 'weapon_rocketlauncher' 'origin' '450 100 17'}"));
    fail_each_allocation("generating waypoints", generate, map.world);
    NavMesh *mesh = nav_waypoints_generate(map.world, (NavWaypointOptions){0}).mesh;
    try_stage("a graph", (Stage){&NAV_ARGUS, {mesh, .world = map.world}});
    nav_mesh_free(mesh);
    world_file_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nextbot_header),
        cmocka_unit_test(the_detour_header),
        cmocka_unit_test(source_meshes_with_and_without_a_plug_in),
        cmocka_unit_test(polygon_meshes),
        cmocka_unit_test(waypoint_graphs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
