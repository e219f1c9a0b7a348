#include "navref/nextbot/search.h"

#include "navref/trial/random.h"

#include <stdlib.h>
#include <string.h>

static const float NEO_LADDER_COST = 3;     // for each u of its length
static const float NEO_CLIMB_COST = 100000; // for each u, when the rise is a whole jump
static const float SDK_CLIMB_COST = 2;      // for each u
static const float MOST_NOISE = 101;        // times an area's cost
// Each step costs at least this much, so after a climb fewer areas beat a shorter way.
static const float LEAST_STEP_GROWTH = 1.00001f, LEAST_STEP = 0.00001f;

static size_t seen_bytes(const NavMesh *mesh)
{
    return mesh->area_count / 8 + 1;
}

bool nav_nextbot_search_init(Search *search, const NavMesh *mesh)
{
    *search = (Search){.nodes = malloc(((size_t)mesh->area_count + 1) * sizeof *search->nodes),
                       .seen = malloc(seen_bytes(mesh)),
                       .heap = malloc(((size_t)mesh->area_count + 1) * sizeof *search->heap)};
    if (search->nodes && search->seen && search->heap)
        return true;
    nav_nextbot_search_free(search);
    return false;
}

void nav_nextbot_search_free(Search *search)
{
    free(search->nodes);
    free(search->seen);
    free(search->heap);
    *search = (Search){0};
}

// A float that is not negative sorts as its bits do. Of two that are as good, the earlier goes
// first.
static uint64_t rank_of(float total, uint32_t order)
{
    uint32_t bits;
    memcpy(&bits, &total, sizeof bits);
    return (uint64_t)bits << 32 | order;
}

static void heap_put(Search *search, uint32_t slot, OpenArea open)
{
    search->heap[slot] = open;
    search->nodes[open.area].slot = slot;
}

static void heap_raise(Search *search, uint32_t slot, OpenArea open)
{
    for (; slot > 0 && search->heap[(slot - 1) / 2].rank > open.rank; slot = (slot - 1) / 2)
        heap_put(search, slot, search->heap[(slot - 1) / 2]);
    heap_put(search, slot, open);
}

static uint32_t heap_take(Search *search)
{
    const OpenArea *heap = search->heap;
    uint32_t best = heap[0].area, count = --search->heap_count, slot = 0;
    OpenArea last = heap[count];
    for (uint32_t child = 1; child < count; child = 2 * slot + 1) {
        child += heap[child + 1].rank < heap[child].rank && child + 1 < count;
        if (last.rank < heap[child].rank)
            break;
        heap_put(search, slot, heap[child]);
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
    uint32_t reached; // how many times one was
} Query;

static bool is_seen(const Search *search, uint32_t area)
{
    return search->seen[area / 8] >> area % 8 & 1;
}

// `arrival` has its parent, entry, way and cost.
static void reach(Query *query, uint32_t area, SearchNode arrival)
{
    Search *search = query->search;
    if (area == NAV_NONE)
        return;
    SearchNode *node = &search->nodes[area];
    bool seen = is_seen(search, area);
    if (seen && node->cost <= arrival.cost)
        return;
    uint32_t slot = seen && node->slot != NAV_NONE ? node->slot : search->heap_count++;
    search->seen[area / 8] |= (uint8_t)(1U << area % 8);
    arrival.estimate = nav_distance(query->level->mesh->areas[area].center, query->goal);
    *node = arrival;
    heap_raise(search, slot,
               (OpenArea){rank_of(arrival.cost + arrival.estimate, query->reached++), area});
    if (node->estimate < search->nodes[query->nearest].estimate)
        query->nearest = area;
}

// INFINITY for a move that the bot believes it cannot make.
static float move_cost(const NavNextbotAgent *agent, float distance, float rise)
{
    if (rise < -agent->death_drop || rise >= agent->max_jump)
        return INFINITY;
    if (rise < agent->base.step_height)
        return distance;
    float effort = rise / agent->max_jump;
    return agent->neo_rules ? distance * NEO_CLIMB_COST * effort * effort
                            : distance * SDK_CLIMB_COST;
}

// `arrival` has its parent, entry and way.
static void step_into(Query *query, uint32_t area, SearchNode arrival, float cost)
{
    if (area == NAV_NONE || cost == INFINITY)
        return;
    if (query->agent->route_noise) {
        NavRandom noise = nav_random_stream(query->search->noise_seed, area);
        cost *= nav_random_between(&noise, 1, MOST_NOISE);
    }
    float so_far = query->search->nodes[arrival.parent].cost;
    arrival.cost = nav_max(so_far + cost, so_far * LEAST_STEP_GROWTH + LEAST_STEP);
    reach(query, area, arrival);
}

static void expand_links(Query *query, uint32_t from)
{
    const NavMesh *mesh = query->level->mesh;
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = area->first_link; i < area->first_link + area->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        if (link->to == NAV_NONE || nav_level_cuts(query->level, i))
            continue;
        // No step is free, so one that has been reached for less cannot gain.
        if (is_seen(query->search, link->to) &&
            query->search->nodes[link->to].cost <= query->search->nodes[from].cost)
            continue;
        float distance = nav_distance(area->center, mesh->areas[link->to].center);
        step_into(query, link->to, (SearchNode){.parent = from, .entry = ENTRY_LINK, .way = i},
                  move_cost(query->agent, distance, link->end.z - link->start.z));
    }
}

// The SDK holds a ladder to the limits of a jump and a drop, so its bots plan up no tall one.
static float ladder_cost(const NavNextbotAgent *agent, const NavLadder *ladder, bool up)
{
    float length = fabsf(ladder->length);
    return agent->neo_rules ? NEO_LADDER_COST * length
                            : move_cost(agent, length, up ? length : -length);
}

// Going up, a ladder never leads to the area behind its climber.
static void expand_ladders(Query *query, uint32_t from)
{
    const NavMesh *mesh = query->level->mesh;
    const NavArea *area = &mesh->areas[from];
    for (uint32_t i = 0; i < area->ladders_up + area->ladders_down; i++) {
        uint32_t way = mesh->ladder_lists[area->first_ladder + i];
        const NavLadder *ladder = &mesh->ladders[way];
        bool up = i < area->ladders_up;
        SearchNode arrival = {
            .parent = from, .entry = up ? ENTRY_LADDER_UP : ENTRY_LADDER_DOWN, .way = way};
        const uint32_t *ends = up ? ladder->top_areas : &ladder->bottom_area;
        for (int end = 0; end < (up ? NAV_TOP_BEHIND : 1); end++)
            step_into(query, ends[end], arrival, ladder_cost(query->agent, ladder, up));
    }
}

static SearchResult search_anew(Search *search, Senses *senses, uint32_t start, NavVec goal)
{
    uint32_t goal_area = nav_nextbot_nearest_area_in_sight(senses, goal, NEXTBOT_GOAL_AREA_RANGE);
    Query query = {search, senses->level, senses->agent, goal, start, 0};
    memset(search->seen, 0, seen_bytes(senses->level->mesh));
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

SearchResult nav_nextbot_search(Search *search, Senses *senses, uint32_t start, NavVec goal)
{
    if (search->agent != senses->agent || search->start != start ||
        nav_distance(search->goal, goal) != 0 || senses->agent->route_noise) {
        search->result = search_anew(search, senses, start, goal);
        search->agent = senses->agent;
        search->start = start;
        search->goal = goal;
    }
    return search->result;
}
