// Reads a mesh of any format, told by its content, into the one model.
#pragma once

#include "core/error.h"
#include "core/text.h"
#include "ingest/frame.h"
#include "navref/mesh/mesh.h"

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

// Whether the file begins like a mesh, even a damaged one or one that snag refuses by name.
bool mesh_file_sniff(const char *path);

// Safe on any thread. On failure nothing is left to free.
bool mesh_file_read(const char *path, MeshFile *file, Warnings *warnings, Error *error);
void mesh_file_free(MeshFile *file);
