#include "ingest/maps/welded.h"

#include "navref/box_tree.h"

static const float WELD_DISTANCE = 0.001f; // m
static const float SEAM_HEIGHT = 0.25f;    // m by which the two sides of a tile's seam may differ

enum { MOST_SPLITS_OF_AN_EDGE = 256 };

static NavBox point_box(const void *points, uint32_t index)
{
    return nav_box_around((const NavVec *)points + index, 1);
}

static NavBoxTree index_points(const NavVec *points, size_t count)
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
    NavBoxTree tree = index_points(points, count);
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
    // Direction is not asked for, because a sliver's winding is a matter of rounding.
    for (size_t i = 1; i < edges.count; i++) {
        const Edge *a = &edges.items[i - 1], *b = &edges.items[i];
        if (a->low == b->low && a->high == b->high && a->polygon != b->polygon) {
            welded->corners.items[a->corner].neighbour = b->polygon;
            welded->corners.items[b->corner].neighbour = a->polygon;
        }
    }
    ARRAY_FREE(edges);
}

typedef struct {
    float fraction;
    uint32_t vertex;
} Split;

typedef struct {
    const Welded *welded;
    NavVec from, to;
    Split splits[MOST_SPLITS_OF_AN_EDGE];
    size_t count;
} OpenEdge;

static void split_if_on_edge(void *context, uint32_t vertex)
{
    OpenEdge *edge = context;
    NavVec point = edge->welded->vertices.items[vertex], line = nav_sub(edge->to, edge->from);
    line.y = 0;
    float length = nav_length(line), along = nav_dot(nav_sub(point, edge->from), nav_unit(line));
    if (along > WELD_DISTANCE && along < length - WELD_DISTANCE &&
        fabsf(polygon_turn(edge->from, edge->to, point)) <= WELD_DISTANCE * length &&
        fabsf(nav_between(edge->from, edge->to, along / length).y - point.y) <= SEAM_HEIGHT &&
        edge->count < MOST_SPLITS_OF_AN_EDGE)
        edge->splits[edge->count++] = (Split){along / length, vertex};
}

static int by_fraction(const void *left, const void *right)
{
    const Split *a = left, *b = right;
    return a->fraction != b->fraction ? COMPARE(a->fraction, b->fraction)
                                      : COMPARE(a->vertex, b->vertex);
}

// An engine that bakes in tiles leaves corners in the middle of its neighbours' edges.
static void split_open_edges(Welded *welded)
{
    NavBoxTree tree = index_points(welded->vertices.items, welded->vertices.count);
    Welded split = {0};
    OpenEdge edge = {.welded = welded};
    ARRAY_EACH(WeldedPolygon, polygon, welded->polygons) {
        uint32_t first = (uint32_t)split.corners.count;
        for (uint32_t i = 0; i < polygon->corner_count; i++) {
            const WeldedCorner *corner = welded_corner(welded, polygon, i);
            ARRAY_PUSH(split.corners, (WeldedCorner){corner->vertex, NAV_NONE});
            if (corner->neighbour != NAV_NONE)
                continue;
            edge.from = welded_point(welded, polygon, i);
            edge.to = welded_point(welded, polygon, i + 1);
            edge.count = 0;
            NavBox near = nav_box_around((NavVec[]){edge.from, edge.to}, 2);
            nav_box_tree_visit(&tree, nav_box_grown(near, SEAM_HEIGHT), split_if_on_edge, &edge);
            array_sort(edge.splits, edge.count, sizeof *edge.splits, by_fraction);
            for (size_t k = 0; k < edge.count; k++)
                ARRAY_PUSH(split.corners, (WeldedCorner){edge.splits[k].vertex, NAV_NONE});
        }
        *polygon = (WeldedPolygon){first, (uint32_t)split.corners.count - first};
    }
    nav_box_tree_free(&tree);
    ARRAY_FREE(welded->corners);
    welded->corners = split.corners;
    welded_find_neighbours(welded);
}

Welded welded_from(const PolygonMesh *polygons)
{
    Welded welded = {0};
    uint32_t first = 0;
    ARRAY_EACH(const uint32_t, size, polygons->sizes) {
        ARRAY_PUSH(welded.polygons, (WeldedPolygon){first, *size});
        first += *size;
    }
    weld_corners(&welded, polygons->corners.items, polygons->corners.count);
    welded_find_neighbours(&welded);
    if (polygons->joins_part_edges)
        split_open_edges(&welded);
    return welded;
}

void welded_free(Welded *welded)
{
    ARRAY_FREE(welded->vertices);
    ARRAY_FREE(welded->corners);
    ARRAY_FREE(welded->polygons);
}
