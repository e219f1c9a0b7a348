// A game's own coordinates, and the way to and from the inner frame (z up, feet, Source units).
// Everything that a user types or reads is in the game's frame.
#pragma once

#include "navref/vec.h"

// A zeroed frame is the inner one.
typedef struct {
    bool y_up;
    bool metres;
    float origin_height; // u from the soles up to the point that the game calls a position
} Frame;

static inline float frame_length_in(const Frame *frame, double length)
{
    return (float)(frame->metres ? length * NAV_UNITS_PER_METRE : length);
}

static inline double frame_length_out(const Frame *frame, float length)
{
    return frame->metres ? length / NAV_UNITS_PER_METRE : length;
}

// y-up is turned about x, never mirrored: the game's (x, y, z) is (x, -z, y) inside.
static inline NavVec frame_in(const Frame *frame, NavVec game)
{
    NavVec turned = frame->y_up ? (NavVec){game.x, -game.z, game.y} : game;
    if (frame->metres)
        turned = nav_scale(turned, (float)NAV_UNITS_PER_METRE);
    turned.z -= frame->origin_height;
    return turned;
}

static inline NavVec frame_out(const Frame *frame, NavVec inner)
{
    inner.z += frame->origin_height;
    if (frame->metres)
        inner = nav_scale(inner, (float)(1 / NAV_UNITS_PER_METRE));
    return frame->y_up ? (NavVec){inner.x, inner.z, -inner.y} : inner;
}

static inline const char *frame_unit(const Frame *frame)
{
    return frame->metres ? "m" : "u";
}
