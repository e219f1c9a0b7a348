// How a spot changed between two arms.
#pragma once

#include "report/render/result.h"
#include "study/matches/dataset.h"
#include "study/spots/hotspots.h"

// "gone", "still there", "lead: fewer" and so on; "" with one arm.
const char *spot_change_words(const Spot *spot);

void spot_change_add_columns(Table *table);
void spot_change_add_cells(Table *table, const MapSpots *map, const Spot *spot);
void spot_change_put_json(json_t *object, const MapSpots *map, const Spot *spot);

void write_spot_change_method(Text *out, const Hotspots *hotspots, const Dataset *dataset);

// A line, or an entry under "watched", for each watched spot on these maps.
void watched_add_items(Document *document, const Hotspots *hotspots);
void watched_put_json(json_t *object, const Hotspots *hotspots);
