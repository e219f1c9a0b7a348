// A mesh part-way through a search: the edits so far, and the level that they give.
#pragma once

#include "study/trials/edited_level.h"

typedef struct {
    Edits edits;
    EditedLevel edited; // its level has the bots' fixes
} Patch;

// The original, which borrows the experiment's mesh.
Patch patch_original(const Experiment *experiment, NavFixSet fixes);

// `base` with more edits. False, leaving nothing to free, when the mesh cannot take them.
// Safe on any thread.
bool patch_extend(Patch *patch, const Experiment *experiment, const Patch *base, const Edits *more);

// Whether edits can change a trip that plans the same route, and meets no trouble on it.
bool edits_act_off_route(const Experiment *experiment, const Edit *edits, size_t count);

// The id by which edits call an area of the patch's mesh.
uint32_t patch_id(const Patch *patch, uint32_t area);
uint32_t patch_unused_id(const Patch *patch, const Experiment *experiment);

void patch_free(Patch *patch);
