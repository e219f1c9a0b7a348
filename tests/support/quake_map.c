#include "tests/support/quake_map.h"

#include "tests/support/bytes.h"
#include "tests/support/testing.h"

enum { ENTITIES = 0, PLANES = 1, VERTICES = 3, NODES = 5, FACES = 7, CLIP_NODES = 9, LEAVES = 10 };
enum { EDGES = 12, FACE_EDGES = 13, MODELS = 14, LUMP_COUNT = 15, HEADER_BYTES = 124 };
enum { EMPTY = -1, SIDES = 6, HULL_COUNT = 3 };

static const NavBox BODIES[HULL_COUNT] = {
    {{0, 0, 0}, {0, 0, 0}}, {{-16, -16, -24}, {16, 16, 32}}, {{-32, -32, -24}, {32, 32, 64}}};

typedef struct {
    Text lumps[LUMP_COUNT];
    size_t index_bytes, bounds_bytes;
    int32_t planes, nodes[2], faces;
} Writer;

static int32_t add_plane(Writer *writer, int axis, float distance)
{
    PUT_FLOATS(&writer->lumps[PLANES], axis == 0, axis == 1, axis == 2, distance);
    PUT_WORDS(&writer->lumps[PLANES], axis);
    return writer->planes++;
}

// Six nodes in a chain, each of which leads to `outside`. Leaf i has contents -1 - i, so a child
// below 0 means the same in both kinds of tree.
static int32_t add_box(Writer *writer, int hull, const Brush *brush, int32_t outside)
{
    NavVec low = nav_sub(brush->box.min, BODIES[hull].max);
    NavVec high = nav_sub(brush->box.max, BODIES[hull].min);
    const float distances[SIDES] = {low.x, high.x, low.y, high.y, low.z, high.z};
    Text *out = &writer->lumps[hull ? CLIP_NODES : NODES];
    int32_t inside = brush->kind;
    for (int side = 0; side < SIDES; side++) {
        PUT_WORDS(out, add_plane(writer, side / 2, distances[side]));
        put_unsigned(out, (uint32_t)(side % 2 ? outside : inside), writer->index_bytes);
        put_unsigned(out, (uint32_t)(side % 2 ? inside : outside), writer->index_bytes);
        put_zeros(out, hull ? 0 : writer->bounds_bytes + 2 * writer->index_bytes);
        inside = writer->nodes[hull > 0]++;
    }
    return inside;
}

static void add_top(Writer *writer, NavBox box)
{
    int32_t first = 4 * writer->faces++;
    PUT_FLOATS(&writer->lumps[VERTICES], box.min.x, box.min.y, box.max.z, box.min.x, box.max.y,
               box.max.z, box.max.x, box.max.y, box.max.z, box.max.x, box.min.y, box.max.z);
    for (int32_t i = 0; i < 4; i++) {
        put_unsigned(&writer->lumps[EDGES], (uint32_t)(first + i), writer->index_bytes);
        put_unsigned(&writer->lumps[EDGES], (uint32_t)(first + (i + 1) % 4), writer->index_bytes);
        PUT_WORDS(&writer->lumps[FACE_EDGES], first + i);
    }
    Text *face = &writer->lumps[FACES];
    put_unsigned(face, (uint32_t)add_plane(writer, 2, box.max.z), writer->index_bytes);
    put_zeros(face, writer->index_bytes);
    PUT_WORDS(face, first);
    put_unsigned(face, 4, writer->index_bytes);
    put_zeros(face, writer->index_bytes + 8);
}

static bool add_model(Writer *writer, unsigned model, const Brush *brushes, size_t count)
{
    int32_t roots[HULL_COUNT] = {EMPTY, EMPTY, EMPTY}, first_face = writer->faces;
    NavBox bounds = {0};
    for (size_t i = count; i--;) {
        if (brushes[i].model != model)
            continue;
        bounds = roots[0] == EMPTY ? brushes[i].box : nav_box_union(bounds, brushes[i].box);
        for (int hull = 0; hull < (brushes[i].kind == BRUSH_SOLID ? HULL_COUNT : 1); hull++)
            roots[hull] = add_box(writer, hull, &brushes[i], roots[hull]);
        add_top(writer, brushes[i].box);
    }
    if (roots[0] == EMPTY)
        return false;
    bounds = nav_box_grown(bounds, -1);
    PUT_FLOATS(&writer->lumps[MODELS], bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x,
               bounds.max.y, bounds.max.z, 0, 0, 0);
    PUT_WORDS(&writer->lumps[MODELS], roots[0], roots[1], roots[2], 0, 0, first_face,
              writer->faces - first_face);
    return true;
}

Text quake_map_bytes(const char *magic, const Brush *brushes, size_t count, const char *entities)
{
    Writer writer = {.index_bytes = magic ? 4 : 2,
                     .bounds_bytes = magic && strcmp(magic, "BSP2") == 0 ? 24 : 12};
    text_add(&writer.lumps[ENTITIES], "{\"classname\" \"worldspawn\"}\n");
    for (const char *byte = entities; *byte; byte++)
        text_add_char(&writer.lumps[ENTITIES], *byte == '\'' ? '"' : *byte);
    for (int32_t contents = EMPTY; contents >= BRUSH_LAVA; contents--) {
        PUT_WORDS(&writer.lumps[LEAVES], contents, 0, 0);
        put_zeros(&writer.lumps[LEAVES], writer.bounds_bytes + 2 * writer.index_bytes);
    }
    for (unsigned model = 0; add_model(&writer, model, brushes, count);)
        model++;

    Text file = {0};
    text_add_slice(&file, (Slice){magic ? magic : "\x1d\0\0\0", 4});
    size_t offset = HEADER_BYTES;
    for (Text *lump = writer.lumps; lump < writer.lumps + LUMP_COUNT; offset += lump++->length)
        PUT_WORDS(&file, (int32_t)offset, (int32_t)lump->length);
    for (Text *lump = writer.lumps; lump < writer.lumps + LUMP_COUNT; lump++) {
        text_add_slice(&file, (Slice){lump->bytes, lump->length});
        text_free(lump);
    }
    return file;
}

const char *quake_map_file(const char *name, const Brush *brushes, size_t count,
                           const char *entities)
{
    Text bytes = quake_map_bytes(NULL, brushes, count, entities);
    const char *path = scratch_bytes(name, bytes.bytes, bytes.length);
    text_free(&bytes);
    return path;
}
