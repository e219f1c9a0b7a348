#include "navref/mesh/tile_areas.h"

#include "navref/box_tree.h"
#include "navref/grow.h"
#include "navref/mesh/index.h"
#include "navref/mesh/off_link.h"

static const float BORDER_SLACK = 0.01f; // m

typedef struct {
    NavVec from, to;
    uint32_t area;
    int side; // 0, 2, 4 and 6 face +x, +z, -x and -z
    const NavTileHeader *tile;
} BorderEdge;

typedef struct {
    NavMeshBuilder *builder;
    BorderEdge *edges;
    uint32_t count;
    const BorderEdge *leaving;
} Borders;

static void add_walk(NavMeshBuilder *builder, uint32_t from, uint32_t to, NavVec start, NavVec end)
{
    nav_mesh_add_link(builder, (NavLink){from, to, NAV_LINK_WALK, nav_from_tiles(start),
                                         nav_from_tiles(end), NAV_NO_SIDE});
}

static void add_polygon(Borders *borders, const NavTile *tile, uint32_t first_area, uint32_t index)
{
    const NavTilePolygon *polygon = &tile->polygons[index];
    NavMeshBuilder *builder = borders->builder;
    uint32_t area = first_area + index, count = polygon->vertex_count;
    NavVec corners[NAV_TILE_MOST_CORNERS];
    for (uint32_t i = 0; i < count; i++) {
        NavVec from = tile->vertices[polygon->vertices[i]];
        NavVec to = tile->vertices[polygon->vertices[(i + 1) % count]];
        NavVec middle = nav_between(from, to, 0.5f);
        uint16_t neighbour = polygon->neighbours[i];
        corners[i] = nav_from_tiles(from);
        if (neighbour & NAV_TILE_BORDER)
            NAV_APPEND(borders->edges, borders->count, builder->failed,
                       (BorderEdge){from, to, area, neighbour ^ NAV_TILE_BORDER, tile->header});
        else if (neighbour)
            add_walk(builder, area, first_area + neighbour - 1, middle, middle);
    }
    nav_mesh_add_area(builder, area, corners, count, polygon->area);
}

static float along_border(const BorderEdge *edge, NavVec point)
{
    return edge->side % 4 ? point.x : point.z;
}

static NavVec point_on(const BorderEdge *edge, float along)
{
    float from = along_border(edge, edge->from), to = along_border(edge, edge->to);
    return nav_between(edge->from, edge->to, (along - from) / (to - from));
}

static void join_if_facing(void *context, uint32_t index)
{
    const Borders *borders = context;
    const BorderEdge *a = borders->leaving, *b = &borders->edges[index];
    float a0 = along_border(a, a->from), a1 = along_border(a, a->to);
    float b0 = along_border(b, b->from), b1 = along_border(b, b->to);
    float low = nav_max(nav_min(a0, a1), nav_min(b0, b1)) + BORDER_SLACK;
    float high = nav_min(nav_max(a0, a1), nav_max(b0, b1)) - BORDER_SLACK;
    if (b->side != (a->side + 4) % 8 || low >= high)
        return;
    float rise_low = point_on(b, low).y - point_on(a, low).y;
    float rise_high = point_on(b, high).y - point_on(a, high).y;
    if (rise_low * rise_high < 0 ||
        nav_min(fabsf(rise_low), fabsf(rise_high)) <= 2 * a->tile->agent_climb)
        add_walk(borders->builder, a->area, b->area, point_on(a, (low + high) / 2),
                 point_on(b, (low + high) / 2));
}

static NavBox edge_box(const void *borders, uint32_t index)
{
    const BorderEdge *edge = &((const Borders *)borders)->edges[index];
    return nav_box_around((NavVec[]){edge->from, edge->to}, 2);
}

