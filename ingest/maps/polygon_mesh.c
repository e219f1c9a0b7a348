#include "ingest/maps/welded.h"

static const float DENT_ALLOWED = 0.02f; // m; exporters round their numbers

bool polygon_mesh_add(PolygonMesh *polygons, const NavVec *corners, size_t count)
{
    float area = 0;
    for (size_t i = 2; i < count; i++)
        area += polygon_turn(corners[0], corners[i - 1], corners[i]);
    for (size_t i = 0; i < count; i++) {
        NavVec a = corners[i], b = corners[(i + 1) % count], c = corners[(i + 2) % count];
        if (polygon_turn(a, b, c) * copysignf(1, area) < -DENT_ALLOWED * nav_distance(a, c))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(polygons->corners, corners[area < 0 ? count - 1 - i : i]);
    ARRAY_PUSH(polygons->sizes, (uint32_t)count);
    return true;
}

static void add_areas(const Welded *welded, NavMeshBuilder *builder)
{
    ARRAY(NavVec) corners = {0};
    for (uint32_t area = 0; area < welded->polygons.count; area++) {
        const WeldedPolygon *polygon = &welded->polygons.items[area];
        corners.count = 0;
        for (uint32_t i = 0; i < polygon->corner_count; i++) {
            NavVec from = nav_from_tiles(welded_point(welded, polygon, i));
            NavVec to = nav_from_tiles(welded_point(welded, polygon, i + 1));
            NavVec middle = nav_between(from, to, 0.5f);
            uint32_t neighbour = welded_corner(welded, polygon, i)->neighbour;
            ARRAY_PUSH(corners, from);
            if (neighbour != NAV_NONE)
                nav_mesh_add_link(builder, (NavLink){area, neighbour, NAV_LINK_WALK, middle, middle,
                                                     NAV_NO_SIDE});
        }
        nav_mesh_add_area(builder, area, corners.items, polygon->corner_count,
                          NAV_AREA_TYPE_WALKABLE);
    }
    ARRAY_FREE(corners);
}

static NavTileSet *make_set(const Welded *welded, const PolygonMesh *polygons)
{
    NavTileSet *set = mem_zeroed(1, sizeof *set);
    set->foreign = true;
    set->origin = (NavVec){-NAV_FARTHEST_METRES, 0, -NAV_FARTHEST_METRES};
    set->tile_width = set->tile_depth = 2 * NAV_FARTHEST_METRES;
    set->link_count = (uint32_t)polygons->links.count;
    set->links = mem_copy(polygons->links.items, set->link_count, sizeof *set->links);
    NavTile tile = welded_tile(welded, polygons);
    set->tile_count = tile.header != NULL;
    set->tiles = mem_copy(&tile, 1, sizeof tile);
    return set;
}

void polygon_mesh_build(const PolygonMesh *polygons, NavMeshBuilder *builder)
{
    Welded welded = welded_from(polygons);
    add_areas(&welded, builder);
    builder->mesh.tiles = make_set(&welded, polygons);
    nav_tile_set_add_links(builder->mesh.tiles, builder);
    welded_free(&welded);
}

void polygon_mesh_free(PolygonMesh *polygons)
{
    ARRAY_FREE(polygons->corners);
    ARRAY_FREE(polygons->sizes);
    ARRAY_FREE(polygons->links);
}
