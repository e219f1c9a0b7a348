// Choosing how to get to the goal, and noticing that it is not working. Where the real bot would
// drop its goal for another, the trial ends.
#include "navref/argus/bot.h"

static const float DIRECT_RANGE = 300, CLOSING_RANGE = 200; // u, for a new goal and on a route
static const float STALL_DISTANCE = 12;                     // u
static const float LEAST_SPIN = 120, MOST_SPIN = 240;       // degrees
static const double LOOK_PERIOD = 0.2, STALL_PERIOD = 0.7, WANDER_SECONDS = 1.5, GOAL_SECONDS = 20;

enum { NODES_PER_FRAME = 48 };

static bool can_go_straight(ArgusBot *bot, float range)
{
    NavVec goal = bot->public->body.goal;
    return nav_distance(bot->body.position, goal) < range &&
           nav_argus_sees(&bot->space, bot->body.position, goal) &&
           nav_argus_way_is_safe(bot, goal);
}

static void go_straight(ArgusBot *bot)
{
    bot->mode = MODE_DIRECT;
    bot->public->lacks_route = false;
    nav_trial_narrate(bot->trial, bot->public, NULL, "heads straight for its goal");
}

void nav_argus_ask_for_route(ArgusBot *bot)
{
    bot->opener = NAV_NONE;
    if (can_go_straight(bot, DIRECT_RANGE)) {
        go_straight(bot);
        return;
    }
    bot->mode = MODE_WAITING;
    bot->has_route = nav_argus_route(bot->router, &bot->space, bot->body.position,
                                     bot->public->body.goal, &bot->hops);
    bot->hops_begun = 0;
    bot->frames_to_route = 1 + bot->hops.searched / NODES_PER_FRAME;
}

void nav_argus_abandon(ArgusBot *bot, NavOutcome outcome)
{
    nav_trial_report_event(bot->trial, bot->public, "abandon");
    nav_trial_drop_goal(bot->trial, bot->public, outcome);
}

static void receive_route(ArgusBot *bot)
{
    const NavArea *start = &bot->trial->level->mesh->areas[bot->hops.start];
    bot->public->lacks_route = !bot->has_route;
    if (bot->has_route) {
        bot->mode = MODE_FOLLOWING;
        nav_trial_narrate(bot->trial, bot->public, &start->center, "gets a route from node %u, at",
                          start->id);
    } else {
        nav_trial_narrate(bot->trial, bot->public, NULL, "has no route from node %u", start->id);
        nav_trial_report_failure(bot->trial, bot->public, NAV_FAILURE_NO_PATH);
        bot->mode = MODE_WANDERING;
        bot->wander_until = bot->now + WANDER_SECONDS;
    }
}

static void check_for_stall(ArgusBot *bot, bool excused)
{
    bool stalled = !excused && nav_distance(bot->body.position, bot->last_checked) < STALL_DISTANCE;
    bool again = stalled && bot->stalled_last_time;
    bot->next_stall_check = bot->now + STALL_PERIOD;
    bot->last_checked = bot->body.position;
    bot->stalled_last_time = stalled;
    if (!stalled)
        return;
    nav_trial_narrate(bot->trial, bot->public, NULL, "stalls, so it jumps and spins");
    nav_trial_report_failure(bot->trial, bot->public, NAV_FAILURE_STUCK);
    bot->wants_jump = true;
    bot->heading += nav_random_between(&bot->public->random, LEAST_SPIN, MOST_SPIN);
    if (again)
        nav_argus_abandon(bot, NAV_STUCK);
    else
        nav_argus_ask_for_route(bot);
}

static void review_goal(ArgusBot *bot)
{
    if (bot->public->must_replan) {
        bot->public->must_replan = false;
        bot->goal_taken = bot->now;
        nav_argus_ask_for_route(bot);
    } else if (bot->now - bot->goal_taken > GOAL_SECONDS) {
        nav_argus_abandon(bot, bot->public->lacks_route ? NAV_NO_PATH : NAV_OUT_OF_TIME);
    } else if (bot->mode == MODE_WANDERING && bot->now >= bot->wander_until) {
        nav_argus_ask_for_route(bot);
    } else if (bot->mode == MODE_WAITING && --bot->frames_to_route == 0) {
        receive_route(bot);
    } else if (bot->mode == MODE_FOLLOWING && bot->now >= bot->next_look) {
        bot->next_look = bot->now + LOOK_PERIOD;
        if (can_go_straight(bot, CLOSING_RANGE))
            go_straight(bot);
    }
}

// With no waypoint to trust, the guard bends where the bot wants to go as well as where it goes.
static void roam(ArgusBot *bot)
{
    if (bot->mode != MODE_WANDERING)
        nav_argus_steer_at(bot, bot->public->body.goal);
    float heading = bot->heading;
    if (!bot->body.on_ground || !nav_argus_deflect(bot, &heading))
        return;
    if (nav_length_across(bot->body.velocity) >= ARGUS_FAST && nav_argus_at_gap(bot) &&
        nav_argus_jump_lands(bot))
        bot->wants_jump = true;
    else
        bot->heading = heading;
}

void nav_argus_think(ArgusBot *bot)
{
    bool idle = bot->public->frozen || !nav_bot_has_goal(bot->public);
    bool excused = idle || bot->waits_on_mover;
    bot->stands = idle;
    bot->wants_jump = bot->waits_on_mover = false;
    if (bot->now >= bot->next_stall_check)
        check_for_stall(bot, excused);
    if (!idle && !bot->public->ledger.finished)
        review_goal(bot);
    if (idle || bot->public->ledger.finished)
        return;
    if (bot->mode == MODE_FOLLOWING)
        nav_argus_follow(bot);
    else
        roam(bot);
}
