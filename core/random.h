// A seeded generator (SplitMix64) that gives the same numbers on every platform.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

// Each item of work gets a stream of its own, so results do not depend on who runs it.
static inline Random random_stream(uint64_t seed, uint64_t item)
{
    Random mixer = {seed};
    mixer.state = random_next(&mixer) ^ item;
    return (Random){random_next(&mixer)};
}

// In [0, bound), for a bound under 2^32.
static inline size_t random_below(Random *random, size_t bound)
{
    return (size_t)((random_next(random) >> 32) * bound >> 32);
}

// In (0, 1).
static inline double random_uniform(Random *random)
{
    return ((double)(random_next(random) >> 12) + 0.5) * 0x1p-52;
}

static inline void random_shuffle(Random *random, size_t *items, size_t count)
{
    for (size_t left = count; left > 1; left--) {
        size_t pick = random_below(random, left), kept = items[left - 1];
        items[left - 1] = items[pick];
        items[pick] = kept;
    }
}
