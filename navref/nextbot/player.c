#include "navref/nextbot/slide.h"

static const float FRICTION = 4;       // per s
static const float STOP_SPEED = 100;   // u/s; friction takes a slower player for this fast
static const float LEAST_SPEED = 1;    // u/s
static const float ACCELERATION = 10;  // times the wished speed, per s
static const float AIR_ALLOWANCE = 30; // u/s along the wished direction
static const float RISING_CONTROL = 0.25f;
static const float BACKWARD_FACTOR = 0.75f;
static const float GROUND_PROBE = 2;     // u
static const float TAKE_OFF_SPEED = 140; // u/s; rising faster, a player is never on the ground
static const float FASTEST_FALL = 3500;  // u/s
static const float LOWEST_CAP = 55;      // u/s
static const float LOWEST_JUMP_CAP = 75; // u/s
static const float JUMP_SLOW_SECONDS = 1.15f;
static const float JUMP_SLOW_RATE = 1.75f; // of the cap, for each second left
static const float STAND_SECONDS = 0.2f;
static const float LADDER_REACH = 2;      // u
static const float LADDER_SPEED = 200;    // u/s
static const float LADDER_PUSH_OFF = 270; // u/s
static const uint32_t TICKS_TO_NOTICE_EMBEDDING = 67;
static const uint32_t TICKS_PER_NUDGE = 3;

PlayerAxes nav_player_axes(float yaw, float pitch)
{
    float turn = yaw * NAV_RADIANS_PER_DEGREE, dip = pitch * NAV_RADIANS_PER_DEGREE;
    NavVec ahead = {cosf(turn), sinf(turn), 0};
    NavVec forward = nav_at_height(nav_scale(ahead, cosf(dip)), -sinf(dip));
    return (PlayerAxes){forward, ahead, {ahead.y, -ahead.x, 0}};
}

static float seconds_of(uint32_t ticks)
{
    return (float)ticks * PLAYER_TICK;
}

static bool fits(const PlayerPhysics *physics, NavVec position, bool crouched)
{
    NavBox hull = nav_agent_hull(&physics->agent->base, crouched);
    return !physics->trace(physics->context, hull, position, position).start_solid;
}

static void duck(Player *player, const PlayerPhysics *physics)
{
    player->standing_ticks = 0;
    if (player->crouched)
        return;
    bool grounded = player->move == NAV_MOVE_WALK;
    if (grounded && seconds_of(++player->ducking_ticks) < physics->agent->duck_seconds)
        return;
    player->crouched = true;
    player->ducking_ticks = 0;
    NavVec tucked = nav_raised(player->position, physics->agent->air_duck_rise);
    if (!grounded && fits(physics, tucked, true))
        player->position = tucked;
}

static void stand(Player *player, const PlayerPhysics *physics)
{
    player->ducking_ticks = 0;
    if (!player->crouched)
        return;
    bool grounded = player->move == NAV_MOVE_WALK;
    NavVec feet = nav_raised(player->position, grounded ? 0 : -physics->agent->air_stand_drop);
    if (!fits(physics, feet, false)) {
        player->standing_ticks = 0;
    } else if (!grounded || seconds_of(++player->standing_ticks) >= STAND_SECONDS) {
        player->position = feet;
        player->crouched = false;
        player->standing_ticks = 0;
    }
}

// The game frees a hull only from the shallowest of overlaps, and slowly.
static void nudge_free(Player *player, const PlayerPhysics *physics)
{
    static const float ASIDE[] = {0, -2, 2}, UP[] = {0, 1, 6};
    if (fits(physics, player->position, player->crouched)) {
        player->embedded_ticks = 0;
        return;
    }
    if (++player->embedded_ticks < TICKS_TO_NOTICE_EMBEDDING)
        return;
    uint32_t turn = (player->embedded_ticks - TICKS_TO_NOTICE_EMBEDDING) / TICKS_PER_NUDGE;
    NavVec nudge = {ASIDE[turn / 3 % 3], ASIDE[turn / 9 % 3], UP[turn % 3]};
    NavVec nudged = nav_add(player->position, nudge);
    if (fits(physics, nudged, player->crouched)) {
        player->position = nudged;
        player->embedded_ticks = 0;
    }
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
    if (player->velocity.z > TAKE_OFF_SPEED)
        return false;
    NavVec below = nav_raised(player->position, -GROUND_PROBE);
    NavTrace trace = player_sweep(player, physics, player->position, below);
    return player_can_stand_on(&trace) ||
           (trace.fraction < 1 && a_quarter_is_carried(player, physics, below));
}

