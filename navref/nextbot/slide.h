// Moving a player's hull by its velocity for one tick, along whatever it meets.
#pragma once

#include "navref/nextbot/player.h"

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

// In the air or on a ladder.
void nav_player_slide(Player *player, const PlayerPhysics *physics);

// On the ground, up and down steps. True when it is known to end on a floor.
bool nav_player_stride(Player *player, const PlayerPhysics *physics);
