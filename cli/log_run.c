#include "cli/log_run.h"

#include "cli/progress.h"

enum { IN_INI = OPTION_IN_INI, REPEATS = OPTION_REPEATS };
enum { MOST_RULES = 1000 };

static const double LEAST_RATE = 0.001, MOST_RATE = 1e9; // Hz: a clock may count nanoseconds

const Option ARM_OPTIONS[] = {
    {"vs", NULL, "the paths after it are the second arm, the change", REPEATS, 0},
    {"labels", "A,B", "names for the arms; also chooses and orders 'arm' facts", IN_INI, 0},
    {"keep-unfinished", NULL, "keep matches that lack match_end when others have it", IN_INI, 0},
    {0},
};

const Option MAP_OPTIONS[] = {
    {"map", "NAME", "use only the matches on this map", 0, 0},
    {"maps", "DIR", "where to find meshes and worlds by map name (repeatable)", REPEATS | IN_INI,
     0},
    {"nav", "FILE", "the mesh, for both arms", IN_INI, 0},
    {"vs-nav", "FILE", "the second arm's mesh", 0, 0},
    {"world", "FILE", "the map's geometry", IN_INI, 0},
    {"assume-map", "NAME", "the map of logs that name none", IN_INI, 0},
    {0},
};

const Option WORLD_OPTIONS[] = {
    {"world", "FILE", "the map's geometry: its floors, walls, ladders and spawns", IN_INI, 0},
    {"maps", "DIR", "where to find that by the mesh's name (repeatable)", REPEATS | IN_INI, 0},
    {0},
};

const Option READ_OPTIONS[] = {
    {"column", "ROLE=NAME", "read a column under another name, as in x=pos_x (repeatable)", REPEATS,
     0},
    {"rate", "HZ", "rows per second for each bot, or frames per second, in a log with no clock",
     IN_INI, 0},
    {"strict", NULL, "make a torn or foreign line an error", IN_INI, 0},
    {0},
};

const Option FILTER_OPTIONS[] = {
    {"where", "FILTER", "use only the matches and events that fit (repeatable)", REPEATS | IN_INI,
     0},
    {"exclude", "FILTER", "leave out those that fit (repeatable)", REPEATS, 0},
    {"region", "NAME=SHAPE", "name a region, as in 'ramp=box(720,137,584,256)' (repeatable)",
     REPEATS, 0},
    {"define", "NAME=FILTER", "add a metric that counts the events that fit (repeatable)", REPEATS,
     0},
    {0},
};

static MapCache *open_cache(const Invocation *invocation, const char *vs_nav, Error *error)
{
    Strings folders = {0};
    option_list(invocation, "maps", false, &folders);
    MapCache *map_cache = map_cache_open(
        &(MapCacheOptions){&folders, option_text(invocation, "nav"), vs_nav,
                           option_text(invocation, "world"), option_typed(invocation, "world")},
        error);
    strings_free(&folders);
    return map_cache;
}

MapCache *open_map_cache(const Invocation *invocation, Error *error)
{
    return open_cache(invocation, option_text(invocation, "vs-nav"), error);
}

MapCache *open_one_arms_map_cache(const Invocation *invocation, Error *error)
{
    return open_cache(invocation, NULL, error);
}

bool read_log_options(const Invocation *invocation, LogDialects **dialects, LogOptions *options,
                      Error *error)
{
    Strings columns = {0};
    option_list(invocation, "column", false, &columns);
    *dialects = log_dialects_new(&invocation->config, &columns, error);
    *options = (LogOptions){*dialects, option_given(invocation, "strict"), invocation->jobs,
                            .has_meshes = option_given(invocation, "nav") ||
                                          option_given(invocation, "maps")};
    strings_free(&columns);
    return *dialects &&
           option_number(invocation, "rate", LEAST_RATE, MOST_RATE, &(*dialects)->rate, error);
}

static bool read_labels(const Invocation *invocation, Strings *labels, Error *error)
{
    option_list(invocation, "labels", true, labels);
    ARRAY_EACH(char *, label, *labels) { // no shell has taken the quotes off those in snag.ini
        size_t length = strlen(*label);
        if (length > 2 && **label == '"' && (*label)[length - 1] == '"') {
            memmove(*label, *label + 1, length - 2);
            (*label)[length - 2] = '\0';
        }
    }
    if (!option_given(invocation, "labels") ||
        (labels->count == ARM_COUNT && strcmp(labels->items[0], labels->items[1]) != 0))
        return true;
    return FAIL(error,
                "%s: '%.100s' is not two different names" HINT "write them like master,\"this PR\"",
                option_origin(invocation, "labels"), option_text(invocation, "labels"));
}

