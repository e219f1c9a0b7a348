// Getting a shut door open. Argus presses or shoots a button, and never shoots the door.
#include "navref/argus/bot.h"

static const float NOTICE_RANGE = 240;   // u to a door, off a door link
static const float AIM_TOLERANCE = 10;   // degrees
static const float WATCHING_RANGE = 320; // u to the door, for a bot to wait at its button
static const float HIT_CHANCE = 0.3f;    // fitted to how long logged bots stand there
static const double DOOR_PATIENCE = 8, RELOAD_SECONDS = 0.5; // s

static uint32_t entity_of_part(const Movers *movers, uint32_t part)
{
    for (uint32_t i = 0; i < movers->solid_count; i++)
        if (movers->entities[i].part == part)
            return i;
    return NAV_NONE;
}

// The shut door across the line of sight to `target`, or NAV_NONE.
static uint32_t door_in_the_way(const ArgusBot *bot, NavVec target)
{
    const Movers *movers = &bot->server->movers;
    NavVec eye = nav_raised(bot->body.position, NAV_ARGUS_EYE_HEIGHT);
    NavTrace sight = nav_quake_ray(&bot->space, eye, nav_raised(target, NAV_ARGUS_EYE_HEIGHT));
    bool on_door_link = argus_is_on(bot, NAV_LINK_DOOR) || argus_is_on(bot, NAV_LINK_DOOR_JUMP);
    if (!(sight.contents & NAV_DOOR) ||
        (!on_door_link && nav_distance(eye, sight.end) > NOTICE_RANGE))
        return NAV_NONE;
    uint32_t door = entity_of_part(movers, sight.part);
    return door != NAV_NONE && movers->states[door].phase != MOVER_AWAY ? door : NAV_NONE;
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

static void look_for_door(ArgusBot *bot, NavVec target)
{
    const Movers *movers = &bot->server->movers;
    uint32_t door = door_in_the_way(bot, target);
    uint32_t name = door == NAV_NONE ? 0 : movers->entities[movers->entities[door].leader].name;
    if (!name)
        return;
    bot->button = button_named(bot, name);
    const NavPart *parts = bot->space.world->parts;
    if (bot->button == NAV_NONE) {
        nav_trial_narrate(bot->trial, bot->public, NULL, "finds no button for %s",
                          parts[movers->entities[door].part].name);
        nav_argus_abandon(bot, NAV_GAVE_UP);
        return;
    }
    argus_log(bot, "door");
    bot->door = door;
    bot->door_found = bot->now;
    nav_trial_narrate(bot->trial, bot->public, NULL, "finds a door shut, and turns to %s",
                      parts[movers->entities[bot->button].part].name);
}

static void shoot_button(ArgusBot *bot, NavVec middle)
{
    Movers *movers = &bot->server->movers;
    NavVec eye = nav_raised(bot->body.position, NAV_ARGUS_EYE_HEIGHT);
    bot->stands = bot->excused = true;
    if (bot->now < bot->next_shot || nav_distance(eye, middle) >= NAV_ARGUS_SHOT_RANGE ||
        fabsf(argus_turn(bot->heading, argus_bearing(nav_sub(middle, eye)))) >= AIM_TOLERANCE)
        return;
    bot->next_shot = bot->now + RELOAD_SECONDS;
    NavTrace shot = nav_quake_ray(&bot->space, eye, middle);
    if ((shot.fraction == 1 || shot.part == movers->entities[bot->button].part) &&
        nav_random_between(&bot->public->random, 0, 1) < HIT_CHANCE)
        nav_argus_movers_fire(movers, bot->button);
}

void nav_argus_open_door(ArgusBot *bot, NavVec *target)
{
    Movers *movers = &bot->server->movers;
    if (bot->door != NAV_NONE && movers->states[bot->door].phase == MOVER_AWAY)
        bot->door = NAV_NONE;
    if (bot->door == NAV_NONE && movers->has_named_doors)
        look_for_door(bot, *target);
    if (bot->door == NAV_NONE)
        return;
    if (bot->now - bot->door_found > DOOR_PATIENCE) {
        nav_argus_abandon(bot, NAV_STALLED);
        return;
    }
    NavVec here = bot->body.position, middle = argus_mover_middle(movers, bot->button);
    *target = nav_raised(middle, -NAV_QUAKE_ORIGIN_HEIGHT);
    if (movers->entities[bot->button].shot) {
        shoot_button(bot, middle);
    } else if (nav_distance_across(here, middle) < NAV_ARGUS_PRESSING_RANGE &&
               nav_distance(here, argus_mover_middle(movers, bot->door)) < WATCHING_RANGE) {
        bot->stands = bot->excused = true;
        nav_argus_movers_fire(movers, bot->button);
    }
}
