// For a game whose coordinates are not its mesh file's.
#pragma once

#include "ingest/maps/map_files.h"

// --axes holds for every mesh that the process reads. Choose them before any thread starts.
void axes_choose(Axes axes);
void axes_apply_chosen(Frame *frame);

// The axes under which nearly all of these positions would be on the mesh, or zeroed ones. `frame`
// is the one that they were read in, and they are in the inner frame by it.
Axes axes_that_fit(const MeshFile *mesh, const Frame *frame, const NavVec *points, size_t count);
