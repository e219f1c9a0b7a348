#include "study/mesh/waypoints.h"

#include "navref/box_tree.h"
#include "navref/check/spawns.h"
#include "navref/world/quake.h"

#include <string.h>

static const float BARRIER_RANGE = 128; // u from a door or mover to the nodes on each side

static NavBox travel_of(const NavQuakeMap *map, const NavQuakeEntity *entity)
{
    NavBox travel = nav_box_union(nav_box_moved(entity->bounds, entity->rest),
                                  nav_box_moved(entity->bounds, entity->moved));
    for (uint32_t i = 0; i < entity->stop_count; i++)
        travel = nav_box_union(
            travel, nav_box_moved(entity->bounds, map->stops[entity->first_stop + i].shift));
    return travel;
}

static void find_barriers(Generated *generated, const uint8_t *reached)
{
    const NavWorld *world = generated->world.world;
    const NavQuakeMap *map = nav_world_quake(world);
    const NavMesh *graph = generated->made.mesh;
    for (uint32_t i = 0; i < map->solid_count; i++) {
        const NavPart *part = &world->parts[map->entities[i].part];
        NavBox travel = travel_of(map, &map->entities[i]);
        bool sides[2] = {false, false};
        for (uint32_t node = 0; node < graph->area_count; node++) {
            NavVec feet = graph->areas[node].center;
            sides[reached[node]] |=
                nav_distance(feet, nav_box_closest(&travel, feet)) < BARRIER_RANGE;
        }
        if (part->contents & (NAV_DOOR | NAV_MOVER) && sides[false] && sides[true])
            ARRAY_PUSH(generated->barriers, part);
    }
}

static void measure_reach(Generated *generated)
{
    const NavWorld *world = generated->world.world;
    NavGraph graph;
    NavSpawnReach spawn, worst = {0};
    if (!nav_graph_build(&graph, &(NavSubject){.mesh = generated->made.mesh}))
        mem_exhausted();
    for (uint32_t i = 0; i < world->spawn_count; i++) {
        if (!nav_spawn_reach(&graph, &world->spawns[i], &spawn))
            mem_exhausted();
        if (!i || spawn.reach.areas < worst.reach.areas) {
            generated->worst_spawn = &world->spawns[i];
            worst = spawn;
        }
    }
    generated->reached = worst.reach.areas;
    if (generated->worst_spawn) {
        uint8_t *reached = mem_zeroed(graph.mesh->area_count, sizeof *reached);
        if (!nav_graph_reach_without(&graph, worst.start.index, NULL, reached))
            mem_exhausted();
        find_barriers(generated, reached);
        free(reached);
    }
    nav_graph_free(&graph);
}

bool waypoints_generate(const char *path, NavWaypointOptions options, Generated *generated,
                        Warnings *warnings, Error *error)
{
    *generated = (Generated){0};
    if (!world_file_read(path, &(Frame){0}, &generated->world, warnings, error))
        return false;
    generated->made = nav_waypoints_generate(generated->world.world, options);
    switch (generated->made.status) {
    case NAV_WAYPOINTS_NOT_QUAKE:
        return FAIL(error,
                    "%s: waypoints are generated for Quake maps, and this is of the format %s" HINT
                    "give a Quake .bsp",
                    path, generated->world.format);
    case NAV_WAYPOINTS_NO_FLOOR:
        return FAIL(error,
                    "%s: a player can stand nowhere in this map" HINT
                    "check that it is a level, compiled with its collision hulls",
                    path);
    case NAV_WAYPOINTS_TOO_LARGE:
        return FAIL(error,
                    "%s: the map has too much floor, or spans over 65536 u each way" HINT
                    "remove stray brushes far from the level, and seal any leak",
                    path);
    case NAV_WAYPOINTS_NO_MEMORY:
        mem_exhausted();
    case NAV_WAYPOINTS_MADE:
        measure_reach(generated);
    }
    return true;
}

void generated_free(Generated *generated)
{
    nav_mesh_free(generated->made.mesh);
    ARRAY_FREE(generated->barriers);
    world_file_free(&generated->world);
}
