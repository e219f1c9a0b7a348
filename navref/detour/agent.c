#include "navref/detour/agent.h"

#include "navref/mesh/filter.h"

static const float USUAL_SEPARATION = 2;
static const float SMALLEST_BODY = 0.05f; // m

_Static_assert((int)NAV_FILTER_FAULT_BYTES <= (int)NAV_REFUSAL_BYTES,
               "one is written as the other");

static float in_metres(float length, float otherwise)
{
    return length != 0 ? (float)(length / NAV_UNITS_PER_METRE) : otherwise;
}

bool nav_detour_params(const NavLevel *level, const NavAgent *base, NavCrowdParams *params,
                       char fault[NAV_REFUSAL_BYTES])
{
    const NavDetourAgent *agent = (const NavDetourAgent *)base;
    const NavTileSet *set = level->mesh->tiles;
    float radius =
        nav_max(in_metres(agent->radius, set->tiles[0].header->agent_radius), SMALLEST_BODY);
    float separation = agent->separation;
    if (separation == 0 && nav_level_has_fix(level, NAV_FIX_KEEP_APART))
        separation = USUAL_SEPARATION;
    *params = (NavCrowdParams){
        .radius = radius,
        .height =
            nav_max(in_metres(agent->height, set->tiles[0].header->agent_height), SMALLEST_BODY),
        .speed = in_metres(agent->speed, 0),
        .acceleration = in_metres(agent->acceleration, 0),
        .stopping_distance = in_metres(agent->stopping_distance, 0),
        .separation = separation * agent->priority / NAV_USUAL_PRIORITY,
        .neighbour_range = in_metres(agent->neighbour_range, NAV_NEIGHBOUR_RADII * radius),
        .shortcut_range = in_metres(agent->shortcut_range, NAV_SHORTCUT_RADII * radius),
        .avoidance = nav_level_has_fix(level, NAV_FIX_BEST_AVOIDANCE)
                         ? NAV_BEST_AVOIDANCE
                         : (unsigned)lroundf(agent->avoidance),
        .brakes = agent->brakes,
        .repaths = agent->repaths,
    };
    nav_filter_keep_to_layers(&params->filter, set, (uint32_t)agent->layers);
    return nav_filter_read(&params->filter, set, agent->excluded, agent->costs, fault);
}
