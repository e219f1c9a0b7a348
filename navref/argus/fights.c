// Who fights whom, and a stand-in for their shooting, with numbers that are fitted to real matches.
// Fights matter here because they change what a bot wants, and take it where no route would.
#include "navref/argus/bot.h"

static const float SIGHT_RANGE = 2500, ALL_ROUND_RANGE = 500; // u
static const float IN_FRONT = 0.2f;                           // a cosine
static const float HEARING_RANGE = 1000, MUFFLED_RANGE = 714; // u, in sight and out of it
static const float NOISE_REVEALS = 300;                       // u around it
static const double NOISE_SECONDS = 3, MEMORY_SECONDS = 3;
static const float RETREAT_BELOW = 35, RETREAT_UNTIL = 55, WEAK_ENEMY = 30; // toughness, health
static const float GRAB_RANGE = 240, LEAST_GRABBED = 11;                    // u; a value

static const float SHOTGUN_DAMAGE = 20, WEAPON_DAMAGE = 45; // per s, on average
static const float HALF_DAMAGE_RANGE = 600;                 // u
static const float ROUNDS_PER_SECOND[AMMO_COUNT] = {2, 10, 1.25f, 10};

void nav_argus_hurt(ArgusBot *bot, float damage)
{
    float absorbed = nav_min(damage * bot->inventory.absorption, bot->inventory.armor);
    bot->inventory.armor -= absorbed;
    bot->public->health -= damage - absorbed;
}

void nav_argus_kill(ArgusBot *bot, bool trapped)
{
    nav_argus_items_drop_backpack(&bot->server->items, bot->space.world, bot->body.position,
                                  bot->now, bot->inventory);
    nav_trial_kill(bot->trial, bot->public, trapped);
}

void nav_argus_make_noise(const ArgusBot *bot, NavVec place)
{
    const Server *server = bot->server;
    Noise noise = {place, bot->now + NOISE_SECONDS,
                   argus_is_heavy(nav_argus_best_weapon(&bot->inventory))};
    for (ArgusBot *other = server->bots; server->shops && other < server->bots + server->bot_count;
         other++) {
        float distance = nav_distance(other->body.position, place);
        if (other != bot && argus_is_playing(other) && distance < HEARING_RANGE &&
            (distance < MUFFLED_RANGE ||
             nav_argus_sees(&other->space, other->body.position, place)))
            other->noise = noise;
    }
}

static bool sees(const ArgusBot *bot, const ArgusBot *other)
{
    NavVec eyes = nav_raised(other->body.position, NAV_ARGUS_EYE_HEIGHT);
    NavVec own = nav_raised(bot->body.position, NAV_ARGUS_EYE_HEIGHT);
    return nav_distance(own, eyes) < SIGHT_RANGE &&
           nav_quake_ray(&bot->space, own, eyes).fraction == 1;
}

static bool would_notice(const ArgusBot *bot, NavVec place)
{
    NavVec here = bot->body.position;
    return nav_distance(here, place) < ALL_ROUND_RANGE ||
           nav_dot(nav_heading(here, place), argus_direction(bot->heading)) >= IN_FRONT ||
           (bot->now < bot->noise.fades && nav_distance(bot->noise.place, place) < NOISE_REVEALS);
}

static void engage(ArgusBot *bot, ArgusBot *enemy)
{
    if (!bot->enemy)
        argus_log(bot, "engage");
    bot->enemy = enemy;
    bot->enemy_seen = bot->now;
    bot->enemy_seen_at = enemy->body.position;
}

// False when it sees none.
static bool watch_enemy(ArgusBot *bot)
{
    const Server *server = bot->server;
    if (bot->enemy &&
        (!argus_is_playing(bot->enemy) || bot->now - bot->enemy_seen > MEMORY_SECONDS))
        bot->enemy = NULL;
    for (ArgusBot *other = server->bots; other < server->bots + server->bot_count; other++) {
        bool looks = bot->enemy ? other == bot->enemy
                                : other != bot && argus_is_playing(other) &&
                                      would_notice(bot, other->body.position);
        if (looks && sees(bot, other)) {
            engage(bot, other);
            return true;
        }
    }
    return false;
}

static const Item *best_to_grab(ArgusBot *bot)
{
    const Items *items = &bot->server->items;
    const Item *best = NULL;
    float most = LEAST_GRABBED;
    for (const Item *item = items->items; item < items->items + items->count; item++) {
        if (!argus_item_is_there(item, bot->now) ||
            nav_distance(bot->body.position, item->place) >= GRAB_RANGE)
            continue;
        float value = nav_argus_value_of(bot, item);
        if (value > most && !(item == bot->missed_grab && bot->now < bot->missed_grab_until) &&
            nav_argus_way_is_safe(bot, item->place)) {
            most = value;
            best = item;
        }
    }
    return best;
}

static void review_grab(ArgusBot *bot)
{
    static const double PATIENCE = 1.5, DISTASTE = 8; // s
    if (bot->grab && argus_item_is_there(bot->grab, bot->now)) {
        if (bot->now - bot->grab_begun < PATIENCE)
            return;
        bot->missed_grab = bot->grab;
        bot->missed_grab_until = bot->now + DISTASTE;
    }
    bot->grab = best_to_grab(bot);
    bot->grab_begun = bot->now;
    if (bot->grab)
        argus_log(bot, "grab");
}

static void fire(ArgusBot *bot, float seconds)
{
    ArgusBot *enemy = bot->enemy;
    Weapon weapon = nav_argus_best_weapon(&bot->inventory);
    Ammo ammo = nav_argus_weapon_type(weapon)->ammo;
    float *rounds = &bot->inventory.ammo[ammo];
    *rounds = nav_max(*rounds - ROUNDS_PER_SECOND[ammo] * seconds, 0);
    float range = nav_distance(bot->body.position, enemy->body.position) / HALF_DAMAGE_RANGE;
    float luck = nav_random_between(&bot->public->random, 0, 2) / (1 + range * range);
    nav_argus_hurt(enemy,
                   seconds * luck * (weapon == WEAPON_NONE ? SHOTGUN_DAMAGE : WEAPON_DAMAGE));
    nav_argus_make_noise(bot, bot->body.position);
    if (!enemy->enemy)
        engage(enemy, bot);
    if (enemy->public->health > 0)
        return;
    nav_argus_kill(enemy, false);
    bot->enemy = NULL;
    if (bot->mode != MODE_IDLE)
        nav_argus_drop_goal(bot, NAV_GAVE_UP);
}

void nav_argus_fight(ArgusBot *bot, float seconds)
{
    if (!watch_enemy(bot))
        return;
    bot->retreats = argus_toughness(bot) < (bot->retreats ? RETREAT_UNTIL : RETREAT_BELOW) &&
                    bot->enemy->public->health > WEAK_ENEMY;
    review_grab(bot);
    fire(bot, seconds);
}
