// Clusters points into bounded peaks: the densest place claims what lies within a cylinder around
// it, then the next densest, and so on. Unlike DBSCAN's, a cluster cannot creep along a corridor.
#pragma once

#include "core/array.h"
#include "navref/vec.h"

#include <stdint.h>

#define PEAK_RADIUS 128.0f     // u across
#define PEAK_HALF_HEIGHT 48.0f // u up and down

typedef ARRAY(NavVec) Peaks;

// Returns the peaks' centres, densest first, and writes each point's peak to `labels`.
// The order of the points does not matter.
Peaks peaks_find(const NavVec *points, size_t count, uint32_t *labels);

// Puts the points' items, and their labels with them, in order of peak. A peak's keep their order.
void sort_by_peak(void *items, size_t count, size_t item_size, uint32_t *labels);

// By x, then y, then z, to break ties.
int compare_positions(NavVec a, NavVec b);
