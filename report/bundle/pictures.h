// The figures of a report's folder.
#pragma once

#include "core/output.h"
#include "report/bundle/bundle.h"

// The files that report.md shows. Each is NULL when it was not drawn.
typedef struct {
    char *forest;
    Strings maps;
    Strings outdated; // the paths of an earlier report's figures that this one does not replace
} Pictures;

bool pictures_stage(Pictures *pictures, const Bundle *bundle, const char *folder, Outputs *outputs,
                    Warnings *warnings, Error *error);

// Call it once the new files are in place.
void pictures_remove_outdated(const Pictures *pictures);

void pictures_free(Pictures *pictures);
