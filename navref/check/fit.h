// What the checks against the body's space share. Private to this folder.
#pragma once

#include "navref/check/space.h"
#include "navref/check/survey.h"

// Doors open, breakables break and movers move.
enum { NAV_WALLS = NAV_SOLID | NAV_TERRAIN | NAV_CLIP | NAV_FIXTURE };

// How far a baked mesh usually floats above the world's floor, in u: 0.5 m, in Godot.
float nav_measure_mesh_rise(const NavSubject *subject);

// The agent, standing, among the walls. On an eroded mesh only its middle has to fit.
NavSpace nav_survey_space(const NavSurvey *survey);

#define NAV_FIT_CHECK(name, shapes, advice) \
    .kind = (name), .hint = (advice), .meshes = (shapes), .needs_world = true, .stops_bots = true

// One search finds all of these.
extern const NavCheck NAV_CHECK_AREA_CUT, NAV_CHECK_THROUGH_WALL, NAV_CHECK_OBSTACLE,
    NAV_CHECK_LOW_CEILING, NAV_CHECK_TOO_NARROW, NAV_CHECK_TOO_HIGH, NAV_CHECK_BLOCKED_EXIT,
    NAV_CHECK_BLOCKED_LADDER;

// An obstacle is not reported at once, since it may turn out to block a link. `obstacles` has a way
// for each area, which ends in NAV_WAY_ROUND while that area has one to report.
void nav_fit_links(NavSurvey *survey, NavWay *obstacles);
void nav_fit_ladder(NavSurvey *survey, uint32_t index);
