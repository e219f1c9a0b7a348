#include "navref/check/graph.h"

#include "navref/check/limits.h"
#include "navref/grow.h"

#include <string.h>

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

// Sets `bit` on every area without it that the hops lead to from `start`, or that lead there.
// `queue` has room for every area.
static NavReach flood(const NavGraph *graph, uint32_t start, bool backward, uint8_t *marks,
                      uint8_t bit, uint32_t *queue)
{
    const NavHops *hops = backward ? &graph->entering : &graph->leaving;
    uint32_t count = 0;
    double share = 0;
    queue[count++] = start;
    marks[start] |= bit;
    for (uint32_t done = 0; done < count; done++) {
        uint32_t area = queue[done];
        share += graph->shares[area];
        for (uint32_t i = hops->first[area]; i < hops->first[area + 1]; i++) {
            uint32_t next = backward ? hops->hops[i].from : hops->hops[i].to;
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

// Kosaraju's method: backward floods, from the last area to finish, each fill one component.
static bool find_core(NavGraph *graph)
{
    size_t count = graph->mesh->area_count;
    uint32_t *order = calloc(3 * count + 1, sizeof *order);
    if (!order)
        return false;
    uint32_t *queue = order + count, core = NAV_NONE;
    order_by_finish(graph, order, queue, queue + count);
    float largest = 0;
    for (size_t i = count; i-- > 0;) {
        if (graph->standing[order[i]])
            continue;
        graph->component_count++;
        float share = flood(graph, order[i], true, graph->standing, 1, queue).share;
        if (share >= largest) {
            largest = share;
            core = order[i];
        }
    }
    memset(graph->standing, NAV_ISOLATED, count);
    if (core != NAV_NONE) {
        flood(graph, core, false, graph->standing, NAV_FROM_CORE, queue);
        flood(graph, core, true, graph->standing, NAV_TO_CORE, queue);
    }
    free(order);
    return true;
}

bool nav_graph_build(NavGraph *graph, const NavSubject *subject)
{
    size_t room = (size_t)subject->mesh->area_count + 1;
    *graph = (NavGraph){subject->mesh, .shares = calloc(room, sizeof *graph->shares),
                        .standing = calloc(room, sizeof *graph->standing)};
    if (!graph->shares || !graph->standing || !find_hops(graph, subject))
        return false;
    share_out_floor(graph);
    return find_core(graph);
}

void nav_graph_free(NavGraph *graph)
{
    free(graph->leaving.hops);
    free(graph->leaving.first);
    free(graph->entering.hops);
    free(graph->entering.first);
    free(graph->shares);
    free(graph->standing);
    *graph = (NavGraph){0};
}

bool nav_graph_reach(const NavGraph *graph, uint32_t from, NavReach *reach)
{
    uint8_t *marks = calloc(graph->mesh->area_count, sizeof *marks);
    uint32_t *queue = calloc(graph->mesh->area_count, sizeof *queue);
    bool ok = marks && queue;
    if (ok)
        *reach = flood(graph, from, false, marks, 1, queue);
    free(marks);
    free(queue);
    return ok;
}
