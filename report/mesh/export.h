// Any mesh as a file for other tools, in its game's coordinates.
#pragma once

#include "core/text.h"
#include "ingest/frame.h"
#include "navref/mesh/mesh.h"

// Areas as faces that look up; waypoints as points, and their links as lines.
void mesh_export_obj(const NavMesh *mesh, const Frame *game, Text *out);

void mesh_export_json(const NavMesh *mesh, const Frame *frame, Text *out);
