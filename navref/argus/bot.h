// One Argus bot in a trial, shared by the files of the follower.
#pragma once

#include "navref/argus/argus.h"
#include "navref/argus/movers.h"
#include "navref/argus/router.h"
#include "navref/trial/running.h"

#define ARGUS_LONG_PROBE 48.0f // u ahead
#define ARGUS_FAST 250.0f      // u/s, from which it will jump a gap

typedef enum {
    MODE_WANDERING, // it has no route, and will ask again
    MODE_WAITING,   // for the router, and heads at the goal meanwhile
    MODE_DIRECT,
    MODE_FOLLOWING,
} Mode;

// Times are on the server's clock, in s.
typedef struct {
    NavTrial *trial;
    NavBot *public;
    const NavArgusAgent *agent;
    Router *router;
    Movers *movers;
    NavQuakeSpace space;
    NavQuakeBody body;
    double now;
    float frame_seconds;

    float heading; // degrees, like `deflection`
    bool stands, wants_jump;
    bool has_deflection;
    float deflection; // where the brink guard last turned it

    Mode mode;
    Hops hops;
    bool has_route;
    uint32_t hops_begun;      // it aims at the end of the last of these, or else at the start
    uint32_t frames_to_route; // while waiting
    double goal_taken, hop_begun, wander_until;
    double next_look, next_climb, next_lip_step;

    uint32_t opener; // the button or door that it is dealing with, or NAV_NONE
    double opener_taken;
    bool waits_on_mover;

    double next_stall_check;
    NavVec last_checked;
    bool stalled_last_time;
} ArgusBot;

static inline NavVec argus_direction(float degrees)
{
    float radians = degrees * NAV_RADIANS_PER_DEGREE;
    return (NavVec){cosf(radians), sinf(radians), 0};
}

static inline float argus_bearing(NavVec way)
{
    return atan2f(way.y, way.x) * NAV_DEGREES_PER_RADIAN;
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

// guard.c: the brink guard. Whether there is dry floor under a point `reach` u ahead.
bool nav_argus_heading_is_safe(ArgusBot *bot, float heading, float reach);
// The same under every stretch of the line to `place`.
bool nav_argus_way_is_safe(ArgusBot *bot, NavVec place);
// Leaves a safe `*heading` alone and returns false; else turns it aside, or right round.
bool nav_argus_deflect(ArgusBot *bot, float *heading);
// Whether the floor ends just ahead, and whether a jump from here would land dry.
bool nav_argus_at_gap(ArgusBot *bot);
bool nav_argus_jump_lands(ArgusBot *bot);

// goals.c: when to ask for a route, and when to give up.
void nav_argus_think(ArgusBot *bot);
void nav_argus_ask_for_route(ArgusBot *bot);
void nav_argus_abandon(ArgusBot *bot, NavOutcome outcome);

// follow.c: sets the heading, and whether to stand or jump, for this frame.
void nav_argus_follow(ArgusBot *bot);
void nav_argus_steer_at(ArgusBot *bot, NavVec place);

// rides.c: true when a lift, train or door on `link` has taken over the steering.
bool nav_argus_handle_mover(ArgusBot *bot, const NavLink *link);

// legs.c: one frame of its own physics, then the engine's.
void nav_argus_move(ArgusBot *bot);
