#include "report/fix/fix.h"
#include "cli/follower_options.h"
#include "cli/log_run.h"
#include "cli/progress.h"
#include "cli/repeat.h"
#include "core/files.h"
#include "core/output.h"
#include "ingest/trials/followers.h"
#include "report/render/command.h"
#include "study/level/loaded_level.h"
#include "study/level/world_fit.h"
#include "study/matches/mesh_warnings.h"

extern const Command CHECK_COMMAND, REPLAY_COMMAND;

enum { LOGGED_SPOTS = 12, LOGGED_SPOT_TRIALS = 96, RIVAL_MATCHES = 40 };

static const Option OWN_OPTIONS[] = {
    {"output", "DIR", "the folder to write to; it is created if need be", OPTION_WRITES, 'o'},
    {"base-fix", "NAME,...", "the fixes that the bots have (default: none)", OPTION_IN_INI, 0},
    {"agent", "NAME,...", "presets, or [agent] sections of snag.ini",
     OPTION_REPEATS | OPTION_IN_INI, 0},
    {0},
};

typedef struct {
    Invocation *invocation;
    Strings agents;
    FollowerOptions followers;
    MapCache *map_cache;
    const char *level;      // the scene or mesh that was named; may be NULL
    const WorldFile *world; // NULL when there is none, or the level has its own
} Job;

// The world is named outright, since the other command would look for it by the mesh's name.
static Text command_on_mesh(const Command *other, const Job *job, const Experiment *experiment)
{
    Text command = {0};
    text_format(&command, "snag %s", other->name);
    command_add_path(&command, job->level ? job->level : experiment->mesh_file->path);
    if (job->world)
        command_add_option(&command, "world", job->world->path);
    repeat_options(&command, other, job->invocation,
                   (const char *[]){"nav", "world", "maps", "agent", "follower", "base-fix",
                                    "vs-follower", "vs-agent", NULL});
    return command;
}

