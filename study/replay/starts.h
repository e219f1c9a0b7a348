// From what logs show at a spot to the starts and goals that replay it.
#pragma once

#include "study/replay/passes.h"

#define UNREADABLE_LOGS                                                                       \
    "the logs cannot be read a second time for the bots' tracks: replay needs the log files " \
    "themselves, not standard input or an export"

typedef enum { FROM_FAILED_PASS, FROM_WHERE_HELD, FROM_CLEAN_PASS } StartKind;

typedef struct {
    StartKind kind;
    size_t pass; // by site_pass
    bool goal_is_guessed;
    // Unless 0, the real bot died or took another goal by then, so later trouble is not comparable.
    float cut_off_seconds;
} StartSource;

typedef struct {
    ARRAY(StartSource) sources; // by group of starts
    char *account;              // where the starts and goals came from; may be NULL
    const char *obstacle;       // why no failed pass gave a start, or NULL
} StartsOrigin;

const char *start_kind_name(StartKind kind);

// Adds a start on the way in for each pass, and one more where a bot that failed was held.
// `goal`, unless NULL, replaces the log's. With `classes`, a logged class picks the agent.
StartsOrigin add_logged_starts(const Site *site, const NavVec *goal, const Agents *classes,
                               Experiment *experiment);

// Adds a start in `group`, as the agent or else as each of the experiment's. NULL when it is not
// possible there.
Start *add_possible_start(Experiment *experiment, const char *name, size_t group, NavBotSetup bot);

void starts_origin_free(StartsOrigin *origin);
