// What the page draws under a map's spots: floors, the mesh, links, ladders and where bots went.
#pragma once

#include "report/render/json.h"
#include "study/spots/hotspots.h"

#include "navref/world/world.h"

// A Scenery of web/types.d.ts. `world` may be NULL.
json_t *scenery_json(const MapSpots *map, const NavWorld *world);
