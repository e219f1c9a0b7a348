#include "study/simulate/crossing.h"

#include "navref/mesh/rectangle.h"
#include "study/trials/experiment.h"

static const float RUN_UP = 128; // u from the start to the crossing, where the area has room
static const float RUN_OUT = 96; // u from it to the goal
static const float SHORTEST_COURSE = 2 * NAV_ARRIVAL_ACROSS;

enum { MOST_ONWARD_AREAS = 3 };

// An area's own lists are what the planner reads, and real files disagree with their ladders.
static void find_entries(const NavMesh *mesh, Crossing *ways)
{
    for (uint32_t index = 0; index < mesh->area_count; index++) {
        const NavArea *area = &mesh->areas[index];
        for (uint32_t i = 0; i < area->ladders_up + area->ladders_down; i++) {
            size_t ladder = mesh->ladder_lists[area->first_ladder + i];
            Crossing *way = &ways[2 * ladder + (i >= area->ladders_up)];
            if (way->from == NAV_NONE ||
                nav_distance(nav_rectangle_closest(mesh, index, way->start), way->start) <
                    nav_distance(nav_rectangle_closest(mesh, way->from, way->start), way->start))
                way->from = index;
        }
    }
}

static bool is_wanted(const Crossing *crossing, const NavMesh *mesh, const CheckFilter *filter)
{
    bool of_kind = crossing->ladder != NAV_NONE
                       ? filter->ladders
                       : filter->link_kinds >> mesh->links[crossing->link].kind & 1;
    return (of_kind || !check_filter_has_kinds(filter)) &&
           (filter->radius == 0 || nav_distance_to_segment(filter->near, crossing->start,
                                                           crossing->end) <= filter->radius);
}

Crossings crossings_list(const NavMesh *mesh, const CheckFilter *filter)
{
    Crossings all = {0};
    for (uint32_t i = 0; i < mesh->ladder_count; i++) {
        const NavLadder *ladder = &mesh->ladders[i];
        ARRAY_PUSH(all, (Crossing){NAV_NONE, i, true, NAV_NONE, nav_ladder_top_area(ladder),
                                   ladder->bottom, ladder->top});
        ARRAY_PUSH(all, (Crossing){NAV_NONE, i, false, NAV_NONE, ladder->bottom_area, ladder->top,
                                   ladder->bottom});
    }
    if (all.items)
        find_entries(mesh, all.items);
    for (uint32_t i = 0; i < mesh->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        ARRAY_PUSH(all,
                   (Crossing){i, NAV_NONE, false, link->from, link->to, link->start, link->end});
    }
    size_t kept = 0;
    ARRAY_EACH(const Crossing, crossing, all)
        if (is_wanted(crossing, mesh, filter))
            all.items[kept++] = *crossing;
    all.count = kept;
    return all;
}

// From `edge` toward the area's centre, by `distance` at most.
static NavVec inside(const NavMesh *mesh, uint32_t area, NavVec edge, float distance)
{
    NavVec center = mesh->areas[area].center;
    if (mesh->kind->has_sides)
        edge = nav_rectangle_closest(mesh, area, edge);
    float whole = nav_distance(edge, center);
    if (whole <= distance || !mesh->kind->has_surface)
        return center;
    NavVec point = nav_between(edge, center, distance / whole);
    return mesh->kind->has_sides ? nav_rectangle_closest(mesh, area, point) : point;
}

static bool is_within(NavVec start, NavVec goal, float across)
{
    return nav_distance_across(start, goal) <= across &&
           fabsf(start.z - goal.z) <= NAV_ARRIVAL_HEIGHT;
}

static NavFit stand_at(const NavFollower *follower, const NavLevel *level, const NavAgent *agent,
                       NavVec point)
{
    NavFit fit = follower->keeps_to_mesh ? (NavFit){.found = true, .position = point}
                                         : nav_agent_rest(agent, level, point);
    char why[NAV_REFUSAL_BYTES];
    fit.found =
        fit.found && (!follower->admits || follower->admits(level, agent, fit.position, why));
    return fit;
}

// The link out of `area` that leads furthest from `start` on foot, or NULL.
static const NavLink *link_onward(const NavMesh *mesh, uint32_t area, uint32_t first, NavVec start)
{
    const NavLink *links = &mesh->links[mesh->areas[area].first_link], *best = NULL;
    float furthest = 0;
    for (const NavLink *link = links; link < links + mesh->areas[area].link_count; link++) {
        if (link->kind != NAV_LINK_WALK || link->to == NAV_NONE || link->to == first)
            continue;
        float distance = nav_distance_across(start, inside(mesh, link->to, link->end, RUN_OUT));
        if (distance > furthest) {
            furthest = distance;
            best = link;
        }
    }
    return best;
}

