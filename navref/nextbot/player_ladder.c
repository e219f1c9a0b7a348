// The physics of ladders: a player holds whatever face its keys point at.
#include "navref/nextbot/player_parts.h"

static const float LADDER_REACH = 2;      // u
static const float LADDER_SPEED = 200;    // u/s
static const float LADDER_PUSH_OFF = 270; // u/s

static float key_balance(uint32_t keys, uint32_t positive, uint32_t negative)
{
    return (float)((keys & positive) != 0) - (float)((keys & negative) != 0);
}

// Unlike on foot, this has the view's pitch in it, and opposite keys cancel.
static NavVec ladder_wish(const PlayerCommand *command)
{
    float forward = key_balance(command->keys, KEY_FORWARD, KEY_BACK);
    float right = key_balance(command->keys, KEY_RIGHT, KEY_LEFT);
    return nav_along(nav_scale(command->axes.forward, forward), command->axes.right, right);
}

bool nav_player_grab(Player *player, const PlayerPhysics *physics, NavVec direction)
{
    NavVec to = nav_along(player->position, direction, LADDER_REACH);
    NavTrace trace = player_sweep(player, physics, player->position, to);
    if (trace.fraction == 1 || trace.all_solid || !(trace.contents & NAV_LADDER))
        return false;
    player->ladder_normal = trace.normal;
    player->ladder_on_floor = player_is_grounded(player);
    player->move = NAV_MOVE_LADDER;
    return true;
}

void nav_player_let_go(Player *player)
{
    player->move = player_is_grounded(player) ? NAV_MOVE_WALK : NAV_MOVE_AIR;
}

NavVec nav_player_along_ladder(NavVec wish, NavVec normal)
{
    float outward = nav_dot(wish, normal);
    NavVec up_the_face = nav_cross(normal, nav_unit(nav_cross((NavVec){0, 0, 1}, normal)));
    return nav_along(nav_along(wish, normal, -outward), up_the_face, -outward);
}

bool nav_player_climb(Player *player, const PlayerPhysics *physics, const PlayerCommand *command)
{
    NavVec wish = ladder_wish(command);
    NavVec reach =
        player->move == NAV_MOVE_LADDER ? nav_scale(player->ladder_normal, -1) : nav_unit(wish);
    if (nav_dot(reach, reach) == 0 || !nav_player_grab(player, physics, reach)) {
        nav_player_let_go(player);
        return false;
    }
    NavVec normal = player->ladder_normal;
    if (command->keys & KEY_JUMP) {
        nav_player_let_go(player);
        player->velocity = nav_scale(normal, LADDER_PUSH_OFF);
        return false;
    }
    player->velocity = nav_player_along_ladder(nav_scale(wish, LADDER_SPEED), normal);
    if (command->keys & KEY_DOWN)
        player->velocity.z -= LADDER_SPEED;
    if (nav_dot(wish, normal) > 0 && player->ladder_on_floor)
        player->velocity = nav_along(player->velocity, normal, LADDER_SPEED);
    player->velocity = nav_add(player->velocity, player->push);
    nav_player_slide(player, physics);
    player->velocity = nav_sub(player->velocity, player->push);
    return true;
}
