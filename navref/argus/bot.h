// The bots of a trial and the server that runs them, shared by the files of the follower.
#pragma once

#include "navref/argus/argus.h"
#include "navref/argus/items.h"
#include "navref/argus/movers.h"
#include "navref/argus/router.h"
#include "navref/trial/running.h"

#define ARGUS_LONG_PROBE 48.0f // u ahead
#define ARGUS_FAST 250.0f      // u/s, from which it will jump a gap

typedef enum {
    MODE_IDLE,    // it has no goal, and keeps going the way that it was
    MODE_ASKING,  // for a route; in this mode and the next it heads at the goal meanwhile
    MODE_WAITING, // for the router to finish
    MODE_DIRECT,
    MODE_FOLLOWING,
} Mode;

typedef enum { DEPTH_DRY, DEPTH_FEET, DEPTH_WAIST, DEPTH_UNDER } Depth;

typedef struct ArgusBot ArgusBot;

// Times, here and in a bot, are on the server's clock, in s.
typedef struct {
    NavTrial *trial;
    Router router;
    Movers movers;
    Items items;
    bool shops; // the bots choose their own goals, and fight
    ArgusBot *bots;
    uint32_t bot_count;
    NavQuakeBody **present;
    NavBox *others;

    uint32_t frame;
    float frame_seconds;
    double now;
    uint32_t router_free_frame; // it serves one bot at a time
} Server;

// A shot, or something worth having being picked up.
typedef struct {
    NavVec place;
    double fades;
    bool heavy; // its maker held a rocket launcher or a lightning gun
} Noise;

// Most of it lasts for one life.
struct ArgusBot {
    NavTrial *trial;
    NavBot *public;
    const NavArgusAgent *agent;
    Server *server;
    NavQuakeSpace space;
    NavQuakeBody body;
    double now;

    float heading; // degrees, like `deflection`
    bool stands, wants_jump;
    bool has_deflection;
    float deflection; // where the brink guard last turned it
    Depth depth;

    Hops hops;
    Mode mode;
    bool has_route;
    NavLinkKind hop;      // how it behaves: as on the last link that it began by a true arrival
    uint32_t hops_begun;  // it aims at the end of the last of these, or else at the start
    uint32_t route_frame; // on which the router will be done
    double goal_taken, hop_begun, next_tick;
    double next_climb, next_leap, next_hazard;

    NavVec vain_wait;       // where it last gave up on a lift or a train,
    double vain_wait_until; // and until when it will not wait there again

    uint32_t door, button; // that it is dealing with, or NAV_NONE
    double door_found, next_shot;

    double next_stall_check;
    NavVec last_checked;
    bool stalled_last_time, excused;

    Inventory inventory;
    Item *item; // that it is after, or NULL
    bool has_taken_item;
    uint32_t failed_routes; // in a row, from near `failed_from`
    NavVec failed_from;
    double next_wander;

    ArgusBot *enemy; // that it remembers, or NULL
    NavVec enemy_seen_at;
    double enemy_seen, next_flip;
    float side; // 1 or -1: the way round an enemy, or an item that is not there
    bool retreats, pursues, fights;
    const Item *grab, *missed_grab; // that it goes for in the fight, and last failed to get
    double grab_begun, missed_grab_until;
    Noise noise;
};

static inline NavVec argus_direction(float degrees)
{
    float radians = degrees * NAV_RADIANS_PER_DEGREE;
    return (NavVec){nav_cos(radians), nav_sin(radians), 0};
}

static inline float argus_bearing(NavVec way)
{
    return nav_atan2(way.y, way.x) * NAV_DEGREES_PER_RADIAN;
}

// From -180 to 180.
static inline float argus_turn(float from, float to)
{
    return remainderf(to - from, 360);
}

static inline bool argus_has_fix(const ArgusBot *bot, uint32_t fix)
{
    return nav_level_has_fix(bot->trial->level, fix);
}

static inline bool argus_is_playing(const ArgusBot *bot)
{
    const NavBot *public = bot->public;
    return public && public->present && !public->ledger.finished && !public->trip.dead;
}

static inline void argus_log(const ArgusBot *bot, const char *event)
{
    nav_trial_report_event(bot->trial, bot->public, event);
}

// The link that it is on, or NULL.
static inline const NavLink *argus_link(const ArgusBot *bot)
{
    return bot->mode == MODE_FOLLOWING && bot->hops_begun
               ? &bot->trial->level->mesh->links[bot->hops.links[bot->hops_begun - 1]]
               : NULL;
}

