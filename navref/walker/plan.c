// A* over the polygons, and then a funnel, which touches the mesh's corners with no clearance.
#include "navref/grow.h"
#include "navref/mesh/filter.h"
#include "navref/queue.h"
#include "navref/walker/walker.h"

static const float SAME_POINT = 0.01f; // u

// As one sees it who walks through.
typedef struct {
    NavVec left, right;
} Portal;

typedef struct {
    bool seen, closed;
    float cost;
    uint32_t link; // that it was entered by, or NAV_NONE
    NavVec entry;
} Node;

typedef struct {
    const NavLevel *level;
    const NavMesh *mesh;
    NavFilter filter;
    Node *nodes;
    NavQueue open;
    NavRoute route;
    bool failed;
} Search;

// Of going `length` u over one type of area, and then onto the `next`.
static float cost_of(const Search *search, float length, uint32_t type, uint32_t next)
{
    const NavTileSet *set = search->mesh->tiles;
    if (!set)
        return length;
    return length * nav_filter_cost(&search->filter, set, type) +
           (next == type ? 0 : NAV_METRES(set->enter_costs[next]));
}

static uint32_t type_of(const Search *search, uint32_t area)
{
    return search->mesh->tiles ? search->mesh->areas[area].attributes % NAV_AREA_TYPE_COUNT : 0;
}

static bool allows(const Search *search, uint32_t type)
{
    return !(search->filter.excluded_types >> type & 1);
}

static bool is_off_mesh(const NavLink *link)
{
    return link->kind != NAV_LINK_WALK;
}

// That of the off-mesh link whose ends are nearest.
static uint32_t type_of_link(const Search *search, const NavLink *link)
{
    const NavTileSet *set = search->mesh->tiles;
    NavVec start = nav_to_tiles(link->start), end = nav_to_tiles(link->end);
    uint32_t type = type_of(search, link->from);
    float least = INFINITY;
    for (uint32_t i = 0; set && is_off_mesh(link) && i < set->link_count; i++) {
        const NavOffLink *off = &set->links[i];
        float apart = nav_distance(off->start, start) + nav_distance(off->end, end);
        if (off->two_way)
            apart = nav_min(apart, nav_distance(off->end, start) + nav_distance(off->start, end));
        if (apart < least) {
            least = apart;
            type = off->area_type;
        }
    }
    return type;
}

static NavVec closest_on(Portal portal, NavVec point)
{
    NavVec line = nav_sub(portal.left, portal.right);
    float square = nav_dot(line, line);
    float share = square > 0 ? nav_dot(nav_sub(point, portal.right), line) / square : 0;
    return nav_along(portal.right, line, nav_clamp(share, 0, 1));
}

// The area's edge that is nearest the point, as one sees it who leaves.
static Portal edge_at(const NavMesh *mesh, uint32_t index, NavVec point)
{
    const NavArea *area = &mesh->areas[index];
    const NavVec *corners = mesh->corners + area->first_corner;
    Portal best = {point, point};
    float least = INFINITY;
    for (uint32_t i = 0; i < area->corner_count; i++) {
        Portal edge = {corners[(i + 1) % area->corner_count], corners[i]};
        float distance = nav_distance_to_segment(point, edge.left, edge.right);
        if (distance < least) {
            least = distance;
            best = edge;
        }
    }
    return best;
}

// The stretch that the two areas' edges share.
static Portal portal_of(const NavMesh *mesh, const NavLink *link)
{
    if (is_off_mesh(link))
        return (Portal){link->start, link->start};
    Portal near = edge_at(mesh, link->from, link->start), far = edge_at(mesh, link->to, link->end);
    return (Portal){closest_on(near, far.right), closest_on(near, far.left)};
}

typedef struct {
    const Search *search;
    NavVec point;
    NavNearest best;
} Snap;

static void offer_area(void *context, uint32_t area)
{
    Snap *snap = context;
    NavVec closest = nav_mesh_closest_on_area(snap->search->mesh, area, snap->point);
    float distance = nav_distance(closest, snap->point);
    if (distance < snap->best.distance && allows(snap->search, type_of(snap->search, area)))
        snap->best = (NavNearest){area, closest, distance};
}

