// The parts of a player's tick, which player.c puts in order.
#pragma once

#include "navref/nextbot/player.h"

#define PLAYER_FRICTION 4.0f      // per s
#define PLAYER_ACCELERATION 10.0f // times the wished speed, per s

// What the keys ask for, in u/s: together no more than `cap`.
typedef struct {
    float forward, right, cap;
} PlayerWish;

// The game takes a player that rises slowly through the air or water for one on a slippery slope.
static inline float player_grip(const Player *player)
{
    return player->rises_slowly ? 0.25f : 1;
}

static inline NavTrace player_sweep(const Player *player, const PlayerPhysics *physics, NavVec from,
                                    NavVec to)
{
    NavBox hull = nav_agent_hull(&physics->agent->base, player->crouched);
    return physics->trace(physics->context, hull, from, to);
}

static inline bool player_can_stand_on(const NavTrace *trace)
{
    return trace->fraction < 1 && trace->normal.z >= NAV_GROUND_NORMAL_Z;
}

// player_slide.c: moves the hull by its velocity, along whatever it meets. Off the ground:
void nav_player_slide(Player *player, const PlayerPhysics *physics);
// Up a step, when the move's first sweep was `blocked`. True when it stepped onto a floor.
bool nav_player_slide_or_step(Player *player, const PlayerPhysics *physics, NavTrace blocked);
// On the ground, up and down steps. True when it is known to end on a floor.
bool nav_player_stride(Player *player, const PlayerPhysics *physics);

// player_duck.c
void nav_player_duck(Player *player, const PlayerPhysics *physics, uint32_t keys);
// Whether the game has noticed that it is inside a solid, and so does not move it.
bool nav_player_is_held_in_solid(Player *player, const PlayerPhysics *physics);

// player_ladder.c: false when no ladder is held, and the move is still to be made.
bool nav_player_climb(Player *player, const PlayerPhysics *physics, const PlayerCommand *command);

// player_sprint.c
void nav_player_sprint(Player *player, const NavNextbotAgent *agent, uint32_t keys);
void nav_player_super_jump(Player *player, const NavNextbotAgent *agent,
                           const PlayerCommand *command, float cap);

// player_swim.c
void nav_player_measure_water(Player *player, const PlayerPhysics *physics);
// Within a tick the game keeps its answer for a player that has hardly moved.
void nav_player_measure_water_again(Player *player, const PlayerPhysics *physics);
void nav_player_swim(Player *player, const PlayerPhysics *physics, const PlayerCommand *command,
                     PlayerWish wish);
void nav_player_breathe(Player *player, const NavNextbotAgent *agent);
void nav_player_continue_hop(Player *player, const PlayerPhysics *physics);
