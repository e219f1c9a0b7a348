// What `snag report` writes to its folder: report.md, report.json, index.html and the figures.
#pragma once

#include "report/render/result.h"
#include "report/replay/replay.h"
#include "study/compare/compare.h"
#include "study/gates/gate.h"
#include "study/run/stopping.h"

typedef struct {
    const Comparison *comparison;
    const Hotspots *hotspots;
    const Gates *gates;
    MapCache *map_cache;
    const LogOptions *logs; // to read them again, for the episodes that the page plays
    unsigned show, jobs;
    const char *command, *version; // how to make it again
    bool logs_were_piped;
    const Replays *replays;
    ReportCommands commands;
    const Look *stop; // of the run that played the matches; may be NULL
} Bundle;

// A table of matches says nothing of places.
static inline bool bundle_has_places(const Bundle *bundle)
{
    return !bundle->comparison->dataset->arms.matches[ARM_BASE].items[0]->is_table_row;
}

// Writes every file or none. `result` gets the verdict and the table, and the whole of report.json.
bool bundle_write(const Bundle *bundle, const char *folder, Result *result, Warnings *warnings,
                  Error *error);
