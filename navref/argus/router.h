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

typedef struct {
    NavVec from, to;
    bool can_rocket_jump;
    bool knows_gear; // else it takes a rocket or sprint jump if there is no other way
} Traveller;

// False means that memory ran out; free the router either way.
bool nav_argus_router_init(Router *router, const NavLevel *level);
void nav_argus_router_free(Router *router);

// False when there is no way.
bool nav_argus_route(Router *router, const NavQuakeSpace *space, Traveller traveller, Hops *hops);

// Distance as Argus judges it, with height counted double.
float nav_argus_remoteness(NavVec from, NavVec to);
uint32_t nav_argus_nearest_node(const NavMesh *mesh, const NavQuakeSpace *space, NavVec place);

// Whether a bot's eyes have a clear line to a waypoint or a goal.
bool nav_argus_sees(const NavQuakeSpace *space, NavVec feet, NavVec place);
