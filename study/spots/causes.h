// Names the fault of the mesh that lies at each spot, as its likely cause.
#pragma once

#include "study/spots/hotspots.h"

// Checks each spot's mesh, with its world when the map cache has one, and sets the shown spots'
// causes. A mesh that the logs did not use explains nothing, so it is not checked.
bool hotspots_find_causes(Hotspots *hotspots, MapCache *map_cache, const Ini *config, Error *error);

// The finding that holds up a bot at a place in the inner frame, or NULL. Nearness is not enough:
// the bot must stand on the faulty floor, or against the thing that a body was shown to stop at.
const NavFinding *cause_at(const CheckResult *checked, NavVec place);
