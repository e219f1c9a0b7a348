#include "tests/support/stage.h"

#include "navref/nextbot/nextbot.h"
#include "tests/support/meshes.h"
#include "tests/support/testing.h"

#include <stdio.h>

const NavAgent *stage_agent(const char *name)
{
    const NavAgent *agent = nav_preset_named(&NAV_NEXTBOT, name);
    require(agent);
    return agent;
}

void stage_solid(NavWorldBuilder *builder, NavBox box)
{
    nav_world_begin_part(builder, "box", NAV_SOLID);
    nav_world_add_box(builder, box);
}

uint32_t stage_area(NavMeshBuilder *builder, NavBox box, uint32_t attributes)
{
    const float heights[] = {box.max.z, box.max.z, box.max.z, box.max.z};
    return nav_mesh_add_rectangle(builder, builder->mesh.area_count, box, heights, attributes);
}

void stage_join(NavMeshBuilder *builder, uint32_t a, uint32_t b)
{
    nav_mesh_join(builder, a, b, NAV_NO_SIDE);
    nav_mesh_join(builder, b, a, NAV_NO_SIDE);
}

NavLevel stage_finish(NavMeshBuilder *mesh, NavWorldBuilder *world)
{
    NavLevel level = {.mesh = nav_mesh_finish(mesh), .world = nav_world_finish(world)};
    require(level.mesh && level.world);
    return level;
}

NavLevel stage_real_map(const char *name)
{
    const char *stem = corpus_path(formatted("source/pairs/%s", name));
    MeshFile mesh = mesh_from(formatted("%s.nav", stem));
    WorldFile world = world_from(formatted("%s.bsp", stem));
    NavLevel level = {.mesh = mesh.mesh, .world = world.world};
    mesh.mesh = NULL;
    world.world = NULL;
    world_file_free(&world);
    mesh_file_free(&mesh);
    return level;
}

void stage_free(NavLevel *level)
{
    nav_mesh_free((NavMesh *)level->mesh);
    nav_world_free((NavWorld *)level->world);
}

NavBotSetup stage_bot(const char *agent, NavVec position, const NavGoal *goal)
{
    return (NavBotSetup){.agent = stage_agent(agent),
                         .position = position,
                         .last_area = NAV_NONE,
                         .goals = goal,
                         .goal_count = 1,
                         .limit_seconds = 20};
}

NavResult stage_run(const NavLevel *level, NavBotSetup bot, uint64_t seed)
{
    NavTrialSetup setup = {
        .follower = &NAV_NEXTBOT, .level = *level, .bots = &bot, .bot_count = 1, .seed = seed};
    NavResult result;
    require(nav_trial_run(&setup, &result));
    return result;
}
