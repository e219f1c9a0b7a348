#include "tests/support/stage.h"

#include "navref/nextbot/nextbot.h"
#include "tests/support/testing.h"

const NavAgent *stage_agent(const char *name)
{
    for (uint32_t i = 0; i < NAV_NEXTBOT.preset_count; i++)
        if (strcmp(NAV_NEXTBOT.presets[i]->name, name) == 0)
            return NAV_NEXTBOT.presets[i];
    fail_test("there is no preset '%s'", name);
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
