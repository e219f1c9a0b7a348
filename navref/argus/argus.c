// The follower's tables, and what it can tell without running a trial.
#include "navref/argus/bot.h"

#include <stdlib.h>
#include <string.h>

#define FASTEST_FRAME_RATE 72.0f // Hz, which the engine does not exceed

static const float SAME_NODE = 2; // u; the game rounds its nodes to whole numbers

// Samples are logged on the first frame after half a second, so their mean gap shows the frame.
static const double SAMPLE_PERIOD = 0.5, PLAYED_GAP_BELOW = 0.512, SLOW_GAP_FROM = 0.524; // s

#define ARGUS(name, rate)                                                                       \
    {                                                                                           \
        {name, 2 * NAV_QUAKE_HALF_WIDTH, NAV_QUAKE_HEIGHT, NAV_QUAKE_HEIGHT, NAV_QUAKE_STEP},   \
            .frame_rate = (rate), .speed = NAV_ARGUS_SPEED, .jump_speed = NAV_ARGUS_JUMP_SPEED, \
            .turn_rate = 320                                                                    \
    }

static const NavArgusAgent HEADLESS = ARGUS("argus", 19.4f), PLAYED = ARGUS("argus-played", 70),
                           SLOW = ARGUS("argus-slow", 14.5f);
static const NavAgent *const PRESETS[] = {&HEADLESS.base, &PLAYED.base, &SLOW.base};

static const NavSetting SETTINGS[] = {
    {"frame_rate", NAV_SETTING_NUMBER, offsetof(NavArgusAgent, frame_rate), 10, FASTEST_FRAME_RATE},
    {"speed", NAV_SETTING_LENGTH, offsetof(NavArgusAgent, speed), 55, 2000},
    {"jump_speed", NAV_SETTING_LENGTH, offsetof(NavArgusAgent, jump_speed), 0, 2000},
    {"turn_rate", NAV_SETTING_NUMBER, offsetof(NavArgusAgent, turn_rate), 10, 10000},
};

static const NavFix FIXES[NAV_ARGUS_FIX_COUNT] = {
    [NAV_FIX_LIP_ARRIVAL] = {"lip-arrival", NULL,
                             "A bot up to 220 u above a waypoint has arrived at it, so it no "
                             "longer circles on the ledge overhead."},
    [NAV_FIX_GRATING] = {"grating", NULL,
                         "Lava between two bars no longer turns the brink guard, and a step that "
                         "fails the bottom check is taken anyway if the guard passed it."},
    [NAV_FIX_SPEED_PROBE] = {"speed-probe", NULL,
                             "The brink guard looks up to 52 u ahead at speed, instead of 32."},
    [NAV_FIX_LIP_STEP] = {"lip-step", NULL,
                          "A slow bot whose waypoint is over 120 u below leaves the ground toward "
                          "it."},
};

static bool plan(const NavLevel *level, const NavAgent *agent, NavVec from, NavVec to,
                 NavRoute *route)
{
    (void)agent;
    const NavMesh *mesh = level->mesh;
    Router router;
    Hops hops = {.links = calloc((size_t)mesh->area_count + 1, sizeof *hops.links)};
    *route = (NavRoute){.points = calloc((size_t)mesh->area_count + 2, sizeof *route->points)};
    bool ok = nav_argus_router_init(&router, level) && hops.links && route->points;
    NavQuakeSpace space = nav_quake_space(level->world);
    if (ok && nav_argus_route(&router, &space, (Traveller){.from = from, .to = to}, &hops)) {
        NavRoutePoint *point = route->points;
        *point++ = (NavRoutePoint){from, "walk", hops.start, NAV_NONE};
        *point++ = (NavRoutePoint){mesh->areas[hops.start].center, "walk", hops.start, NAV_NONE};
        for (uint32_t i = 0; i < hops.count; i++) {
            const NavLink *link = &mesh->links[hops.links[i]];
            *point++ =
                (NavRoutePoint){link->end, nav_link_kind_name(link->kind), link->to, NAV_NONE};
        }
        *point = (NavRoutePoint){to, "walk", point[-1].area, NAV_NONE};
        route->status = NAV_ROUTE_COMPLETE;
        route->count = hops.count + 3;
    }
    nav_argus_router_free(&router);
    free(hops.links);
    if (!ok)
        free(route->points);
    return ok;
}

