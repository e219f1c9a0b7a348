// Any log, all the way to its matches.
#include "ingest/logs/format.h"
#include "stats/reduce/reducer.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET
{
    Plan plan;
    plan_init(&plan);
    plan.measures = true;
    ReducerOptions options = {.plan = &plan};
    Harvest harvest = {0};
    Reducer *reducer = reducer_new(&options, &harvest);
    Sink sink = reducer_sink(reducer);
    Error error;
    fuzz_check(
        log_read_source("input", byte_source_of_slice(&input), &(LogOptions){0}, &sink, &error),
        &error);
    reducer_free(reducer);
    harvest_free(&harvest);
    plan_free(&plan);
}
