// Waiting for lifts and trains, riding them, and getting doors open.
#include "navref/argus/bot.h"
#include "navref/box_tree.h"

static const double LIFT_PATIENCE = 8, TRAIN_PATIENCE = 15, DOOR_PATIENCE = 8; // s
static const double AIMING_SECONDS = 0.5;
static const float LIFT_RANGE = 128;    // u from a link's start to the lift that it means
static const float ABOARD_MARGIN = 24;  // u inside a deck's edge, where a rider stops
static const float BOARDING_RANGE = 96; // u from a deck, when a bot makes for it or for the bank

static NavVec middle_of(NavBox box)
{
    return nav_between(box.min, box.max, 0.5f);
}

static float distance_across_to(NavBox box, NavVec place)
{
    return nav_distance_across(place, nav_box_closest(&box, place));
}

// The lift or train that is nearest `place` at this moment, or NAV_NONE.
static uint32_t nearest_of_kind(const Movers *movers, NavQuakeKind kind, NavVec place, float range)
{
    uint32_t nearest = NAV_NONE;
    for (uint32_t i = 0; i < movers->solid_count; i++) {
        NavBox bounds = argus_mover_bounds(movers, i);
        float distance = nav_distance(place, nav_box_closest(&bounds, place));
        if (movers->entities[i].kind == kind && distance < range) {
            range = distance;
            nearest = i;
        }
    }
    return nearest;
}

static bool rides(const ArgusBot *bot, uint32_t entity)
{
    return bot->body.on_ground && bot->body.ground == bot->movers->entities[entity].part;
}

// Walks in from the edge of a deck, and then stands facing the way out.
static void get_aboard(ArgusBot *bot, NavBox deck, NavVec exit)
{
    NavVec middle = nav_at_height(middle_of(deck), bot->body.position.z);
    bot->stands =
        distance_across_to(nav_box_grown(deck, -ABOARD_MARGIN), bot->body.position) == 0 ||
        nav_distance(middle, bot->body.position) < ABOARD_MARGIN;
    nav_argus_steer_at(bot, bot->stands ? nav_at_height(exit, middle.z) : middle);
}

static bool is_level_with(const ArgusBot *bot, float z)
{
    return fabsf(z - bot->body.position.z) <= NAV_QUAKE_STEP;
}

static bool take_lift(ArgusBot *bot, const NavLink *link)
{
    uint32_t lift = nearest_of_kind(bot->movers, NAV_QUAKE_LIFT, link->start, LIFT_RANGE);
    if (lift == NAV_NONE || bot->body.position.z > link->end.z - NAV_QUAKE_STEP)
        return false;
    NavBox deck = argus_mover_bounds(bot->movers, lift);
    if (rides(bot, lift) || deck.max.z <= bot->body.position.z + NAV_QUAKE_STEP)
        get_aboard(bot, deck, link->end);
    else
        bot->stands = true;
    return true;
}

static bool take_train(ArgusBot *bot, const NavLink *link)
{
    NavVec here = bot->body.position;
    uint32_t train = nearest_of_kind(bot->movers, NAV_QUAKE_TRAIN, here, INFINITY);
    if (train == NAV_NONE)
        return false;
    NavBox deck = argus_mover_bounds(bot->movers, train);
    bool across = nav_distance(here, link->end) < nav_distance(here, link->start);
    if (distance_across_to(deck, link->end) < BOARDING_RANGE ? rides(bot, train) || across
                                                             : across && !rides(bot, train))
        nav_argus_steer_at(bot, link->end);
    else if (is_level_with(bot, deck.max.z) && distance_across_to(deck, here) < BOARDING_RANGE)
        get_aboard(bot, deck, link->end);
    else
        bot->stands = bot->body.on_ground;
    bot->wants_jump |= !bot->stands && bot->body.on_ground &&
                       nav_length_across(bot->body.velocity) > 0 && nav_argus_at_gap(bot);
    return true;
}

// What opens the shut door that stands first in the way to `place`: itself if it must be shot,
// else the nearest button. NAV_NONE when there is none, or the door opens to anyone.
static uint32_t opener_toward(const ArgusBot *bot, NavVec place)
{
    const Movers *movers = bot->movers;
    NavVec here = bot->body.position;
    NavTrace way = nav_quake_sweep(&bot->space, nav_raised(here, NAV_QUAKE_STEP),
                                   nav_raised(place, NAV_QUAKE_STEP));
    uint32_t door = 0, opener = NAV_NONE;
    while (door < movers->solid_count && movers->entities[door].part != way.part)
        door++;
    if (!(way.contents & NAV_DOOR) || door == movers->solid_count ||
        movers->states[door].phase != MOVER_AT_REST)
        return NAV_NONE;
    const NavQuakeEntity *leader = &movers->entities[movers->entities[door].leader];
    float nearest = INFINITY;
    for (uint32_t i = 0; leader->name && i < movers->solid_count; i++) {
        const NavQuakeEntity *button = &movers->entities[i];
        float distance = nav_distance(here, middle_of(button->bounds));
        if (button->kind == NAV_QUAKE_BUTTON && button->target == leader->name &&
            distance < nearest) {
            nearest = distance;
            opener = i;
        }
    }
    return leader->shot ? door : opener;
}

static bool open_door(ArgusBot *bot, const NavLink *link)
{
    if (bot->opener == NAV_NONE) {
        bot->opener = opener_toward(bot, link->end);
        bot->opener_taken = bot->now;
        if (bot->opener == NAV_NONE)
            return false;
        nav_trial_narrate(bot->trial, bot->public, NULL, "finds a door shut, and turns to %s",
                          bot->space.world->parts[bot->movers->entities[bot->opener].part].name);
    }
    if (bot->movers->states[bot->opener].phase == MOVER_AWAY) {
        bot->opener = NAV_NONE;
        return false;
    }
    const NavQuakeEntity *opener = &bot->movers->entities[bot->opener];
    nav_argus_steer_at(bot, nav_at_height(middle_of(opener->bounds), bot->body.position.z));
    bot->stands = opener->shot;
    if (opener->shot && bot->now - bot->opener_taken >= AIMING_SECONDS)
        nav_argus_movers_fire(bot->movers, bot->opener);
    return true;
}

bool nav_argus_handle_mover(ArgusBot *bot, const NavLink *link)
{
    double deadline = bot->hop_begun;
    if (link->kind == NAV_LINK_LIFT) {
        bot->waits_on_mover = take_lift(bot, link);
        deadline += LIFT_PATIENCE;
    } else if (link->kind == NAV_LINK_TRAIN) {
        bot->waits_on_mover = take_train(bot, link);
        deadline += TRAIN_PATIENCE;
    } else if (link->kind == NAV_LINK_DOOR || link->kind == NAV_LINK_DOOR_JUMP) {
        bot->waits_on_mover = open_door(bot, link);
        deadline = bot->opener_taken + DOOR_PATIENCE;
    }
    if (bot->waits_on_mover && bot->now > deadline)
        nav_argus_abandon(bot, NAV_STALLED);
    return bot->waits_on_mover;
}
