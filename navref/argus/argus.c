// The follower's tables, and the server frames that run its bots.
#include "navref/argus/bot.h"

#include <stdlib.h>

#define FASTEST_FRAME_RATE 72.0f // Hz, which the engine does not exceed

static const float FIRST_CHECK_SOONEST = 0.7f, FIRST_CHECK_LATEST = 1.4f; // s; bots enter mid-life
static const float LAVA_DAMAGE = 100, SLIME_DAMAGE = 8;                   // per s, waist deep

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

typedef struct {
    NavTrial *trial;
    Router router;
    Movers movers;
    ArgusBot *bots;
    NavQuakeBody **present;
    NavBox *others;
    uint32_t frame;
    float frame_seconds;
} Server;

static void end(void *state)
{
    Server *server = state;
    for (uint32_t i = 0; server->bots && i < server->trial->bot_count; i++)
        free(server->bots[i].hops.links);
    nav_argus_router_free(&server->router);
    nav_argus_movers_free(&server->movers);
    free(server->bots);
    free(server->present);
    free(server->others);
    free(server);
}

static void *begin(NavTrial *trial)
{
    Server *server = malloc(sizeof *server);
    if (!server)
        return NULL;
    size_t room = (size_t)trial->bot_count + 1;
    const NavArgusAgent *first =
        trial->bot_count ? (const NavArgusAgent *)trial->bots->setup->agent : &HEADLESS;
    *server = (Server){trial, .bots = calloc(room, sizeof *server->bots),
                       .present = calloc(room, sizeof *server->present),
                       .others = calloc(room, sizeof *server->others),
                       .frame_seconds = 1 / first->frame_rate};
    NavRandom random = nav_random_stream(trial->setup->seed, trial->bot_count);
    bool ok = server->bots && server->present && server->others &&
              nav_argus_router_init(&server->router, trial->level) &&
              nav_argus_movers_init(&server->movers, trial->level->world, &random);
    for (uint32_t i = 0; ok && i < trial->bot_count; i++) {
        server->bots[i].hops.links =
            calloc((size_t)trial->level->mesh->area_count + 1, sizeof(uint32_t));
        ok = server->bots[i].hops.links;
    }
    if (ok)
        return server;
    end(server);
    return NULL;
}

static void place(void *state, uint32_t index)
{
    Server *server = state;
    NavBot *public = &server->trial->bots[index];
    ArgusBot *bot = &server->bots[index];
    *bot = (ArgusBot){
        .trial = server->trial,
        .public = public,
        .agent = (const NavArgusAgent *)public->setup->agent,
        .router = &server->router,
        .movers = &server->movers,
        .space = nav_argus_movers_space(&server->movers),
        .body = {public->body.position, public->body.velocity, false, NAV_NO_PART},
        .frame_seconds = server->frame_seconds,
        .heading = public->body.yaw,
        .hops.links = bot->hops.links,
        .opener = NAV_NONE,
        .next_stall_check =
            server->trial->seconds +
            nav_random_between(&public->random, FIRST_CHECK_SOONEST, FIRST_CHECK_LATEST),
        .last_checked = public->body.position,
    };
    nav_argus_movers_make_room(&server->movers, bot->body.position);
}

static bool is_playing(const ArgusBot *bot)
{
    return bot->public && bot->public->present && !bot->public->ledger.finished;
}

static void see_others(Server *server, ArgusBot *bot)
{
    bot->space.bodies = server->others;
    bot->space.body_count = 0;
    for (ArgusBot *other = server->bots; other < server->bots + server->trial->bot_count; other++)
        if (other != bot && is_playing(other))
            server->others[bot->space.body_count++] =
                nav_box_moved(nav_quake_hull(), other->body.position);
}

static void suffer_liquids(ArgusBot *bot)
{
    NavVec waist = nav_raised(bot->body.position, NAV_QUAKE_ORIGIN_HEIGHT);
    uint32_t liquid = nav_quake_world_contents(bot->space.world, waist);
    float damage = liquid & NAV_LAVA ? LAVA_DAMAGE : liquid & NAV_SLIME ? SLIME_DAMAGE : 0;
    bot->public->health -= damage * bot->frame_seconds;
    if (liquid & NAV_WATER && nav_bot_has_goal(bot->public))
        nav_trial_cannot_simulate(bot->trial, bot->public, "swimming");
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
    bot->now = server->frame * (double)server->frame_seconds;
    see_others(server, bot);
    nav_argus_think(bot);
    if (!is_playing(bot))
        return;
    nav_argus_move(bot);
    if (nav_argus_movers_touch(&server->movers, &bot->body)) {
        bot->heading = argus_bearing(bot->body.velocity);
        nav_trial_narrate(bot->trial, bot->public, &bot->body.position, "is teleported to");
    }
    suffer_liquids(bot);
    publish(bot);
}

static void tick(void *state)
{
    Server *server = state;
    if ((server->frame + 1) * (double)server->frame_seconds > server->trial->seconds)
        return;
    server->frame++;
    ArgusBot *last = server->bots + server->trial->bot_count;
    uint32_t count = 0;
    for (ArgusBot *bot = server->bots; bot < last; bot++)
        if (is_playing(bot))
            server->present[count++] = &bot->body;
    nav_argus_movers_advance(&server->movers, server->present, count, server->frame_seconds);
    for (ArgusBot *bot = server->bots; bot < last; bot++)
        if (is_playing(bot))
            run_bot(server, bot);
}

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
    if (ok && nav_argus_route(&router, &space, from, to, &hops)) {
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
    return mesh->kind == &NAV_WAYPOINTS;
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
    return nav_world_quake(world) ? NAV_MOVER | NAV_DOOR | NAV_PUSH : 0;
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
    .chance_trouble = 0.05f,
    .simulates = simulates,
    .accepts = accepts,
    .plan = plan,
    .begin = begin,
    .place = place,
    .tick = tick,
    .end = end,
};
