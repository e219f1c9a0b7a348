// Source's player movement, one tick at a time: a state and held keys in, the next state out.
#pragma once

#include "navref/nextbot/nextbot.h"
#include "navref/trial/trial.h"

#define PLAYER_TICK 0.015f // s

enum {
    KEY_FORWARD = 1 << 0,
    KEY_BACK = 1 << 1,
    KEY_LEFT = 1 << 2,
    KEY_RIGHT = 1 << 3,
    KEY_JUMP = 1 << 4,
    KEY_DUCK = 1 << 5,
    KEY_DOWN = 1 << 6, // down a ladder, whatever the view
    KEY_SPRINT = 1 << 7,

    KEYS_THAT_MOVE = KEY_FORWARD | KEY_BACK | KEY_LEFT | KEY_RIGHT,
};

typedef enum { WATER_NONE, WATER_FEET, WATER_WAIST, WATER_EYES } WaterLevel;

// The directions of a view. `ahead` and `right` are level.
typedef struct {
    NavVec forward, ahead, right;
} PlayerAxes;

typedef struct {
    PlayerAxes axes;
    uint32_t keys;
} PlayerCommand;

// What the player is, and what it collides with.
typedef struct {
    const NavNextbotAgent *agent;
    NavTrace (*trace)(const void *context, NavBox hull, NavVec from, NavVec to);
    uint32_t (*contents)(const void *context, NavVec point);
    const void *context;
    uint32_t nearby;    // without NAV_LADDER or NAV_WATER, no tick is spent looking for those
    bool nothing_moves; // so ground that was found open stays open
} PlayerPhysics;

// Zero it, set what is known, and call nav_player_settle.
typedef struct {
    NavVec position, velocity;
    NavMove move;
    NavVec push;          // u/s that the world adds to its motion
    NavVec ladder_normal; // of the face that it holds
    bool ladder_on_floor; // it holds a ladder with its feet on a floor
    bool rises_slowly;    // when it last looked for a floor
    uint32_t last_keys;

    bool crouched;
    bool changing_stance;     // part-way down or up
    float stance_seconds;     // since that began
    float eye_drop;           // from 0, standing, to 1
    uint32_t jump_slow_ticks; // since a jump that still slows it, or 0
    uint32_t embedded_ticks;  // for which it has been inside a solid
    float damage;             // health that this tick cost

    bool sprinting;
    float power_spent;  // of 100
    float rest_seconds; // until power comes back

    WaterLevel water_level;
    bool in_plain_water;
    NavVec water_measured_at;
    uint32_t ticks_under, gasps; // since its eyes were last above water
    uint32_t hop_ticks;          // left of a hop out of the water, at `hop_velocity`
    NavVec hop_velocity;

    bool going_uphill, on_a_slope; // on its last stride; they only choose which sweeps to make
    // Level ground with nothing on it, which the feet can cross without a trace.
    NavBox open_ground;
    bool knows_open_ground;
    uint32_t ticks_to_survey;
} Player;

static inline bool player_is_grounded(const Player *player)
{
    return player->move == NAV_MOVE_LADDER ? player->ladder_on_floor
                                           : player->move == NAV_MOVE_WALK;
}

static inline NavVec player_eye(const Player *player, const NavNextbotAgent *agent)
{
    float drop = (agent->eye_height - agent->crouch_eye_height) * player->eye_drop;
    return nav_raised(player->position, agent->eye_height - drop);
}

// Degrees. Pitch is positive looking down.
PlayerAxes nav_player_axes(float yaw, float pitch);

// Finds whether a player that was put somewhere is on the ground.
void nav_player_settle(Player *player, const PlayerPhysics *physics);

// Takes hold of a ladder if one is within reach along `direction`, a unit vector.
bool nav_player_grab(Player *player, const PlayerPhysics *physics, NavVec direction);

// Sets what the world adds to its motion, in u/s. When that ends, it joins the velocity.
void nav_player_push(Player *player, NavVec push);

static inline bool nav_player_is_pushed(NavVec push)
{
    return push.x != 0 || push.y != 0 || push.z != 0;
}

// Goes back to walking or falling.
void nav_player_let_go(Player *player);

// The move that a wish becomes on a ladder's face: what points into it becomes a move up it.
NavVec nav_player_along_ladder(NavVec wish, NavVec normal);

void nav_player_tick(Player *player, const PlayerPhysics *physics, const PlayerCommand *command);
