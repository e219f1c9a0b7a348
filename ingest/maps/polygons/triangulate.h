// Splits a roughly flat polygon, which may be concave, into triangles.
#pragma once

#include "navref/vec.h"

#include <stddef.h>

// Gives `take` each triangle, wound as the polygon is. Reorders `corners`.
void triangulate(NavVec *corners, size_t count,
                 void (*take)(void *context, const NavVec corners[3]), void *context);
