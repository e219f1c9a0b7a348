// Reads the collision geometry of a map of any format, told by its content.
#pragma once

#include "ingest/maps/mesh_file.h"

// Whether the file begins like a world, even a damaged one or one that snag refuses by name.
// A scene is both a world and a mesh.
bool world_file_sniff(const char *path);

// `frame` is the mesh's, or a zeroed one: it gives the axes and units of a file that states none.
// A map inside a PAK archive is named as quake/pak.h says.
// Safe on any thread. On failure nothing is left to free.
bool world_file_read(const char *path, const Frame *frame, WorldFile *file, Warnings *warnings,
                     Error *error);
