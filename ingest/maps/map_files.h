// A mesh and a world, as they were read from files of any format.
#pragma once

#include "core/error.h"
#include "core/text.h"
#include "ingest/frame.h"
#include "navref/mesh/mesh.h"
#include "navref/world/world.h"

typedef enum { GAME_UNKNOWN, GAME_SOURCE, GAME_GOLDSRC, GAME_QUAKE } Game;

typedef struct MeshWriter MeshWriter; // edit/edited_mesh.h

typedef struct {
    char *path;
    const char *format; // a string literal: "source-nav", "goldsrc-nav", "argus-json", ...
    char *variant;      // for people, such as "version 16.2 (Team Fortress 2)"; may be empty
    Game game;
    const char *usual_agent;  // the preset of its game, or NULL when the file does not tell
    Frame frame;              // of its game
    NavMesh *mesh;            // in the inner frame
    const MeshWriter *writer; // NULL for a mesh that cannot be edited
    Text bytes;               // of the file, which its writer starts from
} MeshFile;

typedef struct {
    size_t solid;      // as the map marks them
    size_t with_shape; // of those
    size_t unknown;    // of those: its files are missing or damaged, or its model is jointed
    Strings unknown_models;
} PropCounts;

typedef struct {
    char *path;
    const char *format; // a string literal: "source-bsp", "quake-bsp", "obj" or "scene"
    char *variant;      // for people, such as "version 20"; may be empty
    Game game;
    NavWorld *world; // in the inner frame
    PropCounts props;
} WorldFile;

void mesh_file_free(MeshFile *file);
void world_file_free(WorldFile *file);
