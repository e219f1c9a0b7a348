#include "cli/command.h"
#include "report/replay/queries.h"

static const Option OWN_OPTIONS[] = {
    {"at", "X,Y,Z", "the place", 0, 0},
    {0},
};

static bool answer(Invocation *invocation, const MeshFile *mesh, NavVec at, Error *error)
{
    NavNearest nearest = nav_mesh_nearest_area(mesh->mesh, frame_in(&mesh->frame, at), INFINITY);
    if (nearest.index == NAV_NONE)
        return FAIL(error, "%s: this mesh has no areas" MEND "generate it again", mesh->path);
    Result result = result_new();
    nearest_report(&result, nearest, mesh);
    return print_result(invocation, &result, error);
}

static bool run(Invocation *invocation, Error *error)
{
    if (invocation->paths[0].count != 1 || !option_given(invocation, "at"))
        return refuse_usage(invocation, "it takes one mesh, and --at", error);
    NavVec at;
    MeshFile mesh;
    if (!option_point(invocation, "at", &at, error) ||
        !mesh_file_read(invocation->paths[0].items[0], &mesh, &invocation->warnings, error))
        return false;
    bool ok = answer(invocation, &mesh, at, error);
    mesh_file_free(&mesh);
    return ok;
}

const Command NAV_NEAREST_COMMAND = {
    .name = "nearest",
    .summary = "The nearest area, and the nearest point on it",
    .usage = "nav nearest MESH --at X,Y,Z",
    .examples = "snag nav nearest map.nav --at -1408,920,163\n",
    .options = (const Option *const[]){OWN_OPTIONS, NULL},
    .run = run,
};
