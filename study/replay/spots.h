// Replays of the spots that logs show.
#pragma once

#include "ingest/logs/log.h"
#include "study/level/map_cache.h"
#include "study/replay/replay.h"

// Where a replay of logs finds what it needs. All of it must outlive the replay.
typedef struct {
    MapCache *map_cache;
    const Ini *config;
    const LogOptions *logs;
} ReplaySources;

typedef struct {
    const char *id;             // MAP@X,Y,Z: the nearest spot is taken
    const NavVec *goal;         // in the game's frame, instead of the logs' own; may be NULL
    const MeshFile *other_mesh; // one more arm; NULL for that of the logs' other arm, if any
} SpotChoice;

// Every spot must have been described. Free the replay whether this succeeds or not.
bool replay_spot(Replay *replay, const Hotspots *hotspots, const SpotChoice *choice,
                 const ReplaySources *sources, const ReplayOptions *options, Warnings *warnings,
                 Error *error);

typedef ARRAY(Replay) Replays;

// Replays the first few shown spots of each map whose mesh and world are both known, with
// the other arm's mesh as one more arm. Free the replays whether this succeeds or not.
bool replay_top_spots(Replays *replays, const Hotspots *hotspots, const ReplaySources *sources,
                      const ReplayOptions *options, Error *error);

typedef struct {
    size_t spots, trials; // of each map; for each spot
} TopSpots;

bool replay_first_spots(Replays *replays, const Hotspots *hotspots, TopSpots top,
                        const ReplaySources *sources, const ReplayOptions *options, Error *error);

void replays_free(Replays *replays);
