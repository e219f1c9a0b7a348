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

// A run of samples without fields for which timeline_add would have nothing to decide. This is
// the inner loop of reading, so its state is a value that can stay in registers.
typedef struct {
    TimelineTrack *tracks;
    const Slice *names;
    Record *next;
    uint32_t last_track;
    double latest_time;
} TimelineRun;

TimelineRun timeline_start_run(Timeline *timeline, size_t most_samples);
void timeline_end_run(Timeline *timeline, const TimelineRun *run);

// As slice_equal, but without a call for names of the usual lengths.
static inline bool same_name(Slice a, Slice b)
{
    size_t length = a.length;
    if (length != b.length)
        return false;
    if (length >= 8 && length <= 16)
        return memcmp(a.start, b.start, 8) == 0 &&
               memcmp(a.start + length - 8, b.start + length - 8, 8) == 0;
    if (length >= 4 && length < 8)
        return memcmp(a.start, b.start, 4) == 0 &&
               memcmp(a.start + length - 4, b.start + length - 4, 4) == 0;
    if (length >= 1 && length < 4)
        return a.start[0] == b.start[0] && a.start[length / 2] == b.start[length / 2] &&
               a.start[length - 1] == b.start[length - 1];
    return slice_equal(a, b);
}

// False, with nothing done, when the sample needs timeline_add.
static inline bool timeline_extend_run(TimelineRun *run, Slice name, double time,
                                       const NavVec *position)
{
    uint32_t id = run->last_track == NO_TRACK ? NO_TRACK : run->tracks[run->last_track].successor;
    if (id == NO_TRACK || !same_name(run->names[id], name))
        return false;
    TimelineTrack *track = &run->tracks[id];
    if (!(time > track->time) || track->began_at_origin || position->y == position->z)
        return false;
    track->time = track->sample_time = time;
    track->position = *position;
    track->advances++;
    run->last_track = id;
    run->latest_time = time > run->latest_time ? time : run->latest_time;
    *run->next++ = (Record){
        .time = time, .position = *position, .track = id, .flags = RECORD_PLACED | RECORD_SAMPLE};
    return true;
}

// Warns of what it did, and frees it.
void timeline_finish(Timeline *timeline);
