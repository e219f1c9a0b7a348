// Applies the plan's exclusions to a match's events. Private to this folder.
#pragma once

#include "stats/reduce/timeline.h"

// Marks the events that a rule removes, and cuts the excluded time out of runs and states.
void exclude_events(Timeline *timeline);

// The rule that removes a silent episode as a whole, or NOT_REMOVED.
uint16_t exclude_silent(const Timeline *timeline, const Episode *episode);

// Whether a filter rejects the match by its facts alone.
bool exclude_match(const Plan *plan, const Setting *setting);
