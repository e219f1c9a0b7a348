// Why something in navref/detour could not be done. Functions give NULL when all went well.
#pragma once

#include "navref/detour.h"

#include <stdbool.h>

typedef NavrefError NavProblem;

extern const NavProblem NAV_NO_MEMORY;

// NULL when this build has Recast and Detour.
const NavProblem *nav_recast_missing(void);

// False for NaN too.
static inline bool nav_is_within(float value, float least, float most)
{
    return value >= least && value <= most;
}
