// Runs walkers for a trial, and lists their agents.
#include "navref/walker/walker.h"

#include "navref/mesh/filter.h"
#include "navref/trial/driver.h"
#include "navref/walker/body.h"

#include <stdlib.h>

#define TICK_SECONDS (1.0f / 60)

// Godot's defaults, on a capsule of 0.5 m by 2 m.
#define BODY(title, step_metres)                                                     \
    .base = {.name = (title),                                                        \
             .width = NAV_METRES(0.5 * NAV_WIDTH_PER_RADIUS),                        \
             .height = NAV_METRES(2),                                                \
             .step_height = NAV_METRES(step_metres)},                                \
    .layers = NAV_USUAL_LAYERS, .gravity = NAV_METRES(9.8), .least_slide_angle = 15, \
    .target_distance = NAV_METRES(1), .stray_distance = NAV_METRES(5)

// The agent that Recast usually bakes for. Its meshes lead over whatever is low enough to step on,
// however steep, and it cuts corners by no more than their margin.
static const NavWalkerAgent CROWD = {BODY("crowd", 0.9), .speed = NAV_METRES(3.5),
                                     .floor_angle = 65, .waypoint_distance = NAV_METRES(0.5)};

// Godot's own takes no step but what the round foot of its capsule rides over.
static const NavWalkerAgent CHARACTER = {BODY("character", 0.15), .speed = NAV_METRES(5),
                                         .floor_angle = 45, .waypoint_distance = NAV_METRES(1),
                                         .most_searched = 4096};

#define SETTING(name, kind, member, least, most)                                \
    {                                                                           \
        name, NAV_SETTING_##kind, offsetof(NavWalkerAgent, member), least, most \
    }

// clang-format off
static const NavSetting SETTINGS[] = {
    SETTING("radius",                   RADIUS, base.width,         NAV_METRES(0.01), NAV_METRES(71)),
    SETTING("height",                   LENGTH, base.height,        NAV_METRES(0.01), NAV_METRES(100)),
    SETTING("step_height",              LENGTH, base.step_height,   0, NAV_METRES(10)),
    SETTING("speed",                    LENGTH, speed,              NAV_METRES(0.01), NAV_METRES(50)),
    SETTING("gravity",                  LENGTH, gravity,            NAV_METRES(0.01), NAV_METRES(100)),
    SETTING("floor_max_angle",          NUMBER, floor_angle,        1, 89),
    SETTING("wall_min_slide_angle",     NUMBER, least_slide_angle,  0, 90),
    SETTING("path_desired_distance",    LENGTH, waypoint_distance,  NAV_METRES(0.01), NAV_METRES(100)),
    SETTING("target_desired_distance",  LENGTH, target_distance,    NAV_METRES(0.01), NAV_FARTHEST_ARRIVAL),
    SETTING("path_max_distance",        LENGTH, stray_distance,     NAV_METRES(0.01), NAV_METRES(1000)),
    SETTING("path_height_offset",       LENGTH, path_height_offset, NAV_METRES(-100), NAV_METRES(100)),
    SETTING("path_search_max_polygons", NUMBER, most_searched,      0, 1e7f),
    SETTING("navigation_layers",        NUMBER, layers,             1, NAV_MOST_LAYER_BITS),
    SETTING("exclude",                  TEXT,   excluded,           0, 0),
    SETTING("costs",                    TEXT,   costs,              0, 0),
};
// clang-format on

typedef struct {
    NavTrial *trial;
    NavDriver *steering;
    NavDriver *plugin; // NULL for none
} Walkers;

static void steer(void *context, uint32_t bot, NavCommand *command)
{
    nav_driver_think(((Walkers *)context)->steering, bot, command);
}

static void end(void *state)
{
    Walkers *walkers = state;
    nav_driver_free(walkers->steering);
    nav_driver_free(walkers->plugin);
    free(walkers);
}

static void *begin(NavTrial *trial)
{
    Walkers *walkers = calloc(1, sizeof *walkers);
    if (!walkers)
        return NULL;
    const NavrefFollower *plugin = trial->setup->follower->plugin;
    walkers->trial = trial;
    walkers->steering = nav_driver_new(trial, &NAV_WALKER_STEERING, NAV_INNER_FRAME,
                                       (NavStock){.step_seconds = TICK_SECONDS});
    if (plugin)
        walkers->plugin = nav_driver_new(trial, plugin, trial->setup->frame,
                                         (NavStock){steer, walkers, TICK_SECONDS});
    if (walkers->steering && (walkers->plugin || !plugin))
        return walkers;
    end(walkers);
    return NULL;
}

static void place(void *state, uint32_t bot)
{
    const Walkers *walkers = state;
    nav_driver_place(walkers->steering, bot);
    if (walkers->plugin)
        nav_driver_place(walkers->plugin, bot);
    nav_walker_settle(walkers->trial, &walkers->trial->bots[bot]);
}

static void tick(void *state)
{
    const Walkers *walkers = state;
    NavTrial *trial = walkers->trial;
    for (uint32_t i = 0; i < trial->bot_count; i++) {
        NavBot *bot = &trial->bots[i];
        if (!bot->present)
            continue;
        NavCommand command = {.waypoint = bot->body.position, .yaw = bot->body.yaw};
        if (nav_bot_has_goal(bot) && trial->setup->change_count)
            nav_trial_cannot_simulate(trial, bot, "an obstacle or a link that changes");
        else if (nav_bot_has_goal(bot) && !bot->frozen)
            nav_driver_think(walkers->plugin ? walkers->plugin : walkers->steering, i, &command);
        nav_walker_move(trial, bot, command.velocity);
    }
}

static void size_on(const NavMesh *mesh, const NavAgent *agent, float *radius, float *height)
{
    (void)mesh;
    *radius = agent->width / (float)NAV_WIDTH_PER_RADIUS;
    *height = agent->height;
}

static bool accepts(const NavMesh *mesh)
{
    return mesh->kind->has_surface && !mesh->kind->has_sides;
}

static bool admits(const NavLevel *level, const NavAgent *base, NavVec position,
                   char why[NAV_REFUSAL_BYTES])
{
    (void)position;
    const NavWalkerAgent *agent = (const NavWalkerAgent *)base;
    return !level->mesh->tiles ||
           nav_filter_read(&(NavFilter){0}, level->mesh->tiles, agent->excluded, agent->costs, why);
}

const NavFollower NAV_WALKER = {
    .name = "walker",
    .tick_seconds = TICK_SECONDS,
    .presets = (const NavAgent *const[]){&CROWD.base, &CHARACTER.base},
    .preset_count = 2,
    .usual_preset_count = 1,
    .agent_size = sizeof CROWD,
    .settings = SETTINGS,
    .setting_count = sizeof SETTINGS / sizeof *SETTINGS,
    .is_generic = true,
    .takes_plugins = true,
    .size_on = size_on,
    .accepts = accepts,
    .admits = admits,
    .plan = nav_walker_plan,
    .begin = begin,
    .place = place,
    .tick = tick,
    .end = end,
};
