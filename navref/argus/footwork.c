// Where a bot heads in a fight, after an enemy that has gone, and toward a noise.
#include "navref/argus/bot.h"

static const double IN_SIGHT_SECONDS = 0.4, PURSUIT_SECONDS = 2.5; // since it saw the enemy
static const float CHARGING_RANGE = 550, BACKING_RANGE = 130;      // u
static const float STRAFE_TURN = 80, BACKING_TURN = 35;            // degrees
static const float OVERHEAD = 100, OVERHEAD_SLOPE = 1.3f;          // u up; u across for each
static const float SHORTEST_STRAFE = 0.8f, LONGEST_STRAFE = 1.8f, FLIP_CHANCE = 0.4f; // s
static const float NEAREST_PURSUED = 80;                                              // u across
// How far it goes to a noise, in u across: for a heavy gun, that depends on how it feels.
static const float CURIOSITY = 700, TIMID_CURIOSITY = 350, BOLD_CURIOSITY = 850;
static const float TIMID_TOUGHNESS = 60, BOLD_HEALTH = 80;

static bool is_safe(ArgusBot *bot, float heading)
{
    return nav_argus_heading_is_safe(bot, heading, ARGUS_LONG_PROBE);
}

static float wanted_in_fight(ArgusBot *bot, NavVec way)
{
    static const float ESCAPES[] = {180, 235, 125, 290, 70}; // degrees from the enemy
    float bearing = argus_bearing(way), range = nav_length(way);
    for (size_t i = 0; bot->retreats && i < sizeof ESCAPES / sizeof *ESCAPES; i++)
        if (is_safe(bot, bearing + ESCAPES[i]))
            return bearing + ESCAPES[i];
    if (bot->grab && argus_item_is_there(bot->grab, bot->now))
        return argus_bearing_to(bot, bot->grab->place);
    if (way.z > OVERHEAD && nav_length_across(way) < OVERHEAD_SLOPE * way.z)
        return bearing + 180 + bot->side * BACKING_TURN;
    return bearing + (range > CHARGING_RANGE  ? 0
                      : range < BACKING_RANGE ? 180
                                              : bot->side * STRAFE_TURN);
}

static void dance(ArgusBot *bot)
{
    NavRandom *random = &bot->public->random;
    NavVec way = nav_sub(bot->enemy->body.position, bot->body.position);
    if (bot->now >= bot->next_flip) {
        bot->next_flip = bot->now + nav_random_between(random, SHORTEST_STRAFE, LONGEST_STRAFE);
        bot->side = nav_random_between(random, 0, 1) < FLIP_CHANCE ? -bot->side : bot->side;
    }
    bot->heading = wanted_in_fight(bot, way);
    if (is_safe(bot, bot->heading))
        return;
    bot->side = -bot->side;
    bot->next_flip = bot->now + SHORTEST_STRAFE;
    bot->heading = argus_bearing(way) + bot->side * STRAFE_TURN;
    if (!is_safe(bot, bot->heading))
        bot->heading = argus_bearing(way) + 180;
}

static bool pursue(ArgusBot *bot, NavVec place, float range)
{
    float distance = nav_distance_across(bot->body.position, place);
    if (distance <= NEAREST_PURSUED || distance >= range ||
        !is_safe(bot, argus_bearing_to(bot, place)))
        return false;
    argus_turn_toward(bot, argus_bearing_to(bot, place));
    return true;
}

static float curiosity(const ArgusBot *bot)
{
    if (bot->noise.heavy && argus_toughness(bot) < TIMID_TOUGHNESS)
        return TIMID_CURIOSITY;
    return bot->noise.heavy && bot->public->health > BOLD_HEALTH ? BOLD_CURIOSITY : CURIOSITY;
}

bool nav_argus_steer_in_fight(ArgusBot *bot)
{
    double unseen = bot->now - bot->enemy_seen;
    if (!bot->enemy)
        return bot->now < bot->noise.fades && pursue(bot, bot->noise.place, curiosity(bot));
    bool was_pursuing = bot->pursues;
    bot->pursues = unseen > IN_SIGHT_SECONDS && unseen < PURSUIT_SECONDS &&
                   pursue(bot, bot->enemy_seen_at, INFINITY);
    if (bot->pursues && !was_pursuing)
        argus_log(bot, "pursue");
    if (unseen > IN_SIGHT_SECONDS)
        return bot->pursues;
    dance(bot);
    return true;
}
