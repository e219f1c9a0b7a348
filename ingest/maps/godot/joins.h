// Which of a map's polygons Godot joins.
#pragma once

#include "ingest/maps/godot/settings.h"
#include "ingest/maps/polygons/polygon_mesh.h"

// Adds the mesh's seams. `frame` is the game's, in which the settings are.
void godot_join(PolygonMesh *mesh, const GodotMapSettings *settings, const Frame *frame);
