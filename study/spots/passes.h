// How often bots came by each spot, and how often that went wrong.
#pragma once

#include "study/spots/hotspots.h"

// Sets the map's `has_passes` and its spots' passes and rates. Its first match has this number.
void spots_count_passes(MapSpots *map, size_t first_match, double confidence);

static inline size_t spot_passes(const Spot *spot)
{
    return spot->passes_in[ARM_BASE] + spot->passes_in[ARM_CHANGE];
}

static inline size_t spot_failed_passes(const Spot *spot)
{
    return spot->failed_in[ARM_BASE] + spot->failed_in[ARM_CHANGE];
}
