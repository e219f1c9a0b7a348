#include "navref/trial/ledger.h"

#include <stdlib.h>

static const float FULL_HEALTH = 100;

typedef struct {
    NavTrial trial;
    void *follower_state;
    uint32_t next_cue;
} Run;

static void sample(const NavTrial *trial, const NavBot *bot)
{
    const NavObserver *observer = &trial->setup->observer;
    if (observer->sample)
        observer->sample(observer->context, nav_trial_moment(trial, bot));
}

static bool place_is_taken(const NavTrial *trial, const NavAgent *agent, NavFit place)
{
    NavBox hull = nav_box_moved(nav_agent_hull(agent, place.crouched), place.position);
    for (const NavBot *other = trial->bots; other < trial->bots + trial->bot_count; other++)
        if (other->present && nav_boxes_overlap(hull, nav_bot_bounds(other)))
            return true;
    return false;
}

static void enter(Run *run, uint32_t index, NavFit place)
{
    NavBot *bot = &run->trial.bots[index];
    const NavBotSetup *setup = bot->setup;
    bot->present = true;
    bot->trip.dead = false;
    bot->frozen = setup->frozen_seconds > 0;
    bot->health = FULL_HEALTH;
    bot->body = (NavBody){.position = place.position,
                          .velocity = setup->velocity,
                          .yaw = setup->yaw,
                          .crouched = place.crouched,
                          .area = setup->last_area,
                          .goal = place.position};
    nav_ledger_open(&run->trial, bot);
    run->trial.setup->follower->place(run->follower_state, index);
    nav_trial_report_event(&run->trial, bot, "spawn");
    sample(&run->trial, bot);
}

static void admit_bots(Run *run)
{
    NavTrial *trial = &run->trial;
    for (uint32_t i = 0; i < trial->bot_count; i++) {
        NavBot *bot = &trial->bots[i];
        const NavBotSetup *setup = bot->setup;
        if (bot->present || bot->ledger.finished || trial->seconds < setup->enter_seconds ||
            trial->seconds < bot->trip.respawn_time)
            continue;
        NavFit place = trial->setup->roaming
                           ? nav_trips_find_spawn(trial, bot)
                           : (NavFit){true, setup->crouched, setup->position, NAV_NO_PART};
        if (place.found && !place_is_taken(trial, setup->agent, place))
            enter(run, i, place);
        else if (trial->seconds >= setup->enter_seconds + setup->limit_seconds)
            bot->ledger.finished = true;
    }
}

static void give_cue(Run *run, const NavCue *cue)
{
    NavBot *bot = &run->trial.bots[cue->bot];
    if (!bot->present)
        return;
    bot->must_replan |= cue->kind != NAV_CUE_MOVE;
    if (cue->kind == NAV_CUE_MOVE) {
        bot->shove = nav_add(bot->shove, cue->position);
    } else if (cue->kind == NAV_CUE_RETARGET) {
        bot->body.goal = cue->position;
        nav_trial_narrate(&run->trial, bot, &cue->position, "is sent instead to");
    } else if (cue->kind == NAV_CUE_WARP) {
        bot->body.position = cue->position;
        bot->body.velocity = (NavVec){0, 0, 0};
        bot->body.area = NAV_NONE;
        run->trial.setup->follower->place(run->follower_state, cue->bot);
        nav_trial_narrate(&run->trial, bot, NULL, "is warped here");
    }
}

static void give_due_cues(Run *run)
{
    const NavTrialSetup *setup = run->trial.setup;
    while (run->next_cue < setup->cue_count &&
           setup->cues[run->next_cue].seconds <= run->trial.seconds)
        give_cue(run, &setup->cues[run->next_cue++]);
}

static void review_bots(NavTrial *trial)
{
    uint32_t stride = trial->setup->observer.ticks_per_sample;
    bool sample_due = stride <= 1 || trial->tick % stride == 0;
    for (NavBot *bot = trial->bots; bot < trial->bots + trial->bot_count; bot++) {
        if (!bot->present)
            continue;
        if (!bot->ledger.finished && !bot->trip.dead)
            nav_ledger_review(trial, bot);
        bot->present = !bot->ledger.finished && !bot->trip.dead;
        if (sample_due || !bot->present)
            sample(trial, bot);
        bot->frozen = trial->seconds - bot->ledger.entered < bot->setup->frozen_seconds;
    }
}

static bool is_busy(const NavTrial *trial, const NavBot *bot)
{
    return trial->setup->roaming ? trial->seconds < bot->setup->limit_seconds
                                 : !bot->ledger.finished && bot->setup->goal_count;
}

static bool is_over(const NavTrial *trial)
{
    for (const NavBot *bot = trial->bots; bot < trial->bots + trial->bot_count; bot++)
        if (is_busy(trial, bot))
            return trial->seconds >= NAV_LONGEST_TRIAL || trial->out_of_memory;
    return true;
}

static void run_to_the_end(Run *run)
{
    NavTrial *trial = &run->trial;
    const NavFollower *follower = trial->setup->follower;
    while (!is_over(trial)) {
        admit_bots(run);
        give_due_cues(run);
        trial->seconds = ++trial->tick * (double)follower->tick_seconds;
        follower->tick(run->follower_state);
        review_bots(trial);
    }
    for (NavBot *bystander = trial->bots; bystander < trial->bots + trial->bot_count; bystander++)
        if (bystander->present)
            nav_ledger_close(trial, bystander, NAV_REACHED);
}

bool nav_trial_run(const NavTrialSetup *setup, NavResult *results)
{
    NavBot *bots = calloc((size_t)setup->bot_count + 1, sizeof *bots);
    if (!bots)
        return false;
    for (uint32_t i = 0; i < setup->bot_count; i++) {
        // This stands for a bot that never finds room to enter.
        results[i] = (NavResult){
            .outcome = NAV_OUT_OF_TIME, .end = setup->bots[i].position, .link = NAV_NONE};
        bots[i] = (NavBot){.setup = &setup->bots[i],
                           .random = nav_random_stream(setup->seed, i),
                           .link = NAV_NONE,
                           .result = &results[i]};
    }

    Run run = {.trial = {setup, &setup->level, bots, .bot_count = setup->bot_count}};
    run.follower_state = setup->follower->begin(&run.trial);
    bool began = run.follower_state != NULL;
    if (began) {
        run_to_the_end(&run);
        setup->follower->end(run.follower_state);
    }
    free(bots);
    return began && !run.trial.out_of_memory;
}
