// What the motion in a log's first rows shows, where its header does not say: whether the time
// counts seconds, and whether one of the columns that snag could not place names the bot.
#pragma once

#include "ingest/logs/rows/state.h"

// Gives whether the survey may still change what a row's time means.
bool survey_add(Rows *rows, const Slice *cells, const Record *record, bool is_clock);

// Decides from what it has seen, unless it has already.
void survey_end(Rows *rows);

// Warns of a clock that it doubts, or fails the file. Call before the last match ends.
void survey_tell(Rows *rows);
