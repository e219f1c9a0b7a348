// Scenes: INI files that describe a mesh and a world, or name their files (docs/scenes.md).
// The sections about trials are left in `ini` for whoever runs them.
#pragma once

#include "core/ini.h"
#include "core/names.h"
#include "core/text.h"
#include "ingest/maps/map_files.h"

enum { SCENE_VERSION = 1 };

typedef struct {
    Ini ini;
    Frame frame;      // of its solids and of all that it bakes
    MeshFile mesh;    // zeroed when the scene has none
    WorldFile world;  // likewise
    Names area_names; // by area index; empty when the mesh is another file's
} Scene;

bool scene_sniff(const char *path);

// Files that the scene names are looked for beside `path`. On failure nothing is left to free.
bool scene_read(const char *path, Scene *scene, Warnings *warnings, Error *error);
bool scene_from_text(const char *path, Slice text, Scene *scene, Warnings *warnings, Error *error);
void scene_free(Scene *scene);

// The index of the area with this name, or with this id in a mesh from another file. The error
// points at `line` of the scene.
bool scene_find_area(const Scene *scene, Slice name, size_t line, uint32_t *area, Error *error);

// Adds to `text` a scene of the areas that touch `region`, their links and ladders, and all that
// the world holds around them. Fails for a mesh or a world whose shapes a scene cannot hold.
bool scene_cut(const NavMesh *mesh, const NavWorld *world, NavBox region, Text *text, Error *error);

// The same for a Detour mesh, which goes whole into the file `mesh_name` beside the scene. The
// scene is y up and in metres. `world` may be NULL.
void scene_cut_beside(const char *mesh_name, const NavTileSet *set, const NavWorld *world,
                      NavBox region, Text *text);
