#include "navref/nextbot/path.h"

static const float LADDER_STAND_OFF = 32; // u from a ladder's end to its waypoint
static const float PROBE_SLACK = 5;       // u added to the hull's width at drops and gaps
static const float DROP_STRIDE = 10;      // u between the offsets tried for a drop
static const int DROP_OFFSETS = 8;        // when none is free, the next is taken untested
static const float STEEPEST_GAP = 2;      // height over distance; a steeper link is not a gap

enum { MOST_AREAS = NEXTBOT_MOST_WAYPOINTS - 1 }; // each has a waypoint, and so has the end

const char *nav_nextbot_waypoint_name(WaypointKind kind)
{
    static const char *const NAMES[] = {
        [WAYPOINT_WALK] = "walk",           [WAYPOINT_DROP] = "drop",
        [WAYPOINT_CLIMB] = "climb",         [WAYPOINT_GAP] = "gap",
        [WAYPOINT_LADDER_UP] = "ladder up", [WAYPOINT_LADDER_DOWN] = "ladder down",
    };
    return NAMES[kind];
}

static Waypoint plain_waypoint(NavVec position, uint32_t area, uint32_t link)
{
    return (Waypoint){.position = position, .area = area, .link = link, .ladder = NAV_NONE};
}

static bool has_link(const NavMesh *mesh, uint32_t from, uint32_t to)
{
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = 0; i < area->link_count; i++)
        if (mesh->links[area->first_link + i].to == to)
            return true;
    return false;
}

static float margin_at(const Senses *senses, uint32_t index, NavSide side)
{
    const NavMesh *mesh = senses->level->mesh;
    const NavArea *area = &mesh->areas[index];
    for (uint32_t i = 0; i < area->link_count; i++) {
        const NavLink *link = &mesh->links[area->first_link + i];
        if (link->side == side && link->to != NAV_NONE && has_link(mesh, link->to, index))
            return 0;
    }
    return senses->agent->portal_margin;
}

static float nearest_in_span(float wanted, float low, float high, float low_margin,
                             float high_margin)
{
    if (low + low_margin > high - high_margin)
        return (low + high) / 2;
    return nav_clamp(wanted, low + low_margin, high - high_margin);
}

static NavVec portal_point(const Senses *senses, const NavLink *link, NavVec previous)
{
    const NavMesh *mesh = senses->level->mesh;
    NavBox from = mesh->areas[link->from].bounds, to = mesh->areas[link->to].bounds;
    NavVec point = {0, 0, 0};
    if (link->side == NAV_NORTH || link->side == NAV_SOUTH) {
        point.y = link->side == NAV_NORTH ? from.min.y : from.max.y;
        point.x = nearest_in_span(
            previous.x, nav_max(from.min.x, to.min.x), nav_min(from.max.x, to.max.x),
            margin_at(senses, link->to, NAV_WEST), margin_at(senses, link->to, NAV_EAST));
    } else {
        point.x = link->side == NAV_WEST ? from.min.x : from.max.x;
        point.y = nearest_in_span(
            previous.y, nav_max(from.min.y, to.min.y), nav_min(from.max.y, to.max.y),
            margin_at(senses, link->to, NAV_NORTH), margin_at(senses, link->to, NAV_SOUTH));
    }
    return nav_at_height(point, nav_rectangle_height(mesh, link->from, point));
}

static NavVec area_normal(const NavMesh *mesh, uint32_t area)
{
    const NavVec *corners = &mesh->corners[mesh->areas[area].first_corner];
    NavVec normal = nav_unit(nav_cross(nav_sub(corners[NAV_NORTH_EAST], corners[NAV_NORTH_WEST]),
                                       nav_sub(corners[NAV_SOUTH_WEST], corners[NAV_NORTH_WEST])));
    return normal.z > 0 ? normal : (NavVec){0, 0, 1};
}

