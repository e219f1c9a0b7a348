// The [pattern] sections of snag.ini: regular expressions whose named groups are a log's columns.
#pragma once

#include "core/ini.h"
#include "ingest/logs/dialects.h"

typedef struct Pattern Pattern;

// A zeroed set is empty.
typedef struct Patterns {
    ARRAY(Pattern *) list;
    Names columns; // the groups and constants of them all
} Patterns;

bool patterns_add(Patterns *patterns, const IniSection *section, Error *error);

// Once all are added: whether together they make a log.
bool patterns_check(const Patterns *patterns, const LogDialects *dialects, Error *error);

void patterns_free(Patterns *patterns);
