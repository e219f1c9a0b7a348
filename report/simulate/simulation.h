// What a simulation found: how much was tried, the spots, and the ladders.
#pragma once

#include "report/figure/figure.h"
#include "report/render/result.h"
#include "study/simulate/simulation.h"

// Lists `top` spots for people and `json_top` for programs; 0 means all. `replay` is `snag replay`
// with the mesh and the options of the check.
void simulation_report(Result *result, const Simulation *simulation, const char *replay, size_t top,
                       size_t json_top);

bool simulation_tried_nothing(const Simulation *simulation);

void simulation_warnings(const Simulation *simulation, Warnings *warnings);

// spots.c
void simulation_add_spots(Result *result, const Simulation *simulation, const char *replay,
                          size_t top, size_t json_top);
void write_what_happens(Text *out, const Simulation *simulation, const SimulatedSpot *spot);

// "map@200,-900,24". The caller frees it.
char *simulation_spot_id(const Simulation *simulation, const SimulatedSpot *spot);

const char *skip_name(Skip skip);  // "no_room"; NULL for SKIP_NONE
const char *skip_words(Skip skip); // "nowhere to stand"

// ladders.c: the per-ladder table and, with two arms, the pass marks.
void simulation_add_ladders(Result *result, const Simulation *simulation);

// figure.c
Figure simulation_figure(const Simulation *simulation, size_t top);
