#include "cli/gates.h"
#include "cli/log_run.h"
#include "cli/question.h"
#include "core/files.h"
#include "report/compare/comparison.h"
#include "report/compare/null.h"
#include "report/figure/forest.h"
#include "report/spots/changes.h"
#include "study/compare/log_gates.h"

enum { USUAL_DEALS = 2000, MOST_DEALS = 1000000 };

static const Option OWN_OPTIONS[] = {
    {"plot", "FILE", "draw the ratios to an .svg or .png", OPTION_WRITES, 0},
    {"null", NULL, "deal one build's matches into two arms many times, to show its noise", 0, 0},
    {"deals", "N", "for --null (default 2000)", 0, 0},
    {"arm-size", "N", "matches in each dealt arm (default: half of them)", 0, 0},
    {0},
};

static bool check_options(const Invocation *invocation, Error *error)
{
    static const char *const not_for_null[] = {"vs", "gate", "plot", "by"},
                             *const only_for_null[] = {"deals", "arm-size"};
    bool null = option_given(invocation, "null");
    for (size_t i = 0; i < (null ? COUNT_OF(not_for_null) : COUNT_OF(only_for_null)); i++) {
        const Given *given = option_given(invocation, null ? not_for_null[i] : only_for_null[i]);
        if (given && given->typed)
            return FAIL(error, "%s means nothing %s --null" HINT "drop it, or %s --null",
                        given->origin, null ? "with" : "without", null ? "drop" : "add");
    }
    const char *plot = option_text(invocation, "plot");
    return !plot || figure_check_path(plot, "--plot", error);
}

// `compare A B` on two folders means `A --vs B`.
static void split_two_folders(Strings paths[ARM_COUNT])
{
    Strings *first = &paths[ARM_BASE];
    if (paths[ARM_CHANGE].count || first->count != 2 || !path_is_folder(first->items[0]) ||
        !path_is_folder(first->items[1]))
        return;
    ARRAY_PUSH(paths[ARM_CHANGE], first->items[1]);
    first->count = 1;
}

static bool report_null(Invocation *invocation, const Comparison *comparison, Result *result,
                        Error *error)
{
    NullOptions options = {USUAL_DEALS, 0, invocation->jobs};
    NullStudy study = {0};
    bool ok =
        option_count(invocation, "deals", 1, MOST_DEALS, &options.deals, error) &&
        option_count(invocation, "arm-size", LEAST_MATCHES, MOST_DEALS, &options.arm_size, error) &&
        null_run(comparison, &options, &study, error);
    if (ok)
        null_report(result, &study);
    null_free(&study);
    return ok;
}

static bool draw(Invocation *invocation, const Comparison *comparison, Error *error)
{
    const char *path = option_text(invocation, "plot");
    Figure figure;
    if (!path)
        return true;
    if (forest_figure(comparison, &figure))
        return figure_save(&figure, path, &invocation->plots, &invocation->warnings, error);
    warn(&invocation->warnings, "nothing_to_plot",
         "%s was not drawn, because no row has a ratio. Choose other metrics, or pass --scale "
         "ratio.",
         path);
    return true;
}

static void report_watched(const Dataset *dataset, const HotspotOptions *options, Result *result)
{
    Hotspots hotspots = {0};
    Warnings unused = {0};
    if (options->watched.count && !dataset->arms.matches[ARM_BASE].items[0]->is_table_row)
        hotspots = hotspots_find(&dataset->arms, options);
    hotspots_describe(&hotspots, &unused);
    watched_add_items(&result->document, &hotspots);
    watched_put_json(result->json, &hotspots);
    warnings_free(&unused);
    hotspots_free(&hotspots);
}

static bool report_table(Invocation *invocation, const Comparison *comparison, unsigned show,
                         Gates *gates, Result *result, Error *error)
{
    HotspotOptions spots;
    if (!read_spot_options(invocation, &spots, error) ||
        !watched_check_maps(&spots.watched, &comparison->dataset->arms, error) ||
        !log_gates_judge(gates, comparison->dataset, &comparison->options, NULL, &spots, error) ||
        !draw(invocation, comparison, error))
        return false;
    comparison_report(result, comparison, show);
    report_watched(comparison->dataset, &spots, result);
    report_gates(invocation, gates, result);
    return true;
}

static bool run(Invocation *invocation, Error *error)
{
    bool null = option_given(invocation, "null");
    if (!null)
        split_two_folders(invocation->paths);
    LogRun logs;
    CompareOptions options = {0};
    Comparison comparison = {0};
    Gates gates = {0};
    Result result = result_new();
    unsigned show = 0;
    bool ok = log_run_plan(&logs, invocation, error) && check_options(invocation, error) &&
              read_table_options(invocation, &options, &show, error) &&
              read_gates(invocation, LOG_GATE_FUNCTIONS, &gates, error) &&
              log_run_load(&logs, null ? ARMS_POOLED : ARMS_TWO, error) &&
              (!option_typed(invocation, "watch") || log_run_need_places(&logs, error));
    options.gates = &gates;
    ok = ok && compare_run(&logs.dataset, &options, &comparison, error);
    log_run_pass_warnings(&logs, invocation);
    ok = ok &&
         (null ? report_null(invocation, &comparison, &result, error)
               : report_table(invocation, &comparison, show, &gates, &result, error)) &&
         print_result(invocation, &result, error);
    result_free(&result);
    gates_free(&gates);
    comparison_free(&comparison);
    strings_free(&options.metrics);
    log_run_free(&logs, invocation);
    return ok;
}

const Command COMPARE_COMMAND = {
    .name = "compare",
    .summary = "Did the change help? The measurement table for a pull request",
    .usage = "compare PATH... --vs PATH... [OPTION...]\ncompare --null PATH... [OPTION...]",
    .about = "A PATH is a log, a per-match table, a folder, an archive or -. Without --vs, two "
             "folders are the\n"
             "two arms; otherwise the arms come from the matches' 'arm' facts.\n",
    .examples =
        "snag compare runs/master --vs runs/branch --labels master,\"this PR\" --format markdown\n"
        "snag compare matches.csv --by map\n"
        "snag compare before after --metric stuck --gate 'ratio(stuck)<=1.1'\n"
        "snag compare --null runs/master --arm-size 8\n",
    .options = (const Option *const[]){ARM_OPTIONS, TABLE_OPTIONS, WATCH_OPTIONS, CERTAINTY_OPTIONS,
                                       GATE_OPTIONS, OWN_OPTIONS, FILTER_OPTIONS, MAP_OPTIONS,
                                       READ_OPTIONS, NULL},
    .run = run,
};
