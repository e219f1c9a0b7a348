// Names the fault of the mesh that lies at each spot, as its likely cause.
#pragma once

#include "study/spots/hotspots.h"

// Checks each map's mesh, with its world when the map cache has one, and sets the shown spots'
// causes. A mesh that the logs did not use explains nothing, so it is not checked.
bool hotspots_find_causes(Hotspots *hotspots, MapCache *map_cache, const Ini *config, Error *error);

// The findings that could explain why bots are held up at one place and not at another.
typedef ARRAY(const NavFinding *) Suspects;

Suspects suspects_find(const CheckResult *checked);

// The one most likely to hold up a bot at a place in the inner frame, or NULL.
const NavFinding *suspects_cause_at(const Suspects *suspects, const NavMesh *mesh, NavVec place);
