// Godot joins polygons by the cells that their edges' ends fall in, and only the first two edges in
// the same cells. For each further one it logs an error, and leaves it unjoined.
#include "navref/check/outline.h"
#include "navref/check/survey.h"
#include "navref/mesh/tile_set.h"

#include <stdlib.h>
#include <string.h>

static const float SAME_POINT = NAV_METRES(0.002);
static const float ROUNDING = 1e-4f; // of a cell, lost on the way to the inner frame and back

enum { END_BYTES = 3 * sizeof(int32_t) };

typedef struct {
    int32_t cells[2][3]; // of its ends, in a fixed order
    uint32_t area, corner;
} Edge;

static int by_cells(const void *first, const void *second)
{
    const Edge *a = first, *b = second;
    int order = memcmp(a->cells, b->cells, sizeof a->cells);
    if (order)
        return order;
    return a->area != b->area ? (a->area < b->area ? -1 : 1) : (int)a->corner - (int)b->corner;
}

static Edge edge_of(const NavMesh *mesh, uint32_t area, uint32_t corner)
{
    int32_t cells[2][3];
    for (uint32_t end = 0; end < 2; end++) {
        NavVec at = nav_scale(nav_to_tiles(nav_area_corner(mesh, area, corner + end)),
                              1 / mesh->tiles->merge_cell);
        cells[end][0] = (int32_t)floorf(at.x + ROUNDING);
        cells[end][1] = (int32_t)floorf(at.y + ROUNDING);
        cells[end][2] = (int32_t)floorf(at.z + ROUNDING);
    }
    int first = memcmp(cells[0], cells[1], END_BYTES) > 0;
    Edge edge = {.area = area, .corner = corner};
    memcpy(edge.cells[0], cells[first], END_BYTES);
    memcpy(edge.cells[1], cells[!first], END_BYTES);
    return edge;
}

static NavVec middle_of(const NavMesh *mesh, const Edge *edge)
{
    return nav_between(nav_area_corner(mesh, edge->area, edge->corner),
                       nav_area_corner(mesh, edge->area, edge->corner + 1), 0.5f);
}

static void report(NavSurvey *survey, const Edge *edges, size_t count)
{
    const NavMesh *mesh = survey->mesh;
    NavSite site = nav_site_of_area(survey, edges[0].area);
    site.position = middle_of(mesh, &edges[0]);
    site.extent = (NavBox){site.position, site.position};
    bool exact = true;
    for (size_t i = 1; i < count; i++)
        exact &= nav_distance(middle_of(mesh, &edges[i]), site.position) < SAME_POINT;
    NavVec a = nav_to_tiles(nav_area_corner(mesh, edges[0].area, edges[0].corner));
    NavVec b = nav_to_tiles(nav_area_corner(mesh, edges[0].area, edges[0].corner + 1));
    if (a.x + a.y + a.z > b.x + b.y + b.z) {
        NavVec other = a;
        a = b;
        b = other;
    }
    // Adding 0 turns -0 into 0.
    nav_survey_report(
        survey, exact ? NAV_ERROR : NAV_WARNING, site,
        "%lu polygons share the edge from %.5g, %.5g, %.5g to %.5g, %.5g, %.5g%s, and "
        "Godot joins only two.",
        (unsigned long)count, a.x + 0.0, a.y + 0.0, a.z + 0.0, b.x + 0.0, b.y + 0.0, b.z + 0.0,
        exact ? "" : " once it is rounded to the map's cells");
    for (size_t i = 0; i < count; i++) {
        survey->explained[edges[i].area] |= exact;
        if (i)
            nav_survey_add_area(survey, edges[i].area);
    }
}

static void find_crowded_edges(NavSurvey *survey)
{
    const NavMesh *mesh = survey->mesh;
    Edge *edges = calloc((size_t)mesh->corner_count + 1, sizeof *edges);
    survey->failed |= !edges;
    if (!edges)
        return;
    size_t count = 0;
    for (uint32_t area = 0; area < mesh->area_count; area++)
        for (uint32_t corner = 0; corner < mesh->areas[area].corner_count; corner++)
            edges[count++] = edge_of(mesh, area, corner);
    qsort(edges, count, sizeof *edges, by_cells);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && !memcmp(edges[end].cells, edges[first].cells, sizeof edges->cells))
            end++;
        if (end - first > 2)
            report(survey, &edges[first], end - first);
    }
    free(edges);
}

static bool merges_by_cell(const NavSubject *subject)
{
    return subject->mesh->tiles && subject->mesh->tiles->merge_cell > 0;
}

const NavCheck NAV_CHECK_CROWDED_EDGE = {
    .kind = "crowded_edge",
    .hint =
        "Remove the polygon that overlaps, or bake with the map's cell size. For edges that are "
        "only close, lower merge_rasterizer_cell_scale.",
    .meshes = NAV_FOR_POLYGONS,
    .suits = merges_by_cell,
    .of_reach = true,
    .of_file = true,
    .group_radius = 192,
    .run = find_crowded_edges,
};
