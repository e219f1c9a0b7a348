#include "study/replay/trails.h"

#include "study/trials/trial_bots.h"

static const float TRAIL_STRIDE = 2; // u between the points that are kept

typedef struct {
    const TrialBots *trial_bots;
    const Start *start;
    Trail trail;
} Tracker;

static void extend_trail(void *context, NavMoment moment)
{
    Tracker *tracker = context;
    NavVec position = moment.body->position;
    if (tracker->trial_bots->starts.items[moment.bot] == tracker->start &&
        (!tracker->trail.points.count ||
         nav_distance(position, ARRAY_LAST(tracker->trail.points)) >= TRAIL_STRIDE))
        ARRAY_PUSH(tracker->trail.points, position);
}

static bool went_wrong(const Attempt *attempt)
{
    return attempt->troubled || attempt_failed(attempt);
}

static Trail trail_of(const Experiment *experiment, const ReplayArm *arm, const Attempt *attempt)
{
    TrialBots trial_bots = trial_bots_make(experiment_of(experiment, &arm->variant),
                                           &arm->variant.level, attempt->trial);
    Tracker tracker = {&trial_bots, attempt->start, {.failed = went_wrong(attempt)}};
    trial_bots_run(&trial_bots, (NavObserver){.context = &tracker, .sample = extend_trail});
    trial_bots_free(&trial_bots);
    return tracker.trail;
}

Trails trails_of_arm(const Experiment *experiment, const ReplayArm *arm, size_t most)
{
    size_t total = arm->every_bot.count, wrong = 0;
    ARRAY_EACH(const Attempt, attempt, arm->every_bot)
        wrong += went_wrong(attempt);
    size_t wrong_share = total > most ? (wrong * most + total - 1) / total : wrong;
    size_t left[] = {most - wrong_share, wrong_share}; // by whether it went wrong

    Trails trails = {0};
    ARRAY_EACH(const Attempt, attempt, arm->every_bot) {
        if (!left[went_wrong(attempt)])
            continue;
        left[went_wrong(attempt)]--;
        ARRAY_PUSH(trails, trail_of(experiment, arm, attempt));
    }
    return trails;
}

static Trail plan_of(const Experiment *experiment, const Start *start)
{
    const NavLevel *level = &experiment->origin;
    const NavAgent *agent = start->bot.agent ? start->bot.agent : experiment->agents.items[0];
    uint32_t believed = start->bot.last_area;
    NavVec from = believed == NAV_NONE ? start->bot.position : level->mesh->areas[believed].center;
    Trail plan = {0};
    ARRAY_EACH(const NavGoal, goal, start->goals) {
        NavRoute route = route_planned(experiment->follower, level, agent, from, goal->position);
        for (uint32_t i = 0; i < route.count; i++)
            ARRAY_PUSH(plan.points, route.points[i].position);
        free(route.points);
        from = goal->position;
    }
    return plan;
}

Trails trails_planned(const Experiment *experiment)
{
    Trails plans = {0};
    ARRAY_EACH(const Start, start, experiment->script.starts)
        ARRAY_PUSH(plans, plan_of(experiment, start));
    return plans;
}

void trails_free(Trails *trails)
{
    ARRAY_EACH(Trail, trail, *trails)
        ARRAY_FREE(trail->points);
    ARRAY_FREE(*trails);
}
