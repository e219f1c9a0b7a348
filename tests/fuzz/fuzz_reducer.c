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
    LoadedMatches loaded = {0};
    Reducer *reducer = reducer_new(&options, &loaded);
    Sink sink = reducer_sink(reducer);
    Error error;
    fuzz_check(
        log_read_source("input", byte_source_of_slice(&input), &(LogOptions){0}, &sink, &error),
        &error);
    reducer_free(reducer);
    loaded_matches_free(&loaded);
    plan_free(&plan);
}
