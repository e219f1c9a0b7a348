#include "cli/report.h"

#include "cli/gates.h"
#include "cli/progress.h"
#include "cli/question.h"
#include "cli/repeat.h"
#include "core/files.h"
#include "report/bundle/bundle.h"
#include "report/render/command.h"
#include "study/spots/causes.h"

extern const Command REPLAY_COMMAND, NAV_EDIT_COMMAND;

const Option REPORT_OPTIONS[] = {
    {"output", "DIR", "the folder to write to; it is created if need be", OPTION_WRITES, 'o'},
    {"no-replay", NULL, "do not replay the top spots of maps whose world is known", OPTION_IN_INI,
     0},
    {"base-fix", "NAME,...", "the fixes that the logged bots have, for replays", OPTION_IN_INI, 0},
    {"agent", "NAME,...", "the agents of replays: presets, or [agent] sections of snag.ini",
     OPTION_REPEATS | OPTION_IN_INI, 0},
    {0},
};

// Pooling unlike maps says little about any of them.
static void split_by_map_if_several(CompareOptions *options, const Dataset *dataset)
{
    Strings maps = arms_fact_values(&dataset->arms, "map");
    if (!options->by && maps.count > 1)
        options->by = "map";
    strings_free(&maps);
}

// Spots are found on both arms together, so a replay must be told of both.
static char *replay_on_logs(const Invocation *invocation, const Dataset *dataset, LogSource source)
{
    Text command = repeat_as(&REPLAY_COMMAND, invocation, source);
    if (dataset->arms.arm_count == ARM_COUNT && !invocation->paths[ARM_CHANGE].count &&
        !option_typed(invocation, "labels")) {
        char *labels = mem_format("%s,%s", dataset->labels[ARM_BASE], dataset->labels[ARM_CHANGE]);
        command_add_option(&command, "labels", labels);
        free(labels);
    }
    return text_take(&command);
}

static bool reads_a_pipe(const Invocation *invocation)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        ARRAY_EACH(char *const, path, invocation->paths[arm])
            if (strcmp(*path, "-") == 0 ||
                (path_exists(*path) && !path_is_regular(*path) && !path_is_folder(*path)))
                return true;
    return false;
}

static bool replay_spots(Replays *replays, Invocation *invocation, const ReportJob *job,
                         const Hotspots *hotspots, Error *error)
{
    ReplayOptions options = {.seed = invocation->seed,
                             .jobs = invocation->jobs,
                             .base_fixes = option_text(invocation, "base-fix"),
                             .followers = job->followers,
                             .try_fixes = true};
    const LogRun *logs = &job->logs;
    option_list(invocation, "agent", true, &options.agents);
    ReplaySources sources = {logs->map_cache, &invocation->config, &logs->inputs.logs};
    bool ok = replay_top_spots(replays, hotspots, &sources, &options, error);
    strings_free(&options.agents);
    return ok;
}

static bool write_report(Invocation *invocation, ReportJob *job, Bundle bundle, Error *error)
{
    LogRun *logs = &job->logs;
    const HotspotOptions *options = &job->spots;
    Gates *gates = &job->gates;
    Hotspots hotspots = log_run_find_spots(logs, invocation, options);
    bundle.hotspots = &hotspots;
    bundle.gates = gates;
    bundle.map_cache = logs->map_cache;
    bundle.logs = &logs->inputs.logs;
    Replays replays = {0};
    bundle.replays = &replays;
    Result result = result_new();
    ProgressLine line;
    progress_begin(&line, "checking, replaying and drawing");
    bool ok = hotspots_find_causes(&hotspots, logs->map_cache, &invocation->config, error) &&
              log_gates_judge(gates, &logs->dataset, &bundle.comparison->options, &hotspots,
                              options, error);
    if (ok)
        conclude_gates(invocation, gates);
    if (ok && !option_given(invocation, "no-replay"))
        ok = replay_spots(&replays, invocation, job, &hotspots, error);
    ok = ok && bundle_write(&bundle, option_text(invocation, "output"), &result,
                            &invocation->warnings, error);
    progress_end(&line);
    ok = ok && print_result(invocation, &result, error);
    result_free(&result);
    replays_free(&replays);
    hotspots_free(&hotspots);
    return ok;
}

bool report_job_plan(ReportJob *job, const Invocation *invocation, Error *error)
{
    *job = (ReportJob){0};
    bool ok = log_run_plan(&job->logs, invocation, error) &&
              read_table_options(invocation, &job->table, &job->show, error) &&
              read_spot_options(invocation, &job->spots, error) &&
              read_follower_options(invocation, &job->followers, error) &&
              read_gates(invocation, LOG_GATE_FUNCTIONS, &job->gates, error);
    job->table.gates = &job->gates;
    return ok;
}

bool report_job_run(ReportJob *job, Invocation *invocation, Error *error)
{
    Dataset *dataset = &job->logs.dataset;
    if (!log_run_load(&job->logs, ARMS_ANY, error) ||
        !watched_check_maps(&job->spots.watched, &dataset->arms, error))
        return false;
    split_by_map_if_several(&job->table, dataset);
    Comparison comparison;
    LogSource source = job->stop ? LOGS_PLAYED : LOGS_NAMED;
    char *command = repeat_command(invocation, source);
    char *replay = replay_on_logs(invocation, dataset, source);
    Text edit = {0};
    repeat_options(&edit, &NAV_EDIT_COMMAND, invocation, (const char *[]){"seed", "game", NULL});
    Bundle bundle = {&comparison,
                     .show = job->show,
                     .jobs = invocation->jobs,
                     .command = command,
                     .logs_were_piped = reads_a_pipe(invocation),
                     .commands = {replay, text_string(&edit)},
                     .version = SNAG_VERSION,
                     .stop = job->stop};
    bool ok = compare_run(dataset, &job->table, &comparison, error) &&
              write_report(invocation, job, bundle, error);
    comparison_free(&comparison);
    free(command);
    free(replay);
    text_free(&edit);
    return ok;
}

void report_job_free(ReportJob *job, Invocation *invocation)
{
    gates_free(&job->gates);
    strings_free(&job->table.metrics);
    log_run_free(&job->logs, invocation);
}

static bool run(Invocation *invocation, Error *error)
{
    if (!option_given(invocation, "output"))
        return refuse_usage(invocation, "there is no folder to write to", error);
    ReportJob job;
    bool ok = report_job_plan(&job, invocation, error) && report_job_run(&job, invocation, error);
    report_job_free(&job, invocation);
    return ok;
}

const Command REPORT_COMMAND = {
    .name = "report",
    .summary = "The table, the hotspots and their pictures, ready for a pull request",
    .usage = "report PATH... [--vs PATH...] -o DIR [OPTION...]",
    .about = "Writes report.md, index.html, report.json and the figures.\n"
             "A PATH is a log, a folder, an archive or -.\n",
    .examples = "snag report runs/master --vs runs/branch --maps maps -o out\n"
                "snag report runs --maps maps -o out\n",
    .options = (const Option *const[]){REPORT_OPTIONS, FOLLOWER_OPTIONS, ARM_OPTIONS, TABLE_OPTIONS,
                                       SPOT_OPTIONS, WATCH_OPTIONS, CERTAINTY_OPTIONS, GATE_OPTIONS,
                                       FILTER_OPTIONS, MAP_OPTIONS, READ_OPTIONS, NULL},
    .run = run,
};
