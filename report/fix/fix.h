// What `snag fix` found, in words and as files.
#pragma once

#include "report/render/result.h"
#include "study/fix/fix.h"

// The paths of what was written. Each is NULL when it was not.
typedef struct {
    char *mesh, *qc, *edits, *report;
    Strings pictures;  // by repair: a name in the report's folder, or ""
    const char *check; // `snag check` on the old mesh, with the options of the search
} FixFiles;

void fix_report(Result *result, const Fix *fix, const FixFiles *files);

// The edits as `snag nav edit --edits` reads them, each with its spot.
void fix_write_edits(const Fix *fix, Text *text);

// Creates the folder. It is an error, before any search, if the new mesh would replace the old.
bool fix_prepare_folder(const Experiment *experiment, const char *folder, Error *error);

// Writes all the files or none, and fills in the result. With no edits, the mesh is a copy.
// `check` is as in FixFiles.
bool fix_save(const Fix *fix, const char *folder, const char *check, unsigned jobs, Result *result,
              Warnings *warnings, Error *error);
