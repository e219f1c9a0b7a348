// Edits as commands for a Source game's console. Ids alone let it make only some of them.
#pragma once

#include "ingest/maps/edit/edited_mesh.h"

// Adds a script that makes the edits that gave `edited` and saves the mesh, with a comment in place
// of each that the console cannot make. Gives how many it makes; for none it adds nothing.
size_t console_write(const EditedMesh *edited, const Edit *edits, size_t count, Text *script);
