// Getting a shut door open. Argus presses or shoots a button, and never shoots the door.
#include "navref/argus/bot.h"
#include "navref/box_tree.h"

static const float NOTICE_RANGE = 240;                       // u to a door, off a door link
static const float HIT_CHANCE = 0.5f;                        // of a true shot, fitted to logs
static const float AIM_TOLERANCE = 10, TRUE_AIM = 2;         // degrees off, to fire and to hit
static const float GIVING_UP_TURN = 150;                     // degrees
static const double DOOR_PATIENCE = 8, RELOAD_SECONDS = 0.5; // s

// The shut door across the line of sight to `target`, or NAV_NONE.
static uint32_t door_in_the_way(const ArgusBot *bot, NavVec target)
{
    const Movers *movers = &bot->server->movers;
    NavVec eye = nav_raised(bot->body.position, NAV_ARGUS_EYE_HEIGHT);
    NavVec aim = nav_raised(target, NAV_ARGUS_EYE_HEIGHT);
    float length = nav_distance(eye, aim);
    if (bot->hop != NAV_LINK_DOOR && bot->hop != NAV_LINK_DOOR_JUMP && length > NOTICE_RANGE)
        aim = nav_between(eye, aim, NOTICE_RANGE / length);
    NavBox line = nav_box_around((NavVec[]){eye, aim}, 2);
    for (uint32_t i = 0; i < movers->solid_count; i++) {
        const NavQuakeEntity *door = &movers->entities[i];
        if (door->kind == NAV_QUAKE_DOOR && !door->secret &&
            movers->states[i].phase == MOVER_AT_REST &&
            nav_boxes_overlap(line, argus_mover_bounds(movers, i)) &&
            nav_quake_ray(&bot->space, eye, aim).part == door->part)
            return i;
    }
    return NAV_NONE;
}

// The nearest that opens to a touch, or else the nearest that must be shot; or NAV_NONE.
static uint32_t button_named(const ArgusBot *bot, uint32_t name)
{
    const Movers *movers = &bot->server->movers;
    uint32_t best = NAV_NONE;
    float least = INFINITY;
    for (uint32_t i = 0; i < movers->solid_count; i++) {
        const NavQuakeEntity *button = &movers->entities[i];
        float distance = nav_distance(bot->body.position, argus_mover_middle(movers, i));
        float cost = distance + (button->shot ? NAV_ARGUS_BUTTON_RANGE : 0);
        if (button->kind == NAV_QUAKE_BUTTON && button->target == name &&
            distance < NAV_ARGUS_BUTTON_RANGE && cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

static void give_up(ArgusBot *bot, NavOutcome outcome)
{
    bot->door = NAV_NONE;
    bot->heading += GIVING_UP_TURN;
    nav_argus_shelve(bot, true);
    nav_argus_abandon(bot, outcome);
}

// A leaf with no name is one to walk into.
static void look_for_door(ArgusBot *bot, NavVec target)
{
    const Movers *movers = &bot->server->movers;
    const NavPart *parts = bot->space.world->parts;
    bot->door = door_in_the_way(bot, target);
    bot->door_found = bot->now;
    bot->button = NAV_NONE;
    if (bot->door == NAV_NONE || !movers->entities[bot->door].name)
        return;
    bot->button = button_named(bot, movers->entities[bot->door].name);
    if (bot->button == NAV_NONE) {
        nav_trial_narrate(bot->trial, bot->public, NULL, "finds no button for %s",
                          parts[movers->entities[bot->door].part].name);
        give_up(bot, NAV_GAVE_UP);
        return;
    }
    argus_log(bot, "door");
    nav_trial_narrate(bot->trial, bot->public, NULL, "finds a door shut, and turns to %s",
                      parts[movers->entities[bot->button].part].name);
}

// With no clear shot, it runs at the button.
static void shoot_button(ArgusBot *bot, NavVec middle)
{
    Movers *movers = &bot->server->movers;
    NavVec eye = nav_raised(bot->body.position, NAV_ARGUS_EYE_HEIGHT);
    NavTrace shot = nav_quake_ray(&bot->space, eye, middle);
    if (nav_distance_across(eye, middle) >= NAV_ARGUS_SHOT_RANGE ||
        (shot.fraction < 1 && shot.part != movers->entities[bot->button].part))
        return;
    bot->stands = bot->excused = true;
    float error = fabsf(argus_turn(bot->heading, argus_bearing_to(bot, middle)));
    if (bot->now < bot->next_shot || error >= AIM_TOLERANCE)
        return;
    bot->next_shot = bot->now + RELOAD_SECONDS;
    nav_argus_make_noise(bot, bot->body.position);
    if (error < TRUE_AIM && nav_random_between(&bot->public->random, 0, 1) < HIT_CHANCE)
        nav_argus_movers_fire(movers, bot->button);
}

// It keeps a door in mind, whatever its goal, until the door moves or it runs out of patience.
void nav_argus_open_door(ArgusBot *bot, NavVec *target)
{
    Movers *movers = &bot->server->movers;
    if (bot->door == NAV_NONE || movers->states[bot->door].phase != MOVER_AT_REST)
        look_for_door(bot, *target);
    if (bot->door != NAV_NONE && bot->now - bot->door_found > DOOR_PATIENCE)
        give_up(bot, NAV_STALLED);
    if (bot->door == NAV_NONE || bot->button == NAV_NONE)
        return;
    NavVec here = bot->body.position;
    *target = argus_mover_middle(movers, bot->button);
    if (movers->entities[bot->button].shot)
        shoot_button(bot, *target);
    else if (nav_distance_across(here, *target) < NAV_ARGUS_PRESSING_RANGE &&
             nav_distance(here, argus_mover_middle(movers, bot->door)) < NAV_ARGUS_WATCHING_RANGE)
        bot->stands = bot->excused = true;
}