// To the nearest polygon that the agent may use, at any range.
static NavNearest snap_to_mesh(const Search *search, NavVec point)
{
    const NavMesh *mesh = search->mesh;
    NavNearest nearest = nav_mesh_nearest_area(mesh, point, INFINITY);
    if (nearest.index != NAV_NONE && !allows(search, type_of(search, nearest.index))) {
        Snap snap = {search, point, {NAV_NONE, point, INFINITY}};
        nav_mesh_visit_areas(mesh, mesh->bounds, offer_area, &snap);
        nearest = snap.best;
    }
    return nearest;
}

static void cross(Search *search, uint32_t index, NavVec goal)
{
    const NavLink *link = &search->mesh->links[index];
    if (link->to == NAV_NONE || search->nodes[link->to].closed ||
        nav_level_cuts(search->level, index))
        return;
    uint32_t left = type_of(search, link->from), over = type_of_link(search, link);
    uint32_t entered = type_of(search, link->to);
    if (!allows(search, over) || !allows(search, entered))
        return;
    const Node *here = &search->nodes[link->from];
    NavVec exit = closest_on(portal_of(search->mesh, link), here->entry);
    NavVec entry = is_off_mesh(link) ? link->end : exit;
    float cost = here->cost + cost_of(search, nav_distance(here->entry, exit), left, over) +
                 cost_of(search, nav_distance(exit, entry), over, entered);
    Node *there = &search->nodes[link->to];
    if (there->seen && there->cost <= cost)
        return;
    *there = (Node){true, false, cost, index, entry};
    nav_queue_push(&search->open, cost + nav_distance(entry, goal), link->to);
}

// The goal, or else the place nearest it that the search came to.
static NavNearest explore(Search *search, NavNearest start, NavNearest goal, float most_searched)
{
    NavNearest best = {.distance = INFINITY};
    search->nodes[start.index] = (Node){.seen = true, .link = NAV_NONE, .entry = start.point};
    nav_queue_push(&search->open, 0, start.index);
    for (uint32_t searched = 0;
         search->open.count && (most_searched == 0 || (float)searched < most_searched);) {
        uint32_t index = nav_queue_pop(&search->open).index;
        if (index == goal.index)
            return goal;
        if (search->nodes[index].closed)
            continue;
        search->nodes[index].closed = true;
        searched++;
        NavVec closest = nav_mesh_closest_on_area(search->mesh, index, goal.point);
        if (nav_distance(closest, goal.point) < best.distance)
            best = (NavNearest){index, closest, nav_distance(closest, goal.point)};
        const NavArea *area = &search->mesh->areas[index];
        for (uint32_t i = 0; i < area->link_count; i++)
            cross(search, area->first_link + i, goal.point);
    }
    return best;
}

// A portal of the corridor, and the waypoint that a turn at it makes.
typedef struct {
    Portal portal;
    uint32_t area;
    const char *kind;
    bool fixed; // a waypoint whether the path turns there or not
} Gate;

static void add_waypoint(Search *search, const Gate *gate, NavVec position)
{
    NavRoute *route = &search->route;
    if (gate->fixed ||
        nav_distance(route->points[route->count - 1].position, position) > SAME_POINT)
        NAV_APPEND(route->points, route->count, search->failed,
                   (NavRoutePoint){position, gate->kind, gate->area, NAV_NONE});
}

// Above 0 when `b` is to the left of `a`, as seen from `apex`.
static float turn(NavVec apex, NavVec a, NavVec b)
{
    return nav_cross(nav_sub(a, apex), nav_sub(b, apex)).z;
}

