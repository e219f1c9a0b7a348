#pragma once

#include "ingest/maps/mesh_file.h"

// Fails the test on an error or a warning.
MeshFile mesh_from(const char *path);
