// The names of a Detour mesh's area types. Any type also goes by its number.
#pragma once

#include "navref/mesh/tile_set.h"

// "" when it has only its number.
const char *nav_area_type_name(const NavAreaType *types, int number);

// -1 when no type has that name or number.
int nav_area_type_find(const NavAreaType *types, const char *name, size_t length);
