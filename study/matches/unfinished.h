// Matches that crashed, hung or were cut short. They would read as matches with few events, and a
// build that loses its worst matches would look better for it.
#pragma once

#include "study/matches/dataset.h"

#define UNFINISHED_METRIC "unfinished"

// Counts them in `dataset->losses` and, with two arms, leaves them out unless `keep`. With `keep`,
// only those whose log says so count. Leaves no arm empty.
Survival unfinished_apply(Dataset *dataset, bool keep);

// Its log is empty, or holds nothing but the crash.
bool match_never_began(const Match *match);

Match match_of_empty_log(const char *path);

// Of the change in the share of matches that are unfinished.
Interval losses_interval(const Losses *losses, double confidence);

void losses_free(Losses *losses);
