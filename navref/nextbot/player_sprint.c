// NEO's sprint, and the store of power that it and the recon's super jump draw on.
#include "navref/nextbot/player_parts.h"

static const float FULL_POWER = 100;
static const float POWER_TO_START = 2;
static const float POWER_TO_STOP = 1;
static const float POWER_TO_SUPER_JUMP = 45;
static const float REST_SECONDS = 0.5f;       // from a paid sprint until power comes back
static const float FREE_SPRINT_REGAIN = 0.5f; // of the usual rate
static const float DIAGONAL_BOOST = 0.707f;

static float power_of(const Player *player)
{
    return FULL_POWER - player->power_spent;
}

static void spend(Player *player, float power)
{
    player->power_spent = nav_clamp(player->power_spent + power, 0, FULL_POWER);
}

void nav_player_sprint(Player *player, const NavNextbotAgent *agent, uint32_t keys)
{
    bool was_sprinting = player->sprinting, paid = agent->sprint_drain > 0;
    bool has_power = was_sprinting ? power_of(player) > 0 : power_of(player) >= POWER_TO_START;
    player->sprinting = keys & KEY_SPRINT && (has_power || !paid);
    if (paid && was_sprinting && !player->sprinting)
        spend(player, POWER_TO_STOP);

    if (paid && player->sprinting) {
        player->rest_seconds = REST_SECONDS;
        if (nav_length_across(player->velocity) > 0)
            spend(player, agent->sprint_drain * PLAYER_TICK);
    } else if (player->rest_seconds > 0) {
        player->rest_seconds -= PLAYER_TICK;
    } else {
        spend(player,
              -agent->power_regain * PLAYER_TICK * (player->sprinting ? FREE_SPRINT_REGAIN : 1));
    }
}

void nav_player_super_jump(Player *player, const NavNextbotAgent *agent,
                           const PlayerCommand *command, float cap)
{
    uint32_t keys = command->keys;
    if (!agent->super_jump || !player->sprinting || !(keys & KEYS_THAT_MOVE) ||
        power_of(player) < POWER_TO_SUPER_JUMP || player->water_level == WATER_EYES)
        return;
    spend(player, POWER_TO_SUPER_JUMP);
    float boost = keys & KEY_FORWARD ? cap : keys & KEY_BACK ? -cap : 0;
    if (keys & (KEY_LEFT | KEY_RIGHT))
        boost *= DIAGONAL_BOOST;
    player->velocity = nav_along(player->velocity, nav_at_height(command->axes.forward, 0), boost);
}
