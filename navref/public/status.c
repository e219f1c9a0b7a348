#include "navref/navref.h"

const char *navref_status_text(NavrefStatus status)
{
    switch (status) {
    case NAVREF_OK:
        return "no error";
    case NAVREF_NO_MEMORY:
        return "memory ran out";
    case NAVREF_BAD_AREA:
        return "an area is empty or out of range, or there is none: give north_west less x and y "
               "than south_east, within 1,000,000 u of 0";
    case NAVREF_BAD_LINK:
        return "a link does not join two areas: give it two different indices below area_count";
    case NAVREF_BAD_SOLID:
        return "a box is empty, or a box or triangle is out of range: keep min below max on each "
               "axis, and all within 1,000,000 u of 0";
    case NAVREF_BAD_POSITION:
        return "the trip's start or goal is out of range: keep both within 1,000,000 u of 0";
    case NAVREF_UNKNOWN_AGENT:
        return "the trip's agent is not a preset: name one such as assault, hl2mp, tf2 or css";
    case NAVREF_UNKNOWN_FIX:
        return "one of the trip's fixes is unknown: snag replay --list-fixes names them";
    case NAVREF_NO_ROOM:
        return "the trip starts inside a solid: start it in the open, with its feet on the floor";
    }
    return "that is not one of navref's statuses";
}