void nav_player_settle(Player *player, const PlayerPhysics *physics)
{
    player->move = is_on_a_floor(player, physics) ? NAV_MOVE_WALK : NAV_MOVE_AIR;
}

static float speed_cap(const Player *player, const NavNextbotAgent *agent)
{
    float cap = (agent->sprint ? agent->sprint_speed : agent->speed) * agent->weapon_factor;
    if (player->crouched)
        cap *= agent->crouch_factor;
    if (player->jump_slow_ticks)
        cap = nav_max(cap * (1 - JUMP_SLOW_RATE * seconds_of(player->jump_slow_ticks)),
                      LOWEST_JUMP_CAP);
    return nav_max(cap, LOWEST_CAP);
}

// 1, -1 or 0. The first key beats the second.
static float key_pair(uint32_t keys, uint32_t first, uint32_t second)
{
    return keys & first ? 1.0f : keys & second ? -1.0f : 0.0f;
}

static NavVec wished_velocity(const Player *player, const NavNextbotAgent *agent,
                              const PlayerCommand *command)
{
    float forward = key_pair(command->keys, KEY_FORWARD, KEY_BACK);
    float left = key_pair(command->keys, KEY_LEFT, KEY_RIGHT);
    float pressed = sqrtf(forward * forward + left * left);
    if (pressed == 0)
        return (NavVec){0, 0, 0};
    float each = speed_cap(player, agent) / pressed;
    if (forward < 0 && player->move == NAV_MOVE_WALK)
        forward *= BACKWARD_FACTOR;
    return nav_along(nav_scale(command->axes.ahead, forward * each), command->axes.right,
                     -left * each);
}

static void accelerate(Player *player, NavVec wished, float limit, float control)
{
    float speed = nav_length_across(wished);
    if (speed == 0)
        return;
    NavVec direction = nav_scale(wished, 1 / speed);
    float lacking = nav_min(speed, limit) - nav_dot(player->velocity, direction);
    float gain = nav_clamp(lacking, 0, ACCELERATION * speed * PLAYER_TICK * control);
    player->velocity = nav_along(player->velocity, direction, gain);
}

static void apply_friction(Player *player)
{
    float speed = nav_length_across(player->velocity);
    float left = speed - FRICTION * PLAYER_TICK * nav_max(speed, STOP_SPEED);
    player->velocity = nav_scale(player->velocity, left > 0 ? left / speed : 0);
}

static void fall_half_a_tick(Player *player, const NavNextbotAgent *agent)
{
    player->velocity.z =
        nav_max(player->velocity.z - agent->gravity * PLAYER_TICK / 2, -FASTEST_FALL);
}

// From standing, the game charges half a tick of gravity twice, so jumps fall short.
static void take_off(Player *player, const NavNextbotAgent *agent)
{
    player->move = NAV_MOVE_AIR;
    player->velocity.z = agent->jump_speed;
    if (!player->crouched && !player->ducking_ticks)
        fall_half_a_tick(player, agent);
    if (agent->jump_slows)
        player->jump_slow_ticks = (uint32_t)(JUMP_SLOW_SECONDS / PLAYER_TICK);
}

static void walk(Player *player, const PlayerPhysics *physics, NavVec wished)
{
    player->velocity.z = 0;
    apply_friction(player);
    accelerate(player, wished, INFINITY, 1);
    bool on_a_floor = false;
    if (nav_length_across(player->velocity) < LEAST_SPEED)
        player->velocity = (NavVec){0, 0, 0};
    else
        on_a_floor = nav_player_stride(player, physics);
    if (!on_a_floor)
        nav_player_settle(player, physics);
}

static void fly(Player *player, const PlayerPhysics *physics, NavVec wished)
{
    const NavNextbotAgent *agent = physics->agent;
    float rise = player->velocity.z;
    fall_half_a_tick(player, agent);
    accelerate(player, wished, AIR_ALLOWANCE,
               rise > 0 && rise <= TAKE_OFF_SPEED ? RISING_CONTROL : 1);
    nav_player_slide(player, physics);
    nav_player_settle(player, physics);

    float excess = -rise - agent->safe_fall_speed;
    if (player->move == NAV_MOVE_WALK && excess > 0)
        player->damage = agent->fall_damage + excess * agent->fall_damage_per_speed;
}

