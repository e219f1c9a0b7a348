// Finds each map's mesh and world, and reads each file once. Any number of threads may ask.
#pragma once

#include "ingest/maps/world_file.h"

typedef enum { ARM_BASE, ARM_CHANGE, ARM_COUNT } Arm;

typedef struct {
    const Strings *folders;           // --maps; may be NULL
    const char *nav, *vs_nav, *world; // each may be NULL
    bool world_is_typed;              // on the command line, so it replaces a level's own
} MapCacheOptions;

typedef struct MapCache MapCache;

// Lists the folders and reads the meshes that options name. NULL on error.
MapCache *map_cache_open(const MapCacheOptions *options, Error *error);
void map_cache_free(MapCache *map_cache);

typedef struct {
    const char *map;
    Arm arm;
    uint32_t areas, links; // of the mesh that the log says it used; 0 when it does not
} MeshWanted;

// By option; else by those counts, among the files whose names begin with the map's; else by the
// map's name. Finding none is not an error: `*mesh` is then NULL. The map cache keeps what it
// gives.
bool map_cache_mesh(MapCache *map_cache, const MeshWanted *wanted, const MeshFile **mesh,
                    Error *error);

// By option, else by the map's name. `frame` serves for a file that states none.
bool map_cache_world(MapCache *map_cache, const char *map, const Frame *frame,
                     const WorldFile **world, Error *error);

// The file's name, or its path if the other mesh has the same name.
const char *mesh_label(const MeshFile *mesh, const MeshFile *other);

// Whether the user named anywhere to look.
bool map_cache_is_given(const MapCache *map_cache);

bool map_cache_world_is_typed(const MapCache *map_cache);

// The name of the --nav file without its ending, or NULL.
const char *map_cache_implied_map(const MapCache *map_cache);

// Adds what the readers have said so far, in an order that does not depend on who asked first.
void map_cache_warnings(const MapCache *map_cache, Warnings *warnings);
