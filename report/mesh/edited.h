// What `snag nav edit` prints.
#pragma once

#include "ingest/maps/edit/edited_mesh.h"
#include "report/render/result.h"

void edited_mesh_report(Result *result, const EditedMesh *edited, const Edits *edits,
                        const char *path);

// The part of that which says how to get the edits into the game: whether analysis is due, and the
// console's commands. Its JSON keys are "analysis" and "console".
void edited_mesh_report_next_steps(Result *result, const EditedMesh *edited, const Edits *edits);
