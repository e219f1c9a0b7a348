// The places where bots seem to stand on purpose, which are in no spot.
#pragma once

#include "report/render/json.h"
#include "study/matches/dataset.h"
#include "study/spots/hotspots.h"

// Adds nothing when the map has none.
void waits_add_table(Document *document, const Dataset *dataset, const char *map);

// Adds `waits` to each object of a list of maps.
void waits_put_json(json_t *maps, const Dataset *dataset, const Hotspots *hotspots);
