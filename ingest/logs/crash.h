// What a log says when its match did not end properly: an engine's fatal line, or "# status=...".
#pragma once

#include "ingest/logs/feed.h"

#define STATUS_FACT "status"
#define CRASH_FORMAT_NAME "crash" // of a file that holds a crash and no record

// Beside other logs, such a file is a match that died before its first row.
#define EMPTY_FILE_REFUSAL                                  \
    "the file is empty, or holds no samples or events" HINT \
    "run the match again, or leave the file out"

bool status_is_unfinished(const char *status); // which may be NULL

// "crashed" or "hung" if this line of a console says so; else NULL. What players say does not
// count.
const char *crash_status_of(Slice line);

// Marks the current match.
void crash_mark(Feed *feed, const char *status);

// For the facts that follow a log's last row. Begins a match if there was no row at all.
void crash_mark_if_stated(Feed *feed, const Facts *facts);
