// Runs NextBots for a trial: physics and the view on every tick, decisions on every seventh.
#include "navref/nextbot/devices.h"
#include "navref/nextbot/ladder.h"
#include "navref/nextbot/tables.h"
#include "navref/trial/driver.h"
#include "navref/world/shapes.h"

#include <stdlib.h>

static const float AREA_REFRESH_DISTANCE = 4; // u
static const float LADDER_NOTICE = 64;        // u from a start
static const float STEEPEST_PITCH = 89;       // degrees

#define SAME_KEY(key) ((int)KEY_##key == (int)NAVREF_KEY_##key)
_Static_assert(SAME_KEY(FORWARD) && SAME_KEY(BACK) && SAME_KEY(LEFT) && SAME_KEY(RIGHT) &&
                   SAME_KEY(JUMP) && SAME_KEY(DUCK) && SAME_KEY(SPRINT) &&
                   (int)KEY_DOWN == (int)NAVREF_KEY_LADDER_DOWN,
               "a plug-in's keys are the player's");

typedef struct {
    NavTrial *trial;
    Search search;
    NavLadder *ladders;
    DeviceState *devices;
    uint32_t *near_parts; // room for each bot's list
    Nextbot *bots;
    NavDriver *plugin; // NULL for none
    View offered;      // to the plug-in, in the think that is under way
    bool doors_met;    // until then none can be moving
} Squad;

static NavTrace trace_for_physics(const void *context, NavBox hull, NavVec from, NavVec to)
{
    return nav_nextbot_trace_body(context, hull, from, to);
}

static uint32_t contents_for_physics(const void *context, NavVec point)
{
    const Nextbot *bot = context;
    bool may_be_wet = nav_boxes_overlap(bot->near.water, (NavBox){point, point});
    return may_be_wet ? nav_world_contents(nextbot_world(bot), point) : 0;
}

static bool list_ladders(Squad *squad, const NavLevel *level)
{
    Senses senses = {.level = level};
    squad->ladders = calloc((size_t)level->mesh->ladder_count + 1, sizeof *squad->ladders);
    for (uint32_t i = 0; squad->ladders && i < level->mesh->ladder_count; i++)
        squad->ladders[i] = nav_nextbot_ladder(&senses, i);
    return squad->ladders != NULL;
}

static void update(Nextbot *bot)
{
    bot->keys = 0;
    nav_nextbot_behave(bot);
    bot->placed_on_ladder = false;
    if (bot->shared->frozen) {
        bot->keys = 0;
        nav_nextbot_clear_stuck(bot);
    } else {
        nav_nextbot_make_room(bot);
        nav_nextbot_run_locomotor(bot);
    }
}

static NavCommand command_of(const Nextbot *bot, const View *view)
{
    return (NavCommand){.waypoint =
                            bot->path.count ? nextbot_goal(bot)->position : bot->player.position,
                        .keys = bot->keys,
                        .yaw = view->yaw,
                        .pitch = view->pitch};
}

// The stock view turns between thinks, and a plug-in's stands still. So the command has the view
// that the turn leads to: with the present one, a plug-in that only nudged it could never turn.
static void think_as_stock(void *context, uint32_t index, NavCommand *command)
{
    Squad *squad = context;
    Nextbot *bot = &squad->bots[index];
    update(bot);
    NavRandom random = bot->shared->random;
    squad->offered = bot->view;
    for (int tick = 1; tick <= NEXTBOT_TICKS_PER_UPDATE; tick++)
        nav_nextbot_view_turn(&squad->offered, nextbot_eye(bot),
                              nextbot_now(bot) + tick * (double)PLAYER_TICK, &random);
    *command = command_of(bot, &squad->offered);
}

// A view that the plug-in leaves alone goes on turning as the stock bot asked.
static void obey_plugin(Squad *squad, uint32_t index)
{
    Nextbot *bot = &squad->bots[index];
    bot->keys = 0;
    squad->offered = bot->view;
    NavCommand command = command_of(bot, &bot->view);
    nav_driver_think(squad->plugin, index, &command);
    bot->keys = command.keys;
    if (command.yaw == squad->offered.yaw && command.pitch == squad->offered.pitch)
        return;
    bot->view = squad->offered;
    nav_nextbot_view_hold(&bot->view, remainderf(command.yaw, 360),
                          nav_clamp(command.pitch, -STEEPEST_PITCH, STEEPEST_PITCH),
                          nextbot_now(bot) + (NEXTBOT_TICKS_PER_UPDATE + 0.5) * PLAYER_TICK);
}

static void end(void *state)
{
    Squad *squad = state;
    nav_nextbot_search_free(&squad->search);
    free(squad->ladders);
    free(squad->devices);
    free(squad->near_parts);
    nav_driver_free(squad->plugin);
    free(squad->bots);
    free(squad);
}

