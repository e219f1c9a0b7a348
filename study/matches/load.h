// Reads the logs that the user named, on several threads, into matches.
#pragma once

#include "core/progress.h"
#include "ingest/logs/log.h"
#include "stats/reduce/reducer.h"
#include "study/level/map_cache.h"

typedef struct {
    Strings paths[ARM_COUNT];          // the second list is what follows --vs
    Strings labels;                    // for the arms: none, or two
    const char *only_map, *assume_map; // each may be NULL
    bool keep_unfinished;
    size_t most_pairs; // of a run, counted from its first; 0 for all
    LogOptions logs;   // `jobs` is for the whole run

    Progress *progress; // counts files; may be NULL
} Inputs;

// The files under the paths, each once. A path that is not a folder stands for itself.
bool load_list_files(const Strings *paths, Strings *files, Warnings *warnings, Error *error);

// Adds the matches of one arm's paths to `loaded`. A named file that is no log, or paths that
// hold none, are an error; other files in a folder are listed in a warning.
bool load_arm(const Inputs *inputs, Arm arm, const Plan *plan, MapCache *map_cache,
              LoadedMatches *loaded, Error *error);
