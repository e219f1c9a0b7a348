// The names that a run's filters share: columns, events to wait after, and regions.
#pragma once

#include "core/ini.h"
#include "core/names.h"
#include "stats/filter/region.h"

// Every scope begins with these columns.
enum { COLUMN_DETAIL, COLUMN_ALIVE, COLUMN_MOVE, COLUMN_BEHAVIOR, FIXED_COLUMN_COUNT };

#define MENTION_COLUMN "column"

// A name that the user typed and that only the logs can confirm.
typedef struct {
    char *key; // "event", "bot", MENTION_COLUMN, or the column whose value it is
    char *name;
    char *origin; // "snag.ini:12" or "--where"
} Mention;

typedef struct {
    Names columns; // or facts: the match decides which
    Names watched_events;
    ARRAY(Region) regions;
    ARRAY(Mention) mentions;
} Scope;

void scope_init(Scope *scope);
void scope_free(Scope *scope);

// Does nothing when `origin` is NULL, as for the built-in filters.
void scope_mention(Scope *scope, const char *key, const char *name, const char *origin);
bool scope_mentions_key(const Scope *scope, const char *key);

// The index of the named region, or `scope->regions.count`.
size_t scope_find_region(const Scope *scope, const char *name);

// Reads a [region NAME] section.
bool scope_read_region(Scope *scope, const IniSection *section, Error *error);
