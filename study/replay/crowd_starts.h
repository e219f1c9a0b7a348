// From what logs show at a spot to whole crowds that replay it. Agents that keep to a mesh seldom
// stall alone, so each trial has the bots that were near, their goals, and the level's changes.
#pragma once

#include "study/replay/starts.h"

// As add_logged_starts, but `goal` replaces only the stuck bot's.
StartsOrigin add_crowd_starts(const Site *site, const NavVec *goal, const Agents *classes,
                              Experiment *experiment);
