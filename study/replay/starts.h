// From what logs show at a spot to the starts and goals that replay it.
#pragma once

#include "study/replay/approaches.h"

#define UNREADABLE_LOGS                                                                       \
    "the logs cannot be read a second time for the bots' tracks: replay needs the log files " \
    "themselves, not standard input or an export"

typedef struct {
    char *account;        // where the starts and goals came from; the caller frees it
    const char *obstacle; // why there is no start at all, or NULL
} StartsOrigin;

// Adds up to two starts for each approach: one on the way in, and one where the bot was held.
// `goal`, unless NULL, replaces the log's. With `classes`, a logged class picks the agent.
StartsOrigin add_logged_starts(const Site *site, const NavVec *goal, const Agents *classes,
                               Experiment *experiment);