static void *begin(NavTrial *trial)
{
    Squad *squad = calloc(1, sizeof *squad);
    if (!squad)
        return NULL;
    squad->trial = trial;
    squad->bots = calloc((size_t)trial->bot_count + 1, sizeof *squad->bots);
    const NavWorld *world = trial->level->world;
    squad->devices = calloc((size_t)world->device_count + 1, sizeof *squad->devices);
    squad->near_parts =
        calloc((size_t)trial->bot_count * world->special_count + 1, sizeof *squad->near_parts);
    for (uint32_t i = 0; squad->bots && i < trial->bot_count; i++) {
        // Doors look at these before the bot is placed.
        squad->bots[i].trial = trial;
        squad->bots[i].shared = &trial->bots[i];
        squad->bots[i].devices = squad->devices;
    }
    const NavrefFollower *plugin = trial->setup->follower->plugin;
    if (plugin)
        squad->plugin = nav_driver_new(
            trial, plugin, trial->setup->frame,
            (NavStock){think_as_stock, squad, PLAYER_TICK * NEXTBOT_TICKS_PER_UPDATE});
    if ((squad->plugin || !plugin) && squad->bots && squad->devices && squad->near_parts &&
        nav_nextbot_search_init(&squad->search, trial->level->mesh) &&
        list_ladders(squad, trial->level))
        return squad;
    end(squad);
    return NULL;
}

// The locomotor's own climbs are meant too, unless it has only adopted the ladder.
static const char *action_name(const Nextbot *bot)
{
    const LadderClaim *claim = &bot->locomotor.claim;
    if (bot->attack.target)
        return "attack_breakable";
    if (bot->action.kind != ACTION_NONE)
        return bot->action.kind == ACTION_APPROACH ? "ladder_approach" : "ladder_climb";
    return claim->state != CLAIM_NONE && !claim->adopted ? "ladder_locomotor" : NULL;
}

static void publish(Nextbot *bot)
{
    NavBody *body = &bot->shared->body;
    body->position = bot->player.position;
    body->velocity = bot->player.velocity;
    body->yaw = bot->view.yaw;
    body->crouched = bot->player.crouched;
    body->move = bot->player.move;
    body->area = bot->area;
    body->action = action_name(bot);
    bot->shared->result->traces += bot->senses.traces;
    bot->senses.traces = 0;
}

// A bot that is put in the air against one of the mesh's ladders starts out holding it.
static void hold_ladder_in_reach(Nextbot *bot)
{
    const NavMesh *mesh = bot->trial->level->mesh;
    if (nextbot_is_grounded(bot) || nav_length(bot->player.velocity) > 0)
        return;
    uint32_t ladder = nav_mesh_nearest_ladder(mesh, bot->player.position, LADDER_NOTICE).index;
    bot->placed_on_ladder =
        ladder != NAV_NONE &&
        nav_player_grab(&bot->player, &bot->physics, nav_scale(bot->ladders[ladder].normal, -1));
}

static void place(void *state, uint32_t index)
{
    Squad *squad = state;
    NavTrial *trial = squad->trial;
    NavBot *shared = &trial->bots[index];
    const NavBody *body = &shared->body;
    const NavNextbotAgent *agent = (const NavNextbotAgent *)shared->setup->agent;
    Nextbot *bot = &squad->bots[index];
    *bot = (Nextbot){
        .trial = trial,
        .shared = shared,
        .search = &squad->search,
        .ladders = squad->ladders,
        .agent = agent,
        .devices = squad->devices,
        .near.parts = squad->near_parts + (size_t)index * trial->level->world->special_count,
        .senses = {trial->level, agent, 0},
        .physics = {agent, trace_for_physics, contents_for_physics, .context = bot},
        .player = {.position = body->position,
                   .velocity = body->velocity,
                   .crouched = body->crouched,
                   .eye_drop = body->crouched},
        .ticks_to_update = nav_random_below(&shared->random, NEXTBOT_TICKS_PER_UPDATE),
        .area = body->area,
        .area_found_at = body->position,
    };
    if (bot->area == NAV_NONE)
        bot->area = nav_nextbot_refresh_area(&bot->senses, NAV_NONE, body->position);
    if (agent->route_noise)
        bot->noise_seed = nav_random_bits(&shared->random);
    nav_nextbot_look_around(bot);
    nav_player_settle(&bot->player, &bot->physics);
    hold_ladder_in_reach(bot);
    nav_nextbot_view_reset(&bot->view, body->yaw, 0);
    nav_nextbot_reset_locomotor(bot);
    if (squad->plugin)
        nav_driver_place(squad->plugin, index);
    publish(bot);
}

