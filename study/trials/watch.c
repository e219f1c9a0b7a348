#include "study/trials/watch.h"

#include "study/level/place.h"

static const float TRAIL_STRIDE = 2; // u between the points that are kept

enum { LONGEST_CYCLE = 6 }; // remarks

char *place_text(const Frame *frame, NavVec inner)
{
    return place_coordinates(frame_out(frame, inner), frame, ",");
}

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
    TrialBots trial_bots = trial_bots_make(experiment, &arm->variant.level, attempt->trial);
    Tracker tracker = {&trial_bots, attempt->start, {.failed = went_wrong(attempt)}};
    trial_bots_run(&trial_bots, (NavObserver){.context = &tracker, .sample = extend_trail});
    trial_bots_free(&trial_bots);
    return tracker.trail;
}

Trails watch_trails(const Experiment *experiment, const ReplayArm *arm, size_t most)
{
    size_t total = arm->attempts.count, wrong = 0;
    ARRAY_EACH(const Attempt, attempt, arm->attempts)
        wrong += went_wrong(attempt);
    size_t wrong_share = total > most ? (wrong * most + total - 1) / total : wrong;
    size_t left[] = {most - wrong_share, wrong_share}; // by whether it went wrong

    Trails trails = {0};
    ARRAY_EACH(const Attempt, attempt, arm->attempts) {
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

Trails watch_plans(const Experiment *experiment)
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

typedef struct {
    const Frame *frame;
    const TrialBots *trial_bots;
    Story story;
} Teller;

static bool same_remarks(const Remark *a, const Remark *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].bot != b[i].bot || strcmp(a[i].text, b[i].text) != 0 || b[i].times != 1 ||
            a[i].times != a[0].times)
            return false;
    return true;
}

// When the story ends with the same run of remarks twice, the second goes into the first.
static void fold_cycle(Story *story)
{
    for (size_t length = 1; length <= LONGEST_CYCLE && 2 * length <= story->count; length++) {
        Remark *again = story->items + story->count - length, *first = again - length;
        if (!same_remarks(first, again, length))
            continue;
        for (size_t i = 0; i < length; i++) {
            first[i].times++;
            first[i].until = again[i].seconds;
            free(again[i].text);
        }
        story->count -= length;
        return;
    }
}

static void tell(void *context, NavMoment moment, const char *text, const NavVec *place)
{
    Teller *teller = context;
    char *where = place ? place_text(teller->frame, *place) : NULL;
    ARRAY_PUSH(teller->story,
               (Remark){moment.seconds, moment.seconds,
                        teller->trial_bots->starts.items[moment.bot]->name,
                        frame_out(teller->frame, moment.body->position),
                        where ? mem_format("%s %s", text, where) : mem_string(text), 1});
    free(where);
    fold_cycle(&teller->story);
}

Story watch_story(const Experiment *experiment, const Variant *variant, size_t trial)
{
    TrialBots trial_bots = trial_bots_make(experiment, &variant->level, trial);
    Teller teller = {&experiment->frame, &trial_bots, {0}};
    trial_bots_run(&trial_bots, (NavObserver){.context = &teller, .narrate = tell});
    trial_bots_free(&trial_bots);
    return teller.story;
}

void story_free(Story *story)
{
    ARRAY_EACH(Remark, remark, *story)
        free(remark->text);
    ARRAY_FREE(*story);
}
