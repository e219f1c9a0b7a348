// What a game would do: link navref and nothing else, build a level, and walk a bot across it.
#include "navref/mesh/builder.h"
#include "navref/nextbot/nextbot.h"
#include "navref/trial/trial.h"
#include "navref/world/builder.h"

#include <stdio.h>

int main(void)
{
    const NavBox floor = {{0, 0, -16}, {500, 500, 0}};
    NavWorldBuilder solids = {0};
    nav_world_begin_part(&solids, "floor", NAV_SOLID);
    nav_world_add_box(&solids, floor);
    NavMeshBuilder areas = {0};
    nav_mesh_add_rectangle(&areas, 1, floor, (const float[]){0, 0, 0, 0}, 0);
    NavWorld *world = nav_world_finish(&solids);
    NavMesh *mesh = nav_mesh_finish(&areas);

    const NavGoal goal = {.position = {400, 400, 0}};
    const NavBotSetup bot = {.agent = NAV_NEXTBOT.presets[0],
                             .position = {100, 100, 0},
                             .last_area = NAV_NONE,
                             .goals = &goal,
                             .goal_count = 1,
                             .limit_seconds = 10};
    const NavTrialSetup setup = {.follower = &NAV_NEXTBOT,
                                 .level = {.mesh = mesh, .world = world},
                                 .bots = &bot,
                                 .bot_count = 1};
    NavResult result;
    bool ran = world && mesh && nav_trial_run(&setup, &result);
    puts(ran ? nav_outcome_name(result.outcome) : "out of memory");
    nav_mesh_free(mesh);
    nav_world_free(world);
    return !ran || result.outcome != NAV_REACHED;
}
