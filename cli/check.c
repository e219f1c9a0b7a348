#include "report/check/check.h"
#include "cli/check_simulate.h"
#include "cli/gates.h"
#include "cli/log_run.h"
#include "ingest/record.h"
#include "report/gates/gates.h"
#include "study/check/check_files.h"

enum { USUAL_TOP = 20 };

static const float USUAL_RADIUS = 256; // u

static const Option OWN_OPTIONS[] = {
    {"world", "FILE", "the map's geometry, to check floors, walls, ladders and spawns",
     OPTION_IN_INI | OPTION_IS_PATH, 0},
    {"maps", "DIR", "where to find that by the mesh's name (repeatable)",
     OPTION_REPEATS | OPTION_IN_INI | OPTION_IS_PATH, 0},
    {"agent", "NAME", "a preset, or an [agent] section (default: the game's first)", 0, 0},
    {"vs-nav", "FILE", "a later mesh of the same map: count both, then list and gate this one", 0,
     0},
    {"near", "X,Y,Z", "look only around this place", 0, 0},
    {"radius", "N", "how far around it (default 256 u, which is 6.5 m)", 0, 0},
    {"kind", "A,B", "list only these kinds, one finding a line", OPTION_REPEATS, 0},
    {"top", "N", "lines to list (default 20, or all in JSON and CSV; 0 = all)", 0, 0},
    {"plot", "FILE", "draw the findings to an .svg or .png", 0, 0},
    {"gate", "TEST", "exit 1 unless it holds: 'errors==0', 'count(dead_end)==0' (repeatable)",
     OPTION_REPEATS, 0},
    {0},
};

static bool read_filter(const Invocation *invocation, const Frame *frame, CheckFilter *filter,
                        Error *error)
{
    Strings kinds = {0};
    option_list(invocation, "kind", true, &kinds);
    bool ok = kinds.count || !option_given(invocation, "kind") || check_named("", "--kind", error);
    for (size_t i = 0; ok && i < kinds.count; i++) {
        ARRAY_PUSH(filter->checks, check_named(kinds.items[i], "--kind", error));
        ok = ARRAY_LAST(filter->checks);
    }
    strings_free(&kinds);
    if (!ok)
        return false;
    if (!option_given(invocation, "near"))
        return !option_given(invocation, "radius") ||
               FAIL(error, "--radius: there is no place to measure from" HINT "add --near X,Y,Z");
    double radius = frame_length_out(frame, USUAL_RADIUS);
    if (!option_point(invocation, "near", &filter->near, error) ||
        !option_number(invocation, "radius", 0.01, LARGEST_COORDINATE, &radius, error))
        return false;
    filter->near = frame_in(frame, filter->near);
    filter->radius = frame_length_in(frame, radius);
    return true;
}

// `before` may be NULL.
static bool report(Invocation *invocation, const CheckList *before, const CheckList *list,
                   Error *error)
{
    const char *plot = option_text(invocation, "plot");
    size_t top = USUAL_TOP;
    Gates gates = {0};
    bool ok = option_count(invocation, "top", 0, UINT32_MAX, &top, error) &&
              read_gates(invocation, CHECK_GATE_FUNCTIONS, &gates, error) &&
              check_gates_judge(&gates, list, error);
    if (ok && plot) {
        Figure figure = check_figure(list, top);
        ok = figure_save(&figure, plot, &invocation->warnings, error);
    }
    if (ok) {
        Result result = result_new();
        check_list_warnings(list, &invocation->warnings);
        if (before)
            check_report_before_after(&result, before, list);
        check_report(&result, list, top, option_given(invocation, "top") ? top : 0);
        gates_add_table(&result.document, &gates);
        gates_put_json(result.json, &gates);
        conclude_gates(invocation, &gates);
        ok = print_result(invocation, &result, error);
    }
    gates_free(&gates);
    return ok;
}

static bool list_findings(Invocation *invocation, const CheckResult *results, size_t count,
                          Error *error)
{
    CheckFilter filter = {0};
    CheckList lists[ARM_COUNT] = {0};
    bool ok = read_filter(invocation, &results[0].mesh->frame, &filter, error);
    for (size_t i = 0; ok && i < count; i++)
        lists[i] = check_list(&results[i], &filter);
    ok = ok && report(invocation, count > 1 ? &lists[0] : NULL, &lists[count - 1], error);
    for (size_t i = 0; i < count; i++)
        check_list_free(&lists[i]);
    ARRAY_FREE(filter.checks);
    return ok;
}

static bool simulate_levels(Invocation *invocation, const LoadedLevel *levels, size_t count,
                            Error *error)
{
    CheckFilter filter = {0};
    return read_filter(invocation, &levels[0].mesh->frame, &filter, error) &&
           check_simulate(invocation, levels, count, filter.near, filter.radius, error);
}

static bool run(Invocation *invocation, Error *error)
{
    if (invocation->paths[0].count == 2)
        return FAIL(
            error,
            "check: it takes one mesh or scene" HINT
            "give a map with --world FILE; for what an edit changed, run `snag nav diff OLD NEW`");
    if (invocation->paths[0].count != 1)
        return refuse_usage(invocation, "it takes one mesh or scene", error);
    const char *plot = option_text(invocation, "plot");
    const char *paths[] = {invocation->paths[0].items[0], option_text(invocation, "vs-nav")};
    size_t count = paths[1] ? 2 : 1;
    if (plot && !figure_check_path(plot, "--plot", error))
        return false;
    if (!check_simulate_options_agree(invocation, error))
        return false;
    MapCache *map_cache = open_map_cache(invocation, error);
    CheckFilesInput input = {paths,
                             count,
                             map_cache,
                             option_given(invocation, "world"),
                             &invocation->config,
                             option_text(invocation, "agent")};
    CheckedFiles files = {0};
    bool ok = map_cache;
    if (ok && option_given(invocation, "simulate"))
        ok = check_files_open(&files, &input, &invocation->warnings, error) &&
             simulate_levels(invocation, files.levels, count, error);
    else if (ok)
        ok = check_files(&files, &input, &invocation->warnings, error) &&
             list_findings(invocation, files.results, count, error);
    checked_files_free(&files);
    map_cache_free(map_cache);
    return ok;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .summary = "What is wrong with this mesh? Faults found with no log at all",
    .usage = "check MESH [--world MAP] [OPTION...]",
    .about =
        "Findings come worst first: by severity, then by the share of routes that pass them.\n",
    .examples = "snag check map.nav --world map.bsp --plot faults.png\n"
                "snag check map.nav --near -1408,920,163\n"
                "snag check map.nav --gate errors==0\n"
                "snag check map.nav --world map.bsp --simulate --fix ladders\n"
                "snag check old.json --vs-nav new.json --world e1m6.bsp\n",
    .options = (const Option *const[]){OWN_OPTIONS, SIMULATE_OPTIONS, NULL},
    .run = run,
};
