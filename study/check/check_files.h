// Checks the mesh in a file, or two revisions of it, each against its world.
#pragma once

#include "ingest/maps/edit/edited_mesh.h"
#include "study/check/check.h"
#include "study/level/loaded_level.h"

typedef struct {
    const char *const *paths; // meshes or scenes; one that finds no world takes the other's
    size_t count;             // 1 or 2
    MapCache *map_cache;
    const Ini *config;
    const char *agent; // may be NULL
    Edits edits;       // unless empty, the second revision is the first so edited, and has no path
    bool maps_are_typed; // on the command line, so the user counts on a world
} CheckFilesInput;

typedef struct {
    LoadedLevel levels[ARM_COUNT];
    CheckResult results[ARM_COUNT];
    EditedMesh edited;
} CheckedFiles;

// Borrows the map cache. Free the zeroed result whether this succeeds or not.
bool check_files(CheckedFiles *files, const CheckFilesInput *input, Warnings *warnings,
                 Error *error);

void checked_files_free(CheckedFiles *files);

// Adds each named file, and the meshes and scenes in each named folder.
bool check_list_meshes(const Strings *named, Strings *paths, Warnings *warnings, Error *error);
