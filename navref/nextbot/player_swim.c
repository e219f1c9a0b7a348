// From the waist up a player swims, with no gravity, and hops out at a low bank.
#include "navref/nextbot/player_parts.h"

static const float FEET_PROBE = 1;      // u above the soles
static const float PROBE_SLACK = 1;     // u
static const float IDLE_SINK = 60;      // u/s that it wishes for with no key held
static const float SWIM_FACTOR = 0.8f;  // of the wished speed
static const float LOOK_UP_GAIN = 2;    // times the rise of the view
static const float JUMP_KICK = 100;     // u/s
static const float LEAST_SPEED = 0.1f;  // u/s
static const float HOP_REACH = 24;      // u
static const float HOP_CLEARANCE = 8;   // u above the eyes
static const float HOP_FLOOR = 1024;    // u below that
static const float HOP_RISE = 256;      // u/s
static const float HOP_ONWARD = 50;     // u/s
static const float HOP_MOST_SINK = 180; // u/s
static const float HOP_SECONDS = 2;
static const float AIR_SECONDS = 12;

static NavVec waist(const Player *player, const NavNextbotAgent *agent)
{
    return nav_raised(player->position, nav_agent_hull(&agent->base, player->crouched).max.z / 2);
}

void nav_player_measure_water(Player *player, const PlayerPhysics *physics)
{
    player->water_level = WATER_NONE;
    player->water_measured_at = player->position;
    if (!(physics->nearby & NAV_WATER))
        return;
    uint32_t at_feet =
        physics->contents(physics->context, nav_raised(player->position, FEET_PROBE));
    player->in_plain_water = !(at_feet & NAV_TRANSLUCENT);
    if (!(at_feet & NAV_WATER))
        return;
    if (!(physics->contents(physics->context, waist(player, physics->agent)) & NAV_WATER))
        player->water_level = WATER_FEET;
    else if (!(physics->contents(physics->context, player_eye(player, physics->agent)) & NAV_WATER))
        player->water_level = WATER_WAIST;
    else
        player->water_level = WATER_EYES;
}

void nav_player_measure_water_again(Player *player, const PlayerPhysics *physics)
{
    if (physics->nearby & NAV_WATER &&
        nav_distance(player->position, player->water_measured_at) > PROBE_SLACK)
        nav_player_measure_water(player, physics);
}

// Once the air is gone, each second costs one more than the last.
void nav_player_breathe(Player *player, const NavNextbotAgent *agent)
{
    if (player->water_level < WATER_EYES)
        player->ticks_under = player->gasps = 0;
    else if ((float)++player->ticks_under * PLAYER_TICK > AIR_SECONDS + (float)player->gasps)
        player->damage = nav_min((float)++player->gasps, agent->drown_damage);
}

static void try_hop(Player *player, const PlayerPhysics *physics, NavVec ahead)
{
    if (player->velocity.z < -HOP_MOST_SINK || nav_dot(player->velocity, ahead) < 0)
        return;
    NavVec low = waist(player, physics->agent);
    NavTrace bank = player_sweep(player, physics, low, nav_along(low, ahead, HOP_REACH));
    if (bank.fraction == 1)
        return;
    NavVec high = nav_raised(player_eye(player, physics->agent), HOP_CLEARANCE);
    NavTrace over = player_sweep(player, physics, high, nav_along(high, ahead, HOP_REACH));
    if (over.fraction < 1)
        return;
    NavTrace down = player_sweep(player, physics, over.end, nav_raised(over.end, -HOP_FLOOR));
    if (!player_can_stand_on(&down))
        return;
    player->velocity.z = HOP_RISE;
    player->hop_velocity = nav_scale(bank.normal, -HOP_ONWARD);
    player->hop_ticks = (uint32_t)(HOP_SECONDS / PLAYER_TICK);
}

void nav_player_continue_hop(Player *player, const PlayerPhysics *physics)
{
    player->hop_ticks = player->water_level == WATER_NONE ? 0 : player->hop_ticks - 1;
    player->velocity = nav_at_height(player->hop_velocity, player->velocity.z);
    nav_player_slide(player, physics);
    nav_player_measure_water_again(player, physics);
}

static NavVec wished_velocity(const PlayerCommand *command, PlayerWish wish)
{
    NavVec wished =
        nav_along(nav_scale(command->axes.forward, wish.forward), command->axes.right, wish.right);
    if (command->keys & KEY_JUMP)
        wished.z += wish.cap;
    else if (!(command->keys & KEYS_THAT_MOVE))
        wished.z -= IDLE_SINK;
    else
        wished.z += nav_clamp(LOOK_UP_GAIN * wish.forward * command->axes.forward.z, 0, wish.cap);
    return nav_scale(nav_unit(wished), nav_min(nav_length(wished), wish.cap) * SWIM_FACTOR);
}

static void accelerate(Player *player, NavVec wished)
{
    float seconds = PLAYER_TICK * player_grip(player);
    float speed = nav_length(player->velocity) * (1 - PLAYER_FRICTION * seconds);
    player->velocity = nav_scale(nav_unit(player->velocity), speed < LEAST_SPEED ? 0 : speed);
    float wanted = nav_length(wished);
    float gain = nav_clamp(wanted - speed, 0, PLAYER_ACCELERATION * wanted * seconds);
    player->velocity = nav_along(player->velocity, nav_unit(wished), gain);
}

static void move(Player *player, const PlayerPhysics *physics)
{
    NavVec to = nav_along(player->position, player->velocity, PLAYER_TICK);
    NavTrace ahead = player_sweep(player, physics, player->position, to);
    if (ahead.fraction == 1)
        player->position = to;
    else if (player->move == NAV_MOVE_WALK)
        nav_player_slide_or_step(player, physics, ahead);
    else
        nav_player_slide(player, physics);
}

void nav_player_swim(Player *player, const PlayerPhysics *physics, const PlayerCommand *command,
                     PlayerWish wish)
{
    if (player->water_level == WATER_WAIST)
        try_hop(player, physics, command->axes.ahead);
    if (command->keys & KEY_JUMP && !player->hop_ticks) {
        player->move = NAV_MOVE_AIR;
        if (player->in_plain_water)
            player->velocity.z = JUMP_KICK;
    }
    accelerate(player, wished_velocity(command, wish));
    player->velocity = nav_add(player->velocity, player->push);
    move(player, physics);
    player->velocity = nav_sub(player->velocity, player->push);
    nav_player_settle(player, physics);
    if (player->move == NAV_MOVE_WALK)
        player->velocity.z = 0;
}
