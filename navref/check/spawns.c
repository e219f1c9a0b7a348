#include "navref/check/spawns.h"

#include "navref/check/survey.h"

static const float ON_MESH = 200;      // u; spawns hang in the air, and waypoints are far apart
static const float LEAST_REACH = 0.6f; // of the floor

bool nav_spawn_reach(const NavGraph *graph, const NavSpawn *spawn, NavSpawnReach *result)
{
    *result =
        (NavSpawnReach){.start = nav_mesh_nearest_area(graph->mesh, spawn->position, INFINITY)};
    return result->start.index == NAV_NONE ||
           nav_graph_reach(graph, result->start.index, &result->reach);
}

static NavSite site_of_spawn(const NavSurvey *survey, const NavSpawn *spawn)
{
    NavSite site = nav_site_of_point(survey, spawn->position);
    site.traffic = 1 / (float)survey->world->spawn_count;
    return site;
}

// Where a player who enters there comes to rest.
static NavVec landing_of(const NavWorld *world, const NavSpawn *spawn)
{
    NavVec bottom = nav_at_height(spawn->position, world->bounds.min.z);
    NavTrace fall = nav_world_trace(world, (NavBox){0}, spawn->position, bottom, NAV_BLOCKS_BODY);
    return fall.fraction < 1 ? fall.end : spawn->position;
}

static void find_spawns_off_mesh(NavSurvey *survey)
{
    const NavWorld *world = survey->world;
    for (uint32_t i = 0; i < world->spawn_count; i++) {
        const NavSpawn *spawn = &world->spawns[i];
        NavNearest near = nav_mesh_nearest_area(survey->mesh, spawn->position, INFINITY);
        if (near.index != NAV_NONE && near.distance > ON_MESH &&
            nav_mesh_nearest_area(survey->mesh, landing_of(world, spawn), ON_MESH).index ==
                NAV_NONE)
            nav_survey_report(survey, NAV_WARNING, site_of_spawn(survey, spawn),
                              "a spawn (%.80s) is %s from the nearest part of the mesh, %s.",
                              spawn->name, nav_survey_length(survey, near.distance).text,
                              nav_survey_area(survey, near.index).text);
    }
}

static NavFinding *same_room(NavSurvey *survey, uint32_t first_finding, uint32_t area)
{
    const uint32_t *components = survey->graph.components;
    for (uint32_t i = first_finding; i < survey->findings.count; i++)
        if (components[survey->findings.items[i].areas[0]] == components[area])
            return &survey->findings.items[i];
    return NULL;
}

// The spawns of one room are one finding.
static void find_spawns_cut_off(NavSurvey *survey)
{
    const NavGraph *graph = &survey->graph;
    uint32_t first_finding = survey->findings.count;
    for (uint32_t i = 0; i < survey->world->spawn_count && !survey->failed; i++) {
        const NavSpawn *spawn = &survey->world->spawns[i];
        NavSpawnReach it;
        survey->failed |= !nav_spawn_reach(graph, spawn, &it);
        if (survey->failed || graph->standing[it.start.index] & NAV_TO_CORE ||
            it.reach.share >= LEAST_REACH)
            continue;
        NavSite site = site_of_spawn(survey, spawn);
        site.traffic *= 1 - it.reach.share; // the routes that fail
        NavFinding *same = same_room(survey, first_finding, it.start.index);
        if (same)
            same->traffic += site.traffic;
        else
            nav_survey_report(survey, NAV_ERROR, site,
                              "a bot that spawns at %s (%.80s) can reach only %lu of the %lu %s.",
                              nav_survey_area(survey, it.start.index).text, spawn->name,
                              (unsigned long)it.reach.areas,
                              (unsigned long)survey->mesh->area_count, survey->mesh->kind->nouns);
    }
}

const NavCheck NAV_CHECK_SPAWN_OFF_MESH = {
    .kind = "spawn_off_mesh",
    .hint = "Extend the mesh to the spawn, unless the game never uses it.",
    .meshes = NAV_FOR_ANY_MESH,
    .needs_world = true,
    .group_radius = 1024,
    .of_reach = true,
    .run = find_spawns_off_mesh,
};

const NavCheck NAV_CHECK_SPAWN_CUT_OFF = {
    .kind = "spawn_cut_off",
    .hint = "Link the way out: the traps and islands in this list show where the mesh is split.",
    .meshes = NAV_FOR_ANY_MESH,
    .needs_world = true,
    .group_radius = 1024,
    .of_reach = true,
    .of_file = true,
    .run = find_spawns_cut_off,
};
