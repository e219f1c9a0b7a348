// Ducking and standing up, and the two ways in which the game frees a hull from a solid.
#include "navref/nextbot/player_parts.h"

static const float STAND_SECONDS = 0.2f;
static const int MOST_DUCK_LIFT = 36; // u
static const uint32_t TICKS_TO_NOTICE_EMBEDDING = 67;
static const uint32_t TICKS_PER_NUDGE = 3;

static bool fits(const Player *player, const PlayerPhysics *physics, NavVec position)
{
    return !player_sweep(player, physics, position, position).start_solid;
}

static void lift_free(Player *player, const PlayerPhysics *physics)
{
    for (int lift = 0; lift <= MOST_DUCK_LIFT; lift++) {
        NavVec lifted = nav_raised(player->position, (float)lift);
        if (fits(player, physics, lifted)) {
            player->position = lifted;
            return;
        }
    }
}

// The eye glides from one height to the other, gently at both ends.
static float glide(float share)
{
    return share * share * (3 - 2 * share);
}

static void settle_after_stance(Player *player, const PlayerPhysics *physics)
{
    player->eye_drop = player->crouched;
    player->changing_stance = false;
    if (player->move != NAV_MOVE_LADDER)
        nav_player_settle(player, physics);
}

static void go_down(Player *player, const PlayerPhysics *physics, bool fresh_press)
{
    if (player->crouched) {
        player->changing_stance = false;
        player->eye_drop = 1;
        return;
    }
    if (fresh_press || !player->changing_stance) {
        player->changing_stance = true;
        player->stance_seconds = 0;
    }
    bool grounded = player_is_grounded(player);
    if (grounded && player->stance_seconds < physics->agent->duck_seconds) {
        player->eye_drop = glide(player->stance_seconds / physics->agent->duck_seconds);
        return;
    }
    player->crouched = true;
    if (!grounded)
        player->position.z += physics->agent->air_duck_rise;
    lift_free(player, physics);
    settle_after_stance(player, physics);
}

static void get_up(Player *player, const PlayerPhysics *physics, bool fresh_release)
{
    const NavNextbotAgent *agent = physics->agent;
    if (fresh_release) {
        float share_down = player->crouched || player->stance_seconds >= agent->duck_seconds
                               ? 1
                               : player->stance_seconds / agent->duck_seconds;
        player->stance_seconds = STAND_SECONDS * (1 - share_down);
    }
    bool grounded = player_is_grounded(player);
    NavVec feet = nav_raised(player->position, grounded ? 0 : -agent->air_stand_drop);
    NavTrace room = physics->trace(physics->context, nav_agent_hull(&agent->base, false),
                                   player->position, feet);
    if (room.start_solid || room.fraction < 1) {
        // Even one that was only part-way down, as when it jumps then.
        player->crouched = true;
        player->changing_stance = false;
        player->stance_seconds = 0;
        player->eye_drop = 1;
    } else if (grounded && player->stance_seconds < STAND_SECONDS) {
        player->changing_stance = true;
        player->eye_drop = glide(1 - player->stance_seconds / STAND_SECONDS);
    } else {
        player->position = feet;
        player->crouched = false;
        settle_after_stance(player, physics);
    }
}

void nav_player_duck(Player *player, const PlayerPhysics *physics, uint32_t keys)
{
    bool changed = (keys ^ player->last_keys) & KEY_DUCK;
    player->stance_seconds += PLAYER_TICK;
    if (keys & KEY_DUCK)
        go_down(player, physics, changed);
    else if (player->crouched || player->changing_stance)
        get_up(player, physics, changed);
}

// Once it has noticed, the game frees a hull only from the shallowest of overlaps, and slowly.
bool nav_player_is_held_in_solid(Player *player, const PlayerPhysics *physics)
{
    static const float ASIDE[] = {0, -2, 2}, UP[] = {0, 1, 6};
    if (fits(player, physics, player->position)) {
        player->embedded_ticks = 0;
        return false;
    }
    if (++player->embedded_ticks < TICKS_TO_NOTICE_EMBEDDING)
        return false;
    uint32_t turn = (player->embedded_ticks - TICKS_TO_NOTICE_EMBEDDING) / TICKS_PER_NUDGE;
    NavVec nudge = {ASIDE[turn / 3 % 3], ASIDE[turn / 9 % 3], UP[turn % 3]};
    NavVec nudged = nav_add(player->position, nudge);
    if (!fits(player, physics, nudged))
        return true;
    player->position = nudged;
    player->embedded_ticks = 0;
    return false;
}
