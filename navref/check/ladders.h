// The ladders' part in the check for dead ends. Private to this folder.
#pragma once

#include "navref/check/survey.h"

void nav_find_dead_end_ladders(NavSurvey *survey);

// Whether the hop is by a ladder, to an end of it that the function above reports.
bool nav_ladder_hop_ends_dead(const NavSurvey *survey, const NavHop *hop);
