#include "study/mesh/detour_query.h"

#include "ingest/trials/changes.h"
#include "navref/detour/scenery.h"
#include "navref/mesh/builder.h"
#include "navref/mesh/filter.h"

static bool refuse(const DetourQuery *query, const NavProblem *problem, Error *error)
{
    return FAIL(error, "%s: %s" HINT "%s", query->file->path, problem->what, problem->hint);
}

static bool read_filter(DetourQuery *query, const DetourQueryOptions *options, Error *error)
{
    const NavMesh *mesh = query->file->mesh;
    char fault[NAV_REFUSAL_BYTES];
    NavCrowdParams params = {0};
    bool ok = !options->agent ||
              nav_detour_params(&(NavLevel){.mesh = mesh}, options->agent, &params, fault);
    query->filter = params.filter;
    if (!options->agent)
        nav_filter_keep_to_layers(&query->filter, mesh->tiles, NAV_USUAL_LAYERS);
    query->filter.excluded_flags = options->excluded_flags;
    return (ok &&
            nav_filter_read(&query->filter, mesh->tiles, options->excluded ? options->excluded : "",
                            options->costs ? options->costs : "", fault)) ||
           FAIL(error, "%s: %s" HINT "correct %s; a scene's [area_type] sections give the names",
                query->file->path, fault, ok ? "--exclude or --cost" : "the agent");
}

static bool set_the_scene(DetourQuery *query, const Scene *scene, Error *error)
{
    LevelChanges scripted = {0};
    bool ok = changes_read(&scripted, scene, error);
    uint32_t count;
    NavChange *changes = changes_of_group(&scripted, EVERY_GROUP, &count);
    NavScenery scenery;
    if (!nav_scenery_open(&scenery, query->surface, changes, count))
        mem_exhausted();
    const NavProblem *problem = ok ? nav_scenery_advance(&scenery, 0) : NULL;
    nav_scenery_close(&scenery);
    free(changes);
    ARRAY_FREE(scripted);
    return ok && (!problem || refuse(query, problem, error));
}

bool detour_query_open(DetourQuery *query, const MeshFile *file, const Scene *scene,
                       const DetourQueryOptions *options, Error *error)
{
    *query = (DetourQuery){.file = file};
    if (!file->mesh->tiles)
        return FAIL(error,
                    "%s: this needs a mesh of Detour's kind, and the format is %s" HINT
                    "give an MSET, a TSET, a Godot mesh, a navmesh as OBJ, or a scene with [bake]",
                    file->path, file->format);
    const NavProblem *problem = nav_surface_new(file->mesh->tiles, &query->surface);
    if (problem)
        return refuse(query, problem, error);
    query->query = nav_query_new(query->surface);
    if (!query->query)
        mem_exhausted();
    return read_filter(query, options, error) && set_the_scene(query, scene, error);
}

void detour_query_close(DetourQuery *query)
{
    nav_query_free(query->query);
    nav_surface_free(query->surface);
    *query = (DetourQuery){0};
}

// With no crowd on the surface, no query below can fail.

NavRoute detour_query_path(const DetourQuery *query, NavVec from, NavVec to, Warnings *warnings)
{
    NavPath path;
    NavRoute route;
    nav_query_path(query->query, &query->filter, nav_to_tiles(from), nav_to_tiles(to), &path);
    if (!nav_detour_route(query->file->mesh, &path, &route))
        mem_exhausted();
    if (path.status == NAV_PATH_START_OFF_MESH || path.status == NAV_PATH_GOAL_OFF_MESH)
        warn(warnings, "off_mesh",
             "%s is off the mesh: no polygon that it may use is within 2 m across and 4 m in "
             "height. `snag nav nearest` finds one.",
             path.status == NAV_PATH_START_OFF_MESH ? "--from" : "--to");
    if (path.search_cut_short)
        warn(warnings, "search_cut_short",
             "The search stopped after 65,535 polygons, so a whole path may exist. Ask for it in "
             "parts.");
    return route;
}

static void add_triangle(void *builder, const NavBakeTriangle *triangle)
{
    const NavVec *corners = triangle->corners;
    nav_mesh_add_area(builder, ((NavMeshBuilder *)builder)->mesh.area_count,
                      (NavVec[]){nav_from_tiles(corners[0]), nav_from_tiles(corners[1]),
                                 nav_from_tiles(corners[2])},
                      3, triangle->area_type);
}

NavMesh *detour_query_triangles(const DetourQuery *query)
{
    NavMeshBuilder builder = {0};
    nav_query_triangles(query->query, &query->filter, add_triangle, &builder);
    NavMesh *mesh = nav_mesh_finish(&builder);
    if (!mesh)
        mem_exhausted();
    return mesh;
}

// Detour's own search needs a range, and a wide one costs more than all the triangles do.
bool detour_query_nearest(const DetourQuery *query, NavVec point, NavNearest *nearest, Error *error)
{
    NavMesh *triangles = detour_query_triangles(query);
    *nearest = nav_mesh_nearest_area(triangles, point, INFINITY);
    nav_mesh_free(triangles);
    if (nearest->index == NAV_NONE)
        return FAIL(error, "%s: no polygon of this mesh may be used" HINT "exclude less",
                    query->file->path);
    nearest->index = nav_mesh_nearest_area(query->file->mesh, nearest->point, INFINITY).index;
    return true;
}

bool detour_query_edge(const DetourQuery *query, NavVec from, const NavVec *to, NavEdgeHit *hit,
                       Error *error)
{
    if (to)
        nav_query_raycast(query->query, &query->filter, nav_to_tiles(from), nav_to_tiles(*to), hit);
    else
        nav_query_edge(query->query, &query->filter, nav_to_tiles(from), hit);
    hit->point = nav_from_tiles(hit->point);
    hit->normal = nav_unit(nav_from_tiles(hit->normal));
    hit->distance *= (float)NAV_UNITS_PER_METRE;
    return hit->on_mesh ||
           FAIL(error,
                "%s is off the mesh: no polygon that it may use is within 2 m across and 4 m in "
                "height" HINT "'snag nav nearest' finds the nearest point of the mesh",
                to ? "--from" : "--at");
}
