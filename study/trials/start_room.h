// Whether there is room for a bot where it is to start.
#pragma once

#include "navref/trial/trial.h"

// A hand-written start may be a little off, and one from a log may be a smaller body's.
NavFit start_fit(const NavAgent *agent, const NavLevel *level, NavVec position);

// The change that put the nearest obstacle where it is at that time, if `point` is inside it or
// within `range` of its side; else NULL. The changes are in order of time.
const NavChange *obstacle_near(const NavChange *changes, uint32_t count, double seconds,
                               NavVec point, float range);
