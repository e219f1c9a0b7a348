#include "report/replay/replay.h"
#include "cli/edit_options.h"
#include "cli/follower_options.h"
#include "cli/log_run.h"
#include "cli/question.h"
#include "cli/replay_files.h"
#include "core/files.h"
#include "report/figure/figure.h"
#include "study/level/loaded_level.h"
#include "study/level/world_fit.h"

static const Option PLACE_OPTIONS[] = {
    {"spot", "MAP@X,Y,Z", "replay the nearest spot in the logs; X,Y,Z will do for one map", 0, 0},
    {"from", "X,Y,Z", "start here", 0, 0},
    {"to", "X,Y,Z", "the goal; with --spot, in place of the logs' own", 0, 0},
    {0},
};

static const Option TRIAL_OPTIONS[] = {
    {"fix", "NAME,...", "add an arm with these fixes (repeatable)", OPTION_REPEATS, 0},
    {"base-fix", "NAME,...", "the first arm's fixes (default: none)", 0, 0},
    {"try-fixes", NULL, "try each fix, all but each, and the edit that `snag fix` finds", 0, 0},
    {"list-fixes", NULL, "explain the fixes", 0, 0},
    {"agent", "NAME,...", "presets, or [agent] sections of snag.ini",
     OPTION_REPEATS | OPTION_IN_INI, 0},
    {"repeats", "N", "trials for each start and agent (default 8; from logs, enough for 192)",
     OPTION_IN_INI, 0},
    {"seconds", "S", "for each trial (default: enough for its route)", 0, 0},
    {0},
};

static const Option OUTPUT_OPTIONS[] = {
    {"trace", NULL, "tell one trial's decisions in words", 0, 0},
    {"plot", "FILE", "draw the tracks to an .svg or .png", OPTION_WRITES, 0},
    {"log", "DIR", "write each trial as a native log", OPTION_WRITES, 0},
    {"save", "FILE", "cut the place out as a scene that replays alone", OPTION_WRITES, 0},
    {0},
};

// What every form of the command has.
typedef struct {
    Invocation *invocation;
    ReplayOptions options;
    NavVec from, to; // in the game's frame
    MapCache *map_cache;
    MeshFile other_mesh; // zeroed without --vs-nav
    Replay replay;
} Job;

static bool read_options(Job *job, Error *error)
{
    const Invocation *invocation = job->invocation;
    ReplayOptions *options = &job->options;
    *options = (ReplayOptions){.seed = invocation->seed,
                               .jobs = invocation->jobs,
                               .warnings = &job->invocation->warnings,
                               .base_fixes = option_text(invocation, "base-fix"),
                               .try_fixes = option_given(invocation, "try-fixes")};
    option_list(invocation, "agent", true, &options->agents);
    option_list(invocation, "fix", false, &options->fixes);
    const char *plot = option_text(invocation, "plot");
    size_t repeats = 0;
    double seconds = 0;
    bool ok = read_vs_edits(invocation, &options->edits, error) &&
              read_follower_options(invocation, &options->followers, error) &&
              option_count(invocation, "repeats", 1, MOST_REPEATS, &repeats, error) &&
              option_number(invocation, "seconds", 1, NAV_LONGEST_TRIAL, &seconds, error) &&
              option_point(invocation, "from", &job->from, error) &&
              option_point(invocation, "to", &job->to, error) &&
              (!plot || figure_check_path(plot, "--plot", error));
    options->repeats = (unsigned)repeats;
    options->seconds = (float)seconds;
    return ok;
}

// With two arms of logs, spots and meshes are as in `snag report`.
static bool has_two_arms(const Invocation *invocation)
{
    return option_given(invocation, "vs") || option_typed(invocation, "labels");
}

// With one, --vs-nav is an arm of the replay and not the mesh of some of the logs, so the map cache
// goes without it.
static bool read_maps(Job *job, Error *error)
{
    Invocation *invocation = job->invocation;
    if (has_two_arms(invocation)) {
        job->map_cache = open_map_cache(invocation, error);
        return job->map_cache;
    }
    job->map_cache = open_one_arms_map_cache(invocation, error);
    const char *other = option_text(invocation, "vs-nav");
    if (other)
        output_protect(other);
    return job->map_cache &&
           (!other || mesh_file_read(other, &job->other_mesh, &invocation->warnings, error));
}