// From `apex`, at the gate `first`: adds the next waypoint, and gives its gate. Gates are in
// reverse, so the last is 0.
static uint32_t pull_string(Search *search, const Gate *gates, uint32_t first, NavVec *apex)
{
    Portal funnel = {*apex, *apex};
    uint32_t left = first, right = first, index = first, found;
    for (;;) {
        Portal next = gates[--index].portal;
        if (turn(*apex, funnel.left, next.right) > 0) {
            *apex = funnel.left;
            found = left;
            break;
        }
        if (turn(*apex, funnel.right, next.left) < 0) {
            *apex = funnel.right;
            found = right;
            break;
        }
        if (gates[index].fixed) {
            *apex = next.left;
            found = index;
            break;
        }
        if (nav_distance_to_segment(nav_at_height(*apex, 0), nav_at_height(next.left, 0),
                                    nav_at_height(next.right, 0)) <= SAME_POINT) {
            funnel = (Portal){*apex, *apex}; // it stands in this gate, which then bars nothing
            continue;
        }
        if (turn(*apex, funnel.right, next.right) >= 0) {
            funnel.right = next.right;
            right = index;
        }
        if (turn(*apex, funnel.left, next.left) <= 0) {
            funnel.left = next.left;
            left = index;
        }
    }
    add_waypoint(search, &gates[found], *apex);
    return found;
}

static Gate gate_at(NavVec point, uint32_t area, const char *kind)
{
    return (Gate){{point, point}, area, kind, true};
}

static void lay_route(Search *search, NavNearest start, NavNearest end)
{
    Gate *gates = NULL;
    uint32_t count = 0;
    NAV_APPEND(gates, count, search->failed, gate_at(end.point, end.index, "walk"));
    for (uint32_t area = end.index; search->nodes[area].link != NAV_NONE;) {
        const NavLink *link = &search->mesh->links[search->nodes[area].link];
        if (is_off_mesh(link))
            NAV_APPEND(gates, count, search->failed, gate_at(link->end, area, "link"));
        NAV_APPEND(gates, count, search->failed,
                   (Gate){portal_of(search->mesh, link), is_off_mesh(link) ? link->from : area,
                          "walk", is_off_mesh(link)});
        area = link->from;
    }
    Gate first = gate_at(start.point, start.index, "walk");
    add_waypoint(search, &first, start.point);
    for (NavVec apex = start.point; count && !search->failed;)
        count = pull_string(search, gates, count, &apex);
    free(gates);
}

// Detour's polygons cut through stairs and rolling ground, which Godot's follow. A waypoint left
// hanging there could never be reached.
static void put_on_the_floor(const NavLevel *level, NavRoute *route)
{
    const NavTileSet *set = level->mesh->tiles;
    for (uint32_t i = 0; set && set->tile_count && !set->foreign && i < route->count; i++) {
        NavVec *point = &route->points[i].position;
        NavVec above = nav_raised(*point, NAV_METRES(set->tiles[0].header->agent_climb));
        NavTrace down = nav_level_trace(level, (NavBox){0}, above,
                                        nav_raised(*point, -level->mesh->kind->on_height));
        if (down.fraction < 1 && !down.start_solid)
            *point = down.end;
    }
}

bool nav_walker_plan(const NavLevel *level, const NavAgent *base, NavVec from, NavVec to,
                     NavRoute *route)
{
    const NavWalkerAgent *agent = (const NavWalkerAgent *)base;
    Search search = {level, level->mesh,
                     .nodes = calloc((size_t)level->mesh->area_count + 1, sizeof(Node))};
    char fault[NAV_FILTER_FAULT_BYTES];
    bool usable = search.nodes &&
                  (!level->mesh->tiles || nav_filter_read(&search.filter, level->mesh->tiles,
                                                          agent->excluded, agent->costs, fault));
    if (level->mesh->tiles)
        nav_filter_keep_to_layers(&search.filter, level->mesh->tiles, (uint32_t)agent->layers);
    NavNearest start = snap_to_mesh(&search, from), goal = snap_to_mesh(&search, to);
    if (usable && start.index != NAV_NONE) {
        NavNearest end = explore(&search, start, goal, agent->most_searched);
        search.route.status = end.index == goal.index ? NAV_ROUTE_COMPLETE : NAV_ROUTE_PARTIAL;
        if (!search.open.failed)
            lay_route(&search, start, end);
    }
    put_on_the_floor(level, &search.route);
    bool ok = search.nodes && !search.failed && !search.open.failed;
    free(search.nodes);
    free(search.open.items);
    if (ok)
        *route = search.route;
    else
        free(search.route.points);
    return ok;
}
