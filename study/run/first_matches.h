// Tells a command that cannot play at all from a game that sometimes crashes.
#pragma once

#include "study/run/ledger.h"
#include "study/run/stopping.h"

// What the first matches of each arm have shown. Zeroed before the first.
typedef struct {
    size_t pairs_seen;
    bool has_played[RUN_ARM_COUNT];
} FirstMatches;

// Call it for each pair in turn, once both of its matches are over. It fails, with what the command
// printed, when an arm has given no log that snag can read.
bool first_matches_check(FirstMatches *first, const Ledger *ledger, const RunQuestion *question,
                         Error *error);
