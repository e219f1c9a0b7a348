#include "cli/gates.h"
#include "cli/log_run.h"
#include "cli/question.h"
#include "report/figure/spots_figure.h"
#include "report/matches/sources.h"
#include "report/spots/changes.h"
#include "report/spots/spots.h"
#include "study/compare/log_gates.h"
#include "study/spots/causes.h"

static const Option OWN_OPTIONS[] = {
    {"plot", "FILE", "draw the spots to an .svg or .png; several maps give FILE-MAP.svg",
     OPTION_WRITES, 0},
    {0},
};

static bool draw(Invocation *invocation, LogRun *logs, const Hotspots *hotspots, Error *error)
{
    const char *path = option_text(invocation, "plot");
    if (!path)
        return true;
    const char *ending = strrchr(path, '.');
    Strings stems = spots_figure_stems(hotspots);
    Outputs outputs = {0};
    Listing files = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < stems.count; i++) {
        char *file = stems.count == 1 ? mem_string(path)
                                      : mem_format("%.*s-%s%s", (int)(ending - path), path,
                                                   stems.items[i], ending);
        Figure figure = {0};
        ok =
            spots_figure(&hotspots->maps.items[i], &logs->dataset, logs->map_cache, &figure,
                         error) &&
            figure_stage(&figure, file, &outputs, &invocation->plots, &invocation->warnings, error);
        listing_add(&files, "%s", file);
        figure_free(&figure);
        free(file);
    }
    ok = ok && outputs_commit(&outputs, error);
    if (ok && invocation->plots.count && stems.count > 1)
        warn(&invocation->warnings, "several_plots",
             "Each map has a picture of its own: %s. Pass --map NAME for one under the name given.",
             listing_text(&files));
    map_cache_warnings(logs->map_cache, &invocation->warnings);
    outputs_discard(&outputs);
    listing_free(&files);
    strings_free(&stems);
    return ok;
}

static bool report(Invocation *invocation, LogRun *logs, const HotspotOptions *options,
                   Gates *gates, Error *error)
{
    Hotspots hotspots = log_run_find_spots(logs, invocation, options);
    CompareOptions table;
    unsigned show;
    bool ok = read_table_options(invocation, &table, &show, error);
    table.row.interval.confidence = 1 - options->alpha;
    ok = ok && hotspots_find_causes(&hotspots, logs->map_cache, &invocation->config, error) &&
         log_gates_judge(gates, &logs->dataset, &table.row, &hotspots, options, error) &&
         draw(invocation, logs, &hotspots, error);
    if (ok) {
        Result result = result_new();
        sources_add_losses(&result.document, &logs->dataset);
        watched_add_items(&result.document, &hotspots);
        watched_put_json(result.json, &hotspots);
        spots_report(&result, &hotspots, &logs->dataset);
        if (invocation->format == FORMAT_CSV)
            result.csv = spots_csv(&result, &hotspots);
        report_gates(invocation, gates, &result);
        ok = print_result(invocation, &result, error);
    }
    hotspots_free(&hotspots);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    const char *plot = option_text(invocation, "plot");
    LogRun logs;
    HotspotOptions options;
    Gates gates = {0};
    bool ok = log_run_plan(&logs, invocation, error) &&
              read_spot_options(invocation, &options, error) &&
              read_gates(invocation, LOG_GATE_FUNCTIONS, &gates, error) &&
              (!plot || figure_check_path(plot, "--plot", error));
    logs.plan.measures = log_gates_need_metrics(&gates);
    ok = ok && log_run_load(&logs, ARMS_ANY, error) && log_run_need_places(&logs, error) &&
         watched_check_maps(&options.watched, &logs.dataset.arms, error) &&
         report(invocation, &logs, &options, &gates, error);
    gates_free(&gates);
    log_run_free(&logs, invocation);
    return ok;
}

const Command HOTSPOTS_COMMAND = {
    .name = "hotspots",
    .summary = "Where do bots get stuck? Ranked spots for each map",
    .usage = "hotspots PATH... [--vs PATH...] [OPTION...]",
    .about = "A PATH is a log, a folder, an archive or -. With two arms, each spot is tested for a "
             "change.\n",
    .examples = "snag hotspots runs --maps maps --map dm2 --plot dm2.png\n"
                "snag hotspots runs/master --vs runs/branch --gate new_spots==0\n"
                "snag hotspots runs --events world_deaths --top 5\n",
    .options = (const Option *const[]){ARM_OPTIONS, SPOT_OPTIONS, WATCH_OPTIONS, OWN_OPTIONS,
                                       CERTAINTY_OPTIONS, GATE_OPTIONS, FILTER_OPTIONS, MAP_OPTIONS,
                                       READ_OPTIONS, NULL},
    .run = run,
};
