// The level of a replay or a query that has no logs: a scene or a mesh, and its world.
#pragma once

#include "ingest/maps/scene/scene.h"
#include "study/level/map_cache.h"

typedef struct {
    char *map;
    Scene scene;         // zeroed when the file is not one
    MeshFile own_mesh;   // likewise
    WorldFile own_world; // when the file is a map, with its mesh packed inside
    const MeshFile *mesh;
    const NavWorld *world; // may be NULL
    bool has_own_world;    // that is the file's, and not the map cache's
} LoadedLevel;

// `path` is a scene or a mesh. What it lacks, or everything when it is NULL, comes from the map
// cache, under the name `map` or else the file's. Free the level whether this succeeds or not.
bool loaded_level_open(LoadedLevel *loaded, const char *path, const char *map, MapCache *map_cache,
                       Warnings *warnings, Error *error);

void loaded_level_free(LoadedLevel *loaded);
