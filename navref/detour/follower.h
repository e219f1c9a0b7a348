// Detour's crowd as a follower. Its agents keep to the mesh, and never touch a world.
#pragma once

#include "navref/detour/agent.h"

extern const NavFollower NAV_DETOUR;

// In the inner frame. False means that memory ran out.
bool nav_detour_route(const NavMesh *mesh, const NavPath *path, NavRoute *route);
