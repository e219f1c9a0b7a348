#include "navref/argus/router.h"

#include "navref/argus/argus.h"

#include <stdlib.h>

static const float AIM_HEIGHT = 32; // u above the feet
static const float HEIGHT_WEIGHT = 2;
static const float SIGHT_FACTOR = 2, SIGHT_ALLOWANCE = 100; // how much farther a seen node may be

static const uint32_t START = NAV_NONE - 1; // in `came_by`

bool nav_argus_router_init(Router *router, const NavLevel *level)
{
    size_t count = (size_t)level->mesh->area_count + 1;
    *router = (Router){level, calloc(count, sizeof *router->came_by),
                       calloc(count, sizeof *router->queue)};
    return router->came_by && router->queue;
}

void nav_argus_router_free(Router *router)
{
    free(router->came_by);
    free(router->queue);
}

bool nav_argus_sees(const NavQuakeSpace *space, NavVec feet, NavVec place)
{
    return nav_quake_ray(space, nav_raised(feet, NAV_ARGUS_EYE_HEIGHT),
                         nav_raised(place, AIM_HEIGHT))
               .fraction == 1;
}

float nav_argus_remoteness(NavVec from, NavVec to)
{
    NavVec way = nav_sub(to, from);
    way.z *= HEIGHT_WEIGHT;
    return nav_length(way);
}

uint32_t nav_argus_nearest_node(const NavMesh *mesh, const NavQuakeSpace *space, NavVec place)
{
    uint32_t best = 0;
    float nearest = INFINITY;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        float distance = nav_argus_remoteness(place, mesh->areas[i].center);
        if (distance < nearest) {
            nearest = distance;
            best = i;
        }
    }
    if (nav_argus_sees(space, place, mesh->areas[best].center))
        return best;
    float limit = SIGHT_FACTOR * nearest + SIGHT_ALLOWANCE;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        float distance = nav_argus_remoteness(place, mesh->areas[i].center);
        if (distance < limit && nav_argus_sees(space, place, mesh->areas[i].center)) {
            limit = distance;
            best = i;
        }
    }
    return best;
}

static bool search(Router *router, uint32_t goal, uint32_t barred_kinds, Hops *hops)
{
    const NavMesh *mesh = router->level->mesh;
    for (uint32_t i = 0; i < mesh->area_count; i++)
        router->came_by[i] = NAV_NONE;
    router->came_by[hops->start] = START;
    router->queue[0] = hops->start;
    uint32_t queued = 1;
    for (hops->searched = 0; hops->searched < queued && router->came_by[goal] == NAV_NONE;) {
        uint32_t at = router->queue[hops->searched++];
        const NavArea *node = &mesh->areas[at];
        uint32_t held =
            node->link_count < NAV_ARGUS_MOST_LINKS ? node->link_count : NAV_ARGUS_MOST_LINKS;
        for (uint32_t i = node->first_link; i < node->first_link + held; i++) {
            const NavLink *link = &mesh->links[i];
            if (link->to == NAV_NONE || router->came_by[link->to] != NAV_NONE ||
                barred_kinds >> link->kind & 1 || nav_level_cuts(router->level, i))
                continue;
            router->came_by[link->to] = i;
            router->queue[queued++] = link->to;
        }
    }
    return router->came_by[goal] != NAV_NONE;
}

bool nav_argus_route(Router *router, const NavQuakeSpace *space, Traveller traveller, Hops *hops)
{
    const NavMesh *mesh = router->level->mesh;
    uint32_t goal = nav_argus_nearest_node(mesh, space, traveller.to);
    hops->start = nav_argus_nearest_node(mesh, space, traveller.from);
    hops->count = 0;
    uint32_t feats =
        1U << NAV_LINK_SPRINT_JUMP | (traveller.can_rocket_jump ? 0 : 1U << NAV_LINK_ROCKET_JUMP);
    if (!search(router, goal, feats, hops) &&
        (traveller.knows_gear || !search(router, goal, 0, hops)))
        return false;
    for (uint32_t at = goal; at != hops->start; at = mesh->links[router->came_by[at]].from)
        hops->count++;
    for (uint32_t at = goal, i = hops->count; i--; at = mesh->links[router->came_by[at]].from)
        hops->links[i] = router->came_by[at];
    return true;
}
