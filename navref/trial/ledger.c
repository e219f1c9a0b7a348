#include "navref/trial/ledger.h"

static const float PROGRESS_RADIUS = 100; // u; a bot that stays within it is going nowhere
static const double STALL_SECONDS = 5;    // within that radius
static const double RECENT_SECONDS = 2;   // a failure this near the end explains it
static const float BELOW_THE_WORLD = 256; // u under its lowest part
static const float HURT_PER_SECOND = 100; // the map's own rate is not known; most volumes kill
static const uint32_t TICKS_PER_HURT_CHECK = 8;
static const double LONG_AGO = -1e9;

const char *nav_outcome_name(NavOutcome outcome)
{
    static const char *const NAMES[NAV_OUTCOME_COUNT] = {
        [NAV_REACHED] = "reached",
        [NAV_LOOPED] = "looped",
        [NAV_STUCK] = "stuck",
        [NAV_NO_PATH] = "no_path",
        [NAV_GAVE_UP] = "gave_up",
        [NAV_DIED] = "died",
        [NAV_STALLED] = "stalled",
        [NAV_OUT_OF_TIME] = "out_of_time",
        [NAV_NOT_SIMULATED] = "not_simulated",
    };
    return NAMES[outcome];
}

static void take_goal(NavBot *bot, uint32_t goal)
{
    bot->ledger.goal = goal;
    bot->must_replan = true;
    if (goal < bot->setup->goal_count) {
        bot->body.goal = bot->setup->goals[goal].position;
        bot->body.seeks_cover = bot->setup->goals[goal].cover;
    }
}

void nav_ledger_open(const NavTrial *trial, NavBot *bot)
{
    NavLedger *ledger = &bot->ledger;
    *ledger = (NavLedger){
        .entered = trial->seconds, .anchor_time = trial->seconds, .anchor = bot->body.position};
    for (int i = 0; i < NAV_FAILURE_COUNT; i++)
        ledger->failed[i] = LONG_AGO;
    for (int i = 0; i < NAV_MOST_FIXES; i++)
        ledger->fix_acted[i] = LONG_AGO;
    take_goal(bot, trial->setup->roaming ? bot->setup->goal_count : 0);
}

void nav_ledger_close(NavTrial *trial, NavBot *bot, NavOutcome outcome)
{
    bot->result->outcome = outcome;
    bot->result->seconds = (float)(trial->seconds - bot->ledger.entered);
    bot->result->end = bot->body.position;
    if (bot->result->link == NAV_NONE)
        bot->result->link = bot->link;
    bot->ledger.finished = true;
}

static void end_trip(NavTrial *trial, NavBot *bot, NavOutcome outcome)
{
    if (trial->setup->roaming)
        nav_trips_end(trial, bot, outcome);
    else
        nav_ledger_close(trial, bot, outcome);
}

static void end_errand(NavTrial *trial, NavBot *bot)
{
    const NavBotSetup *setup = bot->setup;
    uint32_t next = bot->ledger.goal + 1;
    while (next < setup->goal_count && setup->goals[next - 1].cover && setup->goals[next].cover)
        next++;
    take_goal(bot, next);
    if (next >= setup->goal_count)
        end_trip(trial, bot, bot->ledger.gave_up ? NAV_GAVE_UP : NAV_REACHED);
}

bool nav_trial_pick_again(NavTrial *trial, NavBot *bot)
{
    const NavGoal *goals = bot->setup->goals;
    uint32_t next = bot->ledger.goal + 1;
    if (next < bot->setup->goal_count && goals[next].cover &&
        nav_distance(goals[next].position, bot->body.goal) > 0) {
        take_goal(bot, next);
        nav_trial_narrate(trial, bot, &bot->body.goal, "picks other cover, at");
        return true;
    }
    nav_trial_narrate(trial, bot, NULL, "has no other cover to pick, and gives up");
    bot->ledger.gave_up = true;
    end_errand(trial, bot);
    return false;
}

void nav_trial_cannot_simulate(NavTrial *trial, NavBot *bot, const char *lacking)
{
    nav_trial_narrate(trial, bot, NULL, "needs %s, which is not simulated", lacking);
    bot->result->lacking = lacking;
    end_trip(trial, bot, NAV_NOT_SIMULATED);
}

