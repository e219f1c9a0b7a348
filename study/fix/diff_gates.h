// What `snag nav diff` would hold against edits to a mesh of rectangles, however well bots do on
// it. Other meshes always pass.
#pragma once

#include "study/check/check.h"
#include "study/fix/patch.h"

// Checks any mesh in the experiment's world. Free the result whether this succeeds or not.
bool check_for_agents(CheckResult *checked, const MeshFile *mesh, const Experiment *experiment);

// Whether it would pass `--gate new_errors==0 --gate reach_lost==0`, for the experiment's agents.
bool patch_passes_diff(const Patch *patch, const Experiment *experiment);

// The commonest way to fail that, and quick enough to ask of every candidate: an area that was
// deleted or reshaped has no floor left near its centre.
bool patch_loses_floor(const Patch *patch, const Experiment *experiment);
