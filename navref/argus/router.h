// Argus's routes: the fewest hops between the waypoints nearest the bot and its goal.
#pragma once

#include "navref/argus/engine.h"
#include "navref/trial/follower.h"

// Scratch memory for searches of one level.
typedef struct {
    const NavLevel *level;
    uint32_t *came_by, *queue; // by node
} Router;

typedef struct {
    uint32_t start;  // a node
    uint32_t *links; // the caller's room for one link a node
    uint32_t count;
    uint32_t searched; // nodes
} Hops;

// False means that memory ran out; free the router either way.
bool nav_argus_router_init(Router *router, const NavLevel *level);
void nav_argus_router_free(Router *router);

// False when there is no way. Rocket and sprint jumps are taken only when there is no other.
bool nav_argus_route(Router *router, const NavQuakeSpace *space, NavVec from, NavVec to,
                     Hops *hops);

// Whether a bot's eyes have a clear line to a waypoint or a goal.
bool nav_argus_sees(const NavQuakeSpace *space, NavVec feet, NavVec place);
