// Finds the matches whose events and positions were logged in separate files.
#pragma once

#include "ingest/logs/joined.h"
#include "stats/match.h"

typedef struct {
    const Match *match;
    size_t file;
    const char *file_path;
} MatchPart;

typedef ARRAY(MatchPart) MatchParts;

enum { HOLDS_EVENTS = 1, HOLDS_POSITIONS = 2 };

// Adds them to `joined`, and sets those bits in `roles`, by file. Warns of what cannot be joined.
void split_matches_find(const MatchParts *parts, JoinedMatches *joined, uint8_t *roles,
                        Warnings *warnings);
