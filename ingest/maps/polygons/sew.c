// Detour needs neighbours to share their corners, and another engine's seams may leave a gap.
#include "ingest/maps/polygons/welded.h"

// An end of a seam, on the edge that leaves `corner`, among those of all the polygons.
typedef struct {
    uint32_t corner;
    float share;
    uint32_t number; // the two that face each other differ only in the last bit
} End;

typedef ARRAY(End) Ends;

static int along_the_rims(const void *left, const void *right)
{
    const End *a = left, *b = right;
    if (a->corner != b->corner)
        return COMPARE(a->corner, b->corner);
    return a->share != b->share ? COMPARE(a->share, b->share) : COMPARE(a->number, b->number);
}

static Ends list_ends(const Welded *welded, const PolygonMesh *polygons)
{
    Ends ends = {0};
    ARRAY_EACH(const Seam, seam, polygons->seams) {
        for (uint32_t i = 0; i < 4; i++) {
            const SeamSide *side = &seam->sides[i % 2];
            const WeldedPolygon *polygon = &welded->polygons.items[side->polygon];
            NavVec from = welded_point(welded, polygon, side->corner);
            float length = nav_distance(from, welded_point(welded, polygon, side->corner + 1));
            float share = side->ends[i / 2];
            bool at_next = (1 - share) * length <= WELD_DISTANCE && share > 0;
            uint32_t corner = (side->corner + at_next) % polygon->corner_count;
            End end = {polygon->first_corner + corner, at_next ? 0 : share, (uint32_t)ends.count};
            ARRAY_PUSH(ends, end);
        }
    }
    ARRAY_SORT(ends, along_the_rims);
    return ends;
}

// Gives each end a corner, and notes its vertex by the end's number.
static void split_at_ends(Welded *welded, const Ends *ends, uint32_t *vertices)
{
    Welded split = {0};
    size_t next = 0;
    ARRAY_EACH(WeldedPolygon, polygon, welded->polygons) {
        uint32_t first = (uint32_t)split.corners.count;
        for (uint32_t i = 0; i < polygon->corner_count; i++) {
            NavVec from = welded_point(welded, polygon, i),
                   to = welded_point(welded, polygon, i + 1);
            ARRAY_PUSH(split.corners, *welded_corner(welded, polygon, i));
            for (; next < ends->count && ends->items[next].corner == polygon->first_corner + i;
                 next++) {
                NavVec point = nav_between(from, to, ends->items[next].share);
                if (nav_distance(point, welded->vertices.items[ARRAY_LAST(split.corners).vertex]) >
                    WELD_DISTANCE) {
                    ARRAY_PUSH(split.corners,
                               (WeldedCorner){(uint32_t)welded->vertices.count, NAV_NONE});
                    ARRAY_PUSH(welded->vertices, point);
                }
                vertices[ends->items[next].number] = ARRAY_LAST(split.corners).vertex;
            }
        }
        polygon->first_corner = first;
        polygon->corner_count = (uint32_t)split.corners.count - first;
    }
    ARRAY_FREE(welded->corners);
    welded->corners = split.corners;
}

static uint32_t root_of(uint32_t *parents, uint32_t vertex)
{
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

// Each pair becomes its earlier vertex, and the rest are numbered anew.
static void merge_pairs(Welded *welded, const uint32_t *pairs, size_t count)
{
    uint32_t *parents = mem_zeroed(welded->vertices.count, sizeof *parents);
    uint32_t *numbers = mem_zeroed(welded->vertices.count, sizeof *numbers), kept = 0;
    for (uint32_t i = 0; i < welded->vertices.count; i++)
        parents[i] = i;
    for (size_t i = 0; i < count; i += 2) {
        uint32_t a = root_of(parents, pairs[i]), b = root_of(parents, pairs[i + 1]);
        parents[a > b ? a : b] = a > b ? b : a;
    }
    for (uint32_t i = 0; i < welded->vertices.count; i++) {
        numbers[i] = parents[i] == i ? kept++ : numbers[root_of(parents, i)];
        if (parents[i] == i)
            welded->vertices.items[numbers[i]] = welded->vertices.items[i];
    }
    welded->vertices.count = kept;
    ARRAY_EACH(WeldedCorner, corner, welded->corners)
        corner->vertex = numbers[corner->vertex];
    free(parents);
    free(numbers);
}

void welded_sew(Welded *apart, const PolygonMesh *polygons)
{
    Ends ends = list_ends(apart, polygons);
    uint32_t *vertices = mem_zeroed(ends.count, sizeof *vertices);
    split_at_ends(apart, &ends, vertices);
    merge_pairs(apart, vertices, ends.count);
    free(vertices);
    ARRAY_FREE(ends);
}
