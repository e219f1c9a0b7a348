#include "navref/nextbot/devices.h"
#include "navref/nextbot/ladder.h"

static const double NOISE_SECONDS = 10; // for which a draw of route noise lasts

static void narrate_plan(const Nextbot *bot)
{
    const Path *path = &bot->path;
    const NavMesh *mesh = bot->trial->level->mesh;
    if (!path->count) {
        NEXTBOT_NARRATE(bot, NULL, "finds no area for itself or its goal, so it has no path");
        return;
    }
    NEXTBOT_NARRATE(bot, &path->points[path->count - 1].position,
                    "plans from area %u%s: a %s path of %u waypoints, ending at",
                    mesh->areas[bot->area].id, path->goal_unseen ? " to a goal with no area" : "",
                    path->status == NAV_ROUTE_COMPLETE ? "complete" : "partial", path->count);
}

static void plan(Nextbot *bot)
{
    Path *path = &bot->path;
    PathRequest request = {bot->area, bot->player.position, bot->shared->body.goal};
    bot->search->noise_seed = bot->noise_seed + (uint64_t)(nextbot_now(bot) / NOISE_SECONDS);
    nav_nextbot_path_plan(path, bot->search, &bot->senses, request);
    narrate_plan(bot);
    if (nextbot_has_fix(bot, NAV_FIX_USABLE_PATH) &&
        nav_nextbot_path_ends_overhead(path, &bot->senses)) {
        NEXTBOT_NARRATE(bot, NULL, "refuses the path, whose last leg rises more than a jump");
        nav_trial_report_fix(bot->trial, bot->shared, NAV_FIX_USABLE_PATH);
        path->count = 0;
        path->status = NAV_ROUTE_NONE;
    }
    bot->planned = nextbot_now(bot);
    bot->following.goal = bot->following.cap_goal = 0;
    bot->following.next_avoidance = 0;
    bot->shared->must_replan = false;
    bot->shared->lacks_route = path->status != NAV_ROUTE_COMPLETE;
}

static bool needs_plan(const Nextbot *bot)
{
    float interval = bot->shared->setup->replan_seconds;
    return !bot->path.count || bot->shared->must_replan ||
           (interval > 0 && nextbot_now(bot) - bot->planned >= interval);
}

// An action carries on over a new path, which the follower has then not yet seen.
static void run_action(Nextbot *bot)
{
    if (bot->shared->must_replan)
        plan(bot);
    if (bot->action.kind == ACTION_APPROACH)
        nav_nextbot_run_approach(bot);
    else
        nav_nextbot_run_climb(bot);
}

void nav_nextbot_behave(Nextbot *bot)
{
    if (!nav_bot_has_goal(bot->shared))
        return;
    if (bot->action.kind != ACTION_NONE) {
        run_action(bot);
        return;
    }
    if (nav_nextbot_attack_breakable(bot))
        return;
    if (needs_plan(bot))
        plan(bot);

    // Stock ignores whether planning worked, and follows whatever it got.
    if (bot->shared->lacks_route && bot->shared->body.seeks_cover &&
        nextbot_has_fix(bot, NAV_FIX_COVER_REPICK)) {
        nav_trial_report_fix(bot->trial, bot->shared, NAV_FIX_COVER_REPICK);
        nav_trial_pick_again(bot->trial, bot->shared);
    } else if (bot->path.count) {
        nav_nextbot_follow(bot);
        nav_nextbot_hand_over_to_ladder(bot);
    }
}

void nav_nextbot_on_failure(Nextbot *bot, NavFailure failure)
{
    nav_trial_report_failure(bot->trial, bot->shared, failure);
    if (bot->action.kind == ACTION_NONE)
        bot->path.count = 0;
    if (failure != NAV_FAILURE_STUCK)
        return;
    bool left = nav_random_below(&bot->shared->random, 2);
    NEXTBOT_NARRATE(bot, NULL, "is stuck: it jumps%s and steps %s",
                    bot->path.count ? "" : ", drops its path", left ? "left" : "right");
    nav_nextbot_jump(bot);
    bot->keys |= left ? KEY_LEFT : KEY_RIGHT;
}
