// The two commands that find where a mesh ends: along a ray, or nearest a point.
#include "cli/detour_options.h"
#include "report/mesh/answers.h"

static const Option RAY_OPTIONS[] = {
    {"from", "X,Y,Z", "where the ray begins", 0, 0},
    {"to", "X,Y,Z", "where it is aimed; the height plays no part", 0, 0},
    {0},
};

static const Option EDGE_OPTIONS[] = {
    {"at", "X,Y,Z", "the place", 0, 0},
    {0},
};

static bool answer(Invocation *invocation, NavVec from, const NavVec *to, Error *error)
{
    LoadedLevel loaded;
    DetourQuery query = {0};
    bool ok = read_level(invocation, &loaded, error) &&
              read_detour_query(invocation, &loaded, NULL, &query, error);
    if (ok) {
        const Frame *frame = &loaded.mesh->frame;
        NavVec aim = to ? frame_in(frame, *to) : (NavVec){0};
        NavEdgeHit hit;
        ok = detour_query_edge(&query, frame_in(frame, from), to ? &aim : NULL, &hit, error);
        if (ok) {
            Result result = result_new();
            edge_report(&result, &hit, to != NULL, frame);
            ok = print_result(invocation, &result, error);
        }
    }
    detour_query_close(&query);
    loaded_level_free(&loaded);
    return ok;
}

static bool run_raycast(Invocation *invocation, Error *error)
{
    NavVec from, to;
    if (!option_given(invocation, "from") || !option_given(invocation, "to"))
        return refuse_usage(invocation, "it needs both --from and --to", error);
    return option_point(invocation, "from", &from, error) &&
           option_point(invocation, "to", &to, error) && answer(invocation, from, &to, error);
}

static bool run_edge(Invocation *invocation, Error *error)
{
    NavVec at;
    if (!option_given(invocation, "at"))
        return refuse_usage(invocation, "it needs --at", error);
    return option_point(invocation, "at", &at, error) && answer(invocation, at, NULL, error);
}

const Command NAV_RAYCAST_COMMAND = {
    .name = "raycast",
    .summary = "How far an agent can walk straight on a Detour mesh",
    .usage = "nav raycast MESH --from X,Y,Z --to X,Y,Z [OPTION...]",
    .examples = "snag nav raycast level.bin --from 2,0,1.5 --to 30,0,4\n",
    .options = (const Option *const[]){RAY_OPTIONS, AREA_FILTER_OPTIONS, NULL},
    .run = run_raycast,
};

const Command NAV_EDGE_COMMAND = {
    .name = "edge",
    .summary = "The closest edge of a Detour mesh",
    .usage = "nav edge MESH --at X,Y,Z [OPTION...]",
    .examples = "snag nav edge level.bin --at 2,0,1.5 --exclude water\n",
    .options = (const Option *const[]){EDGE_OPTIONS, AREA_FILTER_OPTIONS, NULL},
    .run = run_edge,
};
