// Which area types an agent may use, and at what cost.
#pragma once

#include "navref/mesh/tile_set.h"

#define NAV_HIGHEST_COST 1e6f

// A zeroed filter allows everything that the mesh's own flags do, at the mesh's own costs.
typedef struct {
    uint64_t excluded_types;          // bit n forbids area type n
    uint16_t excluded_flags;          // of the game's own polygon flags
    float costs[NAV_AREA_TYPE_COUNT]; // 1 or more, or 0 for the mesh's own
} NavFilter;

// Of a metre. Below 1 a search's estimate would be too high, and its paths not the cheapest.
static inline float nav_filter_cost(const NavFilter *filter, const NavTileSet *set, uint32_t type)
{
    return nav_max(filter->costs[type] > 0 ? filter->costs[type] : set->area_types[type].cost, 1);
}

enum { NAV_FILTER_FAULT_BYTES = 256 };

// `excluded` is like "water, 7" and `costs` like "mud=3, road=1"; either may be empty. Both add to
// `filter`. On failure `fault` says which item is wrong, and what would do.
bool nav_filter_read(NavFilter *filter, const NavTileSet *set, const char *excluded,
                     const char *costs, char fault[NAV_FILTER_FAULT_BYTES]);

enum { NAV_USUAL_LAYERS = 1, NAV_MOST_LAYER_BITS = 0xffffff }; // the most that a float holds

// Also forbids the area types that are on none of these navigation layers.
void nav_filter_keep_to_layers(NavFilter *filter, const NavTileSet *set, uint32_t layers);
