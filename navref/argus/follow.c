// Steering: from waypoint to waypoint, or straight at the goal.
#include "navref/argus/bot.h"

static const float ARRIVAL_FROM_ABOVE = 220; // u
static const float CORNER_RANGE = 112;       // u across
static const float ROCKET_JUMP_SPEED = 590;  // u/s upward, as logged
static const float ROCKET_JUMP_DAMAGE = 50, ROCKET_JUMP_TOUGHNESS = 100;
static const double CLIMB_PAUSE = 0.8;                      // s
static const float SHORTEST_WANDER = 1, LONGEST_WANDER = 3; // s on one heading
static const float WANDER_TURN = 60;                        // degrees to either side

// Round an item that is not there, it heads this far off the line to it.
static const float CIRCLING_HEIGHT = 72, CIRCLING_AIM = 96; // u
static const struct {
    float range, turn; // u across; degrees
} RINGS[] = {{60, 125}, {110, 90}, {150, 55}};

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

static bool cuts_corner(ArgusBot *bot, NavVec corner)
{
    const NavLink *next = next_link(bot);
    NavVec here = bot->body.position;
    return next && !argus_is_on_jump(bot) &&
           (next->kind == NAV_LINK_WALK || next->kind == NAV_LINK_DROP ||
            next->kind == NAV_LINK_TELEPORT) &&
           nav_distance_across(here, corner) < CORNER_RANGE &&
           fabsf(next->end.z - here.z) < NAV_ARGUS_ARRIVAL &&
           nav_argus_sees(&bot->space, here, next->end) &&
           nav_argus_heading_is_safe(bot, argus_bearing_to(bot, next->end), ARGUS_LONG_PROBE);
}

bool nav_argus_can_rocket_jump(const ArgusBot *bot)
{
    return argus_can_fire(&bot->inventory, WEAPON_ROCKET_LAUNCHER) &&
           argus_toughness(bot) >= ROCKET_JUMP_TOUGHNESS;
}

static void rocket_jump(ArgusBot *bot)
{
    if (bot->item && !nav_argus_can_rocket_jump(bot)) {
        nav_argus_ask_for_route(bot);
        return;
    }
    argus_log(bot, "rjump");
    bot->inventory.ammo[AMMO_ROCKETS] = nav_max(bot->inventory.ammo[AMMO_ROCKETS] - 1, 0);
    if (argus_toughness(bot) >= ROCKET_JUMP_TOUGHNESS)
        nav_argus_hurt(bot, ROCKET_JUMP_DAMAGE);
    bot->body.velocity.z = ROCKET_JUMP_SPEED;
    bot->body.on_ground = false;
}

static void begin_next_hop(ArgusBot *bot, bool arrived)
{
    const NavMesh *mesh = bot->trial->level->mesh;
    const NavLink *link = next_link(bot);
    bot->public->body.area = (uint32_t)(argus_node(bot) - mesh->areas);
    if (arrived) {
        bot->hop = link ? link->kind : NAV_LINK_WALK;
        bot->hop_begun = bot->now;
    }
    if (arrived && argus_is_on_ride(bot) && nav_argus_shuns_rides(bot)) {
        bot->hop = NAV_LINK_WALK;
        nav_argus_abandon(bot, NAV_STALLED);
        return;
    }
    if (!link) {
        bot->mode = MODE_DIRECT;
        nav_trial_narrate(bot->trial, bot->public, NULL, "is past its last node");
        return;
    }
    bot->public->link = bot->hops.links[bot->hops_begun++];
    nav_trial_narrate(bot->trial, bot->public, &link->end, "takes the %s link to node %u, at",
                      nav_link_kind_name(link->kind), mesh->areas[link->to].id);
    if (link->kind == NAV_LINK_LIFT || link->kind == NAV_LINK_TRAIN)
        argus_log(bot, nav_link_kind_name(link->kind));
    else if (link->kind == NAV_LINK_ROCKET_JUMP)
        rocket_jump(bot);
    else if (link->kind == NAV_LINK_SPRINT_JUMP)
        nav_trial_cannot_simulate(bot->trial, bot->public, "a sprint jump");
}

