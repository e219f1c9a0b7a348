// Joins polygons whose edges meet without sharing both corners.
#include "ingest/maps/polygons/convex.h"
#include "ingest/maps/polygons/welded.h"

static const float TILE_SEAM_HEIGHT = 0.25f; // m by which the two sides of a tile's seam may differ

enum { MOST_SPLITS_OF_AN_EDGE = 256 };

typedef struct {
    float fraction;
    uint32_t vertex;
} Split;

typedef struct {
    const Welded *welded;
    NavVec from, to;
    Split splits[MOST_SPLITS_OF_AN_EDGE];
    size_t count;
} Splitter;

static void split_if_on_edge(void *context, uint32_t vertex)
{
    Splitter *edge = context;
    NavVec point = edge->welded->vertices.items[vertex], line = nav_sub(edge->to, edge->from);
    line.y = 0;
    float length = nav_length(line), along = nav_dot(nav_sub(point, edge->from), nav_unit(line));
    if (along > WELD_DISTANCE && along < length - WELD_DISTANCE &&
        fabsf(polygon_turn(edge->from, edge->to, point)) <= WELD_DISTANCE * length &&
        fabsf(nav_between(edge->from, edge->to, along / length).y - point.y) <= TILE_SEAM_HEIGHT &&
        edge->count < MOST_SPLITS_OF_AN_EDGE)
        edge->splits[edge->count++] = (Split){along / length, vertex};
}

static int by_fraction(const void *left, const void *right)
{
    const Split *a = left, *b = right;
    return a->fraction != b->fraction ? COMPARE(a->fraction, b->fraction)
                                      : COMPARE(a->vertex, b->vertex);
}

static void find_splits(Splitter *edge, const NavBoxTree *vertices, const WeldedPolygon *polygon,
                        uint32_t corner)
{
    edge->count = 0;
    if (welded_corner(edge->welded, polygon, corner)->neighbour != NAV_NONE)
        return;
    edge->from = welded_point(edge->welded, polygon, corner);
    edge->to = welded_point(edge->welded, polygon, corner + 1);
    NavBox near = nav_box_around((NavVec[]){edge->from, edge->to}, 2);
    nav_box_tree_visit(vertices, nav_box_grown(near, TILE_SEAM_HEIGHT), split_if_on_edge, edge);
    array_sort(edge->splits, edge->count, sizeof *edge->splits, by_fraction);
}

// Gives each edge that has no neighbour a corner at every vertex that lies along it.
void welded_join_part_edges(Welded *welded)
{
    Splitter *edge = &(Splitter){.welded = welded};
    NavBoxTree tree = welded_index_points(welded->vertices.items, welded->vertices.count);
    Welded split = {0};
    ARRAY_EACH(WeldedPolygon, polygon, welded->polygons) {
        uint32_t first = (uint32_t)split.corners.count;
        for (uint32_t i = 0; i < polygon->corner_count; i++) {
            ARRAY_PUSH(split.corners,
                       (WeldedCorner){welded_corner(welded, polygon, i)->vertex, NAV_NONE});
            find_splits(edge, &tree, polygon, i);
            for (size_t k = 0; k < edge->count; k++)
                ARRAY_PUSH(split.corners, (WeldedCorner){edge->splits[k].vertex, NAV_NONE});
        }
        polygon->first_corner = first;
        polygon->corner_count = (uint32_t)split.corners.count - first;
    }
    nav_box_tree_free(&tree);
    ARRAY_FREE(welded->corners);
    welded->corners = split.corners;
    welded_find_neighbours(welded);
}
