#include "ingest/maps/source/model.h"

#include "ingest/maps/source/key_values.h"
#include "ingest/maps/source/lumps.h"

#define COPY_AGAIN HINT "copy it again from the game, or compile the model again"

// Sizes, and offsets of fields. A solid is a tree of nodes, whose leaves have a ledge of triangles.
enum { PHY_HEADER_BYTES = 16, PHY_SOLID_COUNT = 8 };
enum { PREFIX_BYTES = 28, PREFIX_KIND = 6, SURFACE_BYTES = 48, SURFACE_ROOT = 32 };
enum { NODE_BYTES = 28, NODE_SECOND_CHILD = 0, NODE_LEDGE = 4 };
enum { LEDGE_BYTES = 16, LEDGE_POINTS = 0, LEDGE_TRIANGLE_COUNT = 12 };
enum { TRIANGLE_BYTES = 16, TRIANGLE_CORNERS = 4, CORNER_BYTES = 4, POINT_BYTES = 16 };
enum { MDL_HEADER_BYTES = 320, MDL_VERSION = 4, MDL_HULL_MIN = 104, MDL_HULL_MAX = 116 };
enum { MDL_TEXT_OFFSET = 312, MDL_TEXT_LENGTH = 316, OLDEST_MDL = 44, NEWEST_MDL = 49 };

typedef struct {
    const MapInput *input;
    int64_t start, end; // of this solid in the file
    Phy *phy;
} Solid;

static bool damaged(const MapInput *input, const char *what, int64_t byte)
{
    return FAIL(input->error, "%s: %s at byte %lld is cut short or damaged" COPY_AGAIN, input->path,
                what, (long long)byte);
}

// NULL, with the error set, for a record that is not inside the solid.
static const uint8_t *record_at(const Solid *solid, const char *what, int64_t at, int64_t bytes)
{
    if (at >= solid->start && at + bytes <= solid->end)
        return (const uint8_t *)solid->input->bytes.start + at;
    damaged(solid->input, what, at);
    return NULL;
}

// Points are stored in metres, with y down.
static bool read_point(const Solid *solid, int64_t at, NavVec *point)
{
    const uint8_t *record = record_at(solid, "a point", at, POINT_BYTES);
    if (!record)
        return false;
    NavVec stored = field_vec(record, 0);
    *point = nav_scale((NavVec){stored.x, stored.z, -stored.y}, (float)NAV_UNITS_PER_METRE);
    return position_fits(*point) || damaged(solid->input, "a point", at);
}

static bool read_triangle(const Solid *solid, int64_t at, int64_t points)
{
    const uint8_t *record = record_at(solid, "a triangle", at, TRIANGLE_BYTES);
    NavTriangle triangle = {0};
    for (size_t i = 0; i < COUNT_OF(triangle.corners); i++) {
        if (!record)
            return false;
        int64_t index = field_u16(record, TRIANGLE_CORNERS + i * CORNER_BYTES);
        if (!read_point(solid, points + index * POINT_BYTES, &triangle.corners[i]))
            return false;
    }
    Phy *phy = solid->phy;
    triangle.normal = nav_polygon_normal(triangle.corners, COUNT_OF(triangle.corners));
    NavBox bounds = nav_box_around(triangle.corners, COUNT_OF(triangle.corners));
    phy->bounds = phy->triangles.count ? nav_box_union(phy->bounds, bounds) : bounds;
    ARRAY_PUSH(phy->triangles, triangle);
    return true;
}

static bool read_ledge(const Solid *solid, int64_t at)
{
    const uint8_t *ledge = record_at(solid, "a convex piece", at, LEDGE_BYTES);
    if (!ledge)
        return false;
    PhyPiece piece = {solid->phy->triangles.count, field_u16(ledge, LEDGE_TRIANGLE_COUNT)};
    if (!piece.count)
        return damaged(solid->input, "a convex piece", at);
    if (piece.first + piece.count > MOST_MODEL_TRIANGLES)
        return FAIL(solid->input->error,
                    "%s: this shape has over %d triangles, the limit for a model" HINT
                    "compile the model with a simpler collision mesh",
                    solid->input->path, MOST_MODEL_TRIANGLES);
    ARRAY_PUSH(solid->phy->pieces, piece);
    for (int64_t i = 0; i < (int64_t)piece.count; i++) {
        if (!read_triangle(solid, at + LEDGE_BYTES + i * TRIANGLE_BYTES,
                           at + field_i32(ledge, LEDGE_POINTS)))
            return false;
    }
    return true;
}

