// Vectors and boxes in the inner frame: z up, in Source-sized units (u).
#pragma once

#include <math.h>
#include <stdbool.h>

#define NAV_UNITS_PER_METRE (1 / 0.0254)
#define NAV_METRES(length) ((float)((length)*NAV_UNITS_PER_METRE))
#define NAV_PI 3.14159265f
#define NAV_RADIANS_PER_DEGREE (NAV_PI / 180)
#define NAV_DEGREES_PER_RADIAN (180 / NAV_PI)

// The bridge to Recast includes this, and C++ has no compound literals.
#ifdef __cplusplus
#define NAV_LITERAL(type) type
#else
#define NAV_LITERAL(type) (type)
#endif

// C libraries differ in the last bit of sinf and its like, and a simulation soon magnifies that.
// Their doubles, rounded to float, agree.
static inline float nav_sin(float radians)
{
    return (float)sin((double)radians);
}

static inline float nav_cos(float radians)
{
    return (float)cos((double)radians);
}

static inline float nav_asin(float sine)
{
    return (float)asin((double)sine);
}

static inline float nav_atan2(float y, float x)
{
    return (float)atan2((double)y, (double)x);
}

typedef struct {
    float x, y, z;
} NavVec;

typedef struct {
    NavVec min, max;
} NavBox;

static inline NavVec nav_add(NavVec a, NavVec b)
{
    return NAV_LITERAL(NavVec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline NavVec nav_sub(NavVec a, NavVec b)
{
    return NAV_LITERAL(NavVec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline NavVec nav_scale(NavVec v, float factor)
{
    return NAV_LITERAL(NavVec){v.x * factor, v.y * factor, v.z * factor};
}

static inline float nav_dot(NavVec a, NavVec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline NavVec nav_cross(NavVec a, NavVec b)
{
    return NAV_LITERAL(NavVec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float nav_length(NavVec v)
{
    return sqrtf(nav_dot(v, v));
}

// Length as seen from above.
static inline float nav_length_across(NavVec v)
{
    return sqrtf(v.x * v.x + v.y * v.y);
}

static inline float nav_distance(NavVec a, NavVec b)
{
    return nav_length(nav_sub(a, b));
}

static inline float nav_distance_across(NavVec a, NavVec b)
{
    return nav_length_across(nav_sub(a, b));
}

// The zero vector stays zero.
static inline NavVec nav_unit(NavVec v)
{
    float length = nav_length(v);
    return length > 0 ? nav_scale(v, 1 / length) : v;
}

// The level unit direction from one point to another; zero when one is above the other.
static inline NavVec nav_heading(NavVec from, NavVec to)
{
    return nav_unit(NAV_LITERAL(NavVec){to.x - from.x, to.y - from.y, 0});
}

static inline NavVec nav_along(NavVec from, NavVec direction, float amount)
{
    return nav_add(from, nav_scale(direction, amount));
}

static inline NavVec nav_between(NavVec from, NavVec to, float fraction)
{
    return nav_along(from, nav_sub(to, from), fraction);
}

static inline NavVec nav_raised(NavVec point, float height)
{
    return NAV_LITERAL(NavVec){point.x, point.y, point.z + height};
}

static inline NavVec nav_at_height(NavVec point, float z)
{
    return NAV_LITERAL(NavVec){point.x, point.y, z};
}

// Unlike fminf and fmaxf, these compile to one instruction.
static inline float nav_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float nav_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float nav_clamp(float value, float low, float high)
{
    return nav_min(nav_max(value, low), high);
}

static inline NavBox nav_box_moved(NavBox box, NavVec by)
{
    return NAV_LITERAL(NavBox){nav_add(box.min, by), nav_add(box.max, by)};
}

static inline NavBox nav_box_grown(NavBox box, float margin)
{
    NavVec all = {margin, margin, margin};
    return NAV_LITERAL(NavBox){nav_sub(box.min, all), nav_add(box.max, all)};
}

static inline NavBox nav_box_union(NavBox a, NavBox b)
{
    return NAV_LITERAL(NavBox){
        {nav_min(a.min.x, b.min.x), nav_min(a.min.y, b.min.y), nav_min(a.min.z, b.min.z)},
        {nav_max(a.max.x, b.max.x), nav_max(a.max.y, b.max.y), nav_max(a.max.z, b.max.z)},
    };
}

// Boxes that only touch overlap too.
static inline bool nav_boxes_overlap(NavBox a, NavBox b)
{
    return a.min.x <= b.max.x && a.max.x >= b.min.x && a.min.y <= b.max.y && a.max.y >= b.min.y &&
           a.min.z <= b.max.z && a.max.z >= b.min.z;
}

static inline float nav_distance_to_segment(NavVec point, NavVec from, NavVec to)
{
    NavVec line = nav_sub(to, from);
    float square = nav_dot(line, line);
    float share = square > 0 ? nav_clamp(nav_dot(nav_sub(point, from), line) / square, 0, 1) : 0;
    return nav_distance(point, nav_along(from, line, share));
}
