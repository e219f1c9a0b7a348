// Checks the mesh in a file, or two revisions of it, each against its world.
#pragma once

#include "study/check/check.h"
#include "study/level/loaded_level.h"

typedef struct {
    const char *const *paths; // meshes or scenes; one that finds no world takes the other's
    size_t count;             // 1 or 2
    Atlas *atlas;
    bool world_is_named; // the atlas's then replaces a scene's own
    const Ini *config;
    const char *agent; // may be NULL
} ExaminationInput;

typedef struct {
    Venue venues[ARM_COUNT];
    Checkup checkups[ARM_COUNT];
} Examination;

// Borrows the atlas. Free the zeroed examination whether this succeeds or not.
bool examination_run(Examination *examination, const ExaminationInput *input, Warnings *warnings,
                     Error *error);

// The same without the checks: it only opens the venues.
bool examination_open(Examination *examination, const ExaminationInput *input, Warnings *warnings,
                      Error *error);
void examination_free(Examination *examination);
