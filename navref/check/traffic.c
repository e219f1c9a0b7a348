#include "navref/check/traffic.h"

#include "navref/queue.h"

#include <stdlib.h>

enum { SOURCES = 128 }; // routes go from this many points to every area

// Planners go a long way round to avoid these.
static const float LADDER_COST = 3;  // for each u of its length
static const float CLIMB_COST = 400; // u

typedef struct {
    float cost, beyond; // `beyond` is the share of floor whose routes pass here
    const NavHop *arrival;
} Node;

typedef struct {
    const NavGraph *graph;
    Node *nodes;
    uint32_t *settled; // nearest first
    uint32_t settled_count;
    NavQueue open; // an area is pushed again when its cost falls
} Routes;

static float cost_of(const NavMesh *mesh, const NavHop *hop)
{
    if (hop->ladder != NAV_NONE)
        return LADDER_COST * fabsf(mesh->ladders[hop->ladder].length);
    NavLinkKind kind = mesh->links[hop->link].kind;
    float distance = nav_distance(mesh->areas[hop->from].center, mesh->areas[hop->to].center);
    return kind == NAV_LINK_TELEPORT ? 0 : distance + (kind == NAV_LINK_CLIMB ? CLIMB_COST : 0);
}

static void find_routes(Routes *routes, uint32_t source)
{
    const NavGraph *graph = routes->graph;
    for (uint32_t area = 0; area < graph->mesh->area_count; area++)
        routes->nodes[area] = (Node){area == source ? 0 : INFINITY, graph->shares[area], NULL};
    routes->settled_count = 0;
    nav_queue_push(&routes->open, 0, source);
    while (routes->open.count) {
        NavOpen open = nav_queue_pop(&routes->open);
        if (open.cost > routes->nodes[open.index].cost)
            continue;
        routes->settled[routes->settled_count++] = open.index;
        const uint32_t *first = &graph->leaving.first[open.index];
        for (uint32_t i = first[0]; i < first[1]; i++) {
            const NavHop *hop = &graph->leaving.hops[i];
            float cost = open.cost + cost_of(graph->mesh, hop);
            Node *next = &routes->nodes[hop->to];
            if (cost < next->cost) {
                next->cost = cost;
                next->arrival = hop;
                nav_queue_push(&routes->open, cost, hop->to);
            }
        }
    }
}

static void add_routes(NavTraffic *traffic, Routes *routes, float weight)
{
    for (uint32_t i = routes->settled_count; i-- > 0;) {
        const Node *node = &routes->nodes[routes->settled[i]];
        traffic->areas[routes->settled[i]] += weight * node->beyond;
        if (!node->arrival)
            continue;
        routes->nodes[node->arrival->from].beyond += node->beyond;
        if (node->arrival->link != NAV_NONE)
            traffic->links[node->arrival->link] += weight * node->beyond;
    }
}

// The sources are evenly spaced along the floor, laid end to end; a large area gets several.
static void add_all_routes(NavTraffic *traffic, Routes *routes)
{
    double floor_so_far = 0;
    long sources_so_far = 0;
    for (uint32_t area = 0; area < routes->graph->mesh->area_count; area++) {
        floor_so_far += routes->graph->shares[area];
        long sources = lround(floor_so_far * SOURCES) - sources_so_far;
        sources_so_far += sources;
        if (sources) {
            find_routes(routes, area);
            add_routes(traffic, routes, (float)sources / SOURCES);
        }
    }
}

bool nav_traffic_estimate(NavTraffic *traffic, const NavGraph *graph)
{
    size_t areas = graph->mesh->area_count;
    *traffic = (NavTraffic){calloc(areas + 1, sizeof(float)),
                            calloc((size_t)graph->mesh->link_count + 1, sizeof(float))};
    Routes routes = {graph, calloc(areas + 1, sizeof(Node)),
                     .settled = calloc(areas + 1, sizeof(uint32_t))};
    bool ok = traffic->areas && traffic->links && routes.nodes && routes.settled;
    if (ok)
        add_all_routes(traffic, &routes);
    free(routes.nodes);
    free(routes.settled);
    free(routes.open.items);
    return ok && !routes.open.failed;
}

void nav_traffic_free(NavTraffic *traffic)
{
    free(traffic->areas);
    free(traffic->links);
    *traffic = (NavTraffic){0};
}
