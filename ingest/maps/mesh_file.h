// Reads a mesh of any format, told by its content, into the one model.
#pragma once

#include "ingest/maps/map_files.h"

// Whether the file begins like a mesh, even a damaged one or one that snag refuses by name.
bool mesh_file_sniff(const char *path);

// Safe on any thread. On failure nothing is left to free.
bool mesh_file_read(const char *path, MeshFile *file, Warnings *warnings, Error *error);
