// The folder that `snag run` plays into. Each match is a log, named for its arm and pair, and the
// plan beside the logs gives each pair's seed and map. A log gets its name only once its match is
// over, so the folder is whole however a run ends.
#pragma once

#include "core/text.h"
#include "ingest/record.h"

#define RUN_PLAN_FILE "snag-run.json"

enum { RUN_ARM_COUNT = 2, MOST_RUN_PAIRS = 100000 };

extern const char *const RUN_ARM_NAMES[RUN_ARM_COUNT];

typedef struct {
    char *commands[RUN_ARM_COUNT];
    Strings maps;        // played in turn; may be empty
    uint64_t seed;       // of pair 1
    size_t pairs;        // the most to play
    bool may_stop;       // the results decide when it ends, and intervals must allow for that
    Strings named;       // the metrics that were named before any match was played
    bool predates_named; // an earlier snag wrote it, and kept none
} RunPlan;

bool run_plan_parse(const char *path, Slice text, RunPlan *plan, Error *error);
bool run_plan_read(const char *folder, RunPlan *plan, Error *error);
bool run_plan_write(const char *folder, const RunPlan *plan, Error *error);
void run_plan_free(RunPlan *plan);

bool is_run_folder(const char *folder);

typedef enum { RUN_FINISHED, RUN_CRASHED, RUN_HUNG, RUN_ENDING_COUNT } RunEnding;

typedef struct {
    size_t arm;
    size_t pair; // from 1
    RunEnding ending;
} RunMatch;

uint64_t run_seed(const RunPlan *plan, size_t pair);
const char *run_map(const RunPlan *plan, size_t pair); // NULL when the plan has none

// Such as "FOLDER/base/0007.log" or "FOLDER/change/0008.hung.log". The caller frees it.
char *run_log_path(const char *folder, RunMatch match);

// False unless the path ends as those do.
bool run_match_of(const char *path, RunMatch *match);

// Sets the arm, pair and seed, and the status if it is unfinished.
void run_match_facts(const RunPlan *plan, RunMatch match, Facts *facts);
