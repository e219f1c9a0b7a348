// What `snag fix` found, in words and as files.
#pragma once

#include "report/render/result.h"
#include "study/fix/causes.h"

// With the options of the search.
typedef struct {
    char *check; // on the old mesh, like the next two; it names no agent
    char *simulate, *replay_mesh;
    char *replay_logs; // NULL without logs
} FixCommands;

// The paths of what was written. Each is NULL when it was not.
typedef struct {
    char *mesh, *qc, *edits, *report;
    Strings pictures; // by repair: a name in the report's folder, or ""
    FixCommands commands;
} FixFiles;

void fix_report(Result *result, const Fix *fix, const FixCauses *causes, const FixFiles *files);

// The edits as `snag nav edit --edits` reads them, each with its spot.
void fix_write_edits(const Fix *fix, Text *text);

// Creates the folder. It is an error, before any search, if the new mesh would replace the old.
bool fix_prepare_folder(const Experiment *experiment, const char *folder, Error *error);

// Writes all the files or none, and fills in the result. With no edits, the mesh is a copy.
bool fix_save(const Fix *fix, const FixCauses *causes, const char *folder, FixCommands commands,
              unsigned jobs, Result *result, Warnings *warnings, Error *error);
