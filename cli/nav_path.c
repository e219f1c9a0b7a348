#include "cli/detour_options.h"
#include "cli/log_run.h"
#include "report/mesh/queries.h"

static const Option OWN_OPTIONS[] = {
    {"from", "X,Y,Z", "where the bot stands", 0, 0},
    {"to", "X,Y,Z", "its goal", 0, 0},
    {"agent", "NAME", "a preset, or an [agent] section of snag.ini", 0, 0},
    {"follower", "NAME", "whose planner to use, such as walker (default: by the mesh)", 0, 0},
    {"world", "FILE", "the map's geometry, which drops and lookups depend on", 0, 0},
    {"maps", "DIR", "where to find that by the mesh's name (repeatable)",
     OPTION_REPEATS | OPTION_IN_INI, 0},
    {0},
};

// A Detour mesh is asked directly, for the sake of filters and a scene's obstacles.
static bool plan(Invocation *invocation, const LoadedLevel *loaded, const Experiment *experiment,
                 NavVec from, NavVec to, NavRoute *route, Error *error)
{
    const NavAgent *agent = experiment->agents.items[0];
    bool asks_detour = experiment->follower->keeps_to_mesh;
    if (!asks_detour && loaded->mesh->mesh->tiles && filter_is_given(invocation))
        return FAIL(error, "--exclude, --cost and --exclude-flags are for Detour's planner" HINT
                           "give this follower an --agent that has 'exclude' or 'costs'");
    if (!asks_detour && !filter_is_given(invocation)) {
        *route = route_planned(experiment->follower, &experiment->origin, agent, from, to);
        return true;
    }
    DetourQuery query;
    bool ok = read_detour_query(invocation, loaded, agent, &query, error);
    if (ok)
        *route = detour_query_path(&query, from, to, &invocation->warnings);
    detour_query_close(&query);
    return ok;
}

static bool answer(Invocation *invocation, const LoadedLevel *loaded, const Experiment *experiment,
                   NavVec from, NavVec to, Error *error)
{
    NavRoute route;
    if (!plan(invocation, loaded, experiment, frame_in(&experiment->frame, from),
              frame_in(&experiment->frame, to), &route, error))
        return false;
    suggest_axes(invocation, loaded->mesh, (NavVec[]){from, to}, 2);
    Result result = result_new();
    route_report(&result, &route, experiment);
    free(route.points);
    return print_result(invocation, &result, error);
}

static bool run(Invocation *invocation, Error *error)
{
    if (invocation->paths[0].count != 1)
        return refuse_usage(invocation, "it takes one mesh", error);
    if (!option_given(invocation, "from") || !option_given(invocation, "to"))
        return refuse_usage(invocation, "it needs both --from and --to", error);
    NavVec from, to;
    if (!option_point(invocation, "from", &from, error) ||
        !option_point(invocation, "to", &to, error))
        return false;
    const char *name = option_text(invocation, "follower");
    const NavFollower *follower = name ? follower_named(name, error) : NULL;
    if (name && !follower)
        return false;
    MapCache *map_cache = open_map_cache(invocation, error);
    if (!map_cache)
        return false;

    Strings agents = {0};
    option_list(invocation, "agent", false, &agents);
    LoadedLevel loaded;
    Experiment experiment = {0};
    bool ok = loaded_level_open(&loaded, invocation->paths[0].items[0], NULL, map_cache,
                                &invocation->warnings, error);
    map_cache_warnings(map_cache, &invocation->warnings);
    ok = ok &&
         experiment_open_level(&loaded, &invocation->config, &agents, follower, &experiment,
                               error) &&
         answer(invocation, &loaded, &experiment, from, to, error);
    experiment_free(&experiment);
    loaded_level_free(&loaded);
    map_cache_free(map_cache);
    strings_free(&agents);
    return ok;
}

const Command NAV_PATH_COMMAND = {
    .name = "path",
    .summary = "The waypoints that a bot would plan",
    .usage = "nav path MESH --from X,Y,Z --to X,Y,Z [OPTION...]",
    .examples = "snag nav path map.nav --agent assault --from -1100,912,255 --to -1525,925,28\n",
    .options = (const Option *const[]){OWN_OPTIONS, AREA_FILTER_OPTIONS, NULL},
    .run = run,
};
