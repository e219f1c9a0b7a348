// Keeps the sink's promises for logs that make none: puts each track's records in order of time,
// notices when time starts again, and takes placeholders out of the positions.
#pragma once

#include "ingest/logs/feed.h"

// A track's time may step back this far and still be the same match.
#define REORDER_SECONDS 2.0

typedef struct {
    double time;          // s, the latest of its records
    double sample_time;   // s, of its latest true sample
    NavVec position;      // of that sample
    uint32_t successor;   // the track whose record last followed one of its own
    size_t advances;      // records that moved its time on
    size_t first_line;    // of its first record if that was a plain sample; else 0
    bool began_at_origin; // its only position so far is 0,0,0, which the next may bear out
                          // Its name's length and first bytes, to compare without a call.
    size_t name_length;
    uint64_t name_word, name_mask;
} TrackState;

typedef struct {
    Feed *feed; // set this and zero the rest
    ARRAY(TrackState) tracks;
    TrackState whole_match; // for records of no track
    uint32_t last_track;
    bool interleaved; // a track has come back after another
    double first_time, latest_time;
    LineCount restarts, hasty_restarts, placeholders;
    LineCount twins;   // samples far from their track's last one, at the same time
    bool doubts_names; // it has warned that one bot may have two
} Tracker;

static inline TrackState *tracker_track(Tracker *tracker, uint32_t track)
{
    return track == NO_TRACK ? &tracker->whole_match : &tracker->tracks.items[track];
}

// Call after feed_begin_match.
void tracker_begin(Tracker *tracker);

// The track of this name in the current match, or NO_NAME.
uint32_t tracker_find_track(const Tracker *tracker, Slice name);
uint32_t tracker_add_track(Tracker *tracker, Slice name, TrackKind kind);

// Whether a record at `time` belongs to a new match, which the caller must then begin. `track` is
// NO_TRACK for a record of the whole match, and means nothing when `is_new`.
bool tracker_restarts(Tracker *tracker, uint32_t track, bool is_new, double time);

void tracker_add(Tracker *tracker, Record *record);

// Warns once in a file if one bot seems to go by two names. Call before the match ends.
void tracker_check_names(Tracker *tracker);

// Warns of what it did, and frees it.
void tracker_finish(Tracker *tracker);
