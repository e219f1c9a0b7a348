// The check that the goal is not too high to reach, and the fixes to it. A failure here clears the
// stuck monitor and presses no key, so a bot that gets the same path again stands there for good.
#include "navref/nextbot/bot.h"

static const float DROP_COLUMN = 50; // u across from the landing, for steering on
static const float GUARD_RADIUS = 8; // u
static const double GUARD_SECONDS = 2;

static bool is_under_a_high_goal(const Nextbot *bot)
{
    const Waypoint *goal = nextbot_goal(bot);
    NavVec feet = bot->player.position;
    if (goal->position.z - feet.z <= bot->agent->max_jump || goal->ladder != NAV_NONE ||
        nav_nextbot_is_jumping(bot) || nextbot_area_is(bot, NAV_AREA_STAIRS))
        return false;
    return bot->locomotor.monitor.stuck ||
           nav_distance_across(feet, goal->position) < NEXTBOT_UNDER_GOAL;
}

// The fix that steers on from here, or NAV_NEXTBOT_FIX_COUNT.
static NavNextbotFix steering_fix(const Nextbot *bot, NavVec landing)
{
    NavVec feet = bot->player.position;
    if (nextbot_goal(bot)->kind != WAYPOINT_DROP || landing.z >= feet.z ||
        nav_distance_across(feet, landing) >= DROP_COLUMN)
        return NAV_NEXTBOT_FIX_COUNT;
    if (nextbot_has_fix(bot, NAV_FIX_STEER_ON_OFF_MESH_ONLY))
        return nav_nextbot_area_under(&bot->senses, feet, bot->agent->base.step_height) == NAV_NONE
                   ? NAV_FIX_STEER_ON_OFF_MESH_ONLY
                   : NAV_NEXTBOT_FIX_COUNT;
    return nextbot_has_fix(bot, NAV_FIX_STEER_ON) ? NAV_FIX_STEER_ON : NAV_NEXTBOT_FIX_COUNT;
}

static bool steers_on(Nextbot *bot, NavVec landing)
{
    NavNextbotFix fix = steering_fix(bot, landing);
    if (fix == NAV_NEXTBOT_FIX_COUNT)
        return false;
    NavVec feet = bot->player.position;
    bot->shared->result->fixes[fix].traces++;
    if (!nav_nextbot_is_passable(&bot->senses, feet, nav_at_height(landing, feet.z)))
        return false;
    NEXTBOT_NARRATE(bot, &landing,
                    "steers on, since the way is clear at its own height, for the landing at");
    nav_trial_report_fix(bot->trial, bot->shared, fix);
    return true;
}

// Why the bot cannot go on to the waypoint after its goal, or NULL when it can.
static const char *obstacle_to_going_on(Nextbot *bot)
{
    const Waypoint *next = nextbot_after(bot, nextbot_goal(bot));
    NavVec feet = bot->player.position;
    if (bot->locomotor.monitor.stuck)
        return "it is stuck";
    if (!next)
        return "the path ends there";
    if (next->position.z - feet.z > bot->agent->max_jump)
        return "so is the next";
    if (steers_on(bot, next->position) ||
        nav_nextbot_is_passable(&bot->senses, feet, next->position))
        return NULL;
    return "the line to the next is blocked";
}

static bool note_fall_and_see_loop(Nextbot *bot)
{
    Following *following = &bot->following;
    Fall latest = {nextbot_now(bot), bot->player.position};
    following->falls[following->fall_count++ % NEXTBOT_GUARDED_FAILURES] = latest;
    bool looping = following->fall_count >= NEXTBOT_GUARDED_FAILURES;
    for (int i = 0; i < NEXTBOT_GUARDED_FAILURES; i++)
        looping &= latest.seconds - following->falls[i].seconds <= GUARD_SECONDS &&
                   nav_distance(latest.feet, following->falls[i].feet) < GUARD_RADIUS;
    return looping;
}

static void clear_stuck_unless_guarded(Nextbot *bot)
{
    bool looping = note_fall_and_see_loop(bot);
    if (looping && nextbot_has_fix(bot, NAV_FIX_LOOP_GUARD_REQUESTS_MOVE)) {
        bot->locomotor.monitor.move_requested = nextbot_now(bot);
        nav_trial_report_fix(bot->trial, bot->shared, NAV_FIX_LOOP_GUARD_REQUESTS_MOVE);
    } else if (looping && nextbot_has_fix(bot, NAV_FIX_LOOP_GUARD)) {
        nav_trial_report_fix(bot->trial, bot->shared, NAV_FIX_LOOP_GUARD);
    } else {
        nav_nextbot_clear_stuck(bot);
    }
}

bool nav_nextbot_check_overhead(Nextbot *bot)
{
    const char *obstacle = is_under_a_high_goal(bot) ? obstacle_to_going_on(bot) : NULL;
    if (!obstacle)
        return false;
    NEXTBOT_NARRATE(bot, NULL,
                    "fails (fell_off) and presses no key: its waypoint is %.0f u up, and %s",
                    (double)(nextbot_goal(bot)->position.z - bot->player.position.z), obstacle);
    nav_nextbot_on_failure(bot, NAV_FAILURE_FELL_OFF);
    clear_stuck_unless_guarded(bot);
    return true;
}
