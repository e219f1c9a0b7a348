#include "navref/trial/errand.h"

#include <stdlib.h>

enum { MOST_DRAWS = 1000 };

static bool uses_a_ladder(const NavRoute *route)
{
    for (uint32_t i = 0; i < route->count; i++)
        if (route->points[i].ladder != NAV_NONE)
            return true;
    return false;
}

bool nav_errand_draw(const NavFollower *follower, const NavLevel *level, const NavAgent *agent,
                     NavRandom *random, NavErrand *errand)
{
    const NavMesh *mesh = level->mesh;
    for (int draw = 0; draw < MOST_DRAWS && mesh->area_count; draw++) {
        uint32_t from = nav_random_below(random, mesh->area_count);
        uint32_t to = nav_random_below(random, mesh->area_count);
        NavFit start =
            nav_agent_fit(agent, level->world, mesh->areas[from].center, agent->width / 2);
        if (from == to || !start.found)
            continue;
        NavRoute route;
        if (!follower->plan(level, agent, start.position, mesh->areas[to].center, &route))
            return false;
        bool suits = route.status == NAV_ROUTE_COMPLETE && !uses_a_ladder(&route);
        *errand = (NavErrand){start,
                              {.position = mesh->areas[to].center},
                              nav_random_between(random, -180, 180),
                              nav_route_length(&route)};
        free(route.points);
        if (suits)
            return true;
    }
    return false;
}

NavBotSetup nav_errand_bot(const NavErrand *errand, const NavAgent *agent)
{
    return (NavBotSetup){.agent = agent,
                         .position = errand->start.position,
                         .yaw = errand->yaw,
                         .crouched = errand->start.crouched,
                         .last_area = NAV_NONE,
                         .goals = &errand->goal,
                         .goal_count = 1,
                         .limit_seconds = nav_seconds_allowed(errand->length)};
}
