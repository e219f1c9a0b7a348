// The places on a grid where a player's hull rests on a Quake map's floor.
#pragma once

#include "navref/argus/engine.h"
#include "navref/build/waypoints.h"

#define SAMPLE_SPACING 16.0f // u

enum { SAMPLE_SIDES = 4, SAMPLE_DIRECTIONS = 8 }; // the sides come before the diagonals

typedef struct {
    NavVec *feet; // column by column
    uint32_t *column_starts;
    uint32_t count, columns, rows, overhangs;
    float west, south;
} Samples;

// Leaves out what is in lava, slime, a mover or anything solid in `space`. Free the samples
// whatever the status.
NavWaypointStatus nav_samples_take(Samples *samples, const NavQuakeSpace *space, bool bottom_check);
void nav_samples_free(Samples *samples);

// The sample next to `sample` in one of the directions, within a step of its height; or NAV_NONE.
uint32_t nav_sample_beside(const Samples *samples, uint32_t sample, int direction);

// The first sample along a direction that is from `down` u below `sample` to `up` u above it, and
// within `range` u across; or NAV_NONE.
uint32_t nav_sample_beyond(const Samples *samples, uint32_t sample, int direction, float down,
                           float up, float range);

// The nearest within `range` u that `suits`, which may be NULL; or NAV_NONE.
uint32_t nav_sample_nearest(const Samples *samples, NavVec place, float range,
                            bool (*suits)(void *context, NavVec feet), void *context);
