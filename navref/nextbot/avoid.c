// Two feelers that steer a bot around what is just ahead. They know nothing of edges.
#include "navref/nextbot/bot.h"

static const double AVOID_INTERVAL_SECONDS = 0.5;
static const float NEAR_CLIMB = 50;    // u
static const float FEELER_SPACING = 2; // u between a feeler and the bot's centre line
static const float FEELER_LENGTH = 30; // u
static const float FAST_FEELER_LENGTH = 50;
static const float FAST_MARGIN = 1; // u/s over the base speed
static const float EQUAL_BLOCKAGE = 0.01f;
static const float FORWARD_WEIGHT = 0.5f; // against the blockage, which pushes sideways
static const float DETOUR_DISTANCE = 100; // u

// The share of its length that a feeler cannot travel. `offset` is from the feet.
static float blockage(Nextbot *bot, NavVec offset, NavVec heading)
{
    const NavNextbotAgent *agent = bot->agent;
    bool fast =
        nav_length(bot->player.velocity) > agent->speed * agent->weapon_factor + FAST_MARGIN;
    NavVec from = nav_add(bot->player.position, offset);
    NavVec to = nav_along(from, heading, fast ? FAST_FEELER_LENGTH : FEELER_LENGTH);
    NavBox box = nav_nextbot_probe_box(agent, agent->base.width / 2);
    NavTrace trace = nextbot_sweep(&bot->senses, box, from, to);
    if (agent->solid_bodies)
        nav_nextbot_meet_bodies(bot, box, from, to, &trace);
    return trace.start_solid ? 1 : 1 - trace.fraction;
}

static bool may_avoid(const Nextbot *bot)
{
    const Waypoint *goal = nextbot_goal(bot);
    return nextbot_is_grounded(bot) && !nav_nextbot_is_jumping(bot) &&
           !nextbot_area_is(bot, NAV_AREA_PRECISE) &&
           (goal->kind != WAYPOINT_CLIMB ||
            nav_distance_across(bot->player.position, goal->position) > NEAR_CLIMB);
}

NavVec nav_nextbot_avoid(Nextbot *bot, NavVec target)
{
    double now = nextbot_now(bot);
    if (now < bot->following.next_avoidance)
        return target;
    bot->following.next_avoidance = now + AVOID_INTERVAL_SECONDS;
    if (!may_avoid(bot))
        return target;

    NavVec feet = bot->player.position, heading = nav_heading(feet, target);
    NavVec leftward = {-heading.y, heading.x, 0};
    float offset = bot->agent->base.width / 4 + FEELER_SPACING;
    float left = blockage(bot, nav_scale(leftward, offset), heading);
    float right = blockage(bot, nav_scale(leftward, -offset), heading);
    if (fabsf(left - right) < EQUAL_BLOCKAGE)
        return target;

    bot->following.next_avoidance = now;
    NEXTBOT_NARRATE(bot, NULL, "veers %s around something ahead", right > left ? "left" : "right");
    NavVec detour =
        nav_along(nav_scale(heading, FORWARD_WEIGHT), leftward, right > left ? right : -left);
    return nav_along(feet, nav_unit(detour), DETOUR_DISTANCE);
}
