// What the checks against the body's space share. Private to this folder.
#pragma once

#include "navref/check/space.h"
#include "navref/check/survey.h"

// Doors open, breakables break and movers move.
enum { NAV_WALLS = NAV_SOLID | NAV_TERRAIN | NAV_CLIP | NAV_FIXTURE };

#define NAV_BAKED_HEADROOM 0.85f // of its agent's height, which a bake rounds to whole cells

// The agent, standing, among the walls. On an eroded mesh only its middle has to fit.
NavSpace nav_survey_space(const NavSurvey *survey);

// One search finds all of these.
extern const NavCheck NAV_CHECK_AREA_CUT, NAV_CHECK_THROUGH_WALL, NAV_CHECK_OBSTACLE,
    NAV_CHECK_LOW_CEILING, NAV_CHECK_TOO_NARROW, NAV_CHECK_BLOCKED_EXIT;