// Moves the portal out over the edge when the link is a drop. Nothing here considers where a
// running body really comes down.
static bool find_drop(Senses *senses, const NavLink *link, NavVec previous, NavVec *portal,
                      float *landing_height)
{
    const NavMesh *mesh = senses->level->mesh;
    float step = senses->agent->base.step_height;
    float lower = nav_rectangle_height(mesh, link->to, *portal);
    NavVec on_upper = nav_at_height(previous, nav_rectangle_height(mesh, link->from, previous));
    NavVec descent = nav_sub(nav_at_height(*portal, lower), on_upper);
    if (-nav_dot(descent, area_normal(mesh, link->from)) <= step)
        return false;

    NavBox box = nav_nextbot_probe_box(senses->agent, senses->agent->base.width + PROBE_SLACK);
    NavVec top = *portal;
    for (int offset = 0; offset < DROP_OFFSETS; offset++) {
        // The box may start inside a solid, as long as it gets out.
        if (nextbot_sweep(senses, box, top, nav_at_height(top, lower)).fraction == 1)
            break;
        top = nav_along(top, nav_side_direction(link->side), DROP_STRIDE);
    }
    // A world made from the mesh has no floor between areas, where the real one does.
    *landing_height = lower;
    if (!senses->level->world->approximated &&
        !nav_nextbot_ground_height(senses, nav_at_height(top, lower), landing_height))
        return false;
    if (top.z <= *landing_height + step)
        return false;
    *portal = top;
    return true;
}

// Adds the waypoint that starts a gap jump or a climb, if the link is one, and moves `arrival`.
static void add_jump(Path *path, const Senses *senses, const NavLink *link, Waypoint *arrival)
{
    const NavMesh *mesh = senses->level->mesh;
    const NavNextbotAgent *agent = senses->agent;
    NavVec far = nav_rectangle_closest(mesh, link->to, path->points[path->count - 1].position);
    NavVec near = nav_rectangle_closest(mesh, link->from, far);
    float across = nav_distance_across(near, far), rise = far.z - near.z;
    Waypoint launch = plain_waypoint(near, link->from, arrival->link);

    if (across > agent->least_gap && across * STEEPEST_GAP > fabsf(rise)) {
        far = nav_rectangle_closest(mesh, link->to, arrival->position);
        near = nav_rectangle_closest(mesh, link->from, far);
        NavVec direction = nav_unit(nav_sub(far, near));
        float inset = (agent->base.width + PROBE_SLACK) / 2;
        arrival->position = nav_along(far, direction, inset);
        launch.kind = WAYPOINT_GAP;
        launch.position = nav_along(near, direction, -inset);
    } else if (rise > agent->base.step_height) {
        arrival->position = mesh->areas[link->to].center;
        launch.kind = WAYPOINT_CLIMB;
        launch.position = nav_rectangle_closest(mesh, link->from, arrival->position);
    } else {
        return;
    }
    path->points[path->count++] = launch;
}

// `previous` is the last portal, as it was before any jump moved it. Returns this link's.
// A drop or a jump takes a second waypoint, so it needs `has_room`.
static NavVec add_link(Path *path, Senses *senses, uint32_t index, NavVec previous, bool has_room)
{
    const NavLink *link = &senses->level->mesh->links[index];
    NavVec portal = portal_point(senses, link, previous);
    float landing_height;
    if (has_room && find_drop(senses, link, previous, &portal, &landing_height)) {
        Waypoint top = plain_waypoint(portal, link->to, index);
        top.kind = WAYPOINT_DROP;
        portal.z = landing_height;
        path->points[path->count++] = top;
        path->points[path->count++] = plain_waypoint(portal, link->to, index);
        return portal;
    }
    Waypoint arrival = plain_waypoint(portal, link->to, index);
    if (has_room && path->points[path->count - 1].ladder == NAV_NONE)
        add_jump(path, senses, link, &arrival);
    path->points[path->count++] = arrival;
    return portal;
}

static NavVec add_ladder(Path *path, Senses *senses, const SearchNode *node, uint32_t area)
{
    NavLadder ladder = nav_nextbot_ladder(senses, node->way);
    bool up = node->entry == ENTRY_LADDER_UP;
    NavVec position = up ? nav_along(ladder.bottom, ladder.normal, LADDER_STAND_OFF)
                         : nav_along(ladder.top, ladder.normal, -LADDER_STAND_OFF);
    Waypoint waypoint = plain_waypoint(position, area, NAV_NONE);
    waypoint.kind = up ? WAYPOINT_LADDER_UP : WAYPOINT_LADDER_DOWN;
    waypoint.ladder = node->way;
    path->points[path->count++] = waypoint;
    return position;
}

