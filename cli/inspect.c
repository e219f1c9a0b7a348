#include "cli/log_run.h"
#include "report/matches/inspection.h"

static bool run(Invocation *invocation, Error *error)
{
    if (!invocation->paths[0].count)
        return refuse_usage(invocation, "no file is named", error);
    LogDialects *dialects;
    LogOptions options;
    if (!read_log_options(invocation, &dialects, &options, error))
        return false;
    Inspection inspection;
    bool ok = inspect_run(&invocation->paths[0], &options, &inspection, error);
    warnings_append(&invocation->warnings, &inspection.warnings);
    if (ok) {
        Result result = result_new();
        inspection_report(&result, &inspection);
        ok = print_result(invocation, &result, error);
    }
    inspection_free(&inspection);
    log_dialects_free(dialects);
    return ok;
}

const Command INSPECT_COMMAND = {
    .name = "inspect",
    .summary = "What snag reads in a log, a mesh or a map, and what it skips",
    .usage = "inspect FILE... [OPTION...]",
    .about = "Counts are as the file has them: before any exclusion, and with humans. For a text "
             "log that\n"
             "snag cannot read, it suggests how to describe it in snag.ini.\n",
    .examples = "snag inspect runs/07.log maps/dm2.json\n"
                "snag inspect runs --format json\n",
    .options = (const Option *const[]){READ_OPTIONS, NULL},
    .run = run,
};