// A check that simulates nothing refuses these.
static void add_bot_options(Text *command, const Invocation *invocation)
{
    static const char *const NAMES[] = {"follower", "base-fix"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (option_given(invocation, NAMES[i]))
            command_add_option(command, NAMES[i], option_text(invocation, NAMES[i]));
}

static FixCommands commands_make(const Job *job, const Experiment *experiment, bool logged)
{
    Text check = command_on_mesh(&CHECK_COMMAND, job, experiment), simulate = {0}, agents = {0};
    text_format(&simulate, "%s --simulate", check.bytes);
    add_bot_options(&simulate, job->invocation);
    ARRAY_EACH(char *const, agent, job->agents)
        text_add_item(&agents, ",", *agent);
    if (agents.length)
        command_add_option(&simulate, "agent", agents.bytes);
    text_free(&agents);
    Text on_mesh = command_on_mesh(&REPLAY_COMMAND, job, experiment);
    add_bot_options(&on_mesh, job->invocation);
    Text on_logs = logged ? repeat_as(&REPLAY_COMMAND, job->invocation, LOGS_NAMED) : (Text){0};
    return (FixCommands){check.bytes, simulate.bytes, on_mesh.bytes, on_logs.bytes};
}

static bool save(const Job *job, const Fix *fix, const FixOptions *options, Result *result,
                 Error *error)
{
    Invocation *invocation = job->invocation;
    FixCauses causes = fix_find_causes(fix, options);
    FixCommands commands = commands_make(job, fix->experiment, options->logged);
    bool ok = fix_save(fix, &causes, option_text(invocation, "output"), commands, invocation->jobs,
                       result, &invocation->warnings, error);
    free(commands.check);
    free(commands.simulate);
    free(commands.replay_mesh);
    free(commands.replay_logs);
    fix_causes_free(&causes);
    return ok;
}

// Without it bots meet no walls, so an edit that sends them into one could pass for a cure.
static bool need_world(const Job *job, const Experiment *experiment, Error *error)
{
    const NavLevel *level = &experiment->origin;
    if (level->world->approximated)
        return FAIL(error,
                    "there is no map for %s, and without its walls snag cannot tell whether an "
                    "edit helps" HINT "give it with --world FILE, or its folder with --maps DIR",
                    experiment->map);
    const char *mesh = experiment->mesh_file->path;
    if (!job->world || path_same_file(job->world->path, mesh)) // a file fits itself
        return true;
    char *misfit = world_misfit(level->mesh, level->world, experiment->agents.items[0]);
    bool ok = !misfit ||
              FAIL(error, "%s does not fit %s: %s" HINT "give the mesh's own map with --world FILE",
                   mesh, job->world->path, misfit);
    free(misfit);
    return ok;
}

static bool search_and_save(const Job *job, Experiment *experiment, const Replays *logged,
                            Error *error)
{
    Invocation *invocation = job->invocation;
    const char *folder = option_text(invocation, "output");
    const char *fixes = option_text(invocation, "base-fix");
    FixOptions options = {.logged = logged, .seed = invocation->seed, .jobs = invocation->jobs};
    if ((fixes && !fixes_parse(experiment->follower, fixes, &options.fixes, error)) ||
        !fix_prepare_folder(experiment, folder, error))
        return false;
    map_cache_warnings(job->map_cache, &invocation->warnings);
    Fix fix = {0};
    Result result = result_new();
    ProgressLine line;
    progress_begin(&line, "searching spots");
    options.progress = &line.progress;
    FixRivals rivals;
    RoamingOptions roaming = {RIVAL_MATCHES, options.seed, options.jobs};
    bool ok =
        fix_rivals_price(&rivals, experiment, &job->followers, options.fixes, roaming, error) &&
        fix_search(&fix, experiment, &options, error);
    fix.rivals = &rivals;
    ok = ok && save(job, &fix, &options, &result, error);
    progress_end(&line);
    ok = ok && print_result(invocation, &result, error);
    result_free(&result);
    fix_free(&fix);
    fix_rivals_free(&rivals);
    return ok;
}

static bool fix_level(Job *job, const char *path, Error *error)
{
    Invocation *invocation = job->invocation;
    LoadedLevel loaded = {0};
    Experiment experiment = {0};
    job->map_cache = open_map_cache(invocation, error);
    job->level = path;
    bool ok = job->map_cache &&
              loaded_level_open(&loaded, path, option_text(invocation, "map"), job->map_cache,
                                &invocation->warnings, error) &&
              experiment_open_level(&loaded, &invocation->config, &job->agents,
                                    job->followers.chosen, &experiment, error);
    if (ok && !loaded.has_own_world)
        ok = map_cache_world(job->map_cache, loaded.map, &loaded.mesh->frame, &job->world, error);
    // Argus finds a graph by the name of the map, whatever the graph's own file is called.
    char *map =
        ok && job->world && job->world->game == GAME_QUAKE && !option_given(invocation, "map")
            ? mem_substring(path_name(job->world->path), strcspn(path_name(job->world->path), "."))
            : NULL;
    experiment.map = map ? map : experiment.map;
    ok =
        ok && need_world(job, &experiment, error) && search_and_save(job, &experiment, NULL, error);
    free(map);
    experiment_free(&experiment);
    loaded_level_free(&loaded);
    map_cache_free(job->map_cache);
    return ok;
}

static bool open_logged_map(Job *job, const Hotspots *hotspots, Experiment *experiment,
                            Error *error)
{
    if (hotspots->maps.count != 1)
        return FAIL(error,
                    "fix: the logs have %zu maps, and a search is for one" HINT
                    "choose it with --map NAME; `snag inspect` lists them",
                    hotspots->maps.count);
    const MapSpots *map = hotspots->maps.items;

    if (!map->mesh)
        return FAIL(error,
                    "there is no mesh for %s to fix" HINT
                    "give it with --nav FILE, or its folder with --maps DIR",
                    map->map);
    if (share_on_mesh(&map->arms) < LEAST_ON_MESH)
        return FAIL(error,
                    "only %.0f %% of the positions in the logs of %s are on %s" HINT
                    "give the mesh that they were played on with --nav FILE; `snag hotspots` tells "
                    "whether other --axes would fit",
                    100 * share_on_mesh(&map->arms), map->map, map->mesh->path);
    ARRAY_EACH(const Match *const, match, map->arms.matches[ARM_BASE])
        if ((*match)->mesh && (*match)->mesh != map->mesh)
            return FAIL(error,
                        "fix: the logs were played on both %s and %s" HINT
                        "give only the logs of one mesh, or name the mesh with --nav FILE",
                        map->mesh->path, (*match)->mesh->path);
    return map_cache_world(job->map_cache, map->map, &map->frame, &job->world, error) &&
           experiment_open(experiment,
                           (ExperimentSetup){map->mesh, job->world ? job->world->world : NULL,
                                             map->map, NULL, &job->invocation->config, &job->agents,
                                             job->followers.chosen},
                           error);
}

static bool fix_dataset(Job *job, LogRun *logs, Error *error)
{
    Invocation *invocation = job->invocation;
    HotspotOptions top = hotspot_defaults();
    top.top = LOGGED_SPOTS;
    top.ranking = RANK_SECONDS;
    Hotspots hotspots = log_run_find_spots(logs, invocation, &top);
    ReplaySources sources = {job->map_cache, &invocation->config, &logs->inputs.logs};
    ReplayOptions options = {job->agents, .followers.chosen = job->followers.chosen,
                             .seed = invocation->seed, .jobs = invocation->jobs,
                             .base_fixes = option_text(invocation, "base-fix")};
    Experiment experiment = {0};
    Replays replays = {0};
    bool ok = open_logged_map(job, &hotspots, &experiment, error) &&
              need_world(job, &experiment, error) &&
              replay_first_spots(&replays, &hotspots, (TopSpots){LOGGED_SPOTS, LOGGED_SPOT_TRIALS},
                                 &sources, &options, error) &&
              search_and_save(job, &experiment, &replays, error);
    replays_free(&replays);
    experiment_free(&experiment);
    hotspots_free(&hotspots);
    return ok;
}

static bool fix_logs(Job *job, Error *error)
{
    LogRun logs;
    bool ok = log_run_plan(&logs, job->invocation, error);
    logs.plan.measures = false;
    job->map_cache = logs.map_cache;
    ok = ok && log_run_load(&logs, ARMS_POOLED, error) && log_run_need_places(&logs, error) &&
         fix_dataset(job, &logs, error);
    log_run_free(&logs, job->invocation);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    if (!option_given(invocation, "output"))
        return refuse_usage(invocation, "there is no folder to write to", error);
    if (option_given(invocation, "vs-nav"))
        return FAIL(error, "--vs-nav: a search is for one mesh" HINT "give it with --nav");
    const Strings *paths = &invocation->paths[0];
    const char *first = paths->count ? paths->items[0] : NULL;
    bool is_level = paths->count == 1 && !path_is_folder(first) && mesh_file_sniff(first);
    if (is_level && option_typed(invocation, "nav"))
        return FAIL(error, "%s is a mesh, and --nav gives another" HINT "drop one of them", first);
    Job job = {.invocation = invocation};
    if (!read_follower_options(invocation, &job.followers, error))
        return false;
    option_list(invocation, "agent", true, &job.agents);
    bool ok = !first || is_level ? fix_level(&job, first, error) : fix_logs(&job, error);
    strings_free(&job.agents);
    return ok;
}

const Command FIX_COMMAND = {
    .name = "fix",
    .summary = "Search for edits to a mesh that stop bots from getting stuck",
    .usage = "fix [PATH...] --nav MESH --world MAP -o DIR [OPTION...]\n"
             "fix SCENE -o DIR [OPTION...]",
    .about =
        "The spots come from the logs, or with no PATH from simulated matches.\n"
        "Writes the edited mesh, edits.txt, report.md, index.html and a picture of each edit.\n",
    .examples = "snag fix runs --nav dm4.json --world dm4.bsp --base-fix all -o fixed\n"
                "snag fix --maps maps --map de_yard -o fixed\n",
    .options = (const Option *const[]){OWN_OPTIONS, FOLLOWER_OPTIONS, MAP_OPTIONS, FILTER_OPTIONS,
                                       READ_OPTIONS, NULL},
    .run = run,
};
