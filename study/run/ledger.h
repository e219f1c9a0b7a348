// Which matches a run's folder holds, so that none is played twice.
#pragma once

#include "core/os.h"
#include "ingest/run_folder.h"

typedef struct {
    const char *folder;
    RunPlan *plan;
    FILE *lock;
    bool *played;       // by run_order
    RunEnding *endings; // likewise
} Ledger;

// The arms of a pair are next to each other.
static inline size_t run_order(RunMatch match)
{
    return (match.pair - 1) * RUN_ARM_COUNT + match.arm;
}

// Makes the folder, or takes up the run in it. Refuses one that holds other matches, or that is in
// use. May set the plan's `may_stop` and `named`. Close the ledger whether this succeeds or not.
bool ledger_open(Ledger *ledger, const char *folder, RunPlan *plan, Error *error);

// Moves the matches after the first `pairs` pairs out of sight, until the run is taken up again.
bool ledger_keep_pairs(const Ledger *ledger, size_t pairs, Error *error);

// Moves an arm's logs in with the error output, so that a corrected command may play them.
void ledger_set_aside(const Ledger *ledger, size_t arm);

void ledger_close(Ledger *ledger);

// Deletes the matches of the run in `folder`, if there is one.
void run_folder_clear(const char *folder);
