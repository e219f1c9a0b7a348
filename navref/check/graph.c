#include "navref/check/graph.h"

#include "navref/grow.h"

#include <string.h>

// Shares of the floor. Less than the first is a closet, and less than the second a spawn room.
static const float LEAST_CORE = 0.1f, LEAST_ARENA = 0.2f;

typedef struct {
    NavHop *items;
    uint32_t count;
    bool failed;
} HopList;

static void add_hop(HopList *list, NavHop hop)
{
    if (hop.to != NAV_NONE && hop.to != hop.from)
        NAV_APPEND(list->items, list->count, list->failed, hop);
}

// Going up, a ladder never leads to the area behind its climber.
static void add_ladder_hops(HopList *list, const NavMesh *mesh, uint32_t from)
{
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = 0; i < area->ladders_up + area->ladders_down; i++) {
        uint32_t index = mesh->ladder_lists[area->first_ladder + i];
        const NavLadder *ladder = &mesh->ladders[index];
        if (i >= area->ladders_up)
            add_hop(list, (NavHop){from, ladder->bottom_area, NAV_NONE, index});
        for (int top = NAV_TOP_AHEAD; i < area->ladders_up && top < NAV_TOP_BEHIND; top++)
            add_hop(list, (NavHop){from, ladder->top_areas[top], NAV_NONE, index});
    }
}

static bool sort_hops(NavHops *sorted, const HopList *list, uint32_t area_count, bool by_target)
{
    sorted->hops = calloc((size_t)list->count + 1, sizeof *sorted->hops);
    sorted->first = calloc((size_t)area_count + 1, sizeof *sorted->first);
    if (!sorted->hops || !sorted->first)
        return false;
    for (uint32_t i = 0; i < list->count; i++)
        sorted->first[by_target ? list->items[i].to : list->items[i].from]++;
    for (uint32_t area = 0; area < area_count; area++)
        sorted->first[area + 1] += sorted->first[area];
    for (uint32_t i = list->count; i-- > 0;) {
        NavHop hop = list->items[i];
        sorted->hops[--sorted->first[by_target ? hop.to : hop.from]] = hop;
    }
    return true;
}

static bool find_hops(NavGraph *graph, const NavSubject *subject)
{
    const NavMesh *mesh = subject->mesh;
    HopList list = {0};
    for (uint32_t i = 0; i < mesh->link_count; i++)
        if (nav_subject_plans(subject, &mesh->links[i]))
            add_hop(&list, (NavHop){mesh->links[i].from, mesh->links[i].to, i, NAV_NONE});
    for (uint32_t area = 0; area < mesh->area_count; area++)
        add_ladder_hops(&list, mesh, area);
    bool ok = !list.failed && sort_hops(&graph->leaving, &list, mesh->area_count, false) &&
              sort_hops(&graph->entering, &list, mesh->area_count, true);
    free(list.items);
    return ok;
}

float nav_area_size(const NavMesh *mesh, uint32_t area)
{
    const NavVec *corners = mesh->corners + mesh->areas[area].first_corner;
    float twice = 0;
    for (uint32_t i = 2; i < mesh->areas[area].corner_count; i++)
        twice += nav_cross(nav_sub(corners[i - 1], corners[0]), nav_sub(corners[i], corners[0])).z;
    return fabsf(twice) / 2;
}

static void share_out_floor(NavGraph *graph)
{
    uint32_t count = graph->mesh->area_count;
    double whole = 0;
    for (uint32_t area = 0; area < count; area++) {
        graph->shares[area] = nav_max(1, nav_area_size(graph->mesh, area));
        whole += graph->shares[area];
    }
    for (uint32_t area = 0; area < count; area++)
        graph->shares[area] = (float)(graph->shares[area] / whole);
}

typedef struct {
    bool backward;
    const bool *closed; // by hop; may be NULL
} Passable;

static const Passable FORWARD = {false, NULL}, BACKWARD = {true, NULL};

// Sets `bit` on every area without it that the hops lead to from `start`, or that lead there.
// `queue` has room for every area, and ends up listing them.
static NavReach flood(const NavGraph *graph, uint32_t start, Passable passable, uint8_t *marks,
                      uint8_t bit, uint32_t *queue)
{
    const NavHops *hops = passable.backward ? &graph->entering : &graph->leaving;
    uint32_t count = 0;
    double share = 0;
    queue[count++] = start;
    marks[start] |= bit;
    for (uint32_t done = 0; done < count; done++) {
        uint32_t area = queue[done];
        share += graph->shares[area];
        for (uint32_t i = hops->first[area]; i < hops->first[area + 1]; i++) {
            uint32_t next = passable.backward ? hops->hops[i].from : hops->hops[i].to;
            if (passable.closed && passable.closed[i])
                continue;
            if (!(marks[next] & bit))
                queue[count++] = next;
            marks[next] |= bit;
        }
    }
    return (NavReach){count, (float)share};
}

// Lists the areas as a depth-first search finishes them, without recursion. `next_hop` is zeroed.
static void order_by_finish(const NavGraph *graph, uint32_t *order, uint32_t *stack,
                            uint32_t *next_hop)
{
    const NavHops *leaving = &graph->leaving;
    uint32_t finished = 0;
    for (uint32_t root = 0; root < graph->mesh->area_count; root++) {
        uint32_t depth = 0;
        if (!next_hop[root]) // it counts from 1, so that 0 means unseen
            next_hop[stack[depth++] = root] = 1;
        while (depth) {
            uint32_t area = stack[depth - 1], hop = leaving->first[area] + next_hop[area]++ - 1;
            if (hop == leaving->first[area + 1])
                order[finished++] = stack[--depth];
            else if (!next_hop[leaving->hops[hop].to])
                next_hop[stack[depth++] = leaving->hops[hop].to] = 1;
        }
    }
}

