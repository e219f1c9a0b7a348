// Another engine's polygons as one Detour tile, so that queries and crowds can run on them.
#include "ingest/maps/polygons/convex.h"
#include "ingest/maps/polygons/welded.h"
#include "navref/box_tree.h"

static const float USUAL_RADIUS = 0.5f, USUAL_HEIGHT = 2; // m, as in Unity
static const float LINK_REACH_UP = 1;                     // m
static const float MARGIN = 2;                            // m of tile around the polygons

enum { SLOTS_PER_LINK = 4, OWN_TILE = 0xff };
enum { FIRST_ON_RIM = 0x1, SECOND_ON_RIM = 0x4, THIRD_ON_RIM = 0x10 }; // a triangle's edges

static void add_piece(Welded *pieces, const uint32_t *vertices, uint32_t count, uint8_t type)
{
    ARRAY_PUSH(pieces->polygons, (WeldedPolygon){(uint32_t)pieces->corners.count, count, type});
    for (uint32_t i = 0; i < count; i++)
        ARRAY_PUSH(pieces->corners, (WeldedCorner){vertices[i], NAV_NONE});
}

static bool suits_detour(const Welded *whole, const WeldedPolygon *polygon)
{
    NavVec corners[NAV_TILE_MOST_CORNERS];
    if (polygon->corner_count > NAV_TILE_MOST_CORNERS)
        return false;
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        corners[i] = welded_point(whole, polygon, i);
    return polygon_is_convex(corners, polygon->corner_count);
}

// One that does not suit is cut from its middle, since several of its corners may lie in a line.
static void add_pieces(Welded *pieces, const Welded *whole, const WeldedPolygon *polygon)
{
    uint32_t count = polygon->corner_count, vertices[NAV_TILE_MOST_CORNERS];
    if (suits_detour(whole, polygon)) {
        for (uint32_t i = 0; i < count; i++)
            vertices[i] = welded_corner(whole, polygon, i)->vertex;
        add_piece(pieces, vertices, count, polygon->area_type);
        return;
    }
    NavVec middle = {0};
    for (uint32_t i = 0; i < count; i++) {
        middle = nav_along(middle, welded_point(whole, polygon, i), 1 / (float)count);
        vertices[0] = (uint32_t)pieces->vertices.count;
        vertices[1] = welded_corner(whole, polygon, i)->vertex;
        vertices[2] = welded_corner(whole, polygon, i + 1)->vertex;
        add_piece(pieces, vertices, 3, polygon->area_type);
    }
    ARRAY_PUSH(pieces->vertices, middle);
}

static void fill_ground(NavTile *tile, const Welded *pieces)
{
    uint32_t triangles = 0;
    for (size_t index = 0; index < pieces->polygons.count; index++) {
        const WeldedPolygon *piece = &pieces->polygons.items[index];
        NavTilePolygon *polygon = &tile->polygons[index];
        uint8_t count = (uint8_t)piece->corner_count;
        *polygon = (NavTilePolygon){.flags = 1, .vertex_count = count, .area = piece->area_type};
        for (uint8_t i = 0; i < count; i++) {
            const WeldedCorner *corner = welded_corner(pieces, piece, i);
            polygon->vertices[i] = (uint16_t)corner->vertex;
            if (corner->neighbour != NAV_NONE)
                polygon->neighbours[i] = (uint16_t)(corner->neighbour + 1);
        }
        tile->details[index] =
            (NavTileDetail){.first_triangle = triangles, .triangle_count = (uint8_t)(count - 2)};
        for (uint8_t i = 2; i < count; i++)
            tile->triangles[triangles++] =
                (NavTileTriangle){{0, (uint8_t)(i - 1), i},
                                  (uint8_t)((i == 2) * FIRST_ON_RIM | SECOND_ON_RIM |
                                            (i + 1 == count) * THIRD_ON_RIM)};
    }
}

static void fill_link(NavTile *tile, int32_t index, const NavOffLink *link)
{
    int32_t polygon = tile->header->ground_count + index;
    int32_t vertex = tile->header->vertex_count - 2 * (index + 1);
    tile->vertices[vertex] = link->start;
    tile->vertices[vertex + 1] = link->end;
    tile->polygons[polygon] =
        (NavTilePolygon){.vertices = {(uint16_t)vertex, (uint16_t)(vertex + 1)},
                         .flags = 1,
                         .vertex_count = 2,
                         .area = link->area_type | NAV_TILE_LINK_POLYGON};
    tile->links[index] = (NavTileLink){link->start,       link->end,     link->radius,
                                       (uint16_t)polygon, link->two_way, .side = OWN_TILE};
}

typedef ARRAY(NavOffLink) Links;

static NavTile make_tile(const Welded *pieces, const PolygonMesh *source, const Links *joined)
{
    int32_t ground = (int32_t)pieces->polygons.count, corners = (int32_t)pieces->corners.count;
    int32_t links = (int32_t)joined->count, vertices = (int32_t)pieces->vertices.count;
    NavTile tile = nav_tile_new(&(NavTileHeader){
        .magic = NAV_TILE_MAGIC,
        .version = NAV_TILE_VERSION,
        .polygon_count = ground + links,
        .vertex_count = vertices + 2 * links,
        .slot_count = corners + SLOTS_PER_LINK * links,
        .detail_count = ground,
        .triangle_count = corners - 2 * ground,
        .link_count = links,
        .ground_count = ground,
        .agent_height = source->agent_height > 0 ? source->agent_height : USUAL_HEIGHT,
        .agent_radius = source->agent_radius > 0 ? source->agent_radius : USUAL_RADIUS,
        .agent_climb = nav_max(LINK_REACH_UP, links ? joined->items->radius : 0),
        .bounds = nav_box_grown(nav_box_around(pieces->vertices.items, (uint32_t)vertices), MARGIN),
    });
    if (!tile.header)
        mem_exhausted();
    for (int32_t i = 0; i < vertices; i++)
        tile.vertices[i] = pieces->vertices.items[i];
    fill_ground(&tile, pieces);
    for (int32_t i = 0; i < links; i++)
        fill_link(&tile, i, &joined->items[i]);
    return tile;
}

NavTile welded_tile(const Welded *welded, const PolygonMesh *source, const NavTileSet *set)
{
    Links joined = {0};
    for (uint32_t i = 0; i < set->link_count; i++)
        if (set->links[i].state == NAV_OFF_LINK_JOINED)
            ARRAY_PUSH(joined, set->links[i]);
    Welded pieces = {0};
    ARRAY_EACH(const NavVec, vertex, welded->vertices)
        ARRAY_PUSH(pieces.vertices, *vertex);
    ARRAY_EACH(const WeldedPolygon, polygon, welded->polygons)
        add_pieces(&pieces, welded, polygon);
    welded_find_neighbours(&pieces);
    bool fits = pieces.vertices.count &&
                pieces.polygons.count + joined.count <= NAV_TILE_MOST_POLYGONS &&
                pieces.vertices.count + 2 * joined.count <= NAV_TILE_MOST_VERTICES;
    NavTile tile = fits ? make_tile(&pieces, source, &joined) : (NavTile){0};
    ARRAY_FREE(joined);
    welded_free(&pieces);
    return tile;
}
