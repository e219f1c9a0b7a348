// The faces that look upward. What lies under one tells floor from liquid, since a map may have
// been compiled without its textures.
#include "ingest/maps/quake/readers.h"

static const float UNDER_FACE = 0.5f; // u

typedef ARRAY(NavVec) Corners;

static NavVec read_corner(QuakeBsp *bsp, int64_t face_edge)
{
    Cursor entry = quake_record(bsp, QUAKE_FACE_EDGES, face_edge);
    int64_t signed_edge = (int32_t)cursor_u32(&entry);
    Cursor edge = quake_record(bsp, QUAKE_EDGES, llabs(signed_edge));
    cursor_take(&edge, signed_edge < 0 ? bsp->index_bytes : 0);
    int64_t index = (int64_t)cursor_unsigned(&edge, bsp->index_bytes);
    Cursor vertex = quake_record(bsp, QUAKE_VERTICES, index);
    NavVec corner = cursor_vec(&vertex);
    if (!position_fits(corner))
        quake_damaged(bsp, "vertex %lld is out of range", (long long)index);
    return corner;
}

// Anticlockwise from above; none for a face too steep to stand on. `unclaimed` counts the face
// edges that no face has used, which bounds the work that a damaged file can ask for.
static void read_face(QuakeBsp *bsp, int64_t index, uint64_t *unclaimed, Corners *corners)
{
    Cursor face = quake_record(bsp, QUAKE_FACES, index);
    NavPlane plane = quake_plane(bsp, (int64_t)cursor_unsigned(&face, bsp->index_bytes));
    bool flipped = cursor_unsigned(&face, bsp->index_bytes);
    int64_t first = cursor_u32(&face);
    uint64_t count = cursor_unsigned(&face, bsp->index_bytes);
    corners->count = 0;
    if ((flipped ? -plane.normal.z : plane.normal.z) < NAV_GROUND_NORMAL_Z)
        return;
    if (count > *unclaimed)
        quake_damaged(bsp, "face %lld has more edges than the map", (long long)index);
    *unclaimed -= count;
    while (count-- && !bsp->failed)
        ARRAY_PUSH(*corners, read_corner(bsp, first + (int64_t)count));
}

void quake_read_surfaces(QuakeBsp *bsp, NavQuakeMap *map, NavWorldBuilder *builder)
{
    QuakeModel world = quake_model(bsp, 0);
    uint64_t unclaimed = bsp->lumps[QUAKE_FACE_EDGES].count;
    Corners corners = {0}, liquid_corners = {0};
    ARRAY(NavLiquidSurface) liquids = {0};
    for (int64_t i = 0; i < world.face_count && !bsp->failed; i++) {
        read_face(bsp, world.first_face + i, &unclaimed, &corners);
        if (corners.count < 3 || bsp->failed)
            continue;
        NavVec middle = {0};
        ARRAY_EACH(const NavVec, corner, corners)
            middle = nav_along(middle, *corner, 1 / (float)corners.count);
        uint32_t under = nav_hull_contents(map->nodes, world.roots[NAV_HULL_POINT],
                                           nav_raised(middle, -UNDER_FACE));
        if (under & NAV_SOLID) {
            nav_world_add_floor(builder, corners.items, (uint32_t)corners.count);
        } else if (under & NAV_LIQUID) {
            ARRAY_PUSH(liquids, (NavLiquidSurface){under, (uint32_t)liquid_corners.count,
                                                   (uint32_t)corners.count});
            ARRAY_EACH(const NavVec, corner, corners)
                ARRAY_PUSH(liquid_corners, *corner);
        }
    }
    ARRAY_FREE(corners);
    map->liquids = liquids.items;
    map->liquid_count = (uint32_t)liquids.count;
    map->liquid_corners = liquid_corners.items;
}
