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
    bool began_at_origin; // its only position so far is 0,0,0, which the next may bear out
                          // Its name's length and first bytes, to compare without a call.
    size_t name_length;
    uint64_t name_word, name_mask;
} TimelineTrack;

typedef struct {
    Feed *feed; // set this and zero the rest
    ARRAY(TimelineTrack) tracks;
    TimelineTrack whole_match; // for records of no track
    uint32_t last_track;
    bool interleaved; // a track has come back after another
    double first_time, latest_time;
    Tally restarts, hasty_restarts, placeholders;
} Timeline;

static inline TimelineTrack *timeline_track(Timeline *timeline, uint32_t track)
{
    return track == NO_TRACK ? &timeline->whole_match : &timeline->tracks.items[track];
}

// Call after feed_begin_match.
void timeline_begin(Timeline *timeline);

// The track of this name in the current match, or NO_NAME.
uint32_t timeline_find_track(const Timeline *timeline, Slice name);
uint32_t timeline_add_track(Timeline *timeline, Slice name, TrackKind kind);

// Whether a record at `time` belongs to a new match, which the caller must then begin. `track` is
// NO_TRACK for a record of the whole match, and means nothing when `is_new`.
bool timeline_restarts(Timeline *timeline, uint32_t track, bool is_new, double time);

void timeline_add(Timeline *timeline, Record *record);

// Warns of what it did, and frees it.
void timeline_finish(Timeline *timeline);
