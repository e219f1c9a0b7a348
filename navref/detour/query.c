#include "navref/detour/live.h"

#include <stdlib.h>

struct NavrefQuery {
    NavSurface *surface;
    dtNavMeshQuery *native;
    NavPathScratch scratch;
};

NavQuery *nav_query_new(NavSurface *surface)
{
    NavQuery *query = malloc(sizeof *query);
    if (!query)
        return NULL;
    NavPathScratch scratch = {malloc(NAV_MOST_SEARCHED * sizeof *scratch.polygons),
                              malloc(NAV_MOST_SEARCHED * sizeof *scratch.points),
                              malloc(NAV_MOST_SEARCHED * sizeof *scratch.flags),
                              malloc(NAV_MOST_SEARCHED * sizeof *scratch.corners)};
    *query = (NavQuery){surface, surface->bridge->query_new(surface->mesh), scratch};
    if (query->native && scratch.polygons && scratch.points && scratch.flags && scratch.corners)
        return query;
    nav_query_free(query);
    return NULL;
}

void nav_query_free(NavQuery *query)
{
    if (!query)
        return;
    query->surface->bridge->query_free(query->native);
    free(query->scratch.polygons);
    free(query->scratch.points);
    free(query->scratch.flags);
    free(query->scratch.corners);
    free(query);
}

NavFoothold nav_surface_foothold(const NavSurface *surface, const dtNavMeshQuery *query,
                                 const NavPass *pass, NavVec point, NavVec reach)
{
    if (!nav_tile_point_fits(point))
        return (NavFoothold){0};
    NavFoothold found = surface->bridge->nearest(query, pass, point, reach);
    NavVec apart = nav_sub(found.point, point);
    bool near = fabsf(apart.x) <= reach.x && fabsf(apart.y) <= reach.y && fabsf(apart.z) <= reach.z;
    return near ? found : (NavFoothold){0};
}

static NavFoothold foothold(const NavQuery *query, const NavPass *pass, NavVec point)
{
    return nav_surface_foothold(query->surface, query->native, pass, point, NAV_QUERY_REACH);
}

const NavProblem *nav_query_nearest(NavQuery *query, const NavFilter *filter, NavVec point,
                                    NavVec reach, NavSpot *spot)
{
    NavPass pass;
    const NavProblem *problem = nav_surface_lock_with(query->surface, filter, false, &pass);
    if (problem)
        return problem;
    NavFoothold found = nav_surface_foothold(query->surface, query->native, &pass, point, reach);
    *spot = (NavSpot){found.polygon != 0, found.point};
    nav_unlock(&query->surface->lock);
    return NULL;
}

const NavProblem *nav_query_path(NavQuery *query, const NavFilter *filter, NavVec from, NavVec to,
                                 NavPath *path)
{
    NavPass pass;
    const NavProblem *problem = nav_surface_lock_with(query->surface, filter, false, &pass);
    if (problem)
        return problem;
    NavFoothold start = foothold(query, &pass, from), goal = foothold(query, &pass, to);
    if (start.polygon && goal.polygon)
        *path = query->surface->bridge->path(query->native, &pass, start, goal, &query->scratch);
    else
        *path =
            (NavPath){.status = start.polygon ? NAV_PATH_GOAL_OFF_MESH : NAV_PATH_START_OFF_MESH};
    nav_unlock(&query->surface->lock);
    for (uint32_t i = 1; i < path->corner_count; i++)
        path->length += nav_distance(path->corners[i - 1].position, path->corners[i].position);
    return NULL;
}

const NavProblem *nav_query_raycast(NavQuery *query, const NavFilter *filter, NavVec from,
                                    NavVec to, NavEdgeHit *hit)
{
    NavPass pass;
    const NavProblem *problem = nav_surface_lock_with(query->surface, filter, false, &pass);
    if (problem)
        return problem;
    NavFoothold start = foothold(query, &pass, from);
    *hit = start.polygon
               ? query->surface->bridge->raycast(query->native, &pass, start, to, &query->scratch)
               : (NavEdgeHit){0};
    nav_unlock(&query->surface->lock);
    return NULL;
}

const NavProblem *nav_query_edge(NavQuery *query, const NavFilter *filter, NavVec point,
                                 NavEdgeHit *hit)
{
    NavPass pass;
    const NavProblem *problem = nav_surface_lock_with(query->surface, filter, false, &pass);
    if (problem)
        return problem;
    NavFoothold start = foothold(query, &pass, point);
    *hit =
        start.polygon ? query->surface->bridge->edge(query->native, &pass, start) : (NavEdgeHit){0};
    nav_unlock(&query->surface->lock);
    return NULL;
}

void nav_query_sever(NavQuery *query, NavVec from, NavVec to)
{
    NavSurface *surface = query->surface;
    NavPass pass;
    if (nav_surface_lock_with(surface, &(NavFilter){0}, true, &pass))
        return;
    NavFoothold leaving = foothold(query, &pass, from), entering = foothold(query, &pass, to);
    if (leaving.polygon && entering.polygon)
        surface->bridge->mesh_sever(surface->mesh, leaving.polygon, entering.polygon);
    surface->revision++;
    nav_unlock(&surface->lock);
    nav_surface_release(surface, &pass);
}

typedef struct {
    const NavFilter *filter;
    void (*visit)(void *context, const NavBakeTriangle *triangle);
    void *context;
} Triangulation;

static NavVec detail_vertex(const NavTile *tile, int32_t polygon, uint8_t index)
{
    const NavTilePolygon *outline = &tile->polygons[polygon];
    return index < outline->vertex_count
               ? tile->vertices[outline->vertices[index]]
               : tile->detail_vertices[tile->details[polygon].first_vertex + index -
                                       outline->vertex_count];
}

static void triangulate_tile(void *context, const NavTile *tile)
{
    const Triangulation *job = context;
    for (int32_t i = 0; i < tile->header->ground_count; i++) {
        if (!nav_mask_allows(job->filter->excluded_types, job->filter->excluded_flags,
                             &tile->polygons[i]))
            continue;
        for (uint32_t k = 0; k < tile->details[i].triangle_count; k++) {
            const uint8_t *corners = tile->triangles[tile->details[i].first_triangle + k].corners;
            NavBakeTriangle triangle = {.area_type = tile->polygons[i].area};
            for (int corner = 0; corner < 3; corner++)
                triangle.corners[corner] = detail_vertex(tile, i, corners[corner]);
            job->visit(job->context, &triangle);
        }
    }
}

void nav_query_triangles(NavQuery *query, const NavFilter *filter,
                         void (*visit)(void *context, const NavBakeTriangle *triangle),
                         void *context)
{
    nav_surface_visit_tiles(query->surface, triangulate_tile,
                            &(Triangulation){filter, visit, context});
}
