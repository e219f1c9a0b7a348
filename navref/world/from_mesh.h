// A stand-in world for when only the mesh is known.
#pragma once

#include "navref/mesh/mesh.h"
#include "navref/world/world.h"

// A sheet under each area, a bridge across each gap that a link walks, and a solid behind each
// ladder. It has no walls, ceilings or ledges, and a graph of waypoints gives no floor at all.
// NULL means that memory ran out.
NavWorld *nav_world_from_mesh(const NavMesh *mesh);