static void move(Nextbot *bot)
{
    PlayerCommand command = {bot->view.axes, nav_nextbot_catch_ladder(bot)};
    nav_nextbot_look_around(bot);
    nav_player_tick(&bot->player, &bot->physics, &command);
    bot->shared->health -= bot->player.damage;
    if (bot->near.count || bot->pushed)
        nav_nextbot_touch_devices(bot);

    NavVec feet = bot->player.position;
    if (nav_distance(feet, bot->area_found_at) >= AREA_REFRESH_DISTANCE) {
        bot->area = nav_nextbot_refresh_area(&bot->senses, bot->area, feet);
        bot->area_found_at = feet;
    }
}

static void tick(void *state)
{
    Squad *squad = state;
    if (squad->doors_met)
        nav_nextbot_move_doors(squad->bots);
    for (uint32_t i = 0; i < squad->trial->bot_count; i++) {
        Nextbot *bot = &squad->bots[i];
        if (!squad->trial->bots[i].present)
            continue;
        nav_nextbot_view_turn(&bot->view, nextbot_eye(bot), nextbot_now(bot), &bot->shared->random);
        if (bot->ticks_to_update-- == 0) {
            bot->ticks_to_update = NEXTBOT_TICKS_PER_UPDATE - 1;
            if (squad->plugin && nav_bot_has_goal(bot->shared) && !bot->shared->frozen)
                obey_plugin(squad, i);
            else
                update(bot);
        }
        move(bot);
        squad->doors_met |= (bot->physics.nearby & NAV_DOOR) != 0;
        publish(bot);
    }
}

static bool copy_route(const Path *path, NavRoute *route)
{
    *route = (NavRoute){path->truncated ? NAV_ROUTE_PARTIAL : path->status,
                        malloc(((size_t)path->count + 1) * sizeof *route->points), path->count};
    for (uint32_t i = 0; route->points && i < path->count; i++) {
        const Waypoint *point = &path->points[i];
        route->points[i] = (NavRoutePoint){point->position, nav_nextbot_waypoint_name(point->kind),
                                           point->area, point->ladder};
    }
    return route->points != NULL;
}

static bool plan(const NavLevel *level, const NavAgent *agent, NavVec from, NavVec to,
                 NavRoute *route)
{
    Search search;
    if (!nav_nextbot_search_init(&search, level->mesh))
        return false;
    Senses senses = {level, (const NavNextbotAgent *)agent, 0};
    PathRequest request = {nav_nextbot_refresh_area(&senses, NAV_NONE, from), from, to};
    Path path;
    nav_nextbot_path_plan(&path, &search, &senses, request);
    nav_nextbot_search_free(&search);
    return copy_route(&path, route);
}

static bool plans_link(const NavAgent *base, const NavLink *link)
{
    const NavNextbotAgent *agent = (const NavNextbotAgent *)base;
    float rise = link->end.z - link->start.z;
    return rise >= -agent->death_drop && (rise < base->step_height || rise < agent->max_jump);
}

static float highest_jump(const NavAgent *agent)
{
    return ((const NavNextbotAgent *)agent)->max_jump;
}

// The body's best: at a sprint, feet tucked, leaving and landing on the last edge of its hull.
static float widest_gap(const NavAgent *base, float rise)
{
    const NavNextbotAgent *agent = (const NavNextbotAgent *)base;
    float climb = rise - agent->air_duck_rise;
    float landing_speed =
        sqrtf(nav_max(0, agent->jump_speed * agent->jump_speed - 2 * agent->gravity * climb));
    float seconds = (agent->jump_speed + landing_speed) / agent->gravity;
    return seconds * nav_max(agent->speed, agent->sprint_speed) + base->width;
}

static bool accepts(const NavMesh *mesh)
{
    return mesh->kind->has_sides;
}

// A Quake map's liquids and entities are not Source's.
static uint32_t simulates(const NavWorld *world)
{
    return nav_world_shapes(world) ? NAV_WATER | NAV_DOOR | NAV_BREAKABLE | NAV_PUSH : 0;
}

const NavFollower NAV_NEXTBOT = {
    .name = "nextbot",
    .tick_seconds = PLAYER_TICK,
    .presets = NAV_NEXTBOT_PRESETS,
    .preset_count = NEXTBOT_PRESET_COUNT,
    .usual_preset_count = NEXTBOT_USUAL_PRESET_COUNT,
    .agent_size = sizeof(NavNextbotAgent),
    .settings = NAV_NEXTBOT_SETTINGS,
    .setting_count = NEXTBOT_SETTING_COUNT,
    .fixes = NAV_NEXTBOT_FIXES,
    .fix_count = NAV_NEXTBOT_FIX_COUNT,
    .takes_plugins = true,
    .plans_link = plans_link,
    .highest_jump = highest_jump,
    .widest_gap = widest_gap,
    .accepts = accepts,
    .simulates = simulates,
    .plan = plan,
    .begin = begin,
    .place = place,
    .tick = tick,
    .end = end,
};
