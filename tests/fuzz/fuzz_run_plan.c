#include "ingest/run_folder.h"
#include "study/run/command_line.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    RunPlan plan;
    Error error;
    if (!fuzz_check(run_plan_parse(RUN_PLAN_FILE, input, &plan, &error), &error))
        return;
    const char *map = plan.maps.count ? run_map(&plan, plan.pairs) : "";
    for (size_t arm = 0; arm < RUN_ARM_COUNT; arm++) {
        free(command_line(plan.commands[arm], (const char *[]){map, map, map, map, map}));
        run_match_of(plan.commands[arm], &(RunMatch){0});
    }
    run_plan_free(&plan);
}
