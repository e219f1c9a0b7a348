// A small seeded generator (SplitMix64), so that a trial gives the same result everywhere.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} NavRandom;

static inline uint64_t nav_random_bits(NavRandom *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

// One of many unrelated sequences that share a seed.
static inline NavRandom nav_random_stream(uint64_t seed, uint64_t stream)
{
    NavRandom mixer = {seed};
    mixer.state = nav_random_bits(&mixer) + stream;
    return (NavRandom){nav_random_bits(&mixer)};
}

// From 0 to `count` - 1.
static inline uint32_t nav_random_below(NavRandom *random, uint32_t count)
{
    return (uint32_t)((nav_random_bits(random) >> 32) * count >> 32);
}

static inline float nav_random_between(NavRandom *random, float low, float high)
{
    return low + (high - low) * (float)(nav_random_bits(random) >> 40) * 0x1p-24f;
}
