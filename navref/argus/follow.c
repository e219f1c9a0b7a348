// Steering: from waypoint to waypoint, or straight at the goal.
#include "navref/argus/bot.h"

static const float ARRIVAL_FROM_ABOVE = 220;                                // u
static const float CORNER_RANGE = 112;                                      // u across
static const float CIRCLING_RANGE = 150, INNER_RING = 60, OUTER_RING = 110; // u from an absent item
static const float ROCKET_JUMP_SPEED = 590;                                 // u/s upward, as logged
static const float ROCKET_JUMP_DAMAGE = 50, ROCKET_JUMP_HEALTH = 80;
static const double CLIMB_PAUSE = 0.8, LEAP_PAUSE = 1; // s

// The next link of the route, or NULL.
static const NavLink *next_link(const ArgusBot *bot)
{
    return bot->hops_begun < bot->hops.count
               ? &bot->trial->level->mesh->links[bot->hops.links[bot->hops_begun]]
               : NULL;
}

static bool has_arrived(ArgusBot *bot, NavVec target)
{
    NavVec from_node = nav_sub(bot->body.position, target);
    if (nav_length_across(from_node) >= NAV_ARGUS_ARRIVAL || from_node.z <= -NAV_ARGUS_ARRIVAL)
        return false;
    if (from_node.z < NAV_ARGUS_ARRIVAL)
        return true;
    if (from_node.z > ARRIVAL_FROM_ABOVE || !argus_has_fix(bot, NAV_FIX_LIP_ARRIVAL))
        return false;
    nav_trial_report_fix(bot->trial, bot->public, NAV_FIX_LIP_ARRIVAL);
    return true;
}

static bool cuts_corner(ArgusBot *bot)
{
    const NavLink *next = next_link(bot);
    NavVec here = bot->body.position;
    return next && !argus_is_on_jump(bot) &&
           (next->kind == NAV_LINK_WALK || next->kind == NAV_LINK_DROP ||
            next->kind == NAV_LINK_TELEPORT) &&
           nav_distance_across(here, next->start) < CORNER_RANGE &&
           fabsf(next->end.z - here.z) < NAV_ARGUS_ARRIVAL &&
           nav_argus_sees(&bot->space, here, next->end) &&
           nav_argus_heading_is_safe(bot, argus_bearing(nav_sub(next->end, here)),
                                     ARGUS_LONG_PROBE);
}

bool nav_argus_can_rocket_jump(const ArgusBot *bot)
{
    return argus_can_fire(&bot->inventory, WEAPON_ROCKET_LAUNCHER) &&
           bot->public->health >= ROCKET_JUMP_HEALTH;
}

static void rocket_jump(ArgusBot *bot)
{
    if (bot->item && !nav_argus_can_rocket_jump(bot)) {
        nav_argus_ask_for_route(bot);
        return;
    }
    argus_log(bot, "rjump");
    bot->inventory.ammo[AMMO_ROCKETS] = nav_max(bot->inventory.ammo[AMMO_ROCKETS] - 1, 0);
    if (bot->public->health >= ROCKET_JUMP_HEALTH)
        nav_argus_hurt(bot, ROCKET_JUMP_DAMAGE);
    bot->body.velocity.z = ROCKET_JUMP_SPEED;
    bot->body.on_ground = false;
}

static void begin_next_hop(ArgusBot *bot)
{
    const NavMesh *mesh = bot->trial->level->mesh;
    const NavLink *link = next_link(bot);
    bot->public->body.area = (uint32_t)(argus_node(bot) - mesh->areas);
    if (!link) {
        bot->mode = MODE_DIRECT;
        nav_trial_narrate(bot->trial, bot->public, NULL, "is past its last node");
        return;
    }
    bot->public->link = bot->hops.links[bot->hops_begun++];
    bot->hop_begun = bot->now;
    bot->boarded = false;
    nav_trial_narrate(bot->trial, bot->public, &link->end, "takes the %s link to node %u, at",
                      nav_link_kind_name(link->kind), mesh->areas[link->to].id);
    if (link->kind == NAV_LINK_LIFT || link->kind == NAV_LINK_TRAIN)
        argus_log(bot, nav_link_kind_name(link->kind));
    else if (link->kind == NAV_LINK_ROCKET_JUMP)
        rocket_jump(bot);
    else if (link->kind == NAV_LINK_SPRINT_JUMP)
        nav_trial_cannot_simulate(bot->trial, bot->public, "a sprint jump");
}

