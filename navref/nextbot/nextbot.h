// The NextBot path follower of Source games, on a player's body, as NEOTOKYO;REBUILD ships it.
#pragma once

#include "navref/trial/follower.h"

// Lengths are in u and speeds in u/s.
typedef struct {
    NavAgent base;
    float eye_height, crouch_eye_height;

    float speed, sprint_speed;
    float weapon_factor; // scales every speed
    float crouch_factor, backward_factor;
    bool sprint;        // it holds the key once something has tipped it over its walking speed
    float sprint_drain; // of 100 power, each s
    float power_regain; // likewise
    bool super_jump;    // a jump from a sprint spends power on a boost
    bool solid_bodies;  // other bots block it

    float gravity;
    float jump_speed;
    bool jump_slows;     // the speed cap falls for a while after a jump
    bool air_control;    // its keys steer it in the air
    float air_friction;  // each s, of its speed over the walking speed
    float duck_seconds;  // on the ground
    float air_duck_rise; // of the feet, on ducking in the air
    float air_stand_drop;

    float safe_fall_speed;
    float fall_damage, fall_damage_per_speed; // health, out of 100, for a faster landing
    float drown_damage;                       // the most that a second without air costs

    // What the bot believes, and plans by. Its body may disagree.
    float max_jump, death_drop, run_speed;
    float portal_margin; // kept from the open end of an edge
    float least_gap;     // areas further apart are jumped between
    bool trusts_climbs;  // it jumps at a climb link without looking for the ledge
    float skip_range;    // within which it skips waypoints; some behaviours have 0
    bool route_noise;    // each area costs it 1 to 101 times as much, drawn anew every 10 s
    bool crouches_when_stuck;
    // NEO's costs, ducking and ladder actions. Without them it has those of Valve's SDK.
    bool neo_rules;
} NavNextbotAgent;

// Indices into the follower's fixes.
typedef enum {
    NAV_FIX_STEER_ON,
    NAV_FIX_STEER_ON_OFF_MESH_ONLY,
    NAV_FIX_LOOP_GUARD,
    NAV_FIX_LOOP_GUARD_REQUESTS_MOVE,
    NAV_FIX_USABLE_PATH,
    NAV_FIX_COVER_REPICK,
    NAV_FIX_RIDE_UNWANTED_LADDER,
    NAV_FIX_WAIT_OUT_FREEZE,
    NAV_FIX_MOUNT_FROM_FRONT,
    NAV_FIX_MOUNT_OVER_BARRIER,
    NAV_FIX_MOUNT_OVER_LEVEL_TOP,
    NAV_FIX_STAND_BELOW_FOOT,
    NAV_FIX_CLAIM_LADDER,
    NAV_FIX_SAFE_TELEPORT,
    NAV_FIX_TELEPORT_TURNS_VIEW,
    NAV_FIX_LOOK_BEFORE_DESCENDING,
    NAV_FIX_SHIMMY,
    NAV_FIX_CLIMB_WALL_CAP,
    NAV_FIX_EXIT_AFTER_LADDER,
    NAV_FIX_DISMOUNT_NEAR_POINT,
    NAV_FIX_LATE_JUMP_OFF,
    NAV_NEXTBOT_FIX_COUNT
} NavNextbotFix;

// Events of its own.
#define NAV_EVENT_LADDER_TIMEOUT "ladder_timeout"     // an approach did not mount in time
#define NAV_EVENT_LADDER_ABANDONED "ladder_abandoned" // a climb stalled, and jumped off

extern const NavFollower NAV_NEXTBOT;

// NULL when the agent is another follower's, or nobody's.
static inline const NavNextbotAgent *nav_nextbot_agent(const NavFollower *follower,
                                                       const NavAgent *agent)
{
    return follower && follower->plan == NAV_NEXTBOT.plan ? (const NavNextbotAgent *)agent : NULL;
}
