#include "ingest/maps/polygons/welded.h"

static NavBox point_box(const void *points, uint32_t index)
{
    return nav_box_around((const NavVec *)points + index, 1);
}

NavBoxTree welded_index_points(const NavVec *points, size_t count)
{
    NavBoxTree tree = {0};
    if (!nav_box_tree_build(&tree, (uint32_t)count, point_box, points))
        mem_exhausted();
    return tree;
}

static void claim_for_last_vertex(void *context, uint32_t corner)
{
    Welded *welded = context;
    if (welded->corners.items[corner].vertex == NAV_NONE)
        welded->corners.items[corner].vertex = (uint32_t)welded->vertices.count - 1;
}

static void weld_corners(Welded *welded, const NavVec *points, size_t count)
{
    NavBoxTree tree = welded_index_points(points, count);
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(welded->corners, (WeldedCorner){NAV_NONE, NAV_NONE});
    for (uint32_t i = 0; i < count; i++) {
        if (welded->corners.items[i].vertex != NAV_NONE)
            continue;
        ARRAY_PUSH(welded->vertices, points[i]);
        nav_box_tree_visit(&tree, nav_box_grown(point_box(points, i), WELD_DISTANCE),
                           claim_for_last_vertex, welded);
    }
    nav_box_tree_free(&tree);
}

typedef struct {
    uint32_t low, high; // vertices
    bool rises;         // it runs from `low` to `high`
    uint32_t polygon, corner;
} Edge;

static int by_vertices(const void *left, const void *right)
{
    const Edge *a = left, *b = right;
    if (a->low != b->low || a->high != b->high)
        return a->low != b->low ? COMPARE(a->low, b->low) : COMPARE(a->high, b->high);
    return a->rises != b->rises ? COMPARE(a->rises, b->rises) : COMPARE(a->corner, b->corner);
}

// Of sorted edges between the same two vertices. Those that run the same way belong to polygons
// that overlap, and a ray of Detour's would pass from one to the other for ever.
static void join_opposites(Welded *welded, const Edge *edges, size_t count)
{
    size_t first_rising = 0;
    while (first_rising < count && !edges[first_rising].rises)
        first_rising++;
    for (size_t i = 0; first_rising && first_rising < count && i < count; i++) {
        const Edge *opposite = &edges[edges[i].rises ? 0 : first_rising];
        if (opposite->polygon != edges[i].polygon)
            welded->corners.items[edges[i].corner].neighbour = opposite->polygon;
    }
}

void welded_find_neighbours(Welded *welded)
{
    ARRAY(Edge) edges = {0};
    for (uint32_t index = 0; index < welded->polygons.count; index++) {
        const WeldedPolygon *polygon = &welded->polygons.items[index];
        for (uint32_t i = 0; i < polygon->corner_count; i++) {
            uint32_t from = welded_corner(welded, polygon, i)->vertex;
            uint32_t to = welded_corner(welded, polygon, i + 1)->vertex;
            if (from != to)
                ARRAY_PUSH(edges, (Edge){from < to ? from : to, from < to ? to : from, from < to,
                                         index, polygon->first_corner + i});
        }
    }
    ARRAY_SORT(edges, by_vertices);
    for (size_t first = 0, end = 0; first < edges.count; first = end) {
        while (end < edges.count && edges.items[end].low == edges.items[first].low &&
               edges.items[end].high == edges.items[first].high)
            end++;
        join_opposites(welded, &edges.items[first], end - first);
    }
    ARRAY_FREE(edges);
}

static Welded without_corners(const PolygonMesh *polygons)
{
    Welded welded = {0};
    uint32_t first = 0;
    ARRAY_EACH(const LoosePolygon, polygon, polygons->polygons) {
        ARRAY_PUSH(welded.polygons,
                   (WeldedPolygon){first, polygon->corner_count, polygon->area_type});
        first += polygon->corner_count;
    }
    return welded;
}

Welded welded_apart(const PolygonMesh *polygons)
{
    Welded welded = without_corners(polygons);
    for (uint32_t i = 0; i < polygons->corners.count; i++) {
        ARRAY_PUSH(welded.vertices, polygons->corners.items[i]);
        ARRAY_PUSH(welded.corners, (WeldedCorner){i, NAV_NONE});
    }
    return welded;
}

Welded welded_from(const PolygonMesh *polygons)
{
    Welded welded = without_corners(polygons);
    weld_corners(&welded, polygons->corners.items, polygons->corners.count);
    welded_find_neighbours(&welded);
    return welded;
}

void welded_free(Welded *welded)
{
    ARRAY_FREE(welded->vertices);
    ARRAY_FREE(welded->corners);
    ARRAY_FREE(welded->polygons);
}
