#include "navref/trial/roaming.h"

#include "navref/trial/random.h"

#include <stdlib.h>
#include <string.h>

static const float SPAWN_RANGE = 256; // u from the mesh; spawns hang in the air

enum { PLACES = 1024 };

// A waypoint counts as a square unit.
static float floor_of(const NavArea *area)
{
    NavVec size = nav_sub(area->bounds.max, area->bounds.min);
    return nav_max(size.x * size.y, 1);
}

// Evenly over the floor, so that a finely cut corner draws no more trips than a hall of its size.
static void spread_places(const NavMesh *mesh, uint64_t seed, NavRoaming *roaming)
{
    double total = 0;
    for (uint32_t i = 0; i < mesh->area_count; i++)
        total += floor_of(&mesh->areas[i]);
    NavRandom random = {seed};
    double offset = nav_random_between(&random, 0, 1), passed = 0;
    for (uint32_t i = 0; i < mesh->area_count; i++) {
        passed += floor_of(&mesh->areas[i]);
        while (roaming->place_count < PLACES &&
               (roaming->place_count + offset) * total / PLACES < passed)
            roaming->places[roaming->place_count++] = mesh->areas[i].center;
    }
}

// Matches use a map's single-player start only when it has no other.
static void take_spawns(const NavLevel *level, bool single_player, NavRoaming *roaming)
{
    for (uint32_t i = 0; i < level->world->spawn_count; i++) {
        const NavSpawn *spawn = &level->world->spawns[i];
        if ((strcmp(spawn->name, "info_player_start") == 0) == single_player &&
            nav_mesh_nearest_area(level->mesh, spawn->position, SPAWN_RANGE).index != NAV_NONE)
            roaming->spawns[roaming->spawn_count++] = spawn->position;
    }
}

bool nav_roaming_lay(const NavLevel *level, uint64_t seed, NavRoaming *roaming)
{
    *roaming = (NavRoaming){
        .spawns = calloc((size_t)level->world->spawn_count + PLACES, sizeof *roaming->spawns),
        .places = calloc(PLACES, sizeof *roaming->places)};
    if (!roaming->spawns || !roaming->places)
        return false;
    spread_places(level->mesh, seed, roaming);
    take_spawns(level, false, roaming);
    if (!roaming->spawn_count)
        take_spawns(level, true, roaming);
    if (!roaming->spawn_count) {
        memcpy(roaming->spawns, roaming->places, roaming->place_count * sizeof *roaming->spawns);
        roaming->spawn_count = roaming->place_count;
    }
    return true;
}

void nav_roaming_free(NavRoaming *roaming)
{
    free(roaming->spawns);
    free(roaming->places);
    *roaming = (NavRoaming){0};
}
