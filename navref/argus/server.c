// The server frames that run the bots of a trial.
#include "navref/argus/bot.h"

#include <stdlib.h>

static const float FIRST_CHECK_SOONEST = 0.7f, FIRST_CHECK_LATEST = 1.4f; // s; bots enter mid-life
static const float FIRST_CHECK_OF_A_LIFE = 2;                             // s
static const float LAVA_DAMAGE = 50, SLIME_DAMAGE = 4;                    // per s, for each depth
static const float DEPTH_HEIGHTS[DEPTH_UNDER] = {1, NAV_QUAKE_ORIGIN_HEIGHT,
                                                 NAV_ARGUS_EYE_HEIGHT}; // u above the feet

void nav_argus_server_end(void *state)
{
    Server *server = state;
    for (uint32_t i = 0; server->bots && i < server->bot_count; i++)
        free(server->bots[i].hops.links);
    nav_argus_router_free(&server->router);
    nav_argus_movers_free(&server->movers);
    free(server->items.items);
    free(server->bots);
    free(server->present);
    free(server->others);
    free(server);
}

void *nav_argus_server_begin(NavTrial *trial)
{
    Server *server = malloc(sizeof *server);
    if (!server)
        return NULL;
    const NavLevel *level = trial->level;
    size_t room = (size_t)trial->bot_count + 1;
    const NavAgent *first = trial->bot_count ? trial->bots->setup->agent : NAV_ARGUS.presets[0];
    *server = (Server){trial,
                       .bots = calloc(room, sizeof *server->bots),
                       .bot_count = trial->bot_count,
                       .present = calloc(room, sizeof *server->present),
                       .others = calloc(room, sizeof *server->others),
                       .frame_seconds = 1 / ((const NavArgusAgent *)first)->frame_rate};
    NavRandom random = nav_random_stream(trial->setup->seed, trial->bot_count);
    server->shops = trial->setup->roaming && NAV_ARGUS.chooses_goals(level);
    bool ok = server->bots && server->present && server->others &&
              nav_argus_router_init(&server->router, level) &&
              nav_argus_movers_init(&server->movers, level->world, &random) &&
              nav_argus_items_init(&server->items, level->world);
    for (ArgusBot *bot = server->bots; ok && bot < server->bots + server->bot_count; bot++) {
        bot->hops.links = calloc((size_t)level->mesh->area_count + 1, sizeof *bot->hops.links);
        ok = bot->hops.links != NULL;
    }
    if (ok)
        return server;
    nav_argus_server_end(server);
    return NULL;
}

static float facing_of_spawn(const Movers *movers, NavVec feet)
{
    NavVec origin = nav_raised(feet, NAV_QUAKE_ORIGIN_HEIGHT);
    for (const NavQuakeEntity *entity = movers->entities;
         entity && entity < movers->entities + movers->count; entity++)
        if (entity->kind == NAV_QUAKE_SPAWN &&
            nav_distance(entity->bounds.min, origin) < NAV_QUAKE_HEIGHT)
            return argus_bearing(entity->velocity);
    return 0;
}

void nav_argus_server_place(void *state, uint32_t index)
{
    Server *server = state;
    NavBot *public = &server->trial->bots[index];
    ArgusBot *bot = &server->bots[index];
    float first_check =
        server->trial->setup->roaming
            ? FIRST_CHECK_OF_A_LIFE
            : nav_random_between(&public->random, FIRST_CHECK_SOONEST, FIRST_CHECK_LATEST);
    *bot = (ArgusBot){
        .trial = server->trial,
        .public = public,
        .agent = (const NavArgusAgent *)public->setup->agent,
        .server = server,
        .space = nav_argus_movers_space(&server->movers),
        .body = {public->body.position, public->body.velocity, false, NAV_NO_PART},
        .heading = public->body.yaw,
        .hops.links = bot->hops.links,
        .door = NAV_NONE,
        .next_stall_check = server->trial->seconds + first_check,
        .last_checked = public->body.position,
        .inventory = NAV_ARGUS_FIRST_INVENTORY,
        .failed_routes = bot->failed_routes,
        .failed_from = bot->failed_from,
        .side = bot->side < 0 ? -1.0f : 1.0f,
    };
    if (server->trial->setup->roaming)
        bot->heading = facing_of_spawn(&server->movers, bot->body.position);
    nav_argus_movers_make_room(&server->movers, bot->body.position);
}

