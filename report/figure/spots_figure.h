// One map with its numbered spots.
#pragma once

#include "report/figure/figure.h"
#include "study/matches/dataset.h"
#include "study/spots/hotspots.h"

// Finds the map's world, if it has one, to draw under the mesh.
bool spots_figure(const MapSpots *map, const Dataset *dataset, MapCache *map_cache, Figure *figure,
                  Error *error);

// A file name without its ending for each map, all different. The caller frees them.
Strings spots_figure_stems(const Hotspots *hotspots);
