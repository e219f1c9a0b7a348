#include "cli/detour_options.h"

#include "ingest/maps/axes.h"

const Option AREA_FILTER_OPTIONS[] = {
    {"exclude", "TYPE,...", "Detour: area types to keep off, by name or number", 0, 0},
    {"cost", "TYPE=N,...", "Detour: costs of 1 or more, in place of the mesh's", 0, 0},
    {"exclude-flags", "N", "Detour: keep off polygons with any of these flag bits", 0, 0},
    {0},
};

bool filter_is_given(const Invocation *invocation)
{
    bool given = false;
    for (const Option *option = AREA_FILTER_OPTIONS; option->name; option++)
        given |= option_given(invocation, option->name) != NULL;
    return given;
}

bool read_level(Invocation *invocation, LoadedLevel *loaded, Error *error)
{
    *loaded = (LoadedLevel){0};
    if (invocation->paths[0].count != 1)
        return refuse_usage(invocation, "it takes one mesh", error);
    MapCache *map_cache = map_cache_open(&(MapCacheOptions){0}, error);
    bool ok = map_cache && loaded_level_open(loaded, invocation->paths[0].items[0], NULL, map_cache,
                                             &invocation->warnings, error);
    map_cache_free(map_cache);
    return ok;
}

void suggest_axes(Invocation *invocation, const MeshFile *mesh, const NavVec *typed, size_t count)
{
    NavVec points[2];
    bool on_mesh = true;
    for (size_t i = 0; i < count && i < COUNT_OF(points); i++) {
        points[i] = frame_in(&mesh->frame, typed[i]);
        on_mesh &= nav_mesh_area_at(mesh->mesh, points[i]).index != NAV_NONE;
    }
    // Source's and Quake's meshes are in their games' own coordinates.
    Axes axes =
        on_mesh || mesh->game ? (Axes){0} : axes_that_fit(mesh, &mesh->frame, points, count);
    if (axes.of[0])
        warn(&invocation->warnings, "other_axes",
             "%s off the mesh, and would be on it with the axes turned. If the game's coordinates "
             "are not the mesh file's, add --axes %s.",
             count == 1 ? "That place is" : "The path's ends are", axes_name(axes).text);
}

bool read_detour_query(const Invocation *invocation, const LoadedLevel *loaded,
                       const NavAgent *agent, DetourQuery *query, Error *error)
{
    size_t flags = 0;
    *query = (DetourQuery){0};
    if (!option_count(invocation, "exclude-flags", 0, UINT16_MAX, &flags, error))
        return false;
    DetourQueryOptions options = {option_text(invocation, "exclude"),
                                  option_text(invocation, "cost"), (uint16_t)flags, agent};
    return detour_query_open(query, loaded->mesh, &loaded->scene, &options, error);
}
