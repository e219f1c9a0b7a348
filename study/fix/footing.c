#include "study/fix/footing.h"

#include "study/fix/effort.h"

static const float FOOTING_HEIGHT = NAV_ARRIVAL_HEIGHT + 1; // u; a trace needs room at its ends

enum { FOOTING_RINGS = 3, FOOTING_SPOKES = 16 };

bool goal_is_hopeless(const Experiment *experiment, const NavAgent *agent, NavVec goal)
{
    const NavWorld *world = experiment->origin.world;
    if (!has_rectangles(experiment))
        return false;
    if (nav_world_contents(world, nav_raised(goal, agent->height)) & NAV_WATER)
        return true;
    NavBox hull = nav_agent_hull(agent, true);
    for (int ring = 0; ring <= FOOTING_RINGS; ring++) {
        for (int spoke = 0; spoke < (ring ? FOOTING_SPOKES : 1); spoke++) {
            float angle = 360.0f * (float)spoke / FOOTING_SPOKES / NAV_DEGREES_PER_RADIAN;
            NavVec at = nav_along(goal, (NavVec){nav_cos(angle), nav_sin(angle), 0},
                                  NAV_ARRIVAL_ACROSS * (float)ring / FOOTING_RINGS);
            for (int rung = 1; rung >= 0; rung--) {
                NavVec from = nav_raised(at, (float)rung * FOOTING_HEIGHT);
                NavTrace down = nav_world_trace(world, hull, from, nav_raised(at, -FOOTING_HEIGHT),
                                                NAV_BLOCKS_BODY);
                if (!down.start_solid && down.normal.z >= NAV_GROUND_NORMAL_Z &&
                    fabsf(down.end.z - goal.z) <= NAV_ARRIVAL_HEIGHT)
                    return false;
            }
        }
    }
    return true;
}