// Moves on along the route, and returns the place to head for.
static NavVec follow_route(ArgusBot *bot)
{
    NavVec target = argus_node(bot)->center;
    bool rides = argus_is_on(bot, NAV_LINK_LIFT) || argus_is_on(bot, NAV_LINK_TRAIN);
    if (rides)
        nav_argus_ride(bot, &target);
    if (bot->mode != MODE_FOLLOWING)
        return target;
    if (has_arrived(bot, target) || (!rides && cuts_corner(bot))) {
        begin_next_hop(bot);
    } else if (!rides && bot->door == NAV_NONE &&
               nav_distance_across(bot->body.position, target) > NAV_ARGUS_LEASH) {
        nav_trial_narrate(bot->trial, bot->public, NULL, "is too far from its node");
        nav_argus_ask_for_route(bot);
    }
    return target;
}

// The goal; or near an item that is not there yet, a place ahead on a ring around it.
static NavVec approach(const ArgusBot *bot)
{
    NavVec here = bot->body.position, goal = bot->public->body.goal;
    float distance = nav_distance(here, goal);
    if (bot->mode != MODE_DIRECT || !bot->item || argus_item_is_there(bot->item, bot->now) ||
        distance >= CIRCLING_RANGE)
        return goal;
    float turn = distance > OUTER_RING ? -45 : distance > INNER_RING ? -90 : 180;
    return nav_along(here, argus_direction(argus_bearing(nav_sub(goal, here)) + turn),
                     CIRCLING_RANGE);
}

// With no waypoint to trust, the guard bends where the bot wants to go as well as where it goes.
static void mind_the_brink(ArgusBot *bot, float *wanted)
{
    if (bot->body.on_ground && nav_length_across(bot->body.velocity) >= ARGUS_FAST &&
        bot->now >= bot->next_leap && !nav_argus_heading_is_safe(bot, *wanted, ARGUS_LONG_PROBE)) {
        bot->next_leap = bot->now + LEAP_PAUSE;
        if (nav_argus_jump_lands(bot, *wanted)) {
            bot->wants_jump = true;
            return;
        }
    }
    if (!nav_argus_bend(bot, wanted) && bot->mode != MODE_IDLE) {
        nav_trial_narrate(bot->trial, bot->public, NULL, "finds no safe heading");
        nav_argus_abandon(bot, NAV_GAVE_UP);
    }
}

static void climb_toward(ArgusBot *bot, NavVec way)
{
    if (way.z > NAV_ARGUS_CLIMB_RISE && nav_length_across(way) < NAV_ARGUS_CLIMB_RANGE &&
        bot->now >= bot->next_climb) {
        bot->wants_jump = true;
        bot->next_climb = bot->now + CLIMB_PAUSE;
    }
}

void nav_argus_steer(ArgusBot *bot)
{
    NavVec target = bot->mode == MODE_FOLLOWING ? follow_route(bot) : approach(bot);
    if (bot->mode != MODE_IDLE)
        nav_argus_open_door(bot, &target);
    if (!argus_is_playing(bot))
        return;
    NavVec way = nav_sub(target, bot->body.position);
    float wanted = bot->mode == MODE_IDLE ? bot->heading : argus_bearing(way);
    if (bot->enemy) {
        bot->heading = argus_bearing(nav_sub(bot->enemy_seen_at, bot->body.position)) + bot->strafe;
        bot->stands = false;
        nav_argus_bend(bot, &bot->heading);
        return;
    }
    if (!bot->stands && bot->mode != MODE_FOLLOWING)
        mind_the_brink(bot, &wanted);
    if (!bot->stands && bot->mode != MODE_IDLE && bot->body.on_ground)
        climb_toward(bot, way);
    float most = bot->agent->turn_rate * bot->server->frame_seconds;
    float turn = nav_clamp(argus_turn(bot->heading, wanted), -most, most);
    bot->heading = argus_turn(0, bot->heading + turn);
}
