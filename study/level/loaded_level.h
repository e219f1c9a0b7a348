// The level of a replay or a query that has no logs: a scene or a mesh, and its world.
#pragma once

#include "study/level/map_cache.h"
#include "study/replay/replay.h"

typedef struct {
    char *map;
    Scene scene;       // zeroed when the file is not one
    MeshFile own_mesh; // likewise
    const MeshFile *mesh;
    const NavWorld *world; // may be NULL
} Venue;

// `path` is a scene or a mesh. What it lacks, or everything when it is NULL, comes from the atlas,
// under the name `map` or else the file's. Free the venue whether this succeeds or not.
bool venue_open(Venue *venue, const char *path, const char *map, Atlas *atlas, Warnings *warnings,
                Error *error);

// Opens a replay there, with the scene's script and the agents chosen.
bool venue_open_replay(const Venue *venue, const Ini *config, const ReplayOptions *options,
                       Replay *replay, Error *error);

void venue_free(Venue *venue);
