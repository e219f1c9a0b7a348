// Each map's ranked spots.
#pragma once

#include "report/render/result.h"
#include "study/matches/dataset.h"
#include "study/spots/hotspots.h"

// "dm2: 1210 episodes in 75 matches, at 96 spots"
void write_map_summary(Text *out, const MapSpots *map);

// "areas 12, 13; drop link 12 -> 40", or how far off the mesh it is; "" without a mesh.
void write_place(Text *out, const MapSpots *map, const Spot *spot);

// Without tracks, a silent episode cannot be seen.
static inline bool spot_silence_is_known(const Spot *spot)
{
    return spot->silent || !isnan(spot->visit_seconds[ARM_BASE]);
}

// The table of the first `most` of the spots that are shown.
void spots_add_table(Document *document, const MapSpots *map, size_t most);

// What an episode and a spot are and, with two arms, how a change is judged.
void spots_add_method(Document *document, const Hotspots *hotspots, const Dataset *dataset);

json_t *spots_json(const Hotspots *hotspots, const Dataset *dataset); // the list of maps

// Adds to each of those maps the worst findings of its mesh.
void spots_put_findings(json_t *maps, const Hotspots *hotspots);

void spots_report(Result *result, const Hotspots *hotspots, const Dataset *dataset);

// From the result that spots_report filled. It is apart because a long list is costly.
Table spots_csv(const Result *result, const Hotspots *hotspots);
