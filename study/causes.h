// Names the fault of the mesh that lies at each spot, as its likely cause.
#pragma once

#include "study/hotspots.h"

// Checks each map's mesh, with its world when the atlas has one, and sets the shown spots' causes.
// A mesh that the logs did not use explains nothing, so it is not checked.
bool hotspots_find_causes(Hotspots *hotspots, Atlas *atlas, const Ini *config, Error *error);