static void move_on_foot(Player *player, const PlayerPhysics *physics, const PlayerCommand *command)
{
    bool fresh_press = command->keys & KEY_JUMP && !player->jump_spent;
    NavVec wished = wished_velocity(player, physics->agent, command);
    if (fresh_press && player->move == NAV_MOVE_WALK && !player->standing_ticks)
        take_off(player, physics->agent);

    if (player->move == NAV_MOVE_WALK)
        walk(player, physics, wished);
    else
        fly(player, physics, wished);

    if (player->move == NAV_MOVE_WALK)
        player->velocity.z = 0;
    else
        fall_half_a_tick(player, physics->agent);
}

// Unlike on foot, this has the view's pitch in it, and opposite keys cancel.
static NavVec ladder_wish(const PlayerCommand *command)
{
    uint32_t keys = command->keys;
    float forward = key_pair(keys, KEY_FORWARD, 0) - key_pair(keys, KEY_BACK, 0);
    float right = key_pair(keys, KEY_RIGHT, 0) - key_pair(keys, KEY_LEFT, 0);
    return nav_along(nav_scale(command->axes.forward, forward), command->axes.right, right);
}

bool nav_player_grab(Player *player, const PlayerPhysics *physics, NavVec direction)
{
    NavVec to = nav_along(player->position, direction, LADDER_REACH);
    NavTrace trace = player_sweep(player, physics, player->position, to);
    if (trace.fraction == 1 || trace.all_solid || !(trace.contents & NAV_LADDER))
        return false;
    player->ladder_normal = trace.normal;
    player->move = NAV_MOVE_LADDER;
    return true;
}

static bool holds_a_ladder(Player *player, const PlayerPhysics *physics,
                           const PlayerCommand *command)
{
    bool held = player->move == NAV_MOVE_LADDER;
    NavVec reach = held ? nav_scale(player->ladder_normal, -1) : nav_unit(ladder_wish(command));
    if (nav_dot(reach, reach) > 0 && nav_player_grab(player, physics, reach))
        return true;
    if (held)
        nav_player_settle(player, physics);
    return false;
}

NavVec nav_player_along_ladder(NavVec wish, NavVec normal)
{
    float outward = nav_dot(wish, normal);
    NavVec up_the_face = nav_cross(normal, nav_unit(nav_cross((NavVec){0, 0, 1}, normal)));
    return nav_along(nav_along(wish, normal, -outward), up_the_face, -outward);
}

static void move_on_ladder(Player *player, const PlayerPhysics *physics,
                           const PlayerCommand *command)
{
    NavVec normal = player->ladder_normal;
    if (command->keys & KEY_JUMP) {
        player->move = NAV_MOVE_AIR;
        player->velocity = nav_scale(normal, LADDER_PUSH_OFF);
        fly(player, physics, (NavVec){0, 0, 0});
        return;
    }
    NavVec wished = nav_scale(ladder_wish(command), LADDER_SPEED);
    player->velocity = nav_player_along_ladder(wished, normal);
    if (command->keys & KEY_DOWN)
        player->velocity.z -= LADDER_SPEED;
    if (nav_dot(wished, normal) > 0 && is_on_a_floor(player, physics))
        player->velocity = nav_along(player->velocity, normal, LADDER_SPEED);
    nav_player_slide(player, physics);
}

void nav_player_tick(Player *player, const PlayerPhysics *physics, const PlayerCommand *command)
{
    player->damage = 0;
    if (player->jump_slow_ticks)
        player->jump_slow_ticks--;
    if (player->embedded_ticks)
        nudge_free(player, physics);
    if (player->embedded_ticks)
        return;

    if (command->keys & KEY_DUCK)
        duck(player, physics);
    else
        stand(player, physics);

    if (physics->meets_ladders && holds_a_ladder(player, physics, command))
        move_on_ladder(player, physics, command);
    else
        move_on_foot(player, physics, command);
    player->jump_spent = command->keys & KEY_JUMP;
}