static bool read_inputs(LogRun *run, const Invocation *invocation, Error *error)
{
    Inputs *inputs = &run->inputs;
    size_t standard_inputs = 0;
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(char *const, path, invocation->paths[arm]) {
            strings_add(&inputs->paths[arm], *path);
            standard_inputs += strcmp(*path, "-") == 0;
        }
    }
    if (!inputs->paths[ARM_BASE].count)
        return refuse_usage(invocation,
                            inputs->paths[ARM_CHANGE].count ? "the first arm is missing"
                                                            : "no logs are named",
                            error);
    if (standard_inputs > 1)
        return FAIL(error, "standard input can be read only once" HINT
                           "name '-' once, and give the rest as files");
    inputs->only_map = option_text(invocation, "map");
    inputs->assume_map = option_text(invocation, "assume-map");
    inputs->keep_unfinished = option_given(invocation, "keep-unfinished");

    return read_labels(invocation, &inputs->labels, error) &&
           read_log_options(invocation, &run->dialects, &inputs->logs, error);
}

static bool read_filter_option(Plan *plan, const Given *given, Error *error)
{
    const char *name = given->option->name;
    bool keeps = strcmp(name, "where") == 0;
    if (strcmp(name, "define") == 0)
        return metrics_define(&plan->metrics, given->value, given->origin, &plan->scope, error);
    if (!keeps && strcmp(name, "exclude") != 0)
        return true;
    FilterRule rule = {mem_format("%s%s", keeps ? "all but " : "", given->value), .keeps = keeps,
                       .typed = given->typed};
    return exclusions_add(&plan->exclusions, rule, given->value, given->origin, &plan->scope,
                          error);
}

static bool read_plan(Plan *plan, const Invocation *invocation, Error *error)
{
    bool ok = true;
    ARRAY_EACH(const Given, given, invocation->given) {
        if (strcmp(given->option->name, "region") == 0)
            ok = ok && filter_define_region(given->value, given->origin, &plan->scope, error);
    }
    ok = ok && plan_read(plan, &invocation->config, error);
    ARRAY_EACH(const Given, given, invocation->given)
        ok = ok && read_filter_option(plan, given, error);
    if (ok && plan->exclusions.filters.count > MOST_RULES)
        return FAIL(error,
                    "there are over %d exclusions" HINT
                    "put many shapes in one [region], and exclude that",
                    MOST_RULES);

    const Given *by = option_given(invocation, "by");
    Strings events = {0};
    option_list(invocation, "events", true, &events);
    ok = ok && plan_cluster(plan, &events, option_origin(invocation, "events"), error) &&
         (!by || plan_group_by(plan, by->value, by->origin, error));
    strings_free(&events);
    return ok;
}

bool log_run_plan(LogRun *run, const Invocation *invocation, Error *error)
{
    *run = (LogRun){0};
    plan_init(&run->plan);
    if (!read_inputs(run, invocation, error) || !read_plan(&run->plan, invocation, error))
        return false;
    run->map_cache = open_map_cache(invocation, error);
    return run->map_cache;
}

bool log_run_load(LogRun *run, ArmsWanted wanted, Error *error)
{
    ProgressLine line;
    progress_begin(&line, "reading files");
    run->inputs.progress = &line.progress;
    bool ok = dataset_load(&run->dataset, &run->inputs, wanted, &run->plan, run->map_cache, error);
    run->inputs.progress = NULL;
    progress_end(&line);
    return ok;
}

bool log_run_need_places(const LogRun *run, Error *error)
{
    ARRAY_EACH(const Match, match, run->dataset.loaded.matches) {
        if (match->is_table_row)
            return FAIL(error,
                        "%s: a per-match table has no events or positions" HINT
                        "pass the logs themselves, or what `snag export events` makes of them",
                        match->path);
    }
    return true;
}

void log_run_pass_warnings(LogRun *run, Invocation *invocation)
{
    warnings_append(&invocation->warnings, &run->dataset.loaded.warnings);
    warnings_free(&run->dataset.loaded.warnings);
}

Hotspots log_run_find_spots(LogRun *run, Invocation *invocation, const HotspotOptions *options)
{
    Hotspots hotspots = hotspots_find(&run->dataset.arms, options);
    hotspots_describe(&hotspots, &run->dataset.loaded.warnings);
    log_run_pass_warnings(run, invocation);
    return hotspots;
}

void log_run_free(LogRun *run, Invocation *invocation)
{
    log_run_pass_warnings(run, invocation);
    dataset_free(&run->dataset);
    map_cache_free(run->map_cache);
    plan_free(&run->plan);
    strings_free(&run->inputs.paths[ARM_BASE]);
    strings_free(&run->inputs.paths[ARM_CHANGE]);
    strings_free(&run->inputs.labels);
    if (run->dialects)
        log_dialects_free(run->dialects);
}
