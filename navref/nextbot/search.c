#include "navref/nextbot/search.h"

#include <stdlib.h>

static const float LADDER_COST = 3;     // for each u of its length
static const float CLIMB_COST = 100000; // for each u, when the rise is a whole jump

bool nav_nextbot_search_init(Search *search, const NavMesh *mesh)
{
    *search = (Search){.nodes = calloc((size_t)mesh->area_count + 1, sizeof *search->nodes),
                       .heap = malloc(((size_t)mesh->area_count + 1) * sizeof *search->heap)};
    if (search->nodes && search->heap)
        return true;
    nav_nextbot_search_free(search);
    return false;
}

void nav_nextbot_search_free(Search *search)
{
    free(search->nodes);
    free(search->heap);
    *search = (Search){0};
}

static float priority(const Search *search, uint32_t area)
{
    return search->nodes[area].cost + search->nodes[area].estimate;
}

static void heap_put(Search *search, uint32_t slot, uint32_t area)
{
    search->heap[slot] = area;
    search->nodes[area].slot = slot;
}

static void heap_raise(Search *search, uint32_t slot, uint32_t area)
{
    for (; slot > 0; slot = (slot - 1) / 2) {
        uint32_t parent = search->heap[(slot - 1) / 2];
        if (priority(search, parent) <= priority(search, area))
            break;
        heap_put(search, slot, parent);
    }
    heap_put(search, slot, area);
}

static uint32_t heap_take(Search *search)
{
    uint32_t best = search->heap[0], last = search->heap[--search->heap_count];
    uint32_t slot = 0;
    for (uint32_t child = 1; child < search->heap_count; child = 2 * slot + 1) {
        if (child + 1 < search->heap_count &&
            priority(search, search->heap[child + 1]) < priority(search, search->heap[child]))
            child++;
        if (priority(search, last) <= priority(search, search->heap[child]))
            break;
        heap_put(search, slot, search->heap[child]);
        slot = child;
    }
    heap_put(search, slot, last);
    search->nodes[best].slot = NAV_NONE;
    return best;
}

typedef struct {
    Search *search;
    const NavLevel *level;
    const NavNextbotAgent *agent;
    NavVec goal;
    uint32_t nearest; // of the areas reached
} Query;

// `arrival` has its parent, entry, way and cost.
static void reach(Query *query, uint32_t area, SearchNode arrival)
{
    Search *search = query->search;
    if (area == NAV_NONE)
        return;
    SearchNode *node = &search->nodes[area];
    bool seen = node->search == search->number;
    if (seen && node->cost <= arrival.cost)
        return;
    uint32_t slot = seen && node->slot != NAV_NONE ? node->slot : search->heap_count++;
    arrival.search = search->number;
    arrival.estimate = nav_distance(query->level->mesh->areas[area].center, query->goal);
    *node = arrival;
    heap_raise(search, slot, area);
    if (node->estimate < search->nodes[query->nearest].estimate)
        query->nearest = area;
}

// INFINITY for a link that the bot believes it cannot take.
static float link_cost(const Query *query, const NavLink *link)
{
    const NavNextbotAgent *agent = query->agent;
    const NavArea *areas = query->level->mesh->areas;
    float rise = link->end.z - link->start.z;
    if (rise < -agent->death_drop)
        return INFINITY;
    float distance = nav_distance(areas[link->from].center, areas[link->to].center);
    if (rise < agent->base.step_height)
        return distance;
    float effort = rise / agent->max_jump;
    return effort < 1 ? distance * CLIMB_COST * effort * effort : INFINITY;
}

static void expand_links(Query *query, uint32_t from)
{
    const NavMesh *mesh = query->level->mesh;
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = area->first_link; i < area->first_link + area->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        if (link->to == NAV_NONE || nav_level_cuts(query->level, i))
            continue;
        float cost = query->search->nodes[from].cost + link_cost(query, link);
        if (cost < INFINITY)
            reach(query, link->to,
                  (SearchNode){.parent = from, .entry = ENTRY_LINK, .way = i, .cost = cost});
    }
}

// Going up, a ladder never leads to the area behind its climber.
static void expand_ladders(Query *query, uint32_t from)
{
    const NavMesh *mesh = query->level->mesh;
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = 0; i < area->ladders_up + area->ladders_down; i++) {
        uint32_t way = mesh->ladder_lists[area->first_ladder + i];
        const NavLadder *ladder = &mesh->ladders[way];
        SearchNode arrival = {
            .parent = from,
            .entry = i < area->ladders_up ? ENTRY_LADDER_UP : ENTRY_LADDER_DOWN,
            .way = way,
            .cost = query->search->nodes[from].cost + LADDER_COST * fabsf(ladder->length),
        };
        if (arrival.entry == ENTRY_LADDER_DOWN)
            reach(query, ladder->bottom_area, arrival);
        else
            for (int top = NAV_TOP_AHEAD; top < NAV_TOP_BEHIND; top++)
                reach(query, ladder->top_areas[top], arrival);
    }
}

SearchResult nav_nextbot_search(Search *search, Senses *senses, uint32_t start, NavVec goal)
{
    uint32_t goal_area = nav_nextbot_nearest_area_in_sight(senses, goal, NEXTBOT_GOAL_AREA_RANGE);
    Query query = {search, senses->level, senses->agent, goal, start};
    search->number++;
    search->heap_count = 0;
    reach(&query, start, (SearchNode){.parent = NAV_NONE, .entry = ENTRY_START, .way = NAV_NONE});

    while (search->heap_count) {
        uint32_t area = heap_take(search);
        if (goal_area != NAV_NONE ? area == goal_area
                                  : nav_nextbot_area_contains(senses, area, goal))
            return (SearchResult){true, area, goal_area};
        expand_links(&query, area);
        expand_ladders(&query, area);
    }
    return (SearchResult){false, query.nearest, goal_area};
}
