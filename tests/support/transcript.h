// Reads a log and writes down all that the sink is told, checking the sink's contract on the way.
//   match native map=yard           facts in order of key, then a table row's metric:value
//   1.5 Ada 1,2,3 stuck detail=x    time, bot or *, position ((1,2,3) if no sample, - if none),
//                                   event, and the fields that are not empty
//   humans Bo
#pragma once

#include "ingest/logs/log.h"
#include "tests/support/testing.h"

typedef struct {
    size_t bots, humans, samples, events[KNOWN_EVENT_COUNT], world_deaths;
} LogCounts;

// Its strings live until the test program ends.
typedef struct {
    bool read;
    const char *text;
    const char *messages; // the error, each refusal, and each warning after its code
    size_t files, matches, skipped_lines;
    LogCounts counts;                // over all matches
    uint32_t mesh_areas, mesh_links; // of the last match
    uint32_t unlogged_events;
    uint64_t digest; // of the last file
} Transcript;

Transcript transcript_of_file(const char *path, LogOptions options);
Transcript transcript_of_text(const char *log);

Transcript transcript_of_bytes(Slice log);

// With the text of a snag.ini.
Transcript transcript_with_config(const char *log, const char *config);

typedef struct {
    const char *name, *log;
    const char *text;    // the whole transcript; NULL when no match may be read
    const char *message; // a part of the messages; NULL when there may be none
} LogCase;

void check_log_cases(const LogCase *cases, size_t count);
