// The walls in and beside a mesh's areas, as lines on a map. Rays find them, so any world has them.
#pragma once

#include "navref/mesh/mesh.h"
#include "navref/world/world.h"

// Gives each line as two corners, at the height of the floor. Its ends are right to within `step`
// u, or a little more on a large mesh. A graph has none, since its floors show where they end.
// `world` may be NULL.
void walls_visit(const NavWorld *world, const NavMesh *mesh, NavBox within, float step,
                 NavFloorVisit *visit, void *context);
