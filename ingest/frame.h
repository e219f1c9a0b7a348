// A game's own coordinates, and the way to and from the inner frame (z up, feet, Source units).
// Everything that a user types or reads is in the game's frame.
#pragma once

#include "core/slice.h"
#include "navref/vec.h"

#include <stdint.h>

typedef enum { UNIT_SOURCE, UNIT_METRE, UNIT_CENTIMETRE, UNIT_YARD, UNIT_PIXEL, UNIT_COUNT } Unit;

typedef struct {
    const char *symbol, *plural, *spellings;
    double size;  // u
    int decimals; // that show a length to about 1 u
} UnitTraits;

extern const UnitTraits UNITS[UNIT_COUNT];

#define UNIT_CHOICES "u, m, cm, yd or px"

// Leaves `unit` alone when `text` spells none.
bool unit_parse(Slice text, Unit *unit);

// The game's x, y and z in terms of its mesh file's: 1 is x, and -3 is -z. Zeroed, they are the
// same.
typedef struct {
    int8_t of[3];
} Axes;

typedef struct {
    char text[sizeof "-x,-y,-z"];
} AxesName;

bool axes_parse(Slice text, Axes *axes); // such as "x,-y,-z"
AxesName axes_name(Axes axes);           // empty for zeroed ones

// A zeroed frame is the inner one.
typedef struct {
    bool y_up; // in the mesh file
    Axes axes;
    Unit unit;
    float origin_height; // u from the soles up to the point that the game calls a position
} Frame;

static inline bool frame_is_inner(const Frame *frame)
{
    return !frame->y_up && !frame->axes.of[0] && !frame->unit && frame->origin_height == 0;
}

static inline float frame_length_in(const Frame *frame, double length)
{
    return (float)(length * UNITS[frame->unit].size);
}

static inline double frame_length_out(const Frame *frame, float length)
{
    return length / UNITS[frame->unit].size;
}

// y-up is turned about x, never mirrored: the file's (x, y, z) is (x, -z, y) inside.
static inline NavVec frame_direction_in(const Frame *frame, NavVec game)
{
    if (frame->axes.of[0]) {
        float given[] = {game.x, game.y, game.z}, file[3] = {0};
        for (size_t i = 0; i < 3; i++)
            file[(frame->axes.of[i] < 0 ? -frame->axes.of[i] : frame->axes.of[i]) - 1] =
                frame->axes.of[i] < 0 ? -given[i] : given[i];
        game = (NavVec){file[0], file[1], file[2]};
    }
    return frame->y_up ? (NavVec){game.x, -game.z, game.y} : game;
}

NavVec frame_direction_out(const Frame *frame, NavVec inner);

static inline NavVec frame_in(const Frame *frame, NavVec game)
{
    NavVec inner = nav_scale(frame_direction_in(frame, game), (float)UNITS[frame->unit].size);
    return nav_raised(inner, -frame->origin_height);
}

static inline NavVec frame_out(const Frame *frame, NavVec inner)
{
    inner =
        nav_scale(nav_raised(inner, frame->origin_height), (float)(1 / UNITS[frame->unit].size));
    return frame_direction_out(frame, inner);
}

// The game's axis that runs along an inner one, as 1 for x to -3 for -z. Inner axes count from 0.
int frame_axis(const Frame *frame, int inner_axis);
const char *frame_axis_name(const Frame *frame, int inner_axis);          // without its sign
float frame_coordinate(const Frame *frame, NavVec inner, int inner_axis); // on that axis

static inline const char *frame_unit(const Frame *frame)
{
    return UNITS[frame->unit].symbol;
}

static inline int frame_decimals(const Frame *frame)
{
    return UNITS[frame->unit].decimals;
}