// Where the waypoint's teleporter leads, or NAV_NONE.
static uint32_t teleports_to(const NavMesh *mesh, uint32_t area)
{
    const NavLink *links = &mesh->links[mesh->areas[area].first_link];
    for (uint32_t i = 0; !mesh->kind->has_surface && i < mesh->areas[area].link_count; i++)
        if (links[i].kind == NAV_LINK_TELEPORT)
            return links[i].to;
    return NAV_NONE;
}

// A teleporter takes a bot before it gets to the node there, so such a node cannot be its goal.
static uint32_t past_teleporters(const NavMesh *mesh, const Crossing *crossing)
{
    uint32_t area = crossing->to, exit = teleports_to(mesh, area);
    if (exit != NAV_NONE && exit != crossing->from)
        area = exit;
    const NavLink *onward = teleports_to(mesh, area) == NAV_NONE
                                ? NULL
                                : link_onward(mesh, area, crossing->from, mesh->areas[area].center);
    return onward ? onward->to : area;
}

// Between two small areas a bot would have arrived before it moved, so its goal lies further on.
static NavFit goal_beyond(const Crossing *crossing, const NavFollower *follower,
                          const NavLevel *level, const NavAgent *agent, NavVec start)
{
    const NavMesh *mesh = level->mesh;
    uint32_t area = past_teleporters(mesh, crossing);
    NavFit goal = stand_at(follower, level, agent, inside(mesh, area, crossing->end, RUN_OUT));
    for (int hop = 0; hop < MOST_ONWARD_AREAS; hop++) {
        bool suits = goal.found && !is_within(start, goal.position, SHORTEST_COURSE);
        const NavLink *link = suits ? NULL : link_onward(mesh, area, crossing->from, start);
        if (!link)
            break;
        area = link->to;
        NavFit onward = stand_at(follower, level, agent, inside(mesh, area, link->end, RUN_OUT));
        if (!goal.found || (onward.found && nav_distance(start, onward.position) >
                                                nav_distance(start, goal.position)))
            goal = onward;
    }
    return goal;
}

// Whether the plan is complete, and leaves the first area by the crossing.
static bool is_planned(const Course *course, const Crossing *crossing, const NavFollower *follower,
                       NavLevel level, const NavAgent *agent)
{
    level.cut_links = course->cut_links.items;
    level.cut_link_count = (uint32_t)course->cut_links.count;
    NavRoute route = route_planned(follower, &level, agent, course->start, course->goal);
    uint32_t exit = 0;
    while (exit < route.count && route.points[exit].area == crossing->from)
        exit++;
    bool planned = route.status == NAV_ROUTE_COMPLETE && exit < route.count &&
                   route.points[exit].ladder == crossing->ladder;
    // A route over polygons is straightened, and need not name the next area. With no other link
    // left, it has no other way.
    bool straightened = level.mesh->kind->has_surface && !level.mesh->kind->has_sides;
    bool only_way = level.cut_link_count + 1 == level.mesh->areas[crossing->from].link_count;
    if (planned && crossing->link != NAV_NONE && !(straightened && only_way))
        planned = route.points[exit].area == crossing->to;
    free(route.points);
    return planned;
}

static bool cut_other_ways(Course *course, const Crossing *crossing, const NavMesh *mesh)
{
    const NavArea *area = &mesh->areas[crossing->from];
    for (uint32_t link = area->first_link; link < area->first_link + area->link_count; link++)
        if (link != crossing->link)
            ARRAY_PUSH(course->cut_links, link);
    return course->cut_links.count;
}

Course course_lay(const Crossing *crossing, const NavFollower *follower, const NavLevel *level,
                  const NavAgent *agent)
{
    const NavMesh *mesh = level->mesh;
    if (crossing->from == NAV_NONE || crossing->to == NAV_NONE)
        return (Course){.skip = SKIP_UNJOINED};
    NavFit start =
        stand_at(follower, level, agent, inside(mesh, crossing->from, crossing->start, RUN_UP));
    if (!start.found)
        return (Course){.skip = SKIP_NO_ROOM};
    NavFit goal = goal_beyond(crossing, follower, level, agent, start.position);
    if (!goal.found)
        return (Course){.skip = SKIP_NO_ROOM};
    if (is_within(start.position, goal.position, NAV_ARRIVAL_ACROSS + 2 * USUAL_JITTER))
        return (Course){.skip = SKIP_TOO_SHORT};

    Course course = {.start = start.position, .goal = goal.position};
    if (!is_planned(&course, crossing, follower, *level, agent) &&
        !(cut_other_ways(&course, crossing, mesh) &&
          is_planned(&course, crossing, follower, *level, agent)))
        course.skip = SKIP_UNPLANNED;
    return course;
}