static void follow_route(ArgusBot *bot)
{
    NavVec node = argus_node(bot)->center;
    if (argus_is_on_ride(bot) && !nav_argus_ride(bot, &node))
        return;
    bool arrived = has_arrived(bot, node);
    if (arrived || cuts_corner(bot, node)) {
        begin_next_hop(bot, arrived);
    } else if (bot->hop != NAV_LINK_TRAIN &&
               nav_distance_across(bot->body.position, node) > NAV_ARGUS_LEASH) {
        nav_trial_narrate(bot->trial, bot->public, NULL, "is too far from its node");
        nav_argus_ask_for_route(bot);
    }
}

static NavVec circle(ArgusBot *bot, float turn)
{
    float bearing = argus_bearing_to(bot, bot->item->place), wanted = bearing + bot->side * turn;
    if (!nav_argus_heading_is_safe(bot, wanted, ARGUS_LONG_PROBE)) {
        bot->side = -bot->side;
        wanted = bearing + bot->side * 90;
        if (!nav_argus_heading_is_safe(bot, wanted, ARGUS_LONG_PROBE))
            wanted = bearing + 180;
    }
    return nav_along(bot->body.position, argus_direction(wanted), CIRCLING_AIM);
}

static NavVec target_of(ArgusBot *bot)
{
    NavVec goal = bot->public->body.goal, way = nav_sub(goal, bot->body.position);
    if (bot->mode == MODE_FOLLOWING)
        return argus_node(bot)->center;
    if (bot->mode == MODE_DIRECT && bot->item && !argus_item_is_there(bot->item, bot->now) &&
        fabsf(way.z) < CIRCLING_HEIGHT)
        for (size_t i = 0; i < sizeof RINGS / sizeof *RINGS; i++)
            if (nav_length_across(way) < RINGS[i].range)
                return circle(bot, RINGS[i].turn);
    return goal;
}

static void wander(ArgusBot *bot)
{
    NavRandom *random = &bot->public->random;
    if (!nav_argus_heading_is_safe(bot, bot->heading, ARGUS_LONG_PROBE)) {
        nav_argus_spin(bot);
    } else if (bot->now >= bot->next_wander) {
        bot->heading += nav_random_between(random, -WANDER_TURN, WANDER_TURN);
        bot->next_wander = bot->now + nav_random_between(random, SHORTEST_WANDER, LONGEST_WANDER);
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

// A fight takes the heading, but the bot still moves along its route and jumps for its target.
void nav_argus_steer(ArgusBot *bot)
{
    bot->fights = nav_argus_steer_in_fight(bot) && bot->door == NAV_NONE;
    if (bot->mode == MODE_FOLLOWING)
        follow_route(bot);
    if (!argus_is_playing(bot))
        return;
    if (bot->mode == MODE_IDLE) {
        if (!bot->fights)
            wander(bot);
        return;
    }
    NavVec target = target_of(bot);
    if (!bot->stands && bot->body.on_ground)
        climb_toward(bot, nav_sub(target, bot->body.position));
    if (bot->fights)
        return;
    nav_argus_open_door(bot, &target);
    if (bot->mode == MODE_IDLE)
        return;
    // With no waypoint to trust, the guard bends where it wants to go as well as where it goes.
    float wanted = argus_bearing_to(bot, target);
    if (!bot->stands && bot->mode != MODE_FOLLOWING && !nav_argus_bend(bot, &wanted)) {
        nav_trial_narrate(bot->trial, bot->public, NULL, "finds no safe heading");
        nav_argus_abandon(bot, NAV_GAVE_UP);
    }
    argus_turn_toward(bot, wanted);
}
