// Whole matches: bots that spawn, go from goal to goal, die and spawn again. A follower with no
// choice of its own is sent in turn to a place on the floor and to a spawn.
#pragma once

#include "navref/trial/follower.h"

// Where bots enter and where they are sent. Arms that share one make the same trips.
typedef struct {
    NavVec *spawns, *places;
    uint32_t spawn_count, place_count; // 0 only for an empty mesh
} NavRoaming;

// Takes the world's spawns that are near the mesh, or with none, places on the floor. False means
// that memory ran out; free it either way.
bool nav_roaming_lay(const NavLevel *level, uint64_t seed, NavRoaming *roaming);
void nav_roaming_free(NavRoaming *roaming);
