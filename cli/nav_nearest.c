#include "cli/detour_options.h"
#include "report/mesh/queries.h"

static const Option OWN_OPTIONS[] = {
    {"at", "X,Y,Z", "the place", 0, 0},
    {0},
};

// Without Detour, the model still has the polygons of its meshes.
static bool find(const Invocation *invocation, const LoadedLevel *loaded, NavVec point,
                 NavNearest *nearest, Error *error)
{
    const MeshFile *mesh = loaded->mesh;
    if (!NAV_DETOUR.accepts(mesh->mesh) && !filter_is_given(invocation)) {
        *nearest = nav_mesh_nearest_area(mesh->mesh, point, INFINITY);
        return nearest->index != NAV_NONE ||
               FAIL(error, "%s: this mesh has no areas" HINT "generate it again", mesh->path);
    }
    DetourQuery query;
    bool ok = read_detour_query(invocation, loaded, NULL, &query, error) &&
              detour_query_nearest(&query, point, nearest, error);
    detour_query_close(&query);
    return ok;
}

static bool answer(Invocation *invocation, const LoadedLevel *loaded, NavVec at, Error *error)
{
    const MeshFile *mesh = loaded->mesh;
    NavNearest nearest;
    if (!find(invocation, loaded, frame_in(&mesh->frame, at), &nearest, error))
        return false;
    suggest_axes(invocation, mesh, &at, 1);
    Result result = result_new();
    nearest_report(&result, nearest, mesh);
    return print_result(invocation, &result, error);
}

static bool run(Invocation *invocation, Error *error)
{
    if (invocation->paths[0].count != 1 || !option_given(invocation, "at"))
        return refuse_usage(invocation, "it takes one mesh, and --at", error);
    NavVec at;
    LoadedLevel loaded = {0};
    bool ok = option_point(invocation, "at", &at, error) &&
              read_level(invocation, &loaded, error) && answer(invocation, &loaded, at, error);
    loaded_level_free(&loaded);
    return ok;
}

const Command NAV_NEAREST_COMMAND = {
    .name = "nearest",
    .summary = "The nearest area, and the nearest point on it",
    .usage = "nav nearest MESH --at X,Y,Z [OPTION...]",
    .examples = "snag nav nearest map.nav --at -1408,920,163\n",
    .options = (const Option *const[]){OWN_OPTIONS, AREA_FILTER_OPTIONS, NULL},
    .run = run,
};