static inline bool argus_is_on_jump(const ArgusBot *bot)
{
    return bot->mode == MODE_FOLLOWING &&
           (bot->hop == NAV_LINK_JUMP || bot->hop == NAV_LINK_DOOR_JUMP);
}

static inline bool argus_is_on_ride(const ArgusBot *bot)
{
    return bot->hop == NAV_LINK_LIFT || bot->hop == NAV_LINK_TRAIN;
}

// Health, and what its armour would absorb.
static inline float argus_toughness(const ArgusBot *bot)
{
    return bot->public->health + bot->inventory.armor * bot->inventory.absorption;
}

static inline float argus_bearing_to(const ArgusBot *bot, NavVec place)
{
    return argus_bearing(nav_sub(place, bot->body.position));
}

static inline void argus_turn_toward(ArgusBot *bot, float wanted)
{
    float most = bot->agent->turn_rate * bot->server->frame_seconds;
    bot->heading =
        argus_turn(0, bot->heading + nav_clamp(argus_turn(bot->heading, wanted), -most, most));
}

// The waypoint that it aims at, while it follows a route.
static inline const NavArea *argus_node(const ArgusBot *bot)
{
    return &bot->trial->level->mesh->areas[bot->hops_begun ? argus_link(bot)->to : bot->hops.start];
}

// server.c: the follower's functions of the same names.
void *nav_argus_server_begin(NavTrial *trial);
void nav_argus_server_place(void *state, uint32_t index);
void nav_argus_server_tick(void *state);
void nav_argus_server_end(void *state);

// guard.c: the brink guard. Whether there is dry floor under a point `reach` u ahead.
bool nav_argus_heading_is_safe(ArgusBot *bot, float heading, float reach);
// The same under every stretch of the line to `place`.
bool nav_argus_way_is_safe(ArgusBot *bot, NavVec place);
// Both leave a safe `*heading` alone, turn an unsafe one aside, and turn it right round if they
// must. The first is for the way that the bot moves, and returns whether it turned. The second is
// for the way that it wants to go, and returns whether that is now safe.
bool nav_argus_deflect(ArgusBot *bot, float *heading);
bool nav_argus_bend(ArgusBot *bot, float *heading);
// Whether the floor ends just ahead, and whether a jump from here would land dry.
bool nav_argus_at_gap(ArgusBot *bot);
bool nav_argus_jump_lands(ArgusBot *bot, float heading);

// goals.c: when to ask for a route, and when to give up.
void nav_argus_think(ArgusBot *bot);
void nav_argus_ask_for_route(ArgusBot *bot);
void nav_argus_take_item(ArgusBot *bot); // its goal
void nav_argus_spin(ArgusBot *bot);
void nav_argus_drop_goal(ArgusBot *bot, NavOutcome outcome);
// Drops it, and leaves it alone for a while; after NAV_STALLED, all bots do.
void nav_argus_abandon(ArgusBot *bot, NavOutcome outcome);

// choice.c: the item that a roaming bot wants most, or NULL; and leaving its present one alone.
Item *nav_argus_choose(const ArgusBot *bot);
float nav_argus_value_of(const ArgusBot *bot, const Item *item);
void nav_argus_shelve(ArgusBot *bot, bool for_all);

// fights.c, for roaming bots. The first is called on each goal tick.
void nav_argus_fight(ArgusBot *bot, float seconds);
void nav_argus_make_noise(const ArgusBot *bot, NavVec place);
void nav_argus_hurt(ArgusBot *bot, float damage);
void nav_argus_kill(ArgusBot *bot, bool trapped);

// footwork.c: sets the heading for an enemy or a noise. False leaves this frame to the goal.
bool nav_argus_steer_in_fight(ArgusBot *bot);

// follow.c: sets the heading, and whether to stand or jump, for this frame.
void nav_argus_steer(ArgusBot *bot);
bool nav_argus_can_rocket_jump(const ArgusBot *bot);

// rides.c. The first may make the bot stand, or abandon its goal. It returns false when the ride
// has this frame, and else may move the place by which the bot judges that it has arrived.
bool nav_argus_ride(ArgusBot *bot, NavVec *arrival);
bool nav_argus_shuns_rides(const ArgusBot *bot);

// doors.c: a shut door may change `*target`, make the bot stand, or make it abandon its goal.
void nav_argus_open_door(ArgusBot *bot, NavVec *target);

// legs.c: one frame of its own physics.
void nav_argus_move(ArgusBot *bot);
