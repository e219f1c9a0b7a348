#include "navref/nextbot/ladder.h"

static const float GOAL_TOLERANCE = 25;     // u across, at any height
static const float PLANE_THICKNESS = 1e-4f; // u

// Whether the bot is beyond the upright plane that bisects the turn at the goal, and can go on.
static bool has_passed(Nextbot *bot, const Waypoint *goal, const Waypoint *next)
{
    const NavAgent *body = &bot->agent->base;
    NavVec feet = bot->player.position, to_goal = nav_sub(goal->position, feet);
    NavVec onward =
        goal[-1].ladder != NAV_NONE ? goal->forward : nav_add(goal[-1].forward, goal->forward);
    return nav_dot(to_goal, nav_at_height(onward, 0)) < PLANE_THICKNESS &&
           to_goal.z < body->step_height && to_goal.z > -body->height &&
           nav_nextbot_can_walk_straight(&bot->senses, feet, next->position);
}

static bool has_reached_goal(Nextbot *bot)
{
    const Waypoint *goal = nextbot_goal(bot), *next = nextbot_after(bot, goal);
    NavVec feet = bot->player.position;
    float step = bot->agent->base.step_height;
    if (bot->following.goal == 0)
        return true;
    if (next && goal->kind == WAYPOINT_DROP)
        return feet.z - next->position.z < step;
    if (next && goal->kind == WAYPOINT_CLIMB)
        return feet.z > goal->position.z + step;
    return nav_distance_across(feet, goal->position) < GOAL_TOLERANCE ||
           (next && has_passed(bot, goal, next));
}

static bool can_skip_goal(Nextbot *bot)
{
    const Waypoint *goal = nextbot_goal(bot), *next = nextbot_after(bot, goal);
    NavVec feet = bot->player.position;
    return next && goal->kind == WAYPOINT_WALK && next->kind == WAYPOINT_WALK &&
           nav_distance(feet, goal->position) < bot->agent->skip_range &&
           next->position.z <= feet.z + bot->agent->base.step_height &&
           nav_nextbot_can_walk_straight(&bot->senses, feet, next->position);
}

// False when the path is done.
static bool advance_goal(Nextbot *bot)
{
    if (!has_reached_goal(bot))
        return true;
    if (!nextbot_after(bot, nextbot_goal(bot))) {
        if (!nextbot_is_grounded(bot))
            return true;
        NEXTBOT_NARRATE(bot, &nextbot_goal(bot)->position, "takes its path for done, at");
        bot->path.count = 0;
        return false;
    }
    uint32_t reached = bot->following.goal;
    while (nextbot_is_grounded(bot) && can_skip_goal(bot))
        bot->following.goal++;
    if (bot->following.goal == reached)
        bot->following.goal++;

    const Waypoint *goal = nextbot_goal(bot);
    bot->shared->link = goal->link;
    NEXTBOT_NARRATE(bot, &goal->position, "heads for a %s waypoint into area %u, at",
                    nav_nextbot_waypoint_name(goal->kind),
                    bot->trial->level->mesh->areas[goal->area].id);
    return true;
}

void nav_nextbot_follow(Nextbot *bot)
{
    if (nav_nextbot_follow_ladder(bot) || !advance_goal(bot))
        return;
    const Waypoint *goal = nextbot_goal(bot), *aim = goal + (goal->kind == WAYPOINT_CLIMB);
    if (nav_distance_across(bot->player.position, aim->position) == 0) {
        NEXTBOT_NARRATE(bot, NULL, "fails (fail_stuck): its waypoint is exactly above or below");
        nav_nextbot_on_failure(bot, NAV_FAILURE_FAIL_STUCK);
        return;
    }
    nav_nextbot_consider_leaps(bot);
    if (nav_nextbot_check_overhead(bot))
        return;

    NavVec target = nav_nextbot_avoid(bot, nextbot_goal(bot)->position);
    if (nextbot_is_grounded(bot))
        nav_nextbot_face(bot, target);
    nav_nextbot_approach(bot, target);
}
