// Gives a match the values in its row of a per-match table. Private to this folder.
#pragma once

#include "stats/match.h"
#include "stats/plan.h"

void table_row_read(Match *match, const MatchInfo *info, const Plan *plan);
