// Holds the names in the user's filters against those that the logs really have.
#pragma once

#include "stats/filter/scope.h"
#include "stats/match.h"

// A column that no log has, or a name one slip away from a real event, is an error. Other names
// that never occur draw a warning, since they may rightly count zero.
bool spelling_check(const Scope *scope, const Matches *matches, Warnings *warnings, Error *error);
