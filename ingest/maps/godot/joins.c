// Two edges join when their ends fall in the same cells of a grid: first within each region, then
// across them. A third edge in those cells stays unjoined. Of the edges that are left, those of
// different regions join wherever they run within the margin of each other.
#include "ingest/maps/godot/joins.h"

#include "ingest/maps/detour/tile_frame.h"
#include "ingest/maps/polygons/welded.h"

static const float PIXEL_STEPS = 64; // to which a 2D position is rounded on its way back

enum { MOST_SEAMS_OF_AN_EDGE = 64 };

typedef struct {
    float ends[2][3]; // cells, in a fixed order
    uint32_t region;  // in the first round only
} Key;

typedef struct {
    Key key;
    uint32_t polygon, corner;
    NavVec from, to;
} Edge;

typedef struct {
    PolygonMesh *mesh;
    ARRAY(Edge) edges;
    float margin; // m
    const Edge *edge;
    uint32_t seams; // of that edge
} Joiner;

static void find_cell(NavVec point, const GodotMapSettings *settings, const Frame *frame,
                      float cell[3])
{
    if (!frame_is_of_tiles(frame)) {
        NavVec flat = nav_scale(frame_out(frame, nav_from_tiles(point)), PIXEL_STEPS);
        point = nav_scale((NavVec){roundf(flat.x), 0, roundf(flat.y)}, 1 / PIXEL_STEPS);
    }
    // Adding 0 turns -0 into 0, since keys are compared as bytes.
    cell[0] = floorf(point.x / settings->cell_size) + 0.0f;
    cell[1] = floorf(point.y / settings->cell_height) + 0.0f;
    cell[2] = floorf(point.z / settings->cell_size) + 0.0f;
}

static void list_edges(Joiner *joiner, const GodotMapSettings *settings, const Frame *frame)
{
    const NavVec *corners = joiner->mesh->corners.items;
    for (uint32_t index = 0; index < joiner->mesh->polygons.count; index++) {
        const LoosePolygon *polygon = &joiner->mesh->polygons.items[index];
        for (uint32_t i = 0; i < polygon->corner_count; i++) {
            Edge edge = {.key.region = polygon->region,
                         .polygon = index,
                         .corner = i,
                         .from = corners[i],
                         .to = corners[(i + 1) % polygon->corner_count]};
            float cells[2][3];
            find_cell(edge.from, settings, frame, cells[0]);
            find_cell(edge.to, settings, frame, cells[1]);
            bool reversed = memcmp((char *)cells[0], (char *)cells[1], sizeof *cells) > 0;
            memcpy(edge.key.ends[0], cells[reversed], sizeof *cells);
            memcpy(edge.key.ends[1], cells[!reversed], sizeof *cells);
            ARRAY_PUSH(joiner->edges, edge);
        }
        corners += polygon->corner_count;
    }
}

static int compare_keys(const Edge *a, const Edge *b)
{
    return memcmp((const char *)&a->key, (const char *)&b->key, sizeof a->key);
}

static int by_key(const void *left, const void *right)
{
    const Edge *a = left, *b = right;
    int order = compare_keys(a, b);
    if (order)
        return order;
    return a->polygon != b->polygon ? COMPARE(a->polygon, b->polygon)
                                    : COMPARE(a->corner, b->corner);
}

// `ours` and `theirs` are shares of the way along each edge, and face each other in order.
static void add_seam(Joiner *joiner, const Edge *a, const float ours[2], const Edge *b,
                     const float theirs[2])
{
    if (a->polygon != b->polygon)
        ARRAY_PUSH(joiner->mesh->seams, (Seam){{{a->polygon, a->corner, {ours[0], ours[1]}},
                                                {b->polygon, b->corner, {theirs[0], theirs[1]}}}});
}

// Keeps only the edges that found no other.
static void join_by_cells(Joiner *joiner)
{
    Edge *edges = joiner->edges.items;
    size_t kept = 0;
    ARRAY_SORT(joiner->edges, by_key);
    for (size_t first = 0, end = 0; first < joiner->edges.count; first = end) {
        while (end < joiner->edges.count && compare_keys(&edges[first], &edges[end]) == 0)
            end++;
        const Edge *a = &edges[first], *b = a + 1;
        if (end - first > 1) {
            bool alike = nav_dot(nav_sub(a->to, a->from), nav_sub(b->to, b->from)) > 0;
            add_seam(joiner, a, (float[]){0, 1}, b, (float[]){!alike, alike});
        } else {
            edges[kept] = *a;
            edges[kept++].key.region = 0;
        }
    }
    joiner->edges.count = kept;
}

// False when they do not run side by side within the margin.
static bool join_overlap(Joiner *joiner, const Edge *a, const Edge *b)
{
    NavVec line = nav_sub(a->to, a->from);
    float square = nav_dot(line, line);
    if (square == 0)
        return false;
    float start = nav_dot(nav_sub(b->from, a->from), line) / square;
    float end = nav_dot(nav_sub(b->to, a->from), line) / square;
    float ours[] = {nav_clamp(start, 0, 1), nav_clamp(end, 0, 1)}, theirs[2];
    if (fabsf(ours[1] - ours[0]) * sqrtf(square) <= WELD_DISTANCE)
        return false;
    for (int i = 0; i < 2; i++) {
        theirs[i] = (ours[i] - start) / (end - start);
        if (nav_distance(nav_between(a->from, a->to, ours[i]),
                         nav_between(b->from, b->to, theirs[i])) > joiner->margin)
            return false;
    }
    add_seam(joiner, a, ours, b, theirs);
    return true;
}

static void offer_edge(void *context, uint32_t index)
{
    Joiner *joiner = context;
    const Edge *a = joiner->edge, *b = &joiner->edges.items[index];
    const LoosePolygon *ours = &joiner->mesh->polygons.items[a->polygon];
    const LoosePolygon *theirs = &joiner->mesh->polygons.items[b->polygon];
    if (ours->region < theirs->region && !ours->keeps_apart && !theirs->keeps_apart &&
        joiner->seams < MOST_SEAMS_OF_AN_EDGE)
        joiner->seams += join_overlap(joiner, a, b) || join_overlap(joiner, b, a);
}

static NavBox edge_box(const void *joiner, uint32_t index)
{
    const Edge *edge = &((const Joiner *)joiner)->edges.items[index];
    return nav_box_around((NavVec[]){edge->from, edge->to}, 2);
}

static void join_by_margin(Joiner *joiner)
{
    NavBoxTree tree = {0};
    if (!nav_box_tree_build(&tree, (uint32_t)joiner->edges.count, edge_box, joiner))
        mem_exhausted();
    for (uint32_t i = 0; i < joiner->edges.count; i++) {
        joiner->edge = &joiner->edges.items[i];
        joiner->seams = 0;
        nav_box_tree_visit(&tree, nav_box_grown(edge_box(joiner, i), joiner->margin), offer_edge,
                           joiner);
    }
    nav_box_tree_free(&tree);
}

void godot_join(PolygonMesh *mesh, const GodotMapSettings *settings, const Frame *frame)
{
    Joiner joiner = {mesh, .margin = frame_to_metres(frame, settings->edge_margin) + WELD_DISTANCE};
    mesh->has_own_seams = true;
    list_edges(&joiner, settings, frame);
    join_by_cells(&joiner);
    join_by_cells(&joiner);
    if (settings->connects_edges)
        join_by_margin(&joiner);
    ARRAY_FREE(joiner.edges);
}
