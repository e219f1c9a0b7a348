// From what logs show at a spot to whole crowds that replay it. Agents that keep to a mesh seldom
// stall alone, so each trial has the bots that were near, their goals, and the level's changes.
#pragma once

#include "study/replay/starts.h"

// As reenact, but it reads the logs once more. `goal` replaces only the stuck bot's.
bool add_crowd_starts(const Site *site, const NavVec *goal, const Agents *classes,
                      const LogOptions *logs, Experiment *experiment, StartsOrigin *made,
                      Error *error);
