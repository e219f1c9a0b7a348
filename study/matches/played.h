// What `snag run` knows of the logs that it played, and the game need not log.
#pragma once

#include "ingest/run_folder.h"
#include "stats/reduce/reducer.h"

typedef struct {
    Facts facts;   // empty for a file that no run played
    char *map;     // or NULL
    Strings named; // see RunPlan
    size_t pair;
    bool unfinished, may_stop;
} PlayedLog;

// Fills in one for each file. Free them whether this succeeds or not.
bool played_logs_find(const Strings *files, PlayedLog *logs, Error *error);

// Corrects what was read from one such file. If it held no match, it gets an unfinished one.
void played_log_apply(const PlayedLog *log, const char *path, LoadedMatches *loaded);

void played_log_free(PlayedLog *log);
