#include "report/check/check.h"
#include "cli/check_simulate.h"
#include "cli/edit_options.h"
#include "cli/follower_options.h"
#include "cli/gates.h"
#include "cli/log_run.h"
#include "core/files.h"
#include "ingest/record.h"
#include "report/page/mesh_page.h"
#include "study/check/check_files.h"
#include "study/check/check_gates.h"
#include "study/simulate/simulation.h"

enum { USUAL_TOP = 20 };

static const float USUAL_RADIUS = 256; // u

static const Option OWN_OPTIONS[] = {

    {"agent", "A,B", "presets, or [agent] sections (default: the game's first)", 0, 0},
    {"vs-nav", "FILE", "a later mesh of the same map: count both, then list and gate this one", 0,
     0},
    {"near", "X,Y,Z", "look only around this place", 0, 0},
    {"radius", "N", "how far around it (default 256 u, which is 6.5 m)", 0, 0},
    {"kind", "A,B", "only these kinds of finding or of link, or 'ladder'; one finding a line",
     OPTION_REPEATS, 0},
    {"top", "N", "lines to list (default 20, or all in JSON and CSV; 0 = all)", 0, 0},
    {"plot", "FILE", "draw the findings to an .svg or .png", OPTION_WRITES, 0},
    {"page", "FILE", "write the findings as an .html page, with a map to click", OPTION_WRITES, 0},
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
    for (size_t i = 0; ok && i < kinds.count; i++)
        ok = check_filter_add_kind(filter, kinds.items[i], error);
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

static bool read_question(const Invocation *invocation, const Frame *frame, CheckQuestion *question,
                          Error *error)
{
    bool simulates = option_given(invocation, "simulate");
    question->top = USUAL_TOP;
    bool ok = read_filter(invocation, frame, &question->filter, error) &&
              option_count(invocation, "top", 0, UINT32_MAX, &question->top, error) &&
              read_gates(invocation, simulates ? SIMULATION_GATE_FUNCTIONS : CHECK_GATE_FUNCTIONS,
                         &question->gates, error);
    question->top_for_scripts = option_given(invocation, "top") ? question->top : 0;
    return ok;
}

static bool list_findings(Invocation *invocation, const CheckedFiles *files, size_t count,
                          CheckQuestion *question, MeshReport *out, Error *error)
{
    const char *plot = option_text(invocation, "plot");
    CheckList lists[ARM_COUNT] = {0}, *last = &lists[count - 1];
    for (size_t i = 0; i < count; i++)
        lists[i] = check_list(&files->results[i], &question->filter);
    bool ok = check_gates_judge(&question->gates, last, error);
    if (ok && plot) {
        Figure figure = check_figure(last, question->top);
        ok = figure_save(&figure, plot, &invocation->plots, &invocation->warnings, error);
    }
    if (ok) {
        check_list_warnings(last, &invocation->warnings);
        if (count > 1)
            check_report_before_after(&out->result, lists, last);
        check_report(&out->result, last, question->top, question->top_for_scripts);
        memcpy(out->counts, last->by_severity, sizeof out->counts);
        report_gates(invocation, &question->gates, &out->result);
    }
    for (size_t i = 0; i < count; i++)
        check_list_free(&lists[i]);
    return ok;
}

static bool has_edits(const Invocation *invocation)
{
    return option_given(invocation, "vs-edit") || option_given(invocation, "vs-edits");
}

static bool write_page(const Invocation *invocation, const LoadedLevel *level,
                       const MeshReport *report, Error *error)
{
    const char *path = option_text(invocation, "page");
    if (!path)
        return true;
    MeshPage page = {"snag check",    "Findings",
                     &report->result, json_object_get(report->result.json, "findings"),
                     level->map,      level->mesh,
                     level->world,    &invocation->warnings};
    Text text = {0};
    mesh_page_write(&page, &text);
    bool ok = output_write(path, (Slice){text.bytes, text.length}, error);
    text_free(&text);
    return ok;
}

// Each mesh has a map cache of its own, so that only one map is in memory at a time.
static bool check_one(Invocation *invocation, MeshReport *out, Error *error)
{
    const char *paths[] = {out->path, option_text(invocation, "vs-nav")};
    bool simulates = option_given(invocation, "simulate");
    CheckFilesInput input = {paths,
                             paths[1] || has_edits(invocation) ? 2 : 1,
                             open_map_cache(invocation, error),
                             &invocation->config,
                             .agent = option_text(invocation, "agent"),
                             .maps_are_typed = option_typed(invocation, "maps")};
    CheckedFiles files = {0};
    CheckQuestion question = {0};
    bool ok = input.map_cache && read_vs_edits(invocation, &input.edits, error) &&
              check_files(&files, &input, &invocation->warnings, error) &&
              read_question(invocation, &files.levels[0].mesh->frame, &question, error) &&
              (simulates ? check_simulate : list_findings)(invocation, &files, input.count,
                                                           &question, out, error);
    ok = ok && write_page(invocation, &files.levels[input.count - 1], out, error);
    out->gate_failed = invocation->gate_failed;
    ARRAY_FREE(question.filter.checks);
    gates_free(&question.gates);
    ARRAY_FREE(input.edits);
    checked_files_free(&files);
    map_cache_free(input.map_cache);
    return ok;
}

static bool check_several(Invocation *invocation, const Strings *paths, Error *error)
{
    static const char *const for_one[] = {"plot", "page", "vs-nav", "vs-edit", "vs-edits"};
    for (size_t i = 0; i < COUNT_OF(for_one); i++)
        if (option_given(invocation, for_one[i]))
            return FAIL(error,
                        "--%s: this is for one mesh, and %zu are named" HINT
                        "check them one at a time",
                        for_one[i], paths->count);
    MeshReport *reports = mem_zeroed(paths->count, sizeof *reports);
    size_t count = 0;
    bool ok = true, any_failed = false;
    for (; ok && count < paths->count; count++) {
        reports[count] = (MeshReport){paths->items[count], .result = result_new()};
        ok = check_one(invocation, &reports[count], error);
        if (!ok && !strstr(error->text, paths->items[count]))
            error_set(error, "%s: %s", paths->items[count], error->text);
        any_failed |= reports[count].gate_failed;
    }
    invocation->gate_failed = any_failed;
    Result result = overview_of(reports, count, option_given(invocation, "simulate"));
    ok = ok && print_result(invocation, &result, error);
    result_free(&result);
    free(reports);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    const Strings *named = &invocation->paths[0];
    if (!named->count)
        return refuse_usage(invocation, "it takes one mesh or scene, or several", error);
    const char *plot = option_text(invocation, "plot");
    const char *page = option_text(invocation, "page");
    if ((plot && !figure_check_path(plot, "--plot", error)) ||

        !check_simulate_options_agree(invocation, error))
        return false;
    if (page && !path_has_ending(page, ".html"))
        return FAIL(
            error, "--page: '%.200s' is not the name of a page" HINT "end the name in .html", page);
    if (has_edits(invocation) && option_given(invocation, "vs-nav"))
        return FAIL(error, "--vs-nav gives a second mesh, and the edits make another" HINT
                           "keep one of the two");
    if (named->count > 1 ||
        (path_is_folder(named->items[0]) && !mesh_file_sniff(named->items[0]))) {
        Strings paths = {0};
        bool ok = check_list_meshes(named, &paths, &invocation->warnings, error) &&
                  check_several(invocation, &paths, error);
        strings_free(&paths);
        return ok;
    }
    MeshReport only = {named->items[0], .result = result_new()};
    bool ok = check_one(invocation, &only, error) && print_result(invocation, &only.result, error);
    result_free(&only.result);
    return ok;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .summary = "What is wrong with this mesh? Faults found with no log at all",
    .usage = "check MESH [--world MAP] [OPTION...]\ncheck MESH|DIR... [--maps DIR] [OPTION...]",
    .about =
        "Findings come worst first: by severity, then by the share of routes that pass them.\n",
    .examples = "snag check map.nav --world map.bsp --plot faults.png\n"
                "snag check map.nav --near -1408,920,163\n"
                "snag check map.nav --gate errors==0\n"
                "snag check map.nav --world map.bsp --simulate --fix ladders\n"
                "snag check maps --maps maps --kind ladder --agent recon,support\n"
                "snag check old.json --vs-nav new.json --world e1m6.bsp\n",
    .options = (const Option *const[]){WORLD_OPTIONS, OWN_OPTIONS, VS_EDIT_OPTIONS,
                                       SIMULATE_OPTIONS, FOLLOWER_OPTIONS, NULL},
    .run = run,
};