static bool accepts(const NavMesh *mesh)
{
    return !mesh->kind->has_surface;
}

static const NavAgent *agent_for_sample_gap(double seconds)
{
    if (!(seconds >= SAMPLE_PERIOD))
        return &HEADLESS.base;
    return seconds < PLAYED_GAP_BELOW ? &PLAYED.base
           : seconds >= SLOW_GAP_FROM ? &SLOW.base
                                      : &HEADLESS.base;
}

double nav_argus_frame_rate(double sample_gap)
{
    return ((const NavArgusAgent *)agent_for_sample_gap(sample_gap))->frame_rate;
}

static uint32_t simulates(const NavWorld *world)
{
    return nav_world_quake(world) ? NAV_MOVER | NAV_DOOR | NAV_PUSH | NAV_WATER : 0;
}

static bool goal_place(const NavLevel *level, uint32_t number, NavVec *place)
{
    const NavQuakeMap *map = nav_world_quake(level->world);
    for (uint32_t i = 0; map && i < map->entity_count; i++) {
        Item item;
        if (nav_argus_item_of(level->world, &map->entities[i], &item) && !number--) {
            *place = item.place;
            return true;
        }
    }
    return false;
}

static bool chooses_goals(const NavLevel *level)
{
    const NavQuakeMap *map = nav_world_quake(level->world);
    for (uint32_t i = 0; map && i < map->entity_count; i++)
        if (map->entities[i].kind == NAV_QUAKE_ITEM)
            return true;
    return false;
}

// Of the items that fit what was logged, the bot would have wanted the nearest.
static bool logged_goal(const NavLevel *level, const char *name, NavVec from,
                        const NavVec *route_end, NavVec *goal)
{
    const NavQuakeMap *map = nav_world_quake(level->world);
    const NavMesh *mesh = level->mesh;
    NavQuakeSpace space = nav_quake_space(level->world);
    float nearest = INFINITY;
    for (uint32_t i = 0; map && (name || route_end) && i < map->entity_count; i++) {
        Item item;
        if ((name && strcmp(name, map->entities[i].item_class) != 0) ||
            !nav_argus_item_of(level->world, &map->entities[i], &item))
            continue;
        NavVec node = mesh->areas[nav_argus_nearest_node(mesh, &space, item.place)].center;
        float distance = nav_argus_remoteness(from, item.place);
        if (distance < nearest && (!route_end || nav_distance(node, *route_end) < SAME_NODE)) {
            nearest = distance;
            *goal = item.place;
        }
    }
    return nearest < INFINITY;
}

const NavFollower NAV_ARGUS = {
    .name = "argus",
    .tick_seconds = 1 / FASTEST_FRAME_RATE,
    .presets = PRESETS,
    .preset_count = sizeof PRESETS / sizeof *PRESETS,
    .usual_preset_count = 1,
    .agent_size = sizeof(NavArgusAgent),
    .settings = SETTINGS,
    .setting_count = sizeof SETTINGS / sizeof *SETTINGS,
    .fixes = FIXES,
    .fix_count = NAV_ARGUS_FIX_COUNT,
    .agent_for_sample_gap = agent_for_sample_gap,
    .simulates = simulates,
    .chooses_goals = chooses_goals,
    .goal_place = goal_place,
    .logged_goal = logged_goal,
    .accepts = accepts,
    .plan = plan,
    .begin = nav_argus_server_begin,
    .place = nav_argus_server_place,
    .tick = nav_argus_server_tick,
    .end = nav_argus_server_end,
};
