// The seconds around an episode or a trial's trouble, to be watched. Positions are in the inner
// frame, and times count from when the trouble began.
#pragma once

#include "ingest/logs/log.h"
#include "study/replay/replay.h"

#define CLIP_START (-6.0f) // s
#define CLIP_END 14.0f     // s

typedef struct {
    float seconds;
    NavVec position;
} ClipSample;

// It may run a little past either end of the clip.
typedef ARRAY(ClipSample) ClipTrack;

typedef struct {
    char *name;
    ClipTrack track;
} ClipBot;

typedef struct {
    float seconds, until;
    char *text;
    size_t times; // in quick succession
} ClipEvent;

typedef struct {
    ARRAY(ClipBot) bots;     // the one in trouble, then those that came near; none when unknown
    ClipTrack goals;         // the first bot's, each from when it took it up
    ARRAY(ClipEvent) events; // likewise the first bot's
} Clip;

typedef struct {
    const Spot *spot;
    const SpotEpisode *episode;
    Clip clip;
} SpotClip;

typedef ARRAY(SpotClip) SpotClips;

// Reads the logs again for the longest episode of each map's first spots. Free the clips whether
// this succeeds or not.
bool spot_clips_read(SpotClips *clips, const Hotspots *hotspots, const LogOptions *options,
                     Error *error);
void spot_clips_free(SpotClips *clips);

// Of a replay with arms: the attempt to show, which is the first arm's first with trouble.
size_t clip_attempt(const Replay *replay);

// That attempt in one of the arms. Its clock is the first arm's, so that the two can be compared.
Clip clip_of_trial(const Replay *replay, const ReplayArm *arm);

void clip_free(Clip *clip);