static const MeshFile *other_mesh(const Job *job)
{
    return job->other_mesh.mesh ? &job->other_mesh : NULL;
}

static bool answer(Job *job, Error *error)
{
    Invocation *invocation = job->invocation;
    const Experiment *experiment = &job->replay.experiment;
    map_cache_warnings(job->map_cache, &invocation->warnings);
    if (!experiment->follower->keeps_to_mesh)
        warn_of_world_misfit(experiment->mesh_file, experiment->given_world,
                             experiment->agents.items[0], &invocation->warnings);
    if (!replay_write_files(invocation, &job->replay, error))
        return false;
    Result result = result_new();
    replay_report(&result, &job->replay);
    if (option_given(invocation, "trace"))
        replay_report_trace(&result, &job->replay);
    return print_result(invocation, &result, error);
}

static bool replay_dataset(Job *job, LogRun *logs, Error *error)
{
    Invocation *invocation = job->invocation;
    HotspotOptions every_spot;
    if (!read_spot_options(invocation, &every_spot, error))
        return false;
    every_spot.top = 0;
    Hotspots hotspots = log_run_find_spots(logs, invocation, &every_spot);
    SpotChoice choice = {option_text(invocation, "spot"),
                         option_given(invocation, "to") ? &job->to : NULL, other_mesh(job)};

    ReplaySources sources = {job->map_cache, &invocation->config, &logs->inputs.logs};
    bool ok = replay_spot(&job->replay, &hotspots, &choice, &sources, &job->options,
                          &invocation->warnings, error) &&
              answer(job, error);
    hotspots_free(&hotspots);
    return ok;
}

static bool replay_logs(Job *job, Error *error)
{
    Invocation *invocation = job->invocation;
    if (option_given(invocation, "from"))
        return FAIL(error, "--spot takes its starts from the logs, and --from gives another" HINT
                           "keep one of the two");
    LogRun logs;
    bool ok = log_run_plan(&logs, invocation, error);
    logs.plan.measures = false;
    map_cache_free(logs.map_cache);
    logs.map_cache = job->map_cache;
    ok = ok && log_run_load(&logs, has_two_arms(invocation) ? ARMS_ANY : ARMS_POOLED, error) &&
         log_run_need_places(&logs, error) && replay_dataset(job, &logs, error);
    logs.map_cache = NULL;
    log_run_free(&logs, invocation);
    return ok;
}

static bool check_no_rival(const Invocation *invocation, const LoadedLevel *loaded, Error *error)
{
    if (!invocation->paths[0].count)
        return true;
    const char *path = invocation->paths[0].items[0];
    if (option_typed(invocation, "nav") && (loaded->scene.mesh.mesh || loaded->own_mesh.mesh))
        return FAIL(error,
                    "%s has a mesh, and --nav gives another" HINT
                    "drop --nav, or compare the two with --vs-nav",
                    path);
    return true;
}

static void warn_if_far(Job *job, const char *option, NavVec game)
{
    const Experiment *experiment = &job->replay.experiment;
    const Frame *frame = &experiment->frame;
    const NavMesh *mesh = experiment->origin.mesh;
    float distance = nav_mesh_nearest_area(mesh, frame_in(frame, game), INFINITY).distance;
    if (nav_mesh_area_at(mesh, frame_in(frame, game)).index == NAV_NONE)
        warn(&job->invocation->warnings, "far_from_mesh",
             "%s is %.0f %s from the nearest area. Check the coordinates; `snag nav nearest` finds "
             "that area.",
             option, frame_length_out(frame, distance), frame_unit(frame));
}

