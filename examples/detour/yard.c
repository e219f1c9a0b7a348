// Bakes a yard, parks a cart in it, raises a wall, and sends a crowd across.
#include <navref/detour.h>
#include <stdio.h>
#include <stdlib.h>

enum { AGENTS = 4, STEPS_PER_SECOND = 30 };

static const NavrefPoint VERTICES[] = {
    {0, 0, 0},  {0, 0, 12}, {40, 0, 12}, {40, 0, 0}, // the floor
    {22, 0, 0}, {22, 3, 0}, {22, 3, 8},  {22, 0, 8}, // the wall
};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
static const NavrefPoint WEST = {2, 0, 4}, EAST = {38, 0, 4};

static void check(const NavrefError *error)
{
    if (error) {
        fprintf(stderr, "%s\n  hint: %s\n", error->what, error->hint);
        exit(EXIT_FAILURE);
    }
}

static void measure(NavrefQuery *query, const char *when)
{
    NavrefPath path;
    check(navref_query_path(query, NULL, WEST, EAST, NULL, 0, &path));
    printf("%s: %.1f m\n", when, path.length);
}

static void cross(NavrefMesh *mesh)
{
    NavrefAgentSettings settings = navref_agent_defaults();
    NavrefCrowd *crowd;
    size_t agents[AGENTS];
    check(navref_crowd_new(mesh, AGENTS, settings.radius, &crowd));
    for (int i = 0; i < AGENTS; i++) {
        NavrefPoint start = WEST, goal = EAST;
        start.z = goal.z = 2 + 2.5f * (float)i;
        check(navref_crowd_add(crowd, &settings, start, &agents[i]));
        check(navref_crowd_set_goal(crowd, agents[i], goal));
    }
    for (int step = 0; step < 30 * STEPS_PER_SECOND; step++)
        check(navref_crowd_step(crowd, 1.0f / STEPS_PER_SECOND));
    int arrived = 0;
    for (int i = 0; i < AGENTS; i++)
        arrived += navref_crowd_agent(crowd, agents[i]).state == NAVREF_AGENT_ARRIVED;
    printf("%d of %d arrived\n", arrived, AGENTS);
    navref_crowd_free(crowd);
}

int main(void)
{
    NavrefBakeSettings settings = navref_bake_defaults();
    NavrefGeometry level = {
        .vertices = VERTICES, .vertex_count = 8, .indices = INDICES, .triangle_count = 2};
    NavrefMesh *mesh;
    NavrefQuery *query;
    check(navref_mesh_bake(&settings, &level, NULL, 0, &mesh));
    check(navref_query_new(mesh, &query));
    measure(query, "baked");

    NavrefObstacle cart = {.base = {9, 0, 3}, .size = {2, 1.5f, 6}};
    check(navref_mesh_carve(mesh, 1, &cart));
    measure(query, "with the cart");

    size_t tiles;
    NavrefBox wall = {{22, 0, 0}, {22, 3, 8}};
    level.triangle_count = 4;
    check(navref_mesh_rebuild(mesh, &level, wall, &tiles));
    printf("rebuilt %zu tile\n", tiles);
    measure(query, "with the wall too");

    cross(mesh);
    navref_query_free(query);
    navref_mesh_free(mesh);
    return 0;
}
