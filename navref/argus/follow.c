// Steering from waypoint to waypoint.
#include "navref/argus/bot.h"

static const float ARRIVAL_FROM_ABOVE = 220;               // u
static const float CORNER_RANGE = 112;                     // u across
static const float LIP_DROP = 120;                         // u
static const float LIP_SLOW = 80, LIP_STEP_SPEED = 240;    // u/s
static const double CLIMB_PAUSE = 0.8, LIP_STEP_PAUSE = 1; // s

void nav_argus_steer_at(ArgusBot *bot, NavVec place)
{
    NavVec way = nav_sub(place, bot->body.position);
    float most = bot->agent->turn_rate * bot->frame_seconds;
    float turn = nav_clamp(argus_turn(bot->heading, argus_bearing(way)), -most, most);
    bot->heading = argus_turn(0, bot->heading + turn);
    if (bot->body.on_ground && way.z > NAV_ARGUS_CLIMB_RISE &&
        nav_length_across(way) < NAV_ARGUS_CLIMB_RANGE && bot->now >= bot->next_climb) {
        bot->wants_jump = true;
        bot->next_climb = bot->now + CLIMB_PAUSE;
    }
}

// The `hop`th link of the route, or NULL.
static const NavLink *link_at(const ArgusBot *bot, uint32_t hop)
{
    return hop < bot->hops.count ? &bot->trial->level->mesh->links[bot->hops.links[hop]] : NULL;
}

static const NavLink *present_link(const ArgusBot *bot)
{
    return bot->hops_begun ? link_at(bot, bot->hops_begun - 1) : NULL;
}

static uint32_t present_node(const ArgusBot *bot)
{
    return bot->hops_begun ? present_link(bot)->to : bot->hops.start;
}

static NavVec target_of(const ArgusBot *bot)
{
    return bot->trial->level->mesh->areas[present_node(bot)].center;
}

static bool has_arrived(ArgusBot *bot)
{
    NavVec from_node = nav_sub(bot->body.position, target_of(bot));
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
    const NavLink *next = link_at(bot, bot->hops_begun);
    NavVec here = bot->body.position;
    return next && (next->kind == NAV_LINK_WALK || next->kind == NAV_LINK_DROP) &&
           nav_distance_across(here, next->start) < CORNER_RANGE &&
           fabsf(next->end.z - here.z) < NAV_ARGUS_ARRIVAL &&
           nav_argus_sees(&bot->space, here, next->end) &&
           nav_argus_heading_is_safe(bot, argus_bearing(nav_sub(next->end, here)),
                                     ARGUS_LONG_PROBE);
}

static const char *feat_of(NavLinkKind kind)
{
    return kind == NAV_LINK_ROCKET_JUMP   ? "a rocket jump"
           : kind == NAV_LINK_SPRINT_JUMP ? "a sprint jump"
           : kind == NAV_LINK_SWIM        ? "swimming"
                                          : NULL;
}

static void begin_next_hop(ArgusBot *bot)
{
    const NavLink *link = link_at(bot, bot->hops_begun);
    bot->public->body.area = present_node(bot);
    if (!link) {
        bot->mode = MODE_DIRECT;
        nav_trial_narrate(bot->trial, bot->public, NULL, "is past its last node");
        return;
    }
    bot->public->link = bot->hops.links[bot->hops_begun++];
    bot->hop_begun = bot->now;
    nav_trial_narrate(bot->trial, bot->public, &link->end, "takes the %s link to node %u, at",
                      nav_link_kind_name(link->kind), bot->trial->level->mesh->areas[link->to].id);
    if (feat_of(link->kind))
        nav_trial_cannot_simulate(bot->trial, bot->public, feat_of(link->kind));
}

static void step_off_lip(ArgusBot *bot)
{
    NavVec way = nav_sub(target_of(bot), bot->body.position);
    if (!argus_has_fix(bot, NAV_FIX_LIP_STEP) || way.z >= -LIP_DROP ||
        bot->now < bot->next_lip_step || nav_length_across(bot->body.velocity) >= LIP_SLOW ||
        !nav_argus_heading_is_safe(bot, argus_bearing(way), ARGUS_LONG_PROBE))
        return;
    bot->body.velocity = nav_scale(argus_direction(argus_bearing(way)), LIP_STEP_SPEED);
    bot->body.on_ground = false;
    bot->next_lip_step = bot->now + LIP_STEP_PAUSE;
    nav_trial_report_fix(bot->trial, bot->public, NAV_FIX_LIP_STEP);
}

static bool is_ride(const NavLink *link)
{
    return link && (link->kind == NAV_LINK_LIFT || link->kind == NAV_LINK_TRAIN);
}

void nav_argus_follow(ArgusBot *bot)
{
    if (has_arrived(bot) || cuts_corner(bot))
        begin_next_hop(bot);
    const NavLink *link = present_link(bot);
    if (bot->mode != MODE_FOLLOWING || bot->public->ledger.finished ||
        (link && nav_argus_handle_mover(bot, link)))
        return;
    if (!is_ride(link) &&
        nav_distance_across(bot->body.position, target_of(bot)) > NAV_ARGUS_LEASH) {
        nav_trial_narrate(bot->trial, bot->public, NULL, "is too far from its node");
        nav_argus_ask_for_route(bot);
        return;
    }
    nav_argus_steer_at(bot, target_of(bot));
    if (!bot->body.on_ground)
        return;
    if (link && (link->kind == NAV_LINK_JUMP || link->kind == NAV_LINK_DOOR_JUMP) &&
        nav_length_across(bot->body.velocity) >= ARGUS_FAST && nav_argus_at_gap(bot))
        bot->wants_jump = true;
    step_off_lip(bot);
}
