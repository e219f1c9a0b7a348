// Feeds a track's detectors, and keeps what they find as derived events. Private to this folder.
#pragma once

#include "stats/reduce/stream.h"

// Every sample that stillness_add_quickly does not take.
void runs_add(Stream *stream, Track *track, TrackPoint point);

// A row that is due for a check, or that has an event. `point` is in the inner frame.
void runs_check(Stream *stream, Track *track, const Record *record, TrackPoint point);

// Ends every run at the last sample, and any waiting at `end`.
void runs_break(Stream *stream, Track *track, double end);

// An inner point in the game's frame, without the noise of a mean.
NavVec runs_position_out(const Stream *stream, NavVec point);
