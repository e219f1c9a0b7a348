#include "report/run/run.h"
#include "cli/gates.h"
#include "cli/progress.h"
#include "cli/question.h"
#include "cli/report.h"
#include "core/files.h"
#include "study/run/command_line.h"

enum { USUAL_PAIRS = 40, USUAL_MOST_PAIRS = 200, MEBIBYTE = 1 << 20 };
enum { USUAL_OUTPUT_MIB = 1024, MOST_OUTPUT_MIB = 1 << 20 };

static const double USUAL_TIME_LIMIT = 3600, LEAST_TIME_LIMIT = 0.01, MOST_TIME_LIMIT = 1e7; // s

static const Option OWN_OPTIONS[] = {
    {"base", "CMD", "the shell command that plays one match of the first arm", OPTION_IN_INI, 0},
    {"change", "CMD", "the same for the second arm", OPTION_IN_INI, 0},
    {"map", "A,B", "the maps to play in turn, as {map} (repeatable)",
     OPTION_REPEATS | OPTION_IN_INI, 0},
    {"pairs", "N", "the most pairs to play (default 40, or 200 when it can stop early)",
     OPTION_IN_INI, 0},
    {"until", "METRIC", "stop once it has clearly changed, or has not by as much as --detect",
     OPTION_IN_INI, 0},
    {"timeout", "S", "a match that takes longer has hung (default 3600)", OPTION_IN_INI, 0},
    {"output-limit", "MIB", "a match that writes more has crashed (default 1024)", OPTION_IN_INI,
     0},
    {0},
};

// In snag.ini, a ';' or a '#' in a command is the shell's to read.
static const char *command_text(const Invocation *invocation, const char *name)
{
    const IniEntry *written = NULL;
    ARRAY_EACH(const IniSection, section, invocation->config.sections) {
        if (!written && strcmp(section->kind, "options") == 0)
            written = ini_find(section, name);
    }
    bool is_quoted_whole = written && written->verbatim[0] == '"' && written->value[0] != '"';
    return written && !is_quoted_whole && !option_typed(invocation, name)
               ? written->verbatim
               : option_text(invocation, name);
}

static bool check_command(Invocation *invocation, const RunPlan *plan, size_t arm, Error *error)
{
    const char *command = plan->commands[arm],
               *origin = option_origin(invocation, RUN_ARM_NAMES[arm]);
    if (command_uses(command, VALUE_MAP) && !plan->maps.count)
        return FAIL(error, "%s holds {map}, and no map is named" HINT "add --map NAME,...", origin);
    if (!command_uses(command, VALUE_MAP) && plan->maps.count > 1)
        return FAIL(error,
                    "%s has no {map}, so it cannot play several maps" HINT
                    "put {map} where the game takes the map's name",
                    origin);
    if (!command_uses(command, VALUE_SEED))
        warn(&invocation->warnings, "no_seed",
             "The %s command has no {seed}, so the matches of a pair are not alike. If the game "
             "takes a seed, pass it: fewer pairs will do.",
             RUN_ARM_NAMES[arm]);
    return true;
}

static bool read_plan(Invocation *invocation, RunPlan *plan, Error *error)
{
    plan->seed = invocation->seed;
    plan->may_stop = option_given(invocation, "until") || option_given(invocation, "gate");
    plan->pairs = plan->may_stop ? USUAL_MOST_PAIRS : USUAL_PAIRS;
    option_list(invocation, "map", true, &plan->maps);
    for (size_t arm = 0; arm < RUN_ARM_COUNT; arm++) {
        const char *command = command_text(invocation, RUN_ARM_NAMES[arm]);
        if (!command)
            return refuse_usage(invocation, "it needs both --base and --change", error);
        plan->commands[arm] = mem_string(command);
        if (!check_command(invocation, plan, arm, error))
            return false;
    }
    return option_count(invocation, "pairs", 1, MOST_RUN_PAIRS, &plan->pairs, error) &&
           (plan->pairs >= plan->maps.count ||
            FAIL(error, "%zu pairs cannot cover %zu maps" HINT "raise --pairs", plan->pairs,
                 plan->maps.count));
}

static void name_metrics(const ReportJob *job, Strings *named)
{
    if (job->table.until)
        strings_add(named, job->table.until);
    ARRAY_EACH(char *const, metric, job->table.metrics)
        strings_add(named, *metric);
    ARRAY_EACH(const Gate, gate, job->gates) {
        if (gate->argument && *gate->argument)
            strings_add(named, gate->argument);
    }
}

