#include "ingest/maps/polygons/convex.h"
#include "ingest/maps/polygons/triangulate.h"
#include "ingest/maps/polygons/welded.h"
#include "navref/mesh/tile_areas.h"

static void add_convex(PolygonMesh *polygons, const NavVec *corners, size_t count)
{
    // A sliver's own winding is a matter of rounding, so it goes as the polygon before it.
    float area = polygon_twice_area(corners, count);
    NavBox box = nav_box_around(corners, (uint32_t)count);
    if (fabsf(area) > WELD_DISTANCE * nav_distance(box.min, box.max))
        polygons->clockwise = area < 0;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(polygons->corners, corners[polygons->clockwise ? count - 1 - i : i]);
    polygons->next.corner_count = (uint32_t)count;
    ARRAY_PUSH(polygons->polygons, polygons->next);
}

static void add_triangle(void *polygons, const NavVec corners[3])
{
    add_convex(polygons, corners, 3);
}

void polygon_mesh_add(PolygonMesh *polygons, NavVec *corners, size_t count)
{
    if (polygon_is_convex(corners, count))
        add_convex(polygons, corners, count);
    else
        triangulate(corners, count, add_triangle, polygons);
}

static void add_areas(const Welded *welded, NavMeshBuilder *builder)
{
    ARRAY(NavVec) corners = {0};
    for (uint32_t area = 0; area < welded->polygons.count; area++) {
        const WeldedPolygon *polygon = &welded->polygons.items[area];
        corners.count = 0;
        for (uint32_t i = 0; i < polygon->corner_count; i++)
            ARRAY_PUSH(corners, nav_from_tiles(welded_point(welded, polygon, i)));
        nav_mesh_add_area(builder, area, corners.items, polygon->corner_count, polygon->area_type);
    }
    ARRAY_FREE(corners);
}

static void add_walks(const Welded *welded, NavMeshBuilder *builder)
{
    for (uint32_t area = 0; area < welded->polygons.count; area++) {
        const WeldedPolygon *polygon = &welded->polygons.items[area];
        for (uint32_t i = 0; i < polygon->corner_count; i++) {
            uint32_t neighbour = welded_corner(welded, polygon, i)->neighbour;
            NavVec middle = nav_between(nav_from_tiles(welded_point(welded, polygon, i)),
                                        nav_from_tiles(welded_point(welded, polygon, i + 1)), 0.5f);
            if (neighbour != NAV_NONE)
                nav_mesh_add_link(builder, (NavLink){area, neighbour, NAV_LINK_WALK, middle, middle,
                                                     NAV_NO_SIDE});
        }
    }
}

static NavVec middle_of(const Welded *welded, const SeamSide *side)
{
    const WeldedPolygon *polygon = &welded->polygons.items[side->polygon];
    return nav_from_tiles(nav_between(welded_point(welded, polygon, side->corner),
                                      welded_point(welded, polygon, side->corner + 1),
                                      (side->ends[0] + side->ends[1]) / 2));
}

static void add_seams(const Welded *welded, const PolygonMesh *polygons, NavMeshBuilder *builder)
{
    ARRAY_EACH(const Seam, seam, polygons->seams) {
        for (int way = 0; way < 2; way++) {
            const SeamSide *from = &seam->sides[way], *to = &seam->sides[!way];
            nav_mesh_add_link(builder, (NavLink){from->polygon, to->polygon, NAV_LINK_WALK,
                                                 middle_of(welded, from), middle_of(welded, to),
                                                 NAV_NO_SIDE});
        }
    }
}

static NavTileSet *make_set(const PolygonMesh *polygons)
{
    NavTileSet *set = mem_zeroed(1, sizeof *set);
    set->foreign = true;
    set->origin = (NavVec){-NAV_FARTHEST_METRES, 0, -NAV_FARTHEST_METRES};
    set->tile_width = set->tile_depth = 2 * NAV_FARTHEST_METRES;
    set->link_count = (uint32_t)polygons->links.count;
    set->links = mem_copy(polygons->links.items, set->link_count, sizeof *set->links);
    return set;
}

void polygon_mesh_build(const PolygonMesh *polygons, NavMeshBuilder *builder)
{
    Welded welded = polygons->has_own_seams ? welded_apart(polygons) : welded_from(polygons);
    if (!polygons->has_own_seams)
        welded_join_part_edges(&welded);
    add_areas(&welded, builder);
    if (polygons->has_own_seams) {
        add_seams(&welded, polygons, builder);
        welded_sew(&welded, polygons); // for Detour alone: the areas are as the file has them
    } else {
        add_walks(&welded, builder);
    }
    NavTileSet *set = builder->mesh.tiles = make_set(polygons);
    nav_tile_set_add_links(set, builder);
    NavTile tile = welded_tile(&welded, polygons, set);
    set->tile_count = tile.header != NULL;
    set->tiles = mem_copy(&tile, 1, sizeof tile);
    welded_free(&welded);
}

void polygon_mesh_free(PolygonMesh *polygons)
{
    ARRAY_FREE(polygons->corners);
    ARRAY_FREE(polygons->polygons);
    ARRAY_FREE(polygons->links);
    ARRAY_FREE(polygons->seams);
}
