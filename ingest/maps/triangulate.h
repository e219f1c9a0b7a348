// Splits a roughly flat polygon, which may be concave, into triangles.
#pragma once

#include "navref/world/builder.h"

// Adds them to the builder's present part. Reorders `corners`.
void triangulate_into(NavWorldBuilder *builder, NavVec *corners, size_t count);
