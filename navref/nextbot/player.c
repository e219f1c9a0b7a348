// A player's tick, and its moves on the ground and in the air.
#include "navref/nextbot/player_parts.h"

static const float STOP_SPEED = 100;     // u/s; friction takes a slower player for this fast
static const float LEAST_SPEED = 1;      // u/s
static const float AIR_ALLOWANCE = 30;   // u/s along the wished direction
static const float GROUND_PROBE = 2;     // u
static const float TAKE_OFF_SPEED = 140; // u/s; rising faster, a player is never on the ground
static const float SPEED_LIMIT = 3500;   // u/s along each axis
static const float LOWEST_CAP = 55;      // u/s
static const float LOWEST_JUMP_CAP = 75; // u/s
static const float JUMP_SLOW_SECONDS = 1.15f;
static const float JUMP_SLOW_RATE = 1.75f; // of the cap, for each second left

PlayerAxes nav_player_axes(float yaw, float pitch)
{
    float turn = yaw * NAV_RADIANS_PER_DEGREE, dip = pitch * NAV_RADIANS_PER_DEGREE;
    NavVec ahead = {nav_cos(turn), nav_sin(turn), 0};
    NavVec forward = nav_at_height(nav_scale(ahead, nav_cos(dip)), -nav_sin(dip));
    return (PlayerAxes){forward, ahead, {ahead.y, -ahead.x, 0}};
}

// On a steep face, a floor under any quarter of the hull still carries it.
static bool a_quarter_is_carried(const Player *player, const PlayerPhysics *physics, NavVec below)
{
    for (int quarter = 0; quarter < 4; quarter++) {
        NavBox hull = nav_agent_hull(&physics->agent->base, player->crouched);
        *(quarter & 1 ? &hull.min.x : &hull.max.x) = 0;
        *(quarter & 2 ? &hull.min.y : &hull.max.y) = 0;
        NavTrace trace = physics->trace(physics->context, hull, player->position, below);
        if (player_can_stand_on(&trace))
            return true;
    }
    return false;
}

static bool is_on_a_floor(const Player *player, const PlayerPhysics *physics)
{
    if (player->velocity.z > (player->move == NAV_MOVE_LADDER ? 0 : TAKE_OFF_SPEED))
        return false;
    NavVec below = nav_raised(player->position, -GROUND_PROBE);
    NavTrace trace = player_sweep(player, physics, player->position, below);
    return player_can_stand_on(&trace) ||
           (trace.fraction < 1 && a_quarter_is_carried(player, physics, below));
}

void nav_player_settle(Player *player, const PlayerPhysics *physics)
{
    player->move = is_on_a_floor(player, physics) ? NAV_MOVE_WALK : NAV_MOVE_AIR;
    player->rises_slowly = player->move == NAV_MOVE_AIR && player->velocity.z > 0 &&
                           player->velocity.z <= TAKE_OFF_SPEED;
    nav_player_measure_water_again(player, physics);
}

static float within_limit(float speed)
{
    return nav_clamp(speed, -SPEED_LIMIT, SPEED_LIMIT);
}

void nav_player_push(Player *player, NavVec push)
{
    if (!nav_player_is_pushed(push))
        player->velocity = nav_add(player->velocity, player->push);
    player->push = (NavVec){within_limit(push.x), within_limit(push.y), within_limit(push.z)};
}

static float speed_cap(const Player *player, const NavNextbotAgent *agent)
{
    float cap = (player->sprinting ? agent->sprint_speed : agent->speed) * agent->weapon_factor;
    if (player->crouched)
        cap *= agent->crouch_factor;
    if (player->jump_slow_ticks) {
        float seconds_left = JUMP_SLOW_SECONDS - (float)player->jump_slow_ticks * PLAYER_TICK;
        cap = nav_max(cap * (1 - JUMP_SLOW_RATE * seconds_left), LOWEST_JUMP_CAP);
    }
    return nav_max(cap, LOWEST_CAP);
}

// 1, -1 or 0. The first key beats the second.
static float key_pair(uint32_t keys, uint32_t first, uint32_t second)
{
    return keys & first ? 1.0f : keys & second ? -1.0f : 0.0f;
}

static bool presses_jump(const Player *player, uint32_t keys)
{
    return keys & ~player->last_keys & KEY_JUMP;
}

// A bot's press of jump also asks to move up, which takes a share of the cap for that tick.
static PlayerWish read_keys(const Player *player, const NavNextbotAgent *agent, uint32_t keys)
{
    NavVec asked = {key_pair(keys, KEY_FORWARD, KEY_BACK), -key_pair(keys, KEY_LEFT, KEY_RIGHT),
                    presses_jump(player, keys)};
    float cap = speed_cap(player, agent);
    asked = nav_scale(nav_unit(asked), cap);
    return (PlayerWish){asked.x, asked.y, cap};
}

static NavVec level_velocity(PlayerWish wish, const PlayerAxes *axes)
{
    return nav_along(nav_scale(axes->ahead, wish.forward), axes->right, wish.right);
}

static void accelerate(Player *player, NavVec wished, float limit)
{
    float speed = nav_length_across(wished);
    if (speed == 0)
        return;
    NavVec direction = nav_scale(wished, 1 / speed);
    float lacking = nav_min(speed, limit) - nav_dot(player->velocity, direction);
    float gain =
        nav_clamp(lacking, 0, PLAYER_ACCELERATION * speed * PLAYER_TICK * player_grip(player));
    player->velocity = nav_along(player->velocity, direction, gain);
}

