// A loop sits at its centre, which may be far from the fault that turns the bot round.
#pragma once

#include "study/spots/hotspots.h"

// Moves each loop that runs through a place where other bots get stuck to that place, so that a
// change which turns standing into circling is not taken for a fix.
void spots_place_loops(MapSpots *map);
