// What a match knows beyond its events, as the derived events that carry it through an export.
#pragma once

#include "stats/match.h"

// Puts the match's summary, facts, visits and passes at the front of its sorted events.
void summary_add_events(Match *match);

// Reads the detail of a DERIVED_MATCH event.
bool summary_read(Match *match, Slice detail, Error *error);

// Takes the facts, visits and passes back out of an export's events.
void summary_take_events(Match *match);
