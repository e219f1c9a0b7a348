// Evidence, from one match, that a bot whose intent is not logged stands on purpose. Whether it
// does is decided over all the matches, in study/matches/waits.c. Private to this folder.
#pragma once

#include "stats/reduce/timeline.h"

// Sets `wait` in each episode that may be one. The episodes come by track.
void habits_mark(const Timeline *timeline, Episodes *episodes);
