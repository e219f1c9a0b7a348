// A waypoint graph as the QuakeC that Argus is compiled with: argus_nav_MAP.qc.
#pragma once

#include "core/error.h"
#include "core/text.h"

// `json` is a graph that mesh_file_read accepts. `map` names the function, Argus_Nav_Spawn_MAP.
// A graph that would crash the game is an error.
bool argus_qc_write(Slice json, const char *map, Text *qc, Warnings *warnings, Error *error);

// The map in a name such as argus_nav_dm4.qc if `output` has one, else the first word of the name
// of `input`, a graph or a map. The caller frees it.
NEVER_NULL char *argus_qc_map(const char *output, const char *input);

// Of the file that holds that map's graph in Argus's source. The caller frees it.
NEVER_NULL char *argus_qc_name(const char *map);
