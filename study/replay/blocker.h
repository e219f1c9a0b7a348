// Finds what held a bot in a trial: other agents, an obstacle, a solid, an island or a link.
#pragma once

#include "study/trials/runner.h"

// Adds a clause that names it, after "; ", and any remedy. Adds nothing when there is nothing to
// name.
void blocker_describe(const Experiment *experiment, const NavLevel *level, const Focus *focus,
                      const Attempt *attempt, Text *text);