static void join_borders(Borders *borders)
{
    NavBoxTree tree = {0};
    borders->builder->failed |= !nav_box_tree_build(&tree, borders->count, edge_box, borders);
    for (uint32_t i = 0; !borders->builder->failed && i < borders->count; i++) {
        borders->leaving = &borders->edges[i];
        NavBox near = nav_box_grown(edge_box(borders, i), BORDER_SLACK);
        near.min.y -= 2 * borders->leaving->tile->agent_climb;
        near.max.y += 2 * borders->leaving->tile->agent_climb;
        nav_box_tree_visit(&tree, near, join_if_facing, borders);
    }
    nav_box_tree_free(&tree);
}

void nav_tile_set_add_areas(const NavTileSet *set, NavMeshBuilder *builder)
{
    Borders borders = {.builder = builder};
    for (uint32_t i = 0; i < set->tile_count; i++) {
        uint32_t first_area = builder->mesh.area_count;
        for (int32_t polygon = 0; polygon < set->tiles[i].header->ground_count; polygon++)
            add_polygon(&borders, &set->tiles[i], first_area, (uint32_t)polygon);
    }
    join_borders(&borders);
    free(borders.edges);
}

typedef struct {
    const NavMesh *mesh;
    NavVec point;
    float radius; // u
    NavNearest best;
} Landing;

static void offer_landing(void *context, uint32_t area)
{
    Landing *landing = context;
    NavVec closest = nav_mesh_closest_on_area(landing->mesh, area, landing->point);
    float distance = nav_distance(closest, landing->point);
    bool over_it = nav_mesh_area_is_under(landing->mesh, area, landing->point);
    if (distance < landing->best.distance &&
        (over_it || nav_distance_across(closest, landing->point) <= landing->radius))
        landing->best = (NavNearest){area, closest, distance};
}

static NavNearest land(const NavMesh *mesh, const NavBoxTree *tree, NavVec point, NavVec reach)
{
    Landing landing = {mesh, nav_from_tiles(point), reach.x, {NAV_NONE, .distance = INFINITY}};
    nav_box_tree_visit(tree, (NavBox){nav_sub(landing.point, reach), nav_add(landing.point, reach)},
                       offer_landing, &landing);
    return landing.best;
}

static void add_link(const NavTileSet *set, NavOffLink *link, const NavBoxTree *tree,
                     NavMeshBuilder *builder)
{
    float climb = set->tile_count ? set->tiles[0].header->agent_climb : link->radius;
    NavVec reach =
        nav_scale((NavVec){link->radius, link->radius, climb}, (float)NAV_UNITS_PER_METRE);
    NavNearest start = land(&builder->mesh, tree, link->start, reach);
    NavNearest end = land(&builder->mesh, tree, link->end, reach);
    float farthest = set->foreign ? reach.x : INFINITY; // Godot's reach is a ball
    if (start.index == NAV_NONE || start.distance > farthest)
        link->state = NAV_OFF_LINK_START_LOOSE;
    else if (end.index == NAV_NONE || end.distance > farthest)
        link->state = NAV_OFF_LINK_END_LOOSE;
    else if (nav_off_link_is_too_long(set, link))
        link->state = NAV_OFF_LINK_TOO_LONG;
    if (link->state != NAV_OFF_LINK_JOINED || link->off)
        return;
    nav_mesh_add_link(builder, (NavLink){start.index, end.index, NAV_LINK_JUMP, start.point,
                                         end.point, NAV_NO_SIDE});
    if (link->two_way)
        nav_mesh_add_link(builder, (NavLink){end.index, start.index, NAV_LINK_JUMP, end.point,
                                             start.point, NAV_NO_SIDE});
}

void nav_tile_set_add_links(NavTileSet *set, NavMeshBuilder *builder)
{
    NavBoxTree tree = {0};
    if (set->link_count && !builder->failed)
        builder->failed =
            !nav_box_tree_build(&tree, builder->mesh.area_count, nav_mesh_area_box, &builder->mesh);
    for (uint32_t i = 0; !builder->failed && i < set->link_count; i++)
        add_link(set, &set->links[i], &tree, builder);
    nav_box_tree_free(&tree);
}
