// Joins polygons whose edges meet without sharing both corners.
#include "ingest/maps/polygons/welded.h"

static const float TILE_SEAM_HEIGHT = 0.25f; // m by which the two sides of a tile's seam may differ
static const uint32_t SEVERAL_REGIONS = UINT32_MAX;

enum { MOST_SPLITS_OF_AN_EDGE = 256, MOST_REGIONS_AT_A_CORNER = 8 };

typedef struct {
    float fraction;
    uint32_t vertex;
} Split;

typedef struct {
    const Welded *welded;
    float across, height;   // m that a vertex may be from an edge that it splits
    const uint32_t *owners; // by vertex; unless NULL, only another region's vertex splits an edge

    const WeldedPolygon *polygon;
    NavVec from, to;
    Split splits[MOST_SPLITS_OF_AN_EDGE];
    size_t count;
} Splitter;

static bool is_foreign(const Splitter *splitter, uint32_t vertex)
{
    const WeldedPolygon *polygon = splitter->polygon;
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        if (welded_corner(splitter->welded, polygon, i)->vertex == vertex)
            return false;
    uint32_t owner = splitter->owners[vertex];
    return polygon->region != NO_REGION && owner != NO_REGION && owner != polygon->region;
}

static void split_if_on_edge(void *context, uint32_t vertex)
{
    Splitter *edge = context;
    NavVec point = edge->welded->vertices.items[vertex], line = nav_sub(edge->to, edge->from);
    line.y = 0;
    float length = nav_length(line), along = nav_dot(nav_sub(point, edge->from), nav_unit(line));
    if (along > WELD_DISTANCE && along < length - WELD_DISTANCE &&
        fabsf(polygon_turn(edge->from, edge->to, point)) <= edge->across * length &&
        fabsf(nav_between(edge->from, edge->to, along / length).y - point.y) <= edge->height &&
        edge->count < MOST_SPLITS_OF_AN_EDGE && (!edge->owners || is_foreign(edge, vertex)))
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
    edge->polygon = polygon;
    edge->from = welded_point(edge->welded, polygon, corner);
    edge->to = welded_point(edge->welded, polygon, corner + 1);
    NavBox near = nav_box_around((NavVec[]){edge->from, edge->to}, 2);
    nav_box_tree_visit(vertices, nav_box_grown(near, nav_max(edge->across, edge->height)),
                       split_if_on_edge, edge);
    array_sort(edge->splits, edge->count, sizeof *edge->splits, by_fraction);
}

// Gives each edge that has no neighbour a corner at every vertex that lies along it.
static void split_open_edges(Welded *welded, Splitter *edge)
{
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

void welded_join_part_edges(Welded *welded)
{
    split_open_edges(welded, &(Splitter){welded, WELD_DISTANCE, .height = TILE_SEAM_HEIGHT});
}

// By vertex: the region on whose rim it lies. The caller frees the result.
static uint32_t *find_owners(const Welded *welded)
{
    uint32_t *owners = mem_zeroed(welded->vertices.count, sizeof *owners);
    ARRAY_EACH(const WeldedPolygon, polygon, welded->polygons) {
        for (uint32_t i = 0; polygon->region != NO_REGION && i < polygon->corner_count; i++) {
            if (welded_corner(welded, polygon, i)->neighbour != NAV_NONE)
                continue;
            for (uint32_t end = i; end <= i + 1; end++) {
                uint32_t *owner = &owners[welded_corner(welded, polygon, end)->vertex];
                *owner = *owner == NO_REGION || *owner == polygon->region ? polygon->region
                                                                          : SEVERAL_REGIONS;
            }
        }
    }
    return owners;
}

typedef struct {
    const NavVec *points;
    const uint32_t *owners;
    uint32_t *merged_into; // by vertex
    float margin;          // m
    uint32_t anchor;
    uint32_t nearest[MOST_REGIONS_AT_A_CORNER]; // to the anchor, one for each other region
    size_t count;
} Merger;

static float distance_to_anchor(const Merger *merger, uint32_t vertex)
{
    return nav_distance(merger->points[vertex], merger->points[merger->anchor]);
}

// Two vertices of one region must stay two, or the polygon between them would vanish.
static void offer_to_anchor(void *context, uint32_t vertex)
{
    Merger *merger = context;
    uint32_t anchor = merger->anchor, owner = merger->owners[vertex];
    if (vertex <= anchor || merger->merged_into[vertex] != vertex || owner == NO_REGION ||
        owner == merger->owners[anchor] || distance_to_anchor(merger, vertex) > merger->margin)
        return;
    size_t slot = 0;
    while (slot < merger->count && merger->owners[merger->nearest[slot]] != owner)
        slot++;
    if (slot == merger->count && slot < MOST_REGIONS_AT_A_CORNER)
        merger->nearest[merger->count++] = vertex;
    else if (slot < merger->count &&
             distance_to_anchor(merger, vertex) < distance_to_anchor(merger, merger->nearest[slot]))
        merger->nearest[slot] = vertex;
}

// Makes one vertex of those that different regions have near each other.
static void merge_rim_vertices(Welded *welded, const uint32_t *owners, float margin)
{
    size_t count = welded->vertices.count;
    NavBoxTree tree = welded_index_points(welded->vertices.items, count);
    Merger merger = {welded->vertices.items, owners, .margin = margin,
                     .merged_into = mem_zeroed(count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++)
        merger.merged_into[i] = i;
    for (; merger.anchor < count; merger.anchor++) {
        NavBox near = nav_box_grown(nav_box_around(&merger.points[merger.anchor], 1), margin);
        if (owners[merger.anchor] != NO_REGION &&
            merger.merged_into[merger.anchor] == merger.anchor)
            nav_box_tree_visit(&tree, near, offer_to_anchor, &merger);
        while (merger.count)
            merger.merged_into[merger.nearest[--merger.count]] = merger.anchor;
    }
    ARRAY_EACH(WeldedCorner, corner, welded->corners)
        *corner = (WeldedCorner){merger.merged_into[corner->vertex], NAV_NONE};
    welded_find_neighbours(welded);
    free(merger.merged_into);
    nav_box_tree_free(&tree);
}

void welded_join_regions(Welded *welded, float margin)
{
    uint32_t *owners = find_owners(welded);
    merge_rim_vertices(welded, owners, margin);
    free(owners);
    owners = find_owners(welded);
    split_open_edges(welded, &(Splitter){welded, margin, margin, .owners = owners});
    free(owners);
}
