// Three things act on a ladder, and stock does not coordinate them: the physics, which grabs
// whatever the keys point at; the locomotor's ladder states; and the Approach and Climb actions.
#pragma once

#include "navref/nextbot/bot.h"

#define LADDER_MOUNT_RANGE 25.0f    // u across
#define LADDER_LINED_UP_COSINE 0.9f // of the angle to the ladder's normal
#define LADDER_LOOK_SECONDS 0.1f

static inline NavVec ladder_entry(LadderWay way)
{
    return way.up ? way.ladder->bottom : way.ladder->top;
}

static inline NavVec ladder_exit(LadderWay way)
{
    return way.up ? way.ladder->top : way.ladder->bottom;
}

// As the ladder itself has it, or NAV_NONE.
static inline uint32_t ladder_exit_area(LadderWay way)
{
    return way.up ? nav_ladder_top_area(way.ladder) : way.ladder->bottom_area;
}

// The point of the ladder's centre line, carried on past its ends, at the height of `point`.
static inline NavVec ladder_beside(const NavLadder *ladder, NavVec point)
{
    float height = ladder->top.z - ladder->bottom.z;
    float share = height > 0 ? nav_clamp((point.z - ladder->bottom.z) / height, 0, 1) : 0;
    return nav_at_height(nav_between(ladder->bottom, ladder->top, share), point.z);
}

// How far in front of the ladder the point is; negative behind it.
static inline float ladder_depth(const NavLadder *ladder, NavVec point)
{
    return nav_dot(nav_sub(point, ladder_beside(ladder, point)), ladder->normal);
}

static inline bool ladder_is_lined_up(const NavLadder *ladder, NavVec feet)
{
    return nav_dot(nav_heading(ladder->bottom, feet), ladder->normal) > LADDER_LINED_UP_COSINE;
}

static inline LadderWay nextbot_waypoint_way(const Nextbot *bot, const Waypoint *waypoint)
{
    return (LadderWay){&bot->ladders[waypoint->ladder], waypoint->kind == WAYPOINT_LADDER_UP};
}

static inline void nextbot_ladder_look(Nextbot *bot, NavVec target)
{
    nav_nextbot_view_request(&bot->view, target, LOOK_HIGHEST, LADDER_LOOK_SECONDS,
                             nextbot_now(bot));
}

// ladder_follow.c: the follower's part. True when a ladder has taken this update.
bool nav_nextbot_follow_ladder(Nextbot *bot);

// Starts Approach or Climb, if the follower has come to a ladder.
void nav_nextbot_hand_over_to_ladder(Nextbot *bot);

// ladder_approach.c
void nav_nextbot_begin_approach(Nextbot *bot, LadderWay way);
void nav_nextbot_run_approach(Nextbot *bot);
void nav_nextbot_mount(Nextbot *bot);

// ladder_over_top.c: Approach for a descent that begins behind the ladder, with the fixes for it.
void nav_nextbot_choose_way_over_top(Nextbot *bot);
void nav_nextbot_back_over_top(Nextbot *bot);

// Called on every tick. Gives the keys that catch the ladder, or else the held ones.
uint32_t nav_nextbot_catch_ladder(Nextbot *bot);

// ladder_climb.c
void nav_nextbot_begin_climb(Nextbot *bot, LadderWay way);
void nav_nextbot_run_climb(Nextbot *bot);

// ladder_teleport.c: puts a bot whose way up is blocked in front of the ladder.
void nav_nextbot_teleport_if_blocked(Nextbot *bot, const NavLadder *ladder);

// ladder_exit.c: where a climb means to get off.
LadderExit nav_nextbot_exit_from_path(Nextbot *bot, LadderWay way);
LadderExit nav_nextbot_exit_onto(Nextbot *bot, LadderWay way, uint32_t area);
// ladder_states.c: the locomotor's part.
void nav_nextbot_claim_ladder(Nextbot *bot, LadderWay way, uint32_t exit_area);
void nav_nextbot_run_ladder_state(Nextbot *bot);

// What a request to move comes to on a claimed ladder.
void nav_nextbot_press_along_ladder(Nextbot *bot);

// Whether a descending bot holds off pressing forward, because that would take it up.
bool nav_nextbot_waits_to_look_down(Nextbot *bot);
