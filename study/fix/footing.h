// Goals that no edit to a mesh of rectangles can bring a bot to.
#pragma once

#include "study/trials/experiment.h"

// No body can stand near enough to arrive, or it is under water. The centre of a jump area is often
// too far from both its floor and its ledge, and no bot dives.
bool goal_is_hopeless(const Experiment *experiment, const NavAgent *agent, NavVec goal);