static void see_others(Server *server, ArgusBot *bot)
{
    bot->space.bodies = server->others;
    bot->space.body_count = 0;
    for (ArgusBot *other = server->bots; other < server->bots + server->bot_count; other++)
        if (other != bot && argus_is_playing(other))
            server->others[bot->space.body_count++] =
                nav_box_moved(nav_quake_hull(), other->body.position);
}

static void soak(ArgusBot *bot)
{
    uint32_t liquid = 0;
    Depth depth = DEPTH_DRY;
    for (; depth < DEPTH_UNDER; depth++) {
        NavVec point = nav_raised(bot->body.position, DEPTH_HEIGHTS[depth]);
        uint32_t here = nav_quake_world_contents(bot->space.world, point) & NAV_LIQUID;
        if (!here)
            break;
        liquid |= here;
    }
    bot->depth = depth;
    float damage = liquid & NAV_LAVA ? LAVA_DAMAGE : liquid & NAV_SLIME ? SLIME_DAMAGE : 0;
    nav_argus_hurt(bot, damage * (float)depth * bot->server->frame_seconds);
}

static void come_out_of_teleporter(Server *server, ArgusBot *bot)
{
    NavBox body = nav_box_moved(nav_quake_hull(), bot->body.position);
    nav_trial_narrate(bot->trial, bot->public, &bot->body.position, "is teleported to");
    for (ArgusBot *other = server->bots; other < server->bots + server->bot_count; other++)
        if (server->shops && other != bot && argus_is_playing(other) &&
            nav_boxes_overlap(body, nav_box_moved(nav_quake_hull(), other->body.position)))
            nav_argus_kill(other, false);
}

static void pick_up(ArgusBot *bot)
{
    const Item *item = nav_argus_items_touch(&bot->server->items, bot->body.position, bot->now,
                                             &bot->inventory, &bot->public->health);
    if (item && item->type->kind != ITEM_AMMO && item->type->kind != ITEM_HEALTH)
        nav_argus_make_noise(bot, item->place);
    if (item && item == bot->item)
        nav_argus_take_item(bot);
}

static void publish(const ArgusBot *bot)
{
    NavBody *body = &bot->public->body;
    body->position = bot->body.position;
    body->velocity = bot->body.velocity;
    body->yaw = bot->heading;
    body->move = bot->body.on_ground ? NAV_MOVE_WALK : NAV_MOVE_AIR;
}

static void run_bot(Server *server, ArgusBot *bot)
{
    bot->now = server->now;
    see_others(server, bot);
    nav_argus_think(bot);
    if (argus_is_playing(bot))
        nav_argus_move(bot);
}

static void run_engine(Server *server, ArgusBot *bot)
{
    if (!bot->body.on_ground) {
        see_others(server, bot);
        nav_quake_fall(&bot->space, &bot->body, server->frame_seconds);
    }
    // The engine tries triggers only on a body that moves, so a lift sinks under one that stands.
    bool moves = !bot->stands || nav_distance(bot->body.position, bot->public->body.position) > 0;
    if (moves && nav_argus_movers_touch(&server->movers, &bot->body))
        come_out_of_teleporter(server, bot);
    pick_up(bot);
    soak(bot);
    publish(bot);
}

// The bots all move at the start of a frame, then the movers, and then whatever is in the air.
void nav_argus_server_tick(void *state)
{
    Server *server = state;
    if ((server->frame + 1) * (double)server->frame_seconds > server->trial->seconds)
        return;
    server->now = ++server->frame * (double)server->frame_seconds;
    ArgusBot *last = server->bots + server->bot_count;
    for (ArgusBot *bot = server->bots; bot < last; bot++)
        if (argus_is_playing(bot))
            run_bot(server, bot);
    uint32_t count = 0;
    for (ArgusBot *bot = server->bots; bot < last; bot++)
        if (argus_is_playing(bot))
            server->present[count++] = &bot->body;
    nav_argus_movers_advance(&server->movers, server->present, count, server->frame_seconds);
    for (ArgusBot *bot = server->bots; bot < last; bot++)
        if (argus_is_playing(bot))
            run_engine(server, bot);
}
