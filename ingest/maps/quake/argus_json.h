// Writes a waypoint graph in the JSON of Argus, which mesh_file_read takes back.
#pragma once

#include "core/text.h"
#include "navref/mesh/mesh.h"

void argus_json_write(const NavMesh *graph, Text *text);
