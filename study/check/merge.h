// Makes one list of the findings for several agents.
#pragma once

#include "navref/check/check.h"

// Takes over the `count` lists. A fault that several agents meet is listed once, as it is for the
// one that it hurts most. If some do not meet it, its text names those that do.
NavFindings findings_merge(NavFindings *each, const NavAgent *const *agents, size_t count);
