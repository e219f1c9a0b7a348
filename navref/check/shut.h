// Where a door or a breakable is all that stops a body. Private to this folder.
#pragma once

#include "navref/check/survey.h"

enum { NAV_SHUT = NAV_DOOR | NAV_BREAKABLE };

struct NavShut {
    NavVec position;
    uint32_t part;
    uint32_t from, to; // the areas of a link, or twice the area that it cuts
};

void nav_survey_add_shut(NavSurvey *survey, NavShut shut);

extern const NavCheck NAV_CHECK_SHUT_OFF, NAV_CHECK_LOCKED_DOOR;