static void apply_friction(Player *player)
{
    float speed = nav_length_across(player->velocity);
    float left = speed - PLAYER_FRICTION * PLAYER_TICK * nav_max(speed, STOP_SPEED);
    player->velocity = nav_scale(player->velocity, left > 0 ? left / speed : 0);
}

// In double, as the game has it: that decides whether a jump still rises at its very top.
static void fall_half_a_tick(Player *player, const NavNextbotAgent *agent)
{
    float fallen = (float)(player->velocity.z - agent->gravity * 0.5 * PLAYER_TICK);
    player->velocity.z = within_limit(fallen);
}

static void apply_air_friction(Player *player, const NavNextbotAgent *agent)
{
    float speed = nav_length_across(player->velocity);
    float excess = speed - agent->speed * agent->weapon_factor;
    if (excess <= 0)
        return;
    float kept = 1 - agent->air_friction * PLAYER_TICK * excess / speed;
    player->velocity = nav_at_height(nav_scale(player->velocity, kept), player->velocity.z);
}

// From standing, the game charges half a tick of gravity twice, so jumps fall short.
static void take_off(Player *player, const NavNextbotAgent *agent)
{
    player->move = NAV_MOVE_AIR;
    bool ducked = player->crouched || player->changing_stance;
    player->velocity.z = agent->jump_speed + (ducked ? 0 : player->velocity.z);
    fall_half_a_tick(player, agent);
    player->jump_slow_ticks = agent->jump_slows;
}

static void walk(Player *player, const PlayerPhysics *physics, const PlayerAxes *axes,
                 PlayerWish wish)
{
    if (wish.forward < 0)
        wish.forward *= physics->agent->backward_factor;
    player->velocity.z = 0;
    apply_friction(player);
    accelerate(player, level_velocity(wish, axes), INFINITY);
    player->velocity = nav_add(player->velocity, player->push);
    bool on_a_floor = false;
    if (nav_length_across(player->velocity) < LEAST_SPEED)
        player->velocity = (NavVec){0, 0, 0};
    else
        on_a_floor = nav_player_stride(player, physics);
    player->velocity = nav_sub(player->velocity, player->push);
    if (!on_a_floor)
        nav_player_settle(player, physics);
}

// `rise` is the upward speed with which the tick began.
static void fly(Player *player, const PlayerPhysics *physics, NavVec wished, float rise)
{
    const NavNextbotAgent *agent = physics->agent;
    apply_air_friction(player, agent);
    if (agent->air_control)
        accelerate(player, wished, AIR_ALLOWANCE);
    player->velocity = nav_add(player->velocity, player->push);
    nav_player_slide(player, physics);
    player->velocity = nav_sub(player->velocity, player->push);
    nav_player_settle(player, physics);

    float excess = -rise - agent->safe_fall_speed;
    if (player->move == NAV_MOVE_WALK && excess > 0 && player->water_level == WATER_NONE)
        player->damage = agent->fall_damage + excess * agent->fall_damage_per_speed;
}

static void move_off_ladders(Player *player, const PlayerPhysics *physics,
                             const PlayerCommand *command, PlayerWish wish)
{
    const NavNextbotAgent *agent = physics->agent;
    float rise = player->velocity.z;
    nav_player_measure_water(player, physics);
    bool swims = player->water_level >= WATER_WAIST;
    if (!swims) {
        // Out of water, a push up or down is a force, which has to beat gravity.
        player->velocity.z += player->push.z * PLAYER_TICK;
        player->push.z = 0;
        fall_half_a_tick(player, agent);
    }
    if (player->hop_ticks) {
        nav_player_continue_hop(player, physics);
        return;
    }
    if (swims) {
        nav_player_swim(player, physics, command, wish);
        return;
    }

    bool standing_up = player->crouched && player->changing_stance;
    if (presses_jump(player, command->keys) && player->move == NAV_MOVE_WALK && !standing_up) {
        take_off(player, agent);
        nav_player_super_jump(player, agent, command, wish.cap);
    }
    if (player->move == NAV_MOVE_WALK)
        walk(player, physics, &command->axes, wish);
    else
        fly(player, physics, level_velocity(wish, &command->axes), rise);

    if (player->move == NAV_MOVE_WALK)
        player->velocity.z = 0;
    else if (player->water_level < WATER_WAIST)
        fall_half_a_tick(player, agent);
}

void nav_player_tick(Player *player, const PlayerPhysics *physics, const PlayerCommand *command)
{
    player->damage = 0;
    nav_player_breathe(player, physics->agent);
    nav_player_sprint(player, physics->agent, command->keys);
    PlayerWish wish = read_keys(player, physics->agent, command->keys);
    if (player->jump_slow_ticks &&
        (float)++player->jump_slow_ticks * PLAYER_TICK > JUMP_SLOW_SECONDS)
        player->jump_slow_ticks = 0;
    if (player->embedded_ticks && nav_player_is_held_in_solid(player, physics))
        return;

    if (player->move == NAV_MOVE_LADDER) {
        player->ladder_on_floor = is_on_a_floor(player, physics);
        player->rises_slowly = false;
    }
    nav_player_duck(player, physics, command->keys);
    bool may_climb = physics->nearby & NAV_LADDER || player->move == NAV_MOVE_LADDER;
    if (!may_climb || !nav_player_climb(player, physics, command))
        move_off_ladders(player, physics, command, wish);
    player->last_keys = command->keys;
}