static bool choose_starts(Job *job, Error *error)
{
    const Invocation *invocation = job->invocation;
    Experiment *experiment = &job->replay.experiment;
    Script *script = &experiment->script;
    bool from = option_given(invocation, "from"), to = option_given(invocation, "to");
    if (from != to)
        return FAIL(error, "--%s is given without --%s" HINT "give both", from ? "from" : "to",
                    from ? "to" : "from");
    if (from) {
        warn_if_far(job, "--from", job->from);
        warn_if_far(job, "--to", job->to);
        script_clear_starts(script);
        Start *start =
            script_add_start(script, "start", "--from", frame_in(&experiment->frame, job->from));
        ARRAY_PUSH(start->goals, (NavGoal){.position = frame_in(&experiment->frame, job->to)});
    }
    ARRAY_EACH(const Start, start, script->starts)
        if (start->goals.count)
            return true;
    return FAIL(error, "there is no start with a goal to replay" HINT
                       "give --from X,Y,Z and --to X,Y,Z, or add a [start NAME] with 'at' and "
                       "'goal' to the scene");
}

static bool replay_place(Job *job, Error *error)
{
    Invocation *invocation = job->invocation;
    const Strings *paths = &invocation->paths[0];
    const char *path = paths->count ? paths->items[0] : NULL;
    if (!path && !option_given(invocation, "from") && !option_given(invocation, "to"))
        return refuse_usage(invocation, "there is nothing to replay", error);
    if (paths->count > 1 || invocation->paths[ARM_CHANGE].count ||
        (path && (path_is_folder(path) || (path_exists(path) && !mesh_file_sniff(path)))))
        return FAIL(error,
                    "replay: %s is not one scene or mesh" HINT
                    "a scene begins with [scene]; for logs, add --spot MAP@X,Y,Z, as "
                    "'snag hotspots' prints it",
                    paths->count == 1 ? path : "this");
    LoadedLevel loaded;
    bool ok =
        loaded_level_open(&loaded, path, option_text(invocation, "map"), job->map_cache,
                          &invocation->warnings, error) &&
        check_no_rival(invocation, &loaded, error) &&
        experiment_open_level(&loaded, &invocation->config, &job->options.agents,
                              job->options.followers.chosen, &job->replay.experiment, error) &&
        choose_starts(job, error);
    job->replay.title = mem_string(loaded.map);
    ok =
        ok && replay_run(&job->replay, &job->options, other_mesh(job), error) && answer(job, error);
    loaded_level_free(&loaded);
    return ok;
}

static bool run(Invocation *invocation, Error *error)
{
    if (option_given(invocation, "list-fixes")) {
        Result result = result_new();
        fixes_report(&result);
        return print_result(invocation, &result, error);
    }
    Job job = {.invocation = invocation};
    bool ok = read_options(&job, error) && read_maps(&job, error) &&
              (option_given(invocation, "spot") ? replay_logs : replay_place)(&job, error);
    replay_free(&job.replay);
    mesh_file_free(&job.other_mesh);
    map_cache_free(job.map_cache);
    strings_free(&job.options.agents);
    strings_free(&job.options.fixes);
    ARRAY_FREE(job.options.edits);
    return ok;
}

const Command REPLAY_COMMAND = {
    .name = "replay",
    .summary = "Why there? Simulate bots at one place, and try fixes or another mesh",
    .usage = "replay SCENE [OPTION...]\n"
             "replay --nav MESH [--world MAP] --from X,Y,Z --to X,Y,Z [OPTION...]\n"
             "replay PATH... [--vs PATH...] --spot MAP@X,Y,Z --maps DIR [OPTION...]",
    .about = "The first arm is stock. Each --fix adds an arm, as does each --vs- option.\n"
             "All arms get the same trials.\n",
    .examples = "snag replay fixtures/scenes/rim.ini --fix steer-on --trace\n"
                "snag replay runs --maps maps --spot dm4@200,-900,24 --try-fixes\n"
                "snag replay --nav old.nav --vs-nav new.nav --world map.bsp --from 0,0,0 --to "
                "500,0,64\n",
    .options =
        (const Option *const[]){PLACE_OPTIONS, TRIAL_OPTIONS, FOLLOWER_OPTIONS, VS_EDIT_OPTIONS,
                                OUTPUT_OPTIONS, ARM_OPTIONS, EVENTS_OPTION, WATCH_OPTIONS,
                                MAP_OPTIONS, FILTER_OPTIONS, READ_OPTIONS, NULL},
    .run = run,
};
