// Cubes of space with a key that sorts by x, then y, then z.
#pragma once

#include "navref/vec.h"

#include <stdint.h>

enum { VOXEL_AXIS_BITS = 21, VOXEL_REACH = (1 << (VOXEL_AXIS_BITS - 1)) - 64 };

typedef struct {
    int32_t x, y, z; // each within VOXEL_REACH of 0, which leaves room to step to a neighbour
} Voxel;

static inline int32_t voxel_index(float coordinate, float size)
{
    float scaled = coordinate / size;
    scaled = scaled < -VOXEL_REACH ? -VOXEL_REACH : scaled > VOXEL_REACH ? VOXEL_REACH : scaled;
    int32_t whole = (int32_t)scaled;
    return whole - ((float)whole > scaled);
}

static inline Voxel voxel_at(NavVec point, float size)
{
    return (Voxel){voxel_index(point.x, size), voxel_index(point.y, size),
                   voxel_index(point.z, size)};
}

static inline NavVec voxel_center(Voxel voxel, float size)
{
    return nav_scale((NavVec){(float)voxel.x + 0.5f, (float)voxel.y + 0.5f, (float)voxel.z + 0.5f},
                     size);
}

// Never 0.
static inline uint64_t voxel_key(Voxel voxel)
{
    const int64_t middle = 1 << (VOXEL_AXIS_BITS - 1);
    return (uint64_t)(voxel.x + middle) << 2 * VOXEL_AXIS_BITS |
           (uint64_t)(voxel.y + middle) << VOXEL_AXIS_BITS | (uint64_t)(voxel.z + middle);
}

static inline Voxel voxel_of_key(uint64_t key)
{
    const int32_t middle = 1 << (VOXEL_AXIS_BITS - 1);
    const uint64_t mask = (1 << VOXEL_AXIS_BITS) - 1;
    return (Voxel){(int32_t)(key >> 2 * VOXEL_AXIS_BITS & mask) - middle,
                   (int32_t)(key >> VOXEL_AXIS_BITS & mask) - middle,
                   (int32_t)(key & mask) - middle};
}