// An inner node's ledge wraps all the pieces below it, and would fill every doorway.
static bool read_tree(const Solid *solid, int64_t root)
{
    ARRAY(int64_t) waiting = {0};
    ARRAY_PUSH(waiting, root);
    bool ok = true;
    for (int64_t room = (solid->end - solid->start) / NODE_BYTES; ok && waiting.count; room--) {
        int64_t at = waiting.items[--waiting.count];
        const uint8_t *node = record_at(solid, "a node", at, NODE_BYTES);
        if (!node || !room) {
            ok = damaged(solid->input, "a node", at);
        } else if (field_i32(node, NODE_SECOND_CHILD)) {
            ARRAY_PUSH(waiting, at + field_i32(node, NODE_SECOND_CHILD));
            ARRAY_PUSH(waiting, at + NODE_BYTES);
        } else {
            ok = read_ledge(solid, at + field_i32(node, NODE_LEDGE));
        }
    }
    ARRAY_FREE(waiting);
    return ok;
}

static bool read_solid(const MapInput *input, Cursor *cursor, Phy *phy)
{
    uint32_t length = cursor_u32(cursor);
    Solid solid = {input, (int64_t)cursor->at, (int64_t)cursor->at + length, phy};
    const uint8_t *prefix = cursor_take(cursor, length);
    if (!prefix || length < PREFIX_BYTES + SURFACE_BYTES)
        return damaged(input, "the solid", solid.start);
    if (memcmp(prefix, "VPHY", 4) != 0 || field_u16(prefix, PREFIX_KIND))
        return FAIL(input->error,
                    "%s: the solid at byte %lld is not made of convex pieces" COPY_AGAIN,
                    input->path, (long long)solid.start);
    return read_tree(&solid,
                     solid.start + PREFIX_BYTES + field_i32(prefix + PREFIX_BYTES, SURFACE_ROOT));
}

bool phy_recognise(Slice head)
{
    static const char start[] = {PHY_HEADER_BYTES, 0, 0, 0, 0, 0, 0, 0};
    return head.length >= sizeof start && memcmp(head.start, start, sizeof start) == 0;
}

bool phy_read(const MapInput *input, Phy *phy)
{
    Cursor cursor = cursor_over(input->bytes);
    const uint8_t *header = cursor_take(&cursor, PHY_HEADER_BYTES);
    *phy = (Phy){.solids = header ? field_u32(header, PHY_SOLID_COUNT) : 0};
    bool ok = (phy->solids && field_u32(header, 0) == PHY_HEADER_BYTES) ||
              damaged(input, "the header", 0);
    for (size_t i = 0; ok && i < phy->solids; i++)
        ok = read_solid(input, &cursor, phy);
    if (!ok)
        phy_free(phy);
    return ok;
}

void phy_free(Phy *phy)
{
    ARRAY_FREE(phy->pieces);
    ARRAY_FREE(phy->triangles);
    *phy = (Phy){0};
}

bool mdl_recognise(Slice head)
{
    return has_magic(head, "IDST");
}

bool mdl_read(const MapInput *input, Mdl *mdl)
{
    Slice file = input->bytes;
    const uint8_t *header = (const uint8_t *)file.start;
    if (file.length < MDL_HEADER_BYTES || !mdl_recognise(file))
        return damaged(input, "the header", 0);
    *mdl = (Mdl){.version = field_u32(header, MDL_VERSION),
                 .hull = {field_vec(header, MDL_HULL_MIN), field_vec(header, MDL_HULL_MAX)}};
    if (mdl->version < OLDEST_MDL || mdl->version > NEWEST_MDL)
        return FAIL(input->error,
                    "%s: this model has version %u, and snag reads %d to %d" COPY_AGAIN,
                    input->path, mdl->version, OLDEST_MDL, NEWEST_MDL);
    if (!position_fits(mdl->hull.min) || !position_fits(mdl->hull.max))
        return damaged(input, "the hull box", MDL_HULL_MIN);
    size_t offset = field_u32(header, MDL_TEXT_OFFSET), length = field_u32(header, MDL_TEXT_LENGTH);
    if (!length)
        return true;
    if (offset > file.length || length > file.length - offset)
        return damaged(input, "the key-value text", (int64_t)offset);
    Entity data = {0};
    mdl->has_prop_data = key_values_block((Slice){file.start + offset, length}, "prop_data", &data);
    mdl->physics_mode = entity_number(&data, "physicsmode");
    mdl->health = entity_number(&data, "health");
    ARRAY_FREE(data);
    return true;
}
