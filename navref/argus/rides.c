// Waiting for lifts and trains, and riding them.
#include "navref/argus/bot.h"
#include "navref/box_tree.h"

static const double LIFT_PATIENCE = 8, TRAIN_PATIENCE = 15;    // s
static const float LIFT_EXIT_RANGE = 200, LIFT_EXIT_RISE = 40; // u; nearer and higher, it may wait
static const float BOARDING_RANGE = 120; // u from a car's outline, when the bot makes for it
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
        float distance = nav_distance(bot->body.position, argus_mover_middle(movers, i));
        if (movers->entities[i].kind == kind && distance < range) {
            range = distance;
            nearest = i;
        }
    }
    return nearest;
}

// The bot never aims at the lift, only at the exit, so it boards if the lift lies that way.
static void take_lift(ArgusBot *bot, NavVec exit)
{
    const Movers *movers = &bot->server->movers;
    NavVec here = bot->body.position;
    uint32_t lift = nearest_of_kind(bot, NAV_QUAKE_LIFT);
    bot->excused = true;
    if (lift == NAV_NONE || nav_distance_across(here, exit) >= LIFT_EXIT_RANGE ||
        exit.z - here.z <= LIFT_EXIT_RISE)
        return;
    NavBox deck = argus_mover_bounds(movers, lift);
    bool under = distance_across_to(deck, here) == 0 && here.z + NAV_QUAKE_HEIGHT < deck.max.z;
    bot->stands = movers->states[lift].phase != MOVER_AT_REST && !under;
}

static void take_train(ArgusBot *bot, NavVec *target)
{
    const Movers *movers = &bot->server->movers;
    NavVec here = bot->body.position;
    uint32_t train = nearest_of_kind(bot, NAV_QUAKE_TRAIN);
    if (train == NAV_NONE)
        return;
    if (bot->body.on_ground && bot->body.ground == movers->entities[train].part) {
        if (!bot->boarded)
            bot->hop_begun = bot->now;
        bot->boarded = true;
        bot->stands = nav_distance_across(here, *target) > ALIGHTING_RANGE;
    } else if (!bot->boarded) {
        bot->stands = distance_across_to(argus_mover_bounds(movers, train), here) > BOARDING_RANGE;
        if (!bot->stands)
            *target = nav_at_height(argus_mover_middle(movers, train), here.z);
    }
    bot->excused |= bot->stands;
}

void nav_argus_ride(ArgusBot *bot, NavVec *target)
{
    bool is_lift = argus_is_on(bot, NAV_LINK_LIFT);
    if (is_lift)
        take_lift(bot, *target);
    else
        take_train(bot, target);
    if (bot->now - bot->hop_begun <= (is_lift ? LIFT_PATIENCE : TRAIN_PATIENCE))
        return;
    nav_trial_narrate(bot->trial, bot->public, NULL, "tires of waiting for the %s",
                      is_lift ? "lift" : "train");
    nav_argus_router_bar_rides(&bot->server->router, bot->body.position, bot->now);
    nav_argus_abandon(bot, NAV_STALLED);
}
