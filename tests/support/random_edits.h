// Seeded edits of every kind, and what must hold of any edited mesh.
#pragma once

#include "ingest/maps/edit/edited_mesh.h"

// `count` edits that the mesh takes. They name only original areas, and none that an earlier edit
// names, so that no edit undoes another.
Edits random_edits(const MeshFile *mesh, size_t count, uint64_t seed);

// Saves the mesh so edited in the scratch folder, and checks that it reads back as the mesh in
// memory. Gives the path.
const char *save_edited(const MeshFile *mesh, const Edits *edits, const char *name);

// Fails the test unless `snag nav diff` has a change to parts that names each edit's area or
// ladder.
void assert_diff_reports(const MeshFile *mesh, const Edits *edits, const char *edited_path);
