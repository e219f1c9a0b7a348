// Gives a match its value of every metric and event. Private to this folder.
#pragma once

#include "stats/reduce/timeline.h"

void measure_match(Timeline *timeline);
