// One NextBot. An update runs its behaviour, which drives the path follower, and then its
// locomotor. The keys that they press are held until the next update.
#pragma once

#include "navref/nextbot/ladder_memory.h"
#include "navref/nextbot/path.h"
#include "navref/nextbot/view.h"
#include "navref/trial/running.h"

enum { NEXTBOT_TICKS_PER_UPDATE = 7, NEXTBOT_GUARDED_FAILURES = 3 };

// Times are in s since the trial began.
typedef struct {
    NavVec anchor;
    double anchored, move_requested, next_report;
    bool stuck;
} StuckMonitor;

typedef enum { LEAP_NONE, LEAP_CLIMB, LEAP_GAP } LeapKind;

typedef struct {
    bool jumping;
    double jumped, duck_ends;
    LeapKind leap; // a jump toward `landing`
    bool left_ground;
    NavVec landing;
    float speed;    // u/s, as it was at the last update
    NavVec heading; // in which it last moved
    StuckMonitor monitor;
    LadderClaim claim;
} Locomotor;

typedef struct {
    double seconds;
    NavVec feet;
} Fall;

typedef struct {
    uint32_t goal; // the waypoint that it is making for
    double next_avoidance;
    Fall falls[NEXTBOT_GUARDED_FAILURES]; // its latest fell_off failures, in a ring
    uint32_t fall_count;
    uint32_t cap_goal, cap_jumps; // the waypoint of a wall cap, and its jumps at it
} Following;

typedef struct DeviceState DeviceState;

// The parts with devices that it could meet before it next looks.
typedef struct {
    bool seen;
    NavVec seen_from;
    NavBox water;    // around all that is near
    uint32_t *parts; // with room for all the world's
    uint32_t count;
} Surroundings;

typedef struct {
    const NavPart *target; // a breakable, or NULL
    double began;
} Attack;

typedef struct {
    NavTrial *trial;
    NavBot *shared; // what the trial knows of it
    Search *search;
    const NavLadder *ladders; // the mesh's, as the game sees them
    const NavNextbotAgent *agent;
    Senses senses;
    DeviceState *devices; // by the world's, and shared by all the bots
    Surroundings near;

    PlayerPhysics physics;
    Player player;
    View view;
    uint32_t keys;
    uint32_t ticks_to_update;
    uint32_t area; // the last known one, found at `area_found_at`
    NavVec area_found_at;

    Locomotor locomotor;
    Following following;
    LadderAction action;
    Attack attack;
    bool pushed;
    bool placed_on_ladder; // and has had no update since
    double planned;
    uint64_t noise_seed;
    Path path;
} Nextbot;

static inline double nextbot_now(const Nextbot *bot)
{
    return bot->trial->seconds;
}

static inline bool nextbot_is_grounded(const Nextbot *bot)
{
    return player_is_grounded(&bot->player);
}

static inline bool nextbot_is_on_ladder(const Nextbot *bot)
{
    return bot->player.move == NAV_MOVE_LADDER;
}

static inline bool nextbot_has_fix(const Nextbot *bot, NavNextbotFix fix)
{
    return nav_level_has_fix(bot->trial->level, fix);
}

// As nextbot_has_fix, for where the fix would act: it is reported as having done so.
static inline bool nextbot_uses_fix(Nextbot *bot, NavNextbotFix fix)
{
    if (!nextbot_has_fix(bot, fix))
        return false;
    nav_trial_report_fix(bot->trial, bot->shared, fix);
    return true;
}

static inline NavVec nextbot_eye(const Nextbot *bot)
{
    return player_eye(&bot->player, bot->agent);
}

static inline bool nextbot_area_is(const Nextbot *bot, uint32_t attribute)
{
    return bot->area != NAV_NONE &&
           bot->trial->level->mesh->areas[bot->area].attributes & attribute;
}

// These two need a path.
static inline const Waypoint *nextbot_goal(const Nextbot *bot)
{
    return &bot->path.points[bot->following.goal];
}

static inline const Waypoint *nextbot_after(const Nextbot *bot, const Waypoint *waypoint)
{
    return waypoint + 1 < bot->path.points + bot->path.count ? waypoint + 1 : NULL;
}

#define NEXTBOT_NARRATE(bot, ...) nav_trial_narrate((bot)->trial, (bot)->shared, __VA_ARGS__)

// behavior.c: holds one goal, and plans whenever there is no path.
void nav_nextbot_behave(Nextbot *bot);
void nav_nextbot_on_failure(Nextbot *bot, NavFailure failure);

// follow.c: one update of the path follower.
void nav_nextbot_follow(Nextbot *bot);

// overhead.c: true when the goal is too high, and the bot has failed for it.
bool nav_nextbot_check_overhead(Nextbot *bot);

// leaps.c: starts a climb or a gap jump when one is due.
void nav_nextbot_consider_leaps(Nextbot *bot);

// avoid.c: where to head instead of `target`, to get around what is just ahead.
NavVec nav_nextbot_avoid(Nextbot *bot, NavVec target);

// crowd.c: adds the other bots' bodies, which are NAV_SOLID but no part, to a sweep's `trace`.
void nav_nextbot_meet_bodies(const Nextbot *bot, NavBox hull, NavVec from, NavVec to,
                             NavTrace *trace);
// A bot that presses no key steps away from one that stands in it.
void nav_nextbot_make_room(Nextbot *bot);

// locomotor.c. Only `approach` counts as a request to move.
void nav_nextbot_press_toward(Nextbot *bot, NavVec heading);
void nav_nextbot_approach(Nextbot *bot, NavVec target);
void nav_nextbot_face(Nextbot *bot, NavVec target);
void nav_nextbot_jump(Nextbot *bot);
void nav_nextbot_leap(Nextbot *bot, LeapKind kind, NavVec landing);
bool nav_nextbot_is_jumping(const Nextbot *bot);
void nav_nextbot_clear_stuck(Nextbot *bot);
void nav_nextbot_reset_locomotor(Nextbot *bot);
void nav_nextbot_run_locomotor(Nextbot *bot);
