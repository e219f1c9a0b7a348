// What an agent's planner will attempt, and what its body can do.
#pragma once

#include "navref/check/check.h"
#include "navref/nextbot/nextbot.h"

// NULL unless the subject's follower is NextBot. The other planners take every stored link.
static inline const NavNextbotAgent *nav_subject_nextbot(const NavSubject *subject)
{
    return subject->follower == &NAV_NEXTBOT ? (const NavNextbotAgent *)subject->agent : NULL;
}

bool nav_subject_plans(const NavSubject *subject, const NavLink *link);

// The widest gap that a running jump clears, in u, to land `rise` higher.
float nav_nextbot_widest_gap(const NavNextbotAgent *agent, float rise);