// Strongly connected.
typedef struct {
    float share;
    uint32_t home;
    uint32_t spawns, visitors; // that are on it, and that can reach it
} Component;

// Kosaraju's method: backward floods, from the last area to finish, each fill one component.
static void find_components(NavGraph *graph, Component *components, uint32_t *scratch)
{
    size_t count = graph->mesh->area_count;
    uint32_t *order = scratch, *queue = order + count;
    order_by_finish(graph, order, queue, queue + count);
    for (size_t i = count; i-- > 0;) {
        if (graph->standing[order[i]])
            continue;
        NavReach reach = flood(graph, order[i], BACKWARD, graph->standing, 1, queue);
        uint32_t largest = order[i];
        for (uint32_t j = 0; j < reach.areas; j++) {
            graph->components[queue[j]] = graph->component_count;
            largest = graph->shares[queue[j]] > graph->shares[largest] ? queue[j] : largest;
        }
        components[graph->component_count++] = (Component){reach.share, largest, 0, 0};
    }
}

static void follow_spawns(NavGraph *graph, const NavWorld *world, Component *components,
                          uint32_t *queue)
{
    for (uint32_t i = 0; i < world->spawn_count; i++) {
        uint32_t area =
            nav_mesh_nearest_area(graph->mesh, world->spawns[i].position, INFINITY).index;
        if (!components[graph->components[area]].spawns++)
            components[graph->components[area]].home = area;
    }
    for (const Component *from = components; from < components + graph->component_count; from++) {
        if (!from->spawns)
            continue;
        memset(graph->standing, 0, graph->mesh->area_count);
        NavReach reach = flood(graph, from->home, FORWARD, graph->standing, 1, queue);
        for (uint32_t i = 0; i < reach.areas; i++) {
            Component *to = &components[graph->components[queue[i]]];
            graph->reached[queue[i]] = true;
            to->visitors += queue[i] == to->home ? from->spawns : 0;
        }
    }
}

// Where the most spawns lead; of those, where most of them are; and otherwise the largest.
static double claim_to_core(const Component *component, uint32_t spawn_count)
{
    bool arena = component->share >= LEAST_ARENA && 2 * component->spawns > spawn_count;
    return (component->share >= LEAST_CORE ? 4.0 * component->visitors : 0) + (arena ? 2 : 0) +
           component->share;
}

static void mark_standings(NavGraph *graph, const Component *components, uint32_t spawn_count,
                           uint32_t *queue)
{
    const Component *core = components;
    for (const Component *it = components; it < components + graph->component_count; it++)
        core = claim_to_core(it, spawn_count) >= claim_to_core(core, spawn_count) ? it : core;
    graph->home = core->home;
    memset(graph->standing, NAV_ISOLATED, graph->mesh->area_count);
    flood(graph, graph->home, FORWARD, graph->standing, NAV_FROM_CORE, queue);
    flood(graph, graph->home, BACKWARD, graph->standing, NAV_TO_CORE, queue);
    // With no spawns known, they may be on a perch or on any large island.
    for (uint32_t area = 0; area < graph->mesh->area_count; area++)
        graph->reached[area] |=
            spawn_count ? graph->standing[area] & NAV_FROM_CORE
                        : graph->standing[area] ||
                              components[graph->components[area]].share >= NAV_LARGE_SHARE;
}

static bool find_core(NavGraph *graph, const NavWorld *world)
{
    size_t count = graph->mesh->area_count;
    uint32_t *scratch = calloc(3 * count + 1, sizeof *scratch);
    Component *components = calloc(count + 1, sizeof *components);
    bool ok = scratch && components;
    if (ok && count) {
        find_components(graph, components, scratch);
        if (world)
            follow_spawns(graph, world, components, scratch);
        mark_standings(graph, components, world ? world->spawn_count : 0, scratch);
    }
    free(scratch);
    free(components);
    return ok;
}

bool nav_graph_build(NavGraph *graph, const NavSubject *subject)
{
    size_t room = (size_t)subject->mesh->area_count + 1;
    *graph = (NavGraph){subject->mesh, .shares = calloc(room, sizeof *graph->shares),
                        .standing = calloc(room, sizeof *graph->standing),
                        .reached = calloc(room, sizeof *graph->reached),
                        .components = calloc(room, sizeof *graph->components)};
    if (!graph->shares || !graph->reached || !graph->components || !graph->standing ||
        !find_hops(graph, subject))
        return false;
    share_out_floor(graph);
    return find_core(graph, subject->world);
}

void nav_graph_free(NavGraph *graph)
{
    free(graph->leaving.hops);
    free(graph->leaving.first);
    free(graph->entering.hops);
    free(graph->entering.first);
    free(graph->shares);
    free(graph->standing);
    free(graph->reached);
    free(graph->components);
    *graph = (NavGraph){0};
}

bool nav_graph_reach(const NavGraph *graph, uint32_t from, NavReach *reach)
{
    uint8_t *marks = calloc(graph->mesh->area_count, sizeof *marks);
    uint32_t *queue = calloc(graph->mesh->area_count, sizeof *queue);
    bool ok = marks && queue;
    if (ok)
        *reach = flood(graph, from, FORWARD, marks, 1, queue);
    free(marks);
    free(queue);
    return ok;
}

bool nav_graph_reach_without(const NavGraph *graph, uint32_t from, const bool *closed,
                             uint8_t *reached)
{
    uint32_t *queue = calloc(graph->mesh->area_count, sizeof *queue);
    bool ok = queue;
    if (ok)
        flood(graph, from, (Passable){false, closed}, reached, 1, queue);
    free(queue);
    return ok;
}
