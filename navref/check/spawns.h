// How much of the mesh a bot can reach from where it enters the map.
#pragma once

#include "navref/check/graph.h"

typedef struct {
    NavNearest start; // the area nearest the spawn, in 3D; NAV_NONE only in an empty mesh
    NavReach reach;
} NavSpawnReach;

// False means that memory ran out.
bool nav_spawn_reach(const NavGraph *graph, const NavSpawn *spawn, NavSpawnReach *result);
