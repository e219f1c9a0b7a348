// What a sweep found: how much was tried, the spots, and the ladders.
#pragma once

#include "report/figure/figure.h"
#include "report/render/result.h"
#include "study/simulate/simulation.h"

// Lists `top` spots for people and `json_top` for programs; 0 means all.
void sweep_report(Result *result, const Sweep *sweep, size_t top, size_t json_top);

void sweep_warnings(const Sweep *sweep, Warnings *warnings);

size_t sweep_spots_shown(const Sweep *sweep, size_t top);

// "map@200,-900,24". The caller frees it.
char *sweep_spot_id(const Sweep *sweep, const SweepSpot *spot);

// "ladder 3 up", or "drop link 12 > 40".
void write_crossing(Text *out, const Crossing *crossing, const NavMesh *mesh);

const char *skip_name(Skip skip);  // "no_room"; NULL for SKIP_NONE
const char *skip_words(Skip skip); // "nowhere to stand"

// sweep_ladders.c: the per-ladder table and, with two arms, the pass marks.
void sweep_add_ladders(Result *result, const Sweep *sweep);

// sweep_figure.c
Figure sweep_figure(const Sweep *sweep, size_t top);
