#include "navref/detour/follower.h"

#include "navref/detour/running_crowd.h"
#include "navref/mesh/filter.h"

#include <stdio.h>
#include <stdlib.h>

static const float JUST_PAST = 0.01f; // m

// The hull serves only those who hold the mesh against a world. It is thin, because the mesh
// already keeps an agent's radius from the walls.
static const NavDetourAgent CROWD = {
    .base = {.name = "crowd",
             .width = 4,
             .height = NAV_METRES(2),
             .crouch_height = NAV_METRES(2),
             .step_height = NAV_METRES(0.9)},
    .speed = NAV_METRES(NAV_USUAL_SPEED),
    .acceleration = NAV_METRES(NAV_USUAL_ACCELERATION),
    .avoidance = NAV_BEST_AVOIDANCE,
    .priority = NAV_USUAL_PRIORITY,
    .layers = NAV_USUAL_LAYERS,
    .brakes = true,
    .repaths = true,
};

#define SETTING(name, kind, member, least, most)                                \
    {                                                                           \
        name, NAV_SETTING_##kind, offsetof(NavDetourAgent, member), least, most \
    }

// clang-format off
static const NavSetting SETTINGS[] = {
    SETTING("radius",            LENGTH, radius,            0, NAV_METRES(50)),
    SETTING("height",            LENGTH, height,            0, NAV_METRES(100)),
    SETTING("base_offset",       LENGTH, base_offset,       NAV_METRES(-10), NAV_METRES(10)),
    SETTING("speed",             LENGTH, speed,             NAV_METRES(0.01), NAV_METRES(50)),
    SETTING("acceleration",      LENGTH, acceleration,      NAV_METRES(0.01), NAV_METRES(10000)),
    SETTING("stopping_distance", LENGTH, stopping_distance, 0, NAV_METRES(100)),
    SETTING("auto_braking",      SWITCH, brakes,            0, 0),
    SETTING("avoidance",         NUMBER, avoidance,         0, NAV_BEST_AVOIDANCE),
    SETTING("priority",          NUMBER, priority,          0, 99),
    SETTING("separation",        NUMBER, separation,        0, 20),
    SETTING("neighbour_range",   LENGTH, neighbour_range,   0, NAV_METRES(100)),
    SETTING("shortcut_range",    LENGTH, shortcut_range,    0, NAV_METRES(200)),
    SETTING("auto_repath",       SWITCH, repaths,           0, 0),
    SETTING("navigation_layers", NUMBER, layers,            1, NAV_MOST_LAYER_BITS),
    SETTING("exclude",           TEXT,   excluded,          0, 0),
    SETTING("costs",             TEXT,   costs,             0, 0),
};
// clang-format on

static const NavFix FIXES[NAV_DETOUR_FIX_COUNT] = {
    [NAV_FIX_BEST_AVOIDANCE] = {"best-avoidance", NULL,
                                "Every agent avoids the others, at the highest quality."},
    [NAV_FIX_KEEP_APART] = {"keep-apart", NULL,
                            "Agents with no separation get a weight of 2, as in RecastDemo."},
};

static void size_on(const NavMesh *mesh, const NavAgent *agent, float *radius, float *height)
{
    NavCrowdParams params;
    char unused[NAV_REFUSAL_BYTES];
    nav_detour_params(&(NavLevel){.mesh = mesh}, agent, &params, unused);
    *radius = NAV_METRES(params.radius);
    *height = NAV_METRES(params.height);
}

static bool accepts(const NavMesh *mesh)
{
    return mesh->tiles && mesh->tiles->tile_count && !nav_surface_check(mesh->tiles);
}

static NavVec feet_of(const NavAgent *agent, NavVec position)
{
    return nav_raised(position, -((const NavDetourAgent *)agent)->base_offset);
}

static bool admits(const NavLevel *level, const NavAgent *agent, NavVec position,
                   char why[NAV_REFUSAL_BYTES])
{
    NavCrowdParams params;
    if (!nav_detour_params(level, agent, &params, why))
        return false;
    NavVec feet = feet_of(agent, position);
    NavNearest nearest = nav_mesh_nearest_area(level->mesh, feet, INFINITY);
    NavVec apart = nav_to_tiles(nav_sub(nearest.point, feet)), reach = NAV_QUERY_REACH;
    snprintf(why, NAV_REFUSAL_BYTES, "it is off the mesh, %.1f m from the nearest polygon",
             nav_length(apart));
    return fabsf(apart.x) <= reach.x && fabsf(apart.y) <= reach.y && fabsf(apart.z) <= reach.z;
}

// A corner lies on several polygons, so look just past it.
static uint32_t area_after(const NavMesh *mesh, const NavPath *path, uint32_t index)
{
    const NavPathCorner *corner = &path->corners[index];
    NavVec position = corner->position;
    if (index + 1 < path->corner_count && !corner->takes_link)
        position = nav_along(position, nav_unit(nav_sub(corner[1].position, position)), JUST_PAST);
    return nav_mesh_nearest_area(mesh, nav_from_tiles(position), INFINITY).index;
}

bool nav_detour_route(const NavMesh *mesh, const NavPath *path, NavRoute *route)
{
    *route = (NavRoute){NAV_ROUTE_NONE, calloc(path->corner_count + 1, sizeof *route->points), 0};
    if (!route->points)
        return false;
    if (path->corner_count)
        route->status = path->status == NAV_PATH_COMPLETE ? NAV_ROUTE_COMPLETE : NAV_ROUTE_PARTIAL;
    for (uint32_t i = 0; i < path->corner_count; i++) {
        NavVec position = nav_from_tiles(path->corners[i].position);
        route->points[route->count++] =
            (NavRoutePoint){position, i && path->corners[i - 1].takes_link ? "link" : "walk",
                            area_after(mesh, path, i), NAV_NONE};
    }
    return true;
}

static bool plan(const NavLevel *level, const NavAgent *agent, NavVec from, NavVec to,
                 NavRoute *route)
{
    NavSurface *surface = nav_detour_surface(level);
    if (!surface)
        return false;
    NavQuery *query = nav_query_new(surface);
    NavCrowdParams params;
    NavPath path = {.status = NAV_PATH_START_OFF_MESH};
    char fault[NAV_REFUSAL_BYTES];
    if (query && nav_detour_params(level, agent, &params, fault))
        nav_query_path(query, &params.filter, nav_to_tiles(feet_of(agent, from)), nav_to_tiles(to),
                       &path);
    bool ok = query && nav_detour_route(level->mesh, &path, route);
    nav_query_free(query);
    nav_surface_free(surface);
    return ok;
}

const NavFollower NAV_DETOUR = {
    .name = "detour",
    .tick_seconds = 1.0f / 30,
    .presets = (const NavAgent *const[]){&CROWD.base},
    .preset_count = 1,
    .usual_preset_count = 1,
    .agent_size = sizeof CROWD,
    .settings = SETTINGS,
    .setting_count = sizeof SETTINGS / sizeof *SETTINGS,
    .fixes = FIXES,
    .fix_count = NAV_DETOUR_FIX_COUNT,
    .keeps_to_mesh = true,
    .size_on = size_on,
    .accepts = accepts,
    .admits = admits,
    .plan = plan,
    .begin = nav_detour_begin,
    .place = nav_detour_place,
    .tick = nav_detour_tick,
    .end = nav_detour_end,
};
