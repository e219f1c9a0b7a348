// The brush lump mixes the world with every entity and trigger, and only the trees tell them apart.
#include "core/ids.h"
#include "ingest/maps/source/readers.h"

// Offsets of fields.
enum { MODEL_ROOT = 36 };
enum { NODE_FRONT = 4, NODE_BACK = 8 };
enum { LEAF_FIRST_BRUSH = 24, LEAF_BRUSH_COUNT = 26 };
enum { BRUSH_FIRST_SIDE = 0, BRUSH_SIDE_COUNT = 4, BRUSH_CONTENTS = 8 };
enum { SIDE_PLANE = 0, SIDE_BEVEL = 6 };
enum { PLANE_NORMAL = 0, PLANE_DISTANCE = 12 };

static const float UNIT_LENGTH_SLACK = 0.01f;

static void gather_leaf(Vbsp *map, int64_t index, Ids *brushes)
{
    const uint8_t *leaf = vbsp_record(map, LUMP_LEAVES, index);
    uint32_t first = field_u16(leaf, LEAF_FIRST_BRUSH);
    for (uint32_t i = 0; i < field_u16(leaf, LEAF_BRUSH_COUNT) && !map->failed; i++)
        ARRAY_PUSH(*brushes, field_u16(vbsp_record(map, LUMP_LEAF_BRUSHES, first + i), 0));
}

// In order; a brush is there once for each leaf that it touches.
static Ids gather_brushes(Vbsp *map, int64_t model)
{
    Ids brushes = {0};
    ARRAY(int64_t) waiting = {0};
    ARRAY_PUSH(waiting, field_i32(vbsp_record(map, LUMP_MODELS, model), MODEL_ROOT));
    for (size_t nodes_seen = 0; waiting.count && !map->failed;) {
        int64_t index = waiting.items[--waiting.count];
        if (index < 0) {
            gather_leaf(map, -1 - index, &brushes);
            continue;
        }
        const uint8_t *node = vbsp_record(map, LUMP_NODES, index);
        if (++nodes_seen > map->lumps[LUMP_NODES].count)
            vbsp_damaged(map, "the tree of model %lld runs in a circle", (long long)model);
        ARRAY_PUSH(waiting, field_i32(node, NODE_FRONT));
        ARRAY_PUSH(waiting, field_i32(node, NODE_BACK));
    }
    ARRAY_FREE(waiting);
    ids_sort(&brushes);
    return brushes;
}

// Turns `a` toward `b`. A quarter turn leaves a box square to the axes.
static void turn_pair(float *a, float *b, float degrees)
{
    double cosine = cos(degrees * RADIANS_PER_DEGREE), sine = sin(degrees * RADIANS_PER_DEGREE);
    if (fmodf(degrees, 90) == 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    double turned_a = *a * cosine - *b * sine, turned_b = *a * sine + *b * cosine;
    *a = (float)turned_a;
    *b = (float)turned_b;
}

NavVec vbsp_turned(NavVec vector, NavVec angles)
{
    turn_pair(&vector.y, &vector.z, angles.z);
    turn_pair(&vector.z, &vector.x, angles.x);
    turn_pair(&vector.x, &vector.y, angles.y);
    return vector;
}

static NavPlane placed(NavPlane plane, const VbspOwner *owner)
{
    plane.normal = vbsp_turned(plane.normal, owner->angles);
    plane.distance += nav_dot(plane.normal, owner->origin);
    return plane;
}

static NavPlane read_plane(Vbsp *map, uint32_t index)
{
    const uint8_t *record = vbsp_record(map, LUMP_PLANES, index);
    NavPlane plane = {field_vec(record, PLANE_NORMAL), field_f32(record, PLANE_DISTANCE)};
    if (!(fabsf(nav_length(plane.normal) - 1) < UNIT_LENGTH_SLACK) ||
        !coordinate_fits(plane.distance))
        vbsp_damaged(map, "plane %u has no direction or no place", index);
    return plane;
}

// What the brush is to a player; 0 when it is nothing.
static uint32_t contents_of(uint32_t bits, const VbspOwner *owner)
{
    if (owner && (owner->kind & (NAV_HURT | NAV_PUSH | NAV_WATER)))
        return owner->kind;
    if (!(bits & (VBSP_BLOCKS | VBSP_PLAYER_CLIP)))
        return bits == VBSP_WATER   ? NAV_WATER
               : bits & VBSP_LIQUID ? NAV_WATER | NAV_TRANSLUCENT
                                    : 0;
    uint32_t kind = owner ? owner->kind : NAV_SOLID;
    if (!(bits & VBSP_BLOCKS) && (kind & (NAV_SOLID | NAV_FIXTURE)))
        kind = NAV_CLIP;
    return bits & VBSP_LADDER ? kind | NAV_LADDER : kind;
}

// The stored bevels are left out: they no longer fit once an entity is turned.
static void add_brush(Vbsp *map, uint32_t index, const VbspOwner *owner, NavWorldBuilder *builder)
{
    const uint8_t *brush = vbsp_record(map, LUMP_BRUSHES, index);
    uint32_t contents = contents_of(field_u32(brush, BRUSH_CONTENTS), owner), count = 0;
    if (!contents)
        return;
    NavPlane faces[NAV_MOST_FACES];
    for (int64_t i = 0; i < field_i32(brush, BRUSH_SIDE_COUNT) && !map->failed; i++) {
        const uint8_t *side =
            vbsp_record(map, LUMP_BRUSH_SIDES, field_i32(brush, BRUSH_FIRST_SIDE) + i);
        if (side[SIDE_BEVEL])
            continue;
        NavPlane plane = read_plane(map, field_u16(side, SIDE_PLANE));
        if (count == NAV_MOST_FACES)
            vbsp_damaged(map, "brush %u has over %d faces", index, NAV_MOST_FACES);
        else
            faces[count++] = owner ? placed(plane, owner) : plane;
    }
    if (map->failed)
        return;
    char *name = owner ? mem_string(owner->name) : mem_format("brush %u", index);
    nav_world_begin_part(builder, name, contents);
    free(name);
    if (!nav_world_add_convex(builder, faces, count) && !map->shapeless_brushes++)
        map->first_shapeless_brush = index;
}

void vbsp_add_brushes(Vbsp *map, int64_t model, const VbspOwner *owner, NavWorldBuilder *builder)
{
    Ids brushes = gather_brushes(map, model);
    for (size_t i = 0; i < brushes.count && !map->failed; i++) {
        if (!i || brushes.items[i] != brushes.items[i - 1])
            add_brush(map, brushes.items[i], owner, builder);
    }
    ARRAY_FREE(brushes);
}
