// What one track's samples and turns of life add to the stream. Private to this folder.
#pragma once

#include "stats/reduce/stream.h"

// Before the record's fields become the track's state, so that what ends here keeps the old state.
void track_move(Stream *stream, Track *track, const Record *sample);

// The same for each record up to the first that is not a plain sample, which it gives.
const Record *track_move_all(Stream *stream, const Record *record, const Record *end);

// After they have: judges the state itself.
void track_observe(Stream *stream, Track *track, const Record *record);

void track_take_event(Stream *stream, Track *track, const char *name, const Record *record);
// Accounts for its time so far, under its present class and team.
void track_end_stretch(Stream *stream, Track *track);

void track_close(Stream *stream, Track *track);
