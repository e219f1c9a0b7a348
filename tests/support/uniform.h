#pragma once

#include "stats/infer/draws.h"

// In (0, 1), so that its logarithm is finite.
static inline double random_uniform(NavRandom *random)
{
    return ((double)(nav_random_bits(random) >> 12) + 0.5) * 0x1p-52;
}
