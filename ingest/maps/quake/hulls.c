// The trees of planes, and the models that are their roots.
#include "ingest/maps/quake/readers.h"

enum { FILE_SOLID = -2, FILE_WATER = -3, FILE_SLIME = -4, FILE_LAVA = -5 };
enum { FIRST_CURRENT = -9, LAST_CURRENT = -14 }; // flowing water
enum { MOST_NARROW_CLIP_NODES = 0xfff0, NARROW_RANGE = 0x10000 };

static const float MODEL_MARGIN = 1;         // u by which compilers shrink a model's bounds
static const float NORMAL_TOLERANCE = 0.01f; // on its length

static int32_t leaf_of(int64_t stored)
{
    bool water = stored == FILE_WATER || (stored <= FIRST_CURRENT && stored >= LAST_CURRENT);
    return ~(stored == FILE_SOLID   ? NAV_SOLID
             : stored == FILE_LAVA  ? NAV_LAVA
             : stored == FILE_SLIME ? NAV_SLIME
             : water                ? NAV_WATER
                                    : 0);
}

// A child or root as the file has it, turned into one of the joined table.
static int32_t child_of(QuakeBsp *bsp, QuakeLump lump, int64_t stored)
{
    if (stored >= 0) {
        if (quake_record(bsp, lump, stored).failed)
            return leaf_of(FILE_SOLID);
        return (int32_t)(stored + (lump == QUAKE_CLIP_NODES ? bsp->lumps[QUAKE_NODES].count : 0));
    }
    if (lump == QUAKE_CLIP_NODES)
        return leaf_of(stored);
    Cursor leaf = quake_record(bsp, QUAKE_LEAVES, -1 - stored);
    return leaf_of((int32_t)cursor_u32(&leaf));
}

// Large maps of version 29 use the sign bit for more nodes.
static int32_t read_child(QuakeBsp *bsp, QuakeLump lump, Cursor *record)
{
    if (bsp->index_bytes == sizeof(int32_t))
        return child_of(bsp, lump, (int32_t)cursor_u32(record));
    int64_t stored = cursor_u16(record);
    bool is_leaf = lump == QUAKE_CLIP_NODES
                       ? stored > MOST_NARROW_CLIP_NODES
                       : stored > INT16_MAX && stored >= bsp->lumps[QUAKE_NODES].count;
    return child_of(bsp, lump, is_leaf ? stored - NARROW_RANGE : stored);
}

NavPlane quake_plane(QuakeBsp *bsp, int64_t index)
{
    Cursor record = quake_record(bsp, QUAKE_PLANES, index);
    NavPlane plane = {.normal = cursor_vec(&record)};
    plane.distance = cursor_f32(&record);
    if (!(fabsf(nav_length(plane.normal) - 1) < NORMAL_TOLERANCE) ||
        !coordinate_fits(plane.distance))
        quake_damaged(bsp, "plane %lld has no direction, or is out of range", (long long)index);
    return plane;
}

QuakeModel quake_model(QuakeBsp *bsp, int64_t index)
{
    Cursor record = quake_record(bsp, QUAKE_MODELS, index);
    NavVec min = cursor_vec(&record), max = cursor_vec(&record);
    QuakeModel model = {.bounds = nav_box_grown((NavBox){min, max}, MODEL_MARGIN)};
    if (!position_fits(min) || !position_fits(max))
        quake_damaged(bsp, "the bounds of model %lld are out of range", (long long)index);
    cursor_vec(&record); // an origin, which the engine ignores
    for (size_t hull = 0; hull < NAV_HULL_COUNT; hull++)
        model.roots[hull] = child_of(bsp, hull == NAV_HULL_POINT ? QUAKE_NODES : QUAKE_CLIP_NODES,
                                     (int32_t)cursor_u32(&record));
    cursor_take(&record, 2 * sizeof(int32_t)); // a fourth root, and a count of leaves
    model.first_face = cursor_u32(&record);
    model.face_count = cursor_u32(&record);
    return model;
}

enum { UNMEASURED = 0, BEING_MEASURED = UINT16_MAX };

typedef struct {
    QuakeBsp *bsp;
    const NavHullNode *nodes;
    uint16_t *heights; // nodes on the longest way down from each
} Survey;

static void blame(QuakeBsp *bsp, int32_t node, const char *fault)
{
    uint32_t point_nodes = bsp->lumps[QUAKE_NODES].count, index = (uint32_t)node;
    bool clips = index >= point_nodes;
    quake_damaged(bsp, "%s %u %s", quake_record_name(clips ? QUAKE_CLIP_NODES : QUAKE_NODES),
                  clips ? index - point_nodes : index, fault);
}

// Branches may share a node, so only a node that is below itself is a fault.
static unsigned measure(Survey *survey, int32_t node, unsigned depth)
{
    if (node < 0 || survey->bsp->failed)
        return 0;
    uint16_t *height = &survey->heights[node];
    if (*height == BEING_MEASURED) {
        blame(survey->bsp, node, "leads back to itself");
    } else if (depth >= NAV_DEEPEST_HULL || depth + *height > NAV_DEEPEST_HULL) {
        blame(survey->bsp, node, "is in a tree far deeper than any compiler makes");
    } else if (*height == UNMEASURED) {
        *height = BEING_MEASURED;
        unsigned front = measure(survey, survey->nodes[node].front, depth + 1);
        unsigned back = measure(survey, survey->nodes[node].back, depth + 1);
        *height = (uint16_t)(1 + (front > back ? front : back));
    }
    return *height;
}

NavHullNode *quake_read_hulls(QuakeBsp *bsp)
{
    static const QuakeLump tables[] = {QUAKE_NODES, QUAKE_CLIP_NODES};
    uint32_t count = bsp->lumps[QUAKE_NODES].count + bsp->lumps[QUAKE_CLIP_NODES].count;
    NavHullNode *nodes = mem_zeroed(count, sizeof *nodes), *node = nodes;
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        for (uint32_t i = 0; i < bsp->lumps[tables[table]].count; i++, node++) {
            Cursor record = quake_record(bsp, tables[table], i);
            node->plane = quake_plane(bsp, cursor_u32(&record));
            node->front = read_child(bsp, tables[table], &record);
            node->back = read_child(bsp, tables[table], &record);
        }
    }
    Survey survey = {bsp, nodes, mem_zeroed(count, sizeof *survey.heights)};
    for (uint32_t i = 0; i < count; i++)
        measure(&survey, (int32_t)i, 0);
    free(survey.heights);
    return nodes;
}
