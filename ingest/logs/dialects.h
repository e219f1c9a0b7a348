// What the readers ask of the user's dialects. Every function accepts NULL for none.
#pragma once

#include "ingest/record.h"

// What the user has said about their formats, in snag.ini and with --column. Read-only once made.
typedef struct {
    Facts columns; // from the file's name to snag's
    Facts events;  // likewise, from lower case
    Facts facts;   // of the [log] section
    struct Patterns *patterns;
    double rate; // Hz, of the rows or frames of a log with no other clock; 0 when not given
} LogDialects;

typedef struct {
    const LogDialects *dialects; // may be NULL
    bool strict;                 // a skipped line is an error
    unsigned jobs;               // threads that may parse this one file; the sink sees one
    bool has_meshes;             // so a log that states no unit may take one from its mesh
    // Whether the sink ever looks at a column. Plain samples may then come without the others.
    bool (*reads_column)(const void *context, Slice name); // NULL when it looks at all
    const void *context;
} LogOptions;

// The canonical name that the user gave the column `name` (as column_add_name spells it), or NULL.
const char *dialects_column(const LogDialects *dialects, const char *name);

// The name that an event goes by in snag: the user's, a known one that it spells otherwise, or
// its own. Empty when it is no event at all.
Slice dialects_event(const LogDialects *dialects, Slice event);

// Which known event that is, or KNOWN_EVENT_COUNT.
KnownEvent dialects_known_event(const LogDialects *dialects, Slice event);

// Sets the facts that the user gave for logs that do not state them.
void dialects_add_facts(const LogDialects *dialects, Facts *facts);
