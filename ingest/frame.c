#include "ingest/frame.h"

#include "core/scan.h"

#include <stdlib.h>

// A pixel counts as a unit: 2D agents are about as many pixels wide as Source's are units.
const UnitTraits UNITS[UNIT_COUNT] = {
    [UNIT_SOURCE] = {"u", "units", "u hu units", 1, 0},
    [UNIT_METRE] = {"m", "metres", "m metre metres meter meters", NAV_UNITS_PER_METRE, 2},
    [UNIT_CENTIMETRE] = {"cm", "centimetres", "cm centimetre centimetres centimeter centimeters",
                         NAV_UNITS_PER_METRE / 100, 0},
    [UNIT_YARD] = {"yd", "yards", "yd yds yard yards", NAV_UNITS_PER_METRE * 0.9144, 2},
    [UNIT_PIXEL] = {"px", "pixels", "px pixel pixels", 1, 0},
};

static const char *const AXIS_NAMES[] = {"x", "y", "z"};

bool unit_parse(Slice text, Unit *unit)
{
    for (Unit each = 0; each < UNIT_COUNT; each++) {
        if (scan_is_one_of(text, UNITS[each].spellings)) {
            *unit = each;
            return true;
        }
    }
    return false;
}

bool axes_parse(Slice text, Axes *axes)
{
    unsigned used = 0;
    for (size_t i = 0; i < 3; i++) {
        Slice word = slice_trim(i < 2 ? slice_cut(&text, ',') : text);
        int sign = slice_skip(&word, "-") ? -1 : (slice_skip(&word, "+"), 1);
        if (!scan_is_one_of(word, "x y z"))
            return false;
        int axis = lower_case(word.start[0]) - 'x';
        axes->of[i] = (int8_t)(sign * (axis + 1));
        used |= 1U << axis;
    }
    return used == 7;
}

AxesName axes_name(Axes axes)
{
    AxesName name = {0};
    char *end = name.text;
    for (size_t i = 0; axes.of[0] && i < 3; i++) {
        if (i)
            *end++ = ',';
        if (axes.of[i] < 0)
            *end++ = '-';
        *end++ = *AXIS_NAMES[abs(axes.of[i]) - 1];
    }
    return name;
}

static float along(NavVec vector, int axis)
{
    float value = abs(axis) == 1 ? vector.x : abs(axis) == 2 ? vector.y : vector.z;
    return axis < 0 ? -value : value;
}

NavVec frame_direction_out(const Frame *frame, NavVec inner)
{
    NavVec file = frame->y_up ? (NavVec){inner.x, inner.z, -inner.y} : inner;
    const int8_t *of = frame->axes.of;
    return of[0] ? (NavVec){along(file, of[0]), along(file, of[1]), along(file, of[2])} : file;
}

int frame_axis(const Frame *frame, int inner_axis)
{
    return (int)along(frame_direction_in(frame, (NavVec){1, 2, 3}), inner_axis + 1);
}

const char *frame_axis_name(const Frame *frame, int inner_axis)
{
    return AXIS_NAMES[abs(frame_axis(frame, inner_axis)) - 1];
}

float frame_coordinate(const Frame *frame, NavVec inner, int inner_axis)
{
    return along(frame_out(frame, inner), abs(frame_axis(frame, inner_axis)));
}