static void warn_if_named_late(Invocation *invocation, const RunPlan *plan, const char *until)
{
    if (until && strings_find(&plan->named, until) == plan->named.count)
        warn(&invocation->warnings, "named_late",
             "'%s' was named after this folder's first matches were played, so it must pass the "
             "stricter test for metrics that nobody named. To avoid that, play into a new folder.",
             until);
}

static bool read_limits(const Invocation *invocation, MatchLimits *limits, Error *error)
{
    size_t mebibytes = USUAL_OUTPUT_MIB;
    limits->seconds = USUAL_TIME_LIMIT;
    bool ok = option_number(invocation, "timeout", LEAST_TIME_LIMIT, MOST_TIME_LIMIT,
                            &limits->seconds, error) &&
              option_count(invocation, "output-limit", 1, MOST_OUTPUT_MIB, &mebibytes, error);
    limits->output_bytes = (uint64_t)mebibytes * MEBIBYTE;
    return ok;
}

typedef struct {
    ProgressLine line;
    size_t most_pairs;
} Display;

static void show(void *context, RunProgress progress)
{
    Display *display = context;
    Text text = {0};
    write_run_progress(&text, progress, display->most_pairs);
    progress_describe(&display->line, text_take(&text));
}

static bool play(Invocation *invocation, RunSetup setup, Look *stop, Error *error)
{
    os_hold_interrupts(); // before the display's thread starts, which must not take one either
    Display display = {.most_pairs = setup.plan->pairs};
    progress_begin(&display.line, "playing");
    setup.show = display.line.running ? show : NULL;
    setup.context = &display;
    setup.jobs = invocation->jobs;
    bool ok = run_play(&setup, stop, error);
    progress_end(&display.line);
    if (!ok && os_interrupt_is_waiting())
        print_error(error);
    os_release_interrupts();
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    const char *folder = option_text(invocation, "output");
    if (invocation->paths[ARM_BASE].count)
        return refuse_usage(invocation, "it takes no files; put each command in quotes", error);
    if (!folder)
        return refuse_usage(invocation, "there is no folder to play into", error);
    for (size_t arm = 0; arm < RUN_ARM_COUNT; arm++)
        ARRAY_PUSH(invocation->paths[arm], path_join(folder, RUN_ARM_NAMES[arm]));
    RunPlan plan = {0};
    MatchLimits limits;
    ReportJob job;
    Look stop = {0};
    bool ok = report_job_plan(&job, invocation, error) && read_plan(invocation, &plan, error) &&
              read_limits(invocation, &limits, error);
    job.logs.inputs.only_map = NULL; // here --map says what to play
    job.table.until = option_text(invocation, "until");
    job.stop = &stop;
    RunQuestion question = {job.logs.inputs, &job.logs.plan, job.logs.map_cache,
                            job.table,       job.spots,      &job.gates};
    name_metrics(&job, &plan.named);
    ok = ok &&
         play(invocation, (RunSetup){folder, &plan, limits, .question = &question}, &stop, error);
    if (ok)
        warn_if_named_late(invocation, &plan, job.table.until);
    ok = ok && report_job_run(&job, invocation, error);
    report_job_free(&job, invocation);
    free(stop.metric);
    run_plan_free(&plan);
    return ok;
}

const Command RUN_COMMAND = {
    .name = "run",
    .summary = "Play paired matches of two builds, stop when the answer is clear, and report",
    .usage = "run --base CMD --change CMD -o DIR [OPTION...]",
    .about = "A CMD plays one match. It may hold {seed}, {map}, {arm}, {slot} and {log}; without "
             "{log}, its\n"
             "standard output is the log. --jobs matches play at once, in slots numbered from 0.\n"
             "Seeds count up from --seed. The same command goes on with a run that was stopped.\n",
    .examples = "snag run --base 'old/server {map} {seed}' --change 'new/server {map} {seed}' "
                "--map dm2,dm4 --until seconds_stuck -o runs\n"
                "snag run --base './play {arm} {seed} {log}' --change './play {arm} {seed} {log}' "
                "--gate 'ratio(stuck)<=1.25' -o runs\n",
    .options = (const Option *const[]){OWN_OPTIONS, REPORT_OPTIONS, FOLLOWER_OPTIONS,
                                       ARM_OPTIONS_BUT_VS, TABLE_OPTIONS, SPOT_OPTIONS,
                                       WATCH_OPTIONS, CERTAINTY_OPTIONS, GATE_OPTIONS,
                                       FILTER_OPTIONS, MAP_OPTIONS_BUT_MAP, READ_OPTIONS, NULL},
    .run = run,
};
