// Joins events and runs into episodes. Private to this folder.
#pragma once

#include "stats/reduce/timeline.h"

// Episodes come by track, and by time within one. A silent event is an episode of its own.
Episodes episodes_join(const Timeline *timeline, const Selection *selection,
                       const EpisodeRule *rule);

// Adds a SILENT_EVENT for each run or loop that no logged trouble overlaps.
void episodes_find_silent(Timeline *timeline);

// The episodes of these events, each stretched over the runs that overlap it.
Episodes episodes_at_length(const Timeline *timeline, const Selection *selection);

// Logged trouble at length, and the silent episodes.
Episodes episodes_of_trouble(const Timeline *timeline);