// Lists the areas from the start onward in the search's heap, which it has finished with.
static uint32_t unwind(Search *search, uint32_t last_area)
{
    uint32_t count = 0;
    for (uint32_t area = last_area; area != NAV_NONE; area = search->nodes[area].parent)
        count++;
    uint32_t slot = count;
    for (uint32_t area = last_area; area != NAV_NONE; area = search->nodes[area].parent)
        search->heap[--slot].area = area;
    return count;
}

// Of a route that is too long, the goal's end is kept.
static void add_areas(Path *path, Search *search, Senses *senses, NavVec feet, uint32_t last_area)
{
    uint32_t area_count = unwind(search, last_area);
    path->truncated = area_count > MOST_AREAS;
    uint32_t first = path->truncated ? area_count - MOST_AREAS : 0,
             start = search->heap[first].area;
    NavVec previous = nav_nextbot_area_contains(senses, start, feet)
                          ? feet
                          : senses->level->mesh->areas[start].center;
    path->points[path->count++] = plain_waypoint(previous, start, NAV_NONE);

    for (uint32_t i = first + 1; i < area_count; i++) {
        const SearchNode *node = &search->nodes[search->heap[i].area];
        bool has_room = path->count + (area_count - i) < MOST_AREAS;
        previous = node->entry == ENTRY_LINK ? add_link(path, senses, node->way, previous, has_room)
                                             : add_ladder(path, senses, node, search->heap[i].area);
    }
}

static void add_end(Path *path, Senses *senses, NavVec goal, SearchResult found)
{
    float height = goal.z;
    if (found.goal_area != NAV_NONE)
        height = nav_rectangle_height(senses->level->mesh, found.goal_area, goal);
    else if (!nav_nextbot_ground_height(senses, goal, &height))
        height = goal.z;
    path->points[path->count++] =
        plain_waypoint(nav_at_height(goal, height), found.last_area, NAV_NONE);
}

// Each end goes on its own nearest area, however far. Nothing checks the line between them.
static void add_trivial(Path *path, Senses *senses, PathRequest request)
{
    const NavVec ends[] = {request.feet, request.goal};
    for (int i = 0; i < 2; i++) {
        uint32_t area = nav_nextbot_nearest_area(senses, ends[i]);
        if (area == NAV_NONE) {
            path->count = 0;
            path->status = NAV_ROUTE_NONE;
            return;
        }
        float height = nav_rectangle_height(senses->level->mesh, area, ends[i]);
        path->points[path->count++] =
            plain_waypoint(nav_at_height(ends[i], height), area, NAV_NONE);
    }
}

static void measure_legs(Path *path)
{
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        Waypoint *point = &path->points[i];
        NavVec leg = nav_sub(point[1].position, point->position);
        point->length = nav_length(leg);
        point->forward = point[1].forward = nav_unit(leg);
    }
}

void nav_nextbot_path_plan(Path *path, Search *search, Senses *senses, PathRequest request)
{
    path->count = 0;
    path->status = NAV_ROUTE_NONE;
    path->truncated = path->goal_unseen = false;
    if (request.area == NAV_NONE)
        return;

    SearchResult found = nav_nextbot_search(search, senses, request.area, request.goal);
    path->status = found.complete ? NAV_ROUTE_COMPLETE : NAV_ROUTE_PARTIAL;
    path->goal_unseen = found.goal_area == NAV_NONE;
    if (found.last_area == request.area) {
        add_trivial(path, senses, request);
    } else {
        add_areas(path, search, senses, request.feet, found.last_area);
        if (found.complete || !senses->agent->neo_rules)
            add_end(path, senses, request.goal, found);
    }
    measure_legs(path);
}

bool nav_nextbot_path_ends_overhead(const Path *path, const Senses *senses)
{
    if (!path->count)
        return false;
    const Waypoint *end = &path->points[path->count - 1], *before = end - 1;
    float floor = nav_rectangle_height(senses->level->mesh, before->area, end->position);
    return end->kind == WAYPOINT_WALK && before->kind == WAYPOINT_WALK &&
           end->position.z - floor > senses->agent->max_jump;
}
