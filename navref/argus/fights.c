// A stand-in for combat. It matters here only because it wounds bots, which changes what they go
// for, and because it leaves them where no route would. Its numbers are fitted to real matches.
#include "navref/argus/bot.h"

static const float SIGHT_RANGE = 1000;                      // u
static const float STRAFE_ANGLE = 70;                       // degrees from the line to the enemy
static const float SHOTGUN_DAMAGE = 20, WEAPON_DAMAGE = 45; // per s, on average
static const float ROUNDS_PER_SECOND[AMMO_COUNT] = {2, 10, 1.25f, 10};
static const double PURSUIT_SECONDS = 1.5;

void nav_argus_hurt(ArgusBot *bot, float damage)
{
    float absorbed = nav_min(damage * bot->inventory.absorption, bot->inventory.armor);
    bot->inventory.armor -= absorbed;
    bot->public->health -= damage - absorbed;
}

void nav_argus_kill(ArgusBot *bot, bool trapped)
{
    nav_argus_items_drop_backpack(&bot->server->items, bot->body.position, bot->now,
                                  bot->inventory);
    nav_trial_kill(bot->trial, bot->public, trapped);
}

static ArgusBot *enemy_in_sight(ArgusBot *bot)
{
    Server *server = bot->server;
    for (ArgusBot *other = server->bots; other < server->bots + server->bot_count; other++)
        if (other != bot && argus_is_playing(other) &&
            nav_distance(bot->body.position, other->body.position) < SIGHT_RANGE &&
            nav_argus_sees(&bot->space, bot->body.position, other->body.position))
            return other;
    return NULL;
}

static Weapon best_weapon(const Inventory *inventory)
{
    Weapon weapon = WEAPON_COUNT - 1;
    while (weapon != WEAPON_NONE && !argus_can_fire(inventory, weapon))
        weapon--;
    return weapon;
}

static void fire(ArgusBot *bot, float seconds)
{
    Weapon weapon = best_weapon(&bot->inventory);
    Ammo ammo = nav_argus_weapon_type(weapon)->ammo;
    float *rounds = &bot->inventory.ammo[ammo];
    *rounds = nav_max(*rounds - ROUNDS_PER_SECOND[ammo] * seconds, 0);
    float luck = nav_random_between(&bot->public->random, 0, 2);
    nav_argus_hurt(bot->enemy,
                   seconds * luck * (weapon == WEAPON_NONE ? SHOTGUN_DAMAGE : WEAPON_DAMAGE));
    if (bot->enemy->public->health > 0)
        return;
    nav_argus_kill(bot->enemy, false);
    bot->enemy = NULL;
    if (bot->mode != MODE_IDLE)
        nav_argus_drop_goal(bot, NAV_GAVE_UP);
}

// It circles an enemy in sight, changing direction about once a second, and runs after one that
// has gone.
void nav_argus_fight(ArgusBot *bot, float seconds)
{
    NavRandom *random = &bot->public->random;
    ArgusBot *enemy = enemy_in_sight(bot);
    if (!enemy) {
        bot->strafe = 0;
        if (bot->enemy &&
            (bot->now - bot->enemy_seen > PURSUIT_SECONDS || !argus_is_playing(bot->enemy)))
            bot->enemy = NULL;
        return;
    }
    if (bot->strafe == 0 || nav_random_between(random, 0, 1) < seconds)
        bot->strafe = nav_random_below(random, 2) ? STRAFE_ANGLE : -STRAFE_ANGLE;
    bot->enemy = enemy;
    bot->enemy_seen = bot->now;
    bot->enemy_seen_at = enemy->body.position;
    fire(bot, seconds);
}
