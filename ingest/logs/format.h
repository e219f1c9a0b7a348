// What a log format provides. A new one is a file that defines a LogFormat, and a row in log.c.
#pragma once

#include "ingest/logs/feed.h"

typedef struct {
    const char *name;
    // Its lines may come among a console's other output, and so begin far into the file.
    bool amid_other_text;
    // `head` is a block of whole lines. `dialects` may be NULL.
    bool (*recognises)(Slice head, const LogDialects *dialects);
    // Reads the rest of the file; `feed->unread` is that head. It may still set the refusal.
    void (*read)(Feed *feed);
} LogFormat;

extern const LogFormat ARGUS_FORMAT, CRASH_FORMAT, CSV_FORMAT, JSON_LINES_FORMAT, PAIRS_FORMAT,
    PATTERN_FORMAT, SOURCE_FORMAT, TABLE_FORMAT;

// log_read for bytes from anywhere; `path` is only their name.
bool log_read_source(const char *path, ByteSource source, const LogOptions *options,
                     const Sink *sink, Error *error);
