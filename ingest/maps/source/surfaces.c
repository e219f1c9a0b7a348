// What is built on the map's faces: displaced terrain to collide with, and floors to draw.
#include "ingest/maps/source/readers.h"

// Offsets of fields.
enum { MODEL_FIRST_FACE = 40, MODEL_FACE_COUNT = 44 };
enum { FACE_FIRST_EDGE = 4, FACE_EDGE_COUNT = 8, FACE_TEXTURE = 10, FACE_DISPLACEMENT = 12 };
enum { TEXTURE_FLAGS = 64 };
enum { GRID_START = 0, GRID_FIRST_VERTEX = 12, GRID_POWER = 20, GRID_FLAGS = 24 };
enum { GRID_CONTENTS = 32, GRID_FACE = 36 };
enum { VERTEX_DIRECTION = 0, VERTEX_DISTANCE = 12 };

enum { NO_INDEX = 0xffff };
enum { NOT_GROUND = 0x2 | 0x4 | 0x8 | 0x80 }; // texture flags: two skies, water, not drawn
enum { LEAST_POWER = 2, MOST_POWER = 4, MOST_GRID_POINTS = 17 * 17 };

static const uint32_t PLAYERS_PASS = 0x80000004; // the top bit says that the word holds flags

static NavVec checked_position(Vbsp *map, NavVec position, const char *kind, int64_t index)
{
    if (position_fits(position))
        return position;
    vbsp_damaged(map, "%s %lld has a place that no map could hold", kind, (long long)index);
    return (NavVec){0};
}

// Corners go clockwise, seen from the front.
static NavVec face_corner(Vbsp *map, const uint8_t *face, uint32_t corner)
{
    int64_t edge = field_i32(
        vbsp_record(map, LUMP_SURFACE_EDGES, field_i32(face, FACE_FIRST_EDGE) + corner), 0);
    uint32_t vertex = field_u16(vbsp_record(map, LUMP_EDGES, llabs(edge)), edge < 0 ? 2 : 0);
    return checked_position(map, field_vec(vbsp_record(map, LUMP_VERTICES, vertex), 0), "vertex",
                            vertex);
}

static void read_grid(Vbsp *map, const uint8_t *grid, uint32_t side, NavVec *points)
{
    const uint8_t *face = vbsp_record(map, LUMP_FACES, field_u16(grid, GRID_FACE));
    NavVec start = field_vec(grid, GRID_START), corners[4];
    uint32_t first = 0;
    for (uint32_t i = 0; i < 4; i++) {
        corners[i] = face_corner(map, face, i);
        if (nav_distance(corners[i], start) < nav_distance(corners[first], start))
            first = i;
    }
    for (uint32_t n = 0; n < side * side; n++) {
        uint32_t row = n / side, column = n % side;
        float down = (float)row / (float)(side - 1), across = (float)column / (float)(side - 1);
        NavVec flat = nav_between(
            nav_between(corners[first], corners[(first + 1) % 4], down),
            nav_between(corners[(first + 3) % 4], corners[(first + 2) % 4], down), across);
        int64_t index = field_i32(grid, GRID_FIRST_VERTEX) + n;
        const uint8_t *vertex = vbsp_record(map, LUMP_DISPLACEMENT_VERTICES, index);
        NavVec moved = nav_along(flat, field_vec(vertex, VERTEX_DIRECTION),
                                 field_f32(vertex, VERTEX_DISTANCE));
        points[n] = checked_position(map, moved, "displacement vertex", index);
    }
}

static void add_displacement(Vbsp *map, int64_t index, NavWorldBuilder *builder)
{
    const uint8_t *grid = vbsp_record(map, LUMP_DISPLACEMENTS, index);
    uint32_t power = field_u32(grid, GRID_POWER);
    if (power < LEAST_POWER || power > MOST_POWER) {
        vbsp_damaged(map, "displacement %lld has power %u", (long long)index, power);
        return;
    }
    if ((field_u32(grid, GRID_FLAGS) & PLAYERS_PASS) == PLAYERS_PASS ||
        !(field_u32(grid, GRID_CONTENTS) & (VBSP_BLOCKS | VBSP_PLAYER_CLIP)))
        return;
    uint32_t side = (1u << power) + 1;
    NavVec points[MOST_GRID_POINTS] = {0};
    read_grid(map, grid, side, points);

    char *name = mem_format("displacement %lld", (long long)index);
    nav_world_begin_part(builder, name, NAV_TERRAIN);
    free(name);
    for (uint32_t n = 0; n < side * (side - 1); n++) {
        if (n % side == side - 1)
            continue;
        // The diagonal alternates from cell to cell.
        const NavVec *row = points + n, *next = row + side;
        nav_world_add_triangle(builder, row[0], next[0], n % 2 ? row[1] : next[1]);
        nav_world_add_triangle(builder, n % 2 ? next[0] : row[0], next[1], row[1]);
    }
}

void vbsp_add_displacements(Vbsp *map, NavWorldBuilder *builder)
{
    for (int64_t i = 0; (size_t)i < map->lumps[LUMP_DISPLACEMENTS].count && !map->failed; i++)
        add_displacement(map, i, builder);
}

static bool is_plain_surface(Vbsp *map, const uint8_t *face)
{
    uint32_t texture = field_u16(face, FACE_TEXTURE);
    return field_u16(face, FACE_DISPLACEMENT) == NO_INDEX && texture != NO_INDEX &&
           !(field_u32(vbsp_record(map, LUMP_TEXTURE_INFO, texture), TEXTURE_FLAGS) & NOT_GROUND);
}

void vbsp_add_floors(Vbsp *map, NavWorldBuilder *builder)
{
    const uint8_t *model = vbsp_record(map, LUMP_MODELS, 0);
    ARRAY(NavVec) corners = {0};
    for (int64_t i = 0; i < field_i32(model, MODEL_FACE_COUNT) && !map->failed; i++) {
        const uint8_t *face = vbsp_record(map, LUMP_FACES, field_i32(model, MODEL_FIRST_FACE) + i);
        if (!is_plain_surface(map, face))
            continue;
        corners.count = 0;
        for (uint32_t corner = field_u16(face, FACE_EDGE_COUNT); corner--;)
            ARRAY_PUSH(corners, face_corner(map, face, corner));
        if (nav_polygon_normal(corners.items, corners.count).z >= NAV_GROUND_NORMAL_Z)
            nav_world_add_floor(builder, corners.items, (uint32_t)corners.count);
    }
    ARRAY_FREE(corners);
}
