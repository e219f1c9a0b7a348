// Filters as people type them: lists of area types, by name or number.
#pragma once

#include "navref/detour/query.h"

enum { NAV_FILTER_FAULT_BYTES = 256 };

// `excluded` is like "water, 7" and `costs` like "mud=3, road=1"; either may be empty. Both add to
// `filter`. On failure `fault` says which item is wrong, and what would do.
bool nav_filter_read(NavFilter *filter, const NavTileSet *set, const char *excluded,
                     const char *costs, char fault[NAV_FILTER_FAULT_BYTES]);
