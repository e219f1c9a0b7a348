// Between a game's frame and that of Detour's tiles. Numbers that are already y up and in metres
// pass untouched, because a bake turns on their last bits.
#pragma once

#include "ingest/frame.h"
#include "navref/mesh/tile.h"

#define TILE_FRAME ((Frame){.y_up = true, .unit = UNIT_METRE})

static inline bool frame_is_of_tiles(const Frame *frame)
{
    return frame->y_up && !frame->axes.of[0] && frame->unit == UNIT_METRE &&
           frame->origin_height == 0;
}

static inline NavVec frame_to_tiles(const Frame *frame, NavVec game)
{
    return frame_is_of_tiles(frame) ? game : nav_to_tiles(frame_in(frame, game));
}

static inline float frame_to_metres(const Frame *frame, float length)
{
    return (float)(length / (NAV_UNITS_PER_METRE / UNITS[frame->unit].size));
}
