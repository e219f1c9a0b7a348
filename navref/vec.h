// Vectors and boxes in the inner frame: z up, in Source-sized units (u).
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    float x, y, z;
} NavVec;

typedef struct {
    NavVec min, max;
} NavBox;

static inline NavVec nav_add(NavVec a, NavVec b)
{
    return (NavVec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline NavVec nav_sub(NavVec a, NavVec b)
{
    return (NavVec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline NavVec nav_scale(NavVec v, float factor)
{
    return (NavVec){v.x * factor, v.y * factor, v.z * factor};
}

static inline float nav_dot(NavVec a, NavVec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float nav_distance(NavVec a, NavVec b)
{
    NavVec between = nav_sub(a, b);
    return sqrtf(nav_dot(between, between));
}

// Distance as seen from above.
static inline float nav_distance_across(NavVec a, NavVec b)
{
    NavVec between = nav_sub(a, b);
    return sqrtf(between.x * between.x + between.y * between.y);
}
