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
};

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
    const void *context;
    bool meets_ladders; // false spares a trace each tick where no ladder is in reach
    bool nothing_moves; // so ground that was found open stays open
} PlayerPhysics;

// Zero it, set what is known, and call nav_player_settle.
typedef struct {
    NavVec position, velocity;
    NavMove move;
    NavVec ladder_normal; // of the face that it holds
    bool crouched;
    bool jump_spent;          // the key has been down since it was last read
    uint32_t ducking_ticks;   // part-way down, on the ground
    uint32_t standing_ticks;  // part-way up
    uint32_t jump_slow_ticks; // left of the slowing after a jump
    uint32_t embedded_ticks;  // for which it has been inside a solid
    float damage;             // health that this tick's landing cost
    // Level ground with nothing on it, which the feet can cross without a trace.
    NavBox open_ground;
    bool knows_open_ground;
    uint32_t ticks_to_survey;
} Player;

// Degrees. Pitch is positive looking down.
PlayerAxes nav_player_axes(float yaw, float pitch);

// Finds whether a player that was put somewhere is on the ground.
void nav_player_settle(Player *player, const PlayerPhysics *physics);

// Takes hold of a ladder if one is within reach along `direction`, a unit vector.
bool nav_player_grab(Player *player, const PlayerPhysics *physics, NavVec direction);

// The move that a wish becomes on a ladder's face: what points into it becomes a move up it.
NavVec nav_player_along_ladder(NavVec wish, NavVec normal);

void nav_player_tick(Player *player, const PlayerPhysics *physics, const PlayerCommand *command);
