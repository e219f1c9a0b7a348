// Meshes, worlds and scenes that must be readable.
#pragma once

#include "ingest/maps/scene/scene.h"
#include "ingest/maps/world_file.h"

MeshFile mesh_from(const char *path); // a warning fails the test too
WorldFile world_from(const char *path);
Scene scene_from(const char *path);

Scene scene_of(const char *text); // a warning fails the test too

// The text of fixtures/scenes/NAME.ini.
const char *fixture_scene(const char *name);
