#include "study/fix/reach.h"

#include "navref/check/graph.h"
#include "navref/trial/roaming.h"

static NavGraph graph_for(const Experiment *experiment, const NavMesh *mesh, const NavAgent *agent)
{
    NavGraph graph;
    if (!nav_graph_build(&graph,
                         &(NavSubject){mesh, .follower = experiment->follower, .agent = agent}))
        mem_exhausted();
    return graph;
}

static uint32_t nearest(const NavMesh *mesh, NavVec point)
{
    return nav_mesh_nearest_area(mesh, point, INFINITY).index;
}

// By area; the caller frees it.
static bool *flood(const NavGraph *graph, const NavLevel *level, NavVec spawn, bool backward)
{
    const NavHops *hops = backward ? &graph->entering : &graph->leaving;
    bool *reached = mem_zeroed(level->mesh->area_count, sizeof *reached);
    uint32_t *queue = mem_zeroed(level->mesh->area_count, sizeof *queue), count = 1;
    queue[0] = nearest(level->mesh, spawn);
    reached[queue[0]] = true;
    for (uint32_t done = 0; done < count; done++) {
        for (uint32_t i = hops->first[queue[done]]; i < hops->first[queue[done] + 1]; i++) {
            uint32_t next = backward ? hops->hops[i].from : hops->hops[i].to;
            if (reached[next] || nav_level_cuts(level, hops->hops[i].link))
                continue;
            reached[next] = true;
            queue[count++] = next;
        }
    }
    free(queue);
    return reached;
}

static size_t place_count(const Reach *reach)
{
    return reach->experiment->origin.mesh->area_count + reach->landmarks.count;
}

// Where the follower's own route to a goal ends.
static uint32_t goal_area(const Reach *reach, const NavMesh *mesh, NavVec goal)
{
    const Experiment *experiment = reach->experiment;
    NavRoute route =
        route_planned(experiment->follower, &(NavLevel){mesh, .world = experiment->origin.world},
                      experiment->agents.items[0], goal, goal);
    uint32_t area = route.count ? route.points[route.count - 1].area : NAV_NONE;
    free(route.points);
    return area;
}

// By place: the area of `mesh` that stands for it, or NAV_NONE. `kept` may be NULL for the
// original.
static uint32_t *locate_places(const Reach *reach, const NavMesh *mesh, const uint32_t *kept)
{
    const NavMesh *original = reach->experiment->origin.mesh;
    uint32_t *areas = mem_zeroed(place_count(reach), sizeof *areas);
    for (uint32_t i = 0; i < original->area_count; i++) {
        areas[i] = kept ? kept[i] : i;
        if (areas[i] == NAV_NONE)
            areas[i] = nav_mesh_area_at(mesh, original->areas[i].center).index;
    }
    for (size_t i = 0; i < reach->landmarks.count; i++)
        areas[original->area_count + i] = i < reach->spawn_count
                                              ? nearest(mesh, reach->landmarks.items[i])
                                              : goal_area(reach, mesh, reach->landmarks.items[i]);
    return areas;
}

// By place; the caller frees it.
static bool *flood_places(const Reach *reach, const NavGraph *graph, const NavLevel *level,
                          const uint32_t *areas, NavVec spawn, bool backward)
{
    bool *reached = flood(graph, level, spawn, backward);
    bool *places = mem_zeroed(place_count(reach), sizeof *places);
    for (size_t i = 0; i < place_count(reach); i++)
        places[i] = areas[i] != NAV_NONE && reached[areas[i]];
    free(reached);
    return places;
}

static void measure_agent(Reach *reach, const NavAgent *agent)
{
    const NavLevel *level = &reach->original;
    NavGraph graph = graph_for(reach->experiment, level->mesh, agent);
    const uint32_t *areas = reach->homes;
    bool *seen = mem_zeroed(graph.component_count + 1, sizeof *seen);
    for (const NavVec *spawn = reach->landmarks.items;
         spawn < reach->landmarks.items + reach->spawn_count; spawn++) {
        bool *known = &seen[graph.components[nearest(level->mesh, *spawn)]];
        if (!*known)
            ARRAY_PUSH(reach->from,
                       (SpawnReach){agent, *spawn,
                                    flood_places(reach, &graph, level, areas, *spawn, false),
                                    flood_places(reach, &graph, level, areas, *spawn, true)});
        *known = true;
    }
    free(seen);
    nav_graph_free(&graph);
}

Reach reach_measure(const Experiment *experiment, const LinkList *useless)
{
    Reach reach = {experiment, .original = experiment->origin};
    if (useless && useless->count) {
        reach.original.cut_links = useless->items;
        reach.original.cut_link_count = (uint32_t)useless->count;
    }
    NavRoaming roaming;
    if (!nav_roaming_lay(&experiment->origin, 0, &roaming))
        mem_exhausted();
    for (uint32_t i = 0; i < roaming.spawn_count; i++)
        ARRAY_PUSH(reach.landmarks, roaming.spawns[i]);
    nav_roaming_free(&roaming);
    reach.spawn_count = reach.landmarks.count;
    const NavFollower *follower = experiment->follower;
    NavVec goal;
    for (uint32_t i = 0;
         follower->goal_place && follower->goal_place(&experiment->origin, i, &goal); i++)
        ARRAY_PUSH(reach.landmarks, goal);
    reach.homes = locate_places(&reach, experiment->origin.mesh, NULL);
    ARRAY_EACH(const NavAgent *const, agent, experiment->agents)
        measure_agent(&reach, *agent);
    return reach;
}

void reach_free(Reach *reach)
{
    ARRAY_EACH(SpawnReach, from, reach->from) {
        free(from->there);
        free(from->back);
    }
    ARRAY_FREE(reach->from);
    free(reach->homes);
    ARRAY_FREE(reach->landmarks);
}

static ReachLoss find_loss(const Reach *reach, const SpawnReach *from, const uint32_t *areas,
                           const bool *after, bool backward)
{
    const NavMesh *mesh = reach->experiment->origin.mesh;
    const bool *before = backward ? from->back : from->there;
    ReachLoss loss = {0};
    for (size_t i = 0; !loss.any && i < place_count(reach); i++)
        if (before[i] && !after[i])
            loss = (ReachLoss){true, nearest(mesh, from->spawn), reach->homes[i], areas[i]};
    for (uint32_t i = 0; loss.any && i < mesh->link_count; i++) {
        const NavLink *link = &mesh->links[i];
        uint32_t near = backward ? link->to : link->from, far = backward ? link->from : link->to;
        if (link->to != NAV_NONE && before[near] && after[near] && before[far] && !after[far] &&
            !nav_level_cuts(&reach->original, i))
            return (ReachLoss){true, link->from, link->to, loss.stand_in};
    }
    return loss;
}

ReachLoss reach_lost(const Reach *reach, const EditedLevel *edited)
{
    const NavLevel *level = &edited->level;
    uint32_t *areas = locate_places(reach, level->mesh, edited->edited.kept_areas);
    ReachLoss loss = {0};
    NavGraph graph = {0};
    for (size_t i = 0; !loss.any && i < reach->from.count; i++) {
        const SpawnReach *from = &reach->from.items[i];
        if (!i || from->agent != from[-1].agent) {
            nav_graph_free(&graph);
            graph = graph_for(reach->experiment, level->mesh, from->agent);
        }
        for (int backward = 0; !loss.any && backward < 2; backward++) {
            bool *after = flood_places(reach, &graph, level, areas, from->spawn, backward);
            loss = find_loss(reach, from, areas, after, backward);
            free(after);
        }
    }
    nav_graph_free(&graph);
    free(areas);
    return loss;
}
