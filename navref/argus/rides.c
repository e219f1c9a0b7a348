// Waiting for lifts and trains, and riding them.
#include "navref/argus/bot.h"
#include "navref/box_tree.h"

static const double LIFT_PATIENCE = 8, TRAIN_PATIENCE = 15;    // s
static const float LIFT_EXIT_RANGE = 200, LIFT_EXIT_RISE = 40; // u; nearer and higher, it may wait
static const float LIFT_RANGE = 320, SHAFT_MARGIN = 5; // u across, from its middle and outline
static const float SHUNNED_RANGE = 250;                // u from where it waited in vain
static const double SHUNNED_SECONDS = 25;
static const float BOARDING_RANGE = 120; // u from a car's outline, when the bot sets out
static const float ALIGHTING_RANGE = 80; // u from the exit, when it leaves the car

static float distance_across_to(NavBox box, NavVec place)
{
    return nav_distance_across(place, nav_box_closest(&box, place));
}

// The lift or train that is nearest the bot at this moment, or NAV_NONE.
static uint32_t nearest_of_kind(const ArgusBot *bot, NavQuakeKind kind)
{
    const Movers *movers = &bot->server->movers;
    uint32_t nearest = NAV_NONE;
    float range = INFINITY;
    for (uint32_t i = 0; i < movers->solid_count; i++) {
        float distance = nav_distance_across(bot->body.position, argus_mover_middle(movers, i));
        if (movers->entities[i].kind == kind && distance < range) {
            range = distance;
            nearest = i;
        }
    }
    return nearest;
}

static bool is_aboard(const ArgusBot *bot, uint32_t mover)
{
    return bot->body.ground == bot->server->movers.entities[mover].part;
}

// False when its patience has run out.
static bool keeps_waiting(ArgusBot *bot, double patience)
{
    if (bot->now - bot->hop_begun <= patience)
        return true;
    nav_trial_narrate(bot->trial, bot->public, NULL, "tires of waiting for the %s",
                      nav_link_kind_name(bot->hop));
    bot->vain_wait = bot->body.position;
    bot->vain_wait_until = bot->now + SHUNNED_SECONDS;
    bot->hop = NAV_LINK_WALK;
    nav_argus_abandon(bot, NAV_STALLED);
    return false;
}

bool nav_argus_shuns_rides(const ArgusBot *bot)
{
    return bot->now < bot->vain_wait_until &&
           nav_distance(bot->body.position, bot->vain_wait) < SHUNNED_RANGE;
}

// In the shaft it keeps running, which holds the lift up.
static void wait_for_lift(ArgusBot *bot)
{
    const Movers *movers = &bot->server->movers;
    NavVec here = bot->body.position;
    uint32_t lift = nearest_of_kind(bot, NAV_QUAKE_LIFT);
    if (lift == NAV_NONE ||
        nav_distance_across(here, argus_mover_middle(movers, lift)) > LIFT_RANGE)
        bot->stands = !bot->enemy;
    else if (movers->states[lift].phase != MOVER_AT_REST)
        bot->stands = is_aboard(bot, lift) ||
                      (!bot->enemy &&
                       distance_across_to(argus_mover_bounds(movers, lift), here) > SHAFT_MARGIN);
}

static void wait_for_train(ArgusBot *bot, NavVec *arrival)
{
    const Movers *movers = &bot->server->movers;
    NavVec here = bot->body.position;
    uint32_t train = nearest_of_kind(bot, NAV_QUAKE_TRAIN);
    if (train == NAV_NONE)
        return;
    if (is_aboard(bot, train)) {
        bot->hop_begun = bot->now;
        bot->stands = nav_distance_across(here, *arrival) > ALIGHTING_RANGE;
    } else if (distance_across_to(argus_mover_bounds(movers, train), here) > BOARDING_RANGE) {
        bot->stands = !bot->enemy;
    } else {
        *arrival = nav_at_height(argus_mover_middle(movers, train), here.z);
    }
    bot->excused |= bot->stands;
}

// The bot never aims at a lift or a car, only at the exit, so it boards one that lies that way.
bool nav_argus_ride(ArgusBot *bot, NavVec *arrival)
{
    NavVec way = nav_sub(*arrival, bot->body.position);
    if (bot->hop == NAV_LINK_TRAIN) {
        wait_for_train(bot, arrival);
        return keeps_waiting(bot, TRAIN_PATIENCE) && !bot->stands;
    }
    if (nav_length_across(way) >= LIFT_EXIT_RANGE || way.z <= LIFT_EXIT_RISE)
        return true;
    if (keeps_waiting(bot, LIFT_PATIENCE))
        wait_for_lift(bot);
    return false;
}
