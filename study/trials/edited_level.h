// An experiment's level with its mesh edited, as one more arm.
#pragma once

#include "ingest/maps/edit/edited_mesh.h"
#include "study/trials/experiment.h"

typedef struct {
    NavLevel level;            // with no fixes; valid until this is freed
    EditedMesh edited;         // zeroed for a baked mesh,
    ARRAY(uint32_t) cut_links; // where only cuts can be tried, and the planner makes them
    NavWorld *world;           // for want of the map, when the edits make new floor
} EditedLevel;

// Safe on any thread; `warnings` may be NULL. Free the level whether this succeeds or not.
bool edited_level_open(EditedLevel *level, const Experiment *experiment, const Edit *edits,
                       size_t count, Warnings *warnings, Error *error);
void edited_level_free(EditedLevel *level);
