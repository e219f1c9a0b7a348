// Files that appear whole or not at all. Each is written under a temporary name beside its
// target, and renamed when the set is committed; an exit or a fatal signal removes what is left.
// For the main thread only.
#pragma once

#include "core/error.h"
#include "core/text.h"

typedef struct {
    char *target, *temporary;
} StagedFile;

typedef ARRAY(StagedFile) Outputs; // a zeroed set is empty

// Declares a file as input: staging over it is then refused.
void output_protect(const char *input_path);

bool outputs_stage(Outputs *outputs, const char *path, Slice contents, Error *error);

// The same for a file in `folder`, which is made if need be. Leaves `contents` empty.
bool outputs_stage_in(Outputs *outputs, const char *folder, const char *name, Text *contents,
                      Error *error);

// Both leave the set empty.
bool outputs_commit(Outputs *outputs, Error *error);
void outputs_discard(Outputs *outputs);

// Stages and commits one file.
bool output_write(const char *path, Slice contents, Error *error);
