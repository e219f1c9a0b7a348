// Seeded draws for bootstraps and permutations.
#pragma once

#include "navref/trial/random.h"

#include <stddef.h>

// Each item of work gets a stream of its own, so results do not depend on who runs it. The mixing
// is not nav_random_stream's, and a seed's published intervals depend on it.
static inline NavRandom random_stream(uint64_t seed, uint64_t item)
{
    NavRandom mixer = {seed};
    mixer.state = nav_random_bits(&mixer) ^ item;
    return (NavRandom){nav_random_bits(&mixer)};
}

static inline void random_shuffle(NavRandom *random, size_t *items, size_t count)
{
    for (size_t left = count; left > 1; left--) {
        size_t pick = nav_random_below(random, (uint32_t)left), kept = items[left - 1];
        items[left - 1] = items[pick];
        items[pick] = kept;
    }
}
