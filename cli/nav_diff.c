#include "cli/gates.h"
#include "cli/log_run.h"
#include "report/mesh/diff.h"
#include "study/check/check_files.h"

enum { USUAL_TOP = 10 };

static const Option OWN_OPTIONS[] = {

    {"agent", "A,B", "presets, or [agent] sections (default: the game's first)", 0, 0},
    {"top", "N", "lines in each table (default 10; 0 = all); JSON and CSV have all", 0, 0},
    {"plot", "FILE", "draw the changes, with a close-up of each edit, to an .svg or .png",
     OPTION_WRITES, 0},
    {"gate", "TEST", "exit 1 unless it holds: 'new_errors==0', 'reach_lost==0' (repeatable)",
     OPTION_REPEATS, 0},
    {0},
};

static bool report(Invocation *invocation, const MeshDiff *diff, Gates *gates, size_t top,
                   Error *error)
{
    const char *plot = option_text(invocation, "plot");
    Changes changes = changes_list(diff);
    bool ok = true;
    if (plot) {
        Figure figure = diff_figure(diff, &changes, top, &invocation->warnings);
        ok = figure_save(&figure, plot, &invocation->plots, &invocation->warnings, error);
    }
    if (ok) {
        Result result = result_new();
        diff_report(&result, diff, &changes, top);
        diff_gates_judge(gates, diff);
        report_gates(invocation, gates, &result);
        ok = print_result(invocation, &result, error);
    }
    changes_free(&changes);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    if (invocation->paths[0].count != ARM_COUNT)
        return refuse_usage(invocation, "it takes two meshes, the old and the new", error);
    const char *plot = option_text(invocation, "plot");
    const char *paths[] = {invocation->paths[0].items[0], invocation->paths[0].items[1]};
    size_t top = USUAL_TOP;
    Gates gates = {0};
    CheckedFiles files = {0};
    bool ok = option_count(invocation, "top", 0, UINT32_MAX, &top, error) &&
              read_gates(invocation, DIFF_GATE_FUNCTIONS, &gates, error) &&
              (!plot || figure_check_path(plot, "--plot", error));
    MapCache *map_cache = ok ? open_map_cache(invocation, error) : NULL;
    CheckFilesInput input = {paths, ARM_COUNT, map_cache, &invocation->config,
                             .agent = option_text(invocation, "agent")};
    ok = map_cache && check_files(&files, &input, &invocation->warnings, error);
    if (ok) {
        MeshDiff diff = mesh_diff(&files.results[ARM_BASE], &files.results[ARM_CHANGE]);
        ok = report(invocation, &diff, &gates, top, error);
        mesh_diff_free(&diff);
    }
    checked_files_free(&files);
    map_cache_free(map_cache);
    gates_free(&gates);
    return ok;
}

const Command NAV_DIFF_COMMAND = {
    .name = "diff",
    .summary = "What an edit changed: findings, reach, areas, links and ladders",
    .usage = "nav diff OLD NEW [OPTION...]",
    .about = "Areas and ladders are matched by position, never by id.\n",
    .examples = "snag nav diff old.nav new.nav --format markdown --plot diff.png\n"
                "snag nav diff old.nav new.nav --world map.bsp --gate new_errors==0\n",
    .options = (const Option *const[]){WORLD_OPTIONS, OWN_OPTIONS, NULL},
    .run = run,
};
