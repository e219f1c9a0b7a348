// The search for a graph whose bots choose their own goals and fight. Their trouble is rare and
// down to luck, and an edit changes what they go for, so it learns from one batch of matches after
// another.
#pragma once

#include "study/fix/round.h"

bool is_tuned(const Experiment *experiment);

// Adds repairs and spots to those that have none but the logged spots.
bool tune_graph(Repairs *repairs, const FixContext *context, uint64_t seed, Error *error);

// Of the trips in `roamed`, as laps_slowdown gives it.
double tuned_slowdown(const FixContext *context, const Patch *patch, const RoamingPrice *roamed,
                      uint64_t seed);
