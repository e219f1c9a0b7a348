// Gives a match its value of every metric and event. Private to this folder.
#pragma once

#include "stats/reduce/timeline.h"

void measure_match(Timeline *timeline);

// A row of a per-match table has its values already.
void measure_table_row(Match *match, const MatchInfo *info, const Plan *plan);