void nav_trial_drop_goal(NavTrial *trial, NavBot *bot, NavOutcome outcome)
{
    nav_trial_narrate(trial, bot, NULL, "drops its goal: %s", nav_outcome_name(outcome));
    end_trip(trial, bot, outcome);
}

static bool has_arrived(const NavBot *bot)
{
    const NavBody *body = &bot->body;
    if (!nav_bot_has_goal(bot) || bot->arrived)
        return nav_bot_has_goal(bot);
    if (bot->judges_arrival)
        return false;
    return body->move == NAV_MOVE_WALK &&
           fabsf(body->position.z - body->goal.z) <= NAV_ARRIVAL_HEIGHT &&
           nav_distance_across(body->position, body->goal) <= NAV_ARRIVAL_ACROSS;
}

static void suffer_the_world(const NavTrial *trial, NavBot *bot)
{
    const NavWorld *world = trial->level->world;
    NavVec knees = nav_raised(bot->body.position, bot->setup->agent->step_height);
    if (knees.z < world->bounds.min.z - BELOW_THE_WORLD)
        bot->health = 0;
    else if (nav_world_contents(world, knees) & NAV_HURT)
        bot->health -=
            HURT_PER_SECOND * (float)TICKS_PER_HURT_CHECK * trial->setup->follower->tick_seconds;
}

static bool failed_lately(const NavTrial *trial, const NavBot *bot, NavFailure failure)
{
    return trial->seconds - bot->ledger.failed[failure] <= RECENT_SECONDS;
}

static NavOutcome why_it_did_not_arrive(const NavTrial *trial, const NavBot *bot)
{
    if (bot->lacks_route)
        return NAV_NO_PATH;
    if (failed_lately(trial, bot, NAV_FAILURE_STUCK))
        return NAV_STUCK;
    double stayed = trial->seconds - bot->ledger.anchor_time;
    if (stayed >= RECENT_SECONDS && (failed_lately(trial, bot, NAV_FAILURE_FELL_OFF) ||
                                     failed_lately(trial, bot, NAV_FAILURE_FAIL_STUCK)))
        return NAV_LOOPED;
    if (stayed < STALL_SECONDS)
        return NAV_OUT_OF_TIME;
    return bot->ledger.failed[NAV_FAILURE_STUCK] >= bot->ledger.anchor_time ? NAV_STUCK
                                                                            : NAV_STALLED;
}

static bool is_out_of_time(const NavTrial *trial, const NavBot *bot)
{
    if (trial->setup->roaming)
        return trial->seconds >= bot->trip.deadline;
    return trial->seconds - bot->ledger.entered >= bot->setup->limit_seconds ||
           trial->seconds >= NAV_LONGEST_TRIAL;
}

void nav_ledger_review(NavTrial *trial, NavBot *bot)
{
    NavLedger *ledger = &bot->ledger;
    if (bot->frozen || nav_distance(bot->body.position, ledger->anchor) > PROGRESS_RADIUS) {
        ledger->anchor = bot->body.position;
        ledger->anchor_time = trial->seconds;
    }
    if (trial->tick % TICKS_PER_HURT_CHECK == 0 && !trial->setup->follower->keeps_to_mesh)
        suffer_the_world(trial, bot);

    if (bot->health <= 0) {
        nav_trial_narrate(trial, bot, NULL, "dies");
        nav_trial_report_event(trial, bot, "death");
        end_trip(trial, bot, NAV_DIED);
    } else if (has_arrived(bot)) {
        nav_trial_narrate(trial, bot, &bot->body.goal, "arrives at its goal,");
        end_errand(trial, bot);
    } else if (nav_bot_has_goal(bot) && is_out_of_time(trial, bot)) {
        NavOutcome outcome = why_it_did_not_arrive(trial, bot);
        nav_trial_narrate(trial, bot, NULL, "has not arrived when its time is up: %s",
                          nav_outcome_name(outcome));
        end_trip(trial, bot, outcome);
    }
    if (trial->setup->roaming && !bot->trip.under_way && !bot->trip.dead)
        nav_trips_send_on(trial, bot);
}
