#include "report/matches/export.h"

#include "cli/log_run.h"
#include "core/output.h"

typedef enum { EXPORT_MATCHES, EXPORT_EPISODES, EXPORT_EVENTS } Kind;

static const Option OWN_OPTIONS[] = {
    {"output", "FILE", "write here, not to standard output", OPTION_WRITES, 'o'},
    {0},
};

static const Option METRIC_OPTION[] = {
    {"metric", "A,B", "the columns (default: every metric and event)", OPTION_REPEATS, 0},
    {0},
};

static const Option EVENTS_OPTION[] = {
    {"events", "A,B", "episodes of these events or metrics", OPTION_REPEATS, 0},
    {0},
};

static bool write_matches(const Invocation *invocation, const Dataset *dataset, Text *out,
                          Error *error)
{
    Strings names = {0};
    option_list(invocation, "metric", true, &names);
    bool complete = !names.count;
    if (complete)
        strings_add(&names, "all");
    RowMetrics metrics = {0};
    bool ok = row_metrics_choose(dataset, &names, "--metric", &metrics, error);
    if (ok)
        export_matches(dataset, &metrics, complete, out);
    row_metrics_free(&metrics);
    strings_free(&names);
    return ok;
}

static bool run(Invocation *invocation, Kind kind, Error *error)
{
    if (option_given(invocation, "format") && invocation->format != FORMAT_CSV)
        return FAIL(error, "--format: an export is always CSV" HINT "drop --format");
    const char *path = option_text(invocation, "output");
    LogRun logs;
    Text out = {0};
    bool ok = log_run_plan(&logs, invocation, error);
    logs.plan.keeps_events = kind == EXPORT_EVENTS;
    ok = ok && log_run_load(&logs, ARMS_POOLED, error) &&
         (kind == EXPORT_MATCHES ? write_matches(invocation, &logs.dataset, &out, error)
                                 : log_run_need_places(&logs, error));
    if (ok && kind == EXPORT_EPISODES)
        export_episodes(&logs.dataset, &out);
    else if (ok && kind == EXPORT_EVENTS)
        export_events(&logs.dataset, &out);
    ok = ok && (path ? output_write(path, (Slice){out.bytes, out.length}, error)
                     : print_text(&out, error));
    text_free(&out);
    log_run_free(&logs, invocation);
    return ok;
}

static bool run_matches(Invocation *invocation, Error *error)
{
    return run(invocation, EXPORT_MATCHES, error);
}

static bool run_episodes(Invocation *invocation, Error *error)
{
    return run(invocation, EXPORT_EPISODES, error);
}

static bool run_events(Invocation *invocation, Error *error)
{
    return run(invocation, EXPORT_EVENTS, error);
}

static const Command MATCHES = {
    .name = "matches",
    .summary = "One row per match, with every metric; `compare` reads it back",
    .usage = "export matches PATH... [--vs PATH...] [OPTION...]",
    .examples = "snag export matches runs/master --vs runs/branch -o matches.csv\n",
    .options = (const Option *const[]){OWN_OPTIONS, METRIC_OPTION, ARM_OPTIONS, FILTER_OPTIONS,
                                       MAP_OPTIONS, READ_OPTIONS, NULL},
    .run = run_matches,
};

static const Command EPISODES = {
    .name = "episodes",
    .summary = "One row per episode, logged or silent",
    .usage = "export episodes PATH... [--vs PATH...] [OPTION...]",
    .examples = "snag export episodes runs --map dm2\n",
    .options = (const Option *const[]){OWN_OPTIONS, EVENTS_OPTION, ARM_OPTIONS, FILTER_OPTIONS,
                                       MAP_OPTIONS, READ_OPTIONS, NULL},
    .run = run_episodes,
};

static const Command EVENTS = {
    .name = "events",
    .summary = "A native log without samples; every command reads it back with the same result",
    .usage = "export events PATH... [--vs PATH...] [OPTION...]",
    .about = "Exclusions are applied when the export is read. Climbs and time in a state come from "
             "samples, so\n"
             "export with the meshes and the snag.ini that you will compare with.\n",
    .examples = "snag export events runs/07.csv.zst --maps maps -o small/07.csv\n",
    .options = (const Option *const[]){OWN_OPTIONS, ARM_OPTIONS, FILTER_OPTIONS, MAP_OPTIONS,
                                       READ_OPTIONS, NULL},
    .run = run_events,
};

const Command EXPORT_COMMAND = {
    .name = "export",
    .summary = "Matches, episodes or events as plain CSV",
    .usage = "export matches|episodes|events PATH... [OPTION...]",
    .examples = "snag export matches runs/master --vs runs/branch -o matches.csv\n"
                "snag export events runs -o small.csv\n",
    .subcommands = (const Command *const[]){&MATCHES, &EPISODES, &EVENTS, NULL},
};
