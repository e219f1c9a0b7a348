#include "study/fix/trips.h"

#include "core/pool.h"
#include "navref/trial/random.h"

static const double TROUBLE_FORFEIT = 4, FAILURE_FORFEIT = 6; // s
static const double LONGEST_STUCK = 20; // s that count, so that one hopeless trip decides nothing

uint64_t seed_for(uint64_t seed, uint64_t purpose)
{
    return nav_random_stream(seed, purpose).state;
}

typedef struct {
    TripResult worst;
    const Frame *frame;
    Focus focus;
    bool cut_short; // the script limits the time, so running out of it is no failure
} Outcomes;

static double loss_of(const Outcomes *outcomes, const Trial *trial, const Attempt *attempt,
                      const Focus *focus)
{
    bool failed = attempt->outcome != NAV_REACHED &&
                  !(outcomes->cut_short && attempt->outcome == NAV_OUT_OF_TIME);
    if (!failed && !attempt->troubled &&
        !trial->bots.results[attempt->bot].failures[NAV_FAILURE_STUCK])
        return 0;
    if (attempt->outcome == NAV_NO_PATH && !trial->match->episodes.count)
        return TROUBLE_FORFEIT; // the bot takes another goal
    uint32_t track = names_find(&trial->match->tracks, slice_of(attempt->start->name));
    double stuck = 0;
    ARRAY_EACH(const Episode, episode, trial->match->episodes)
        if (episode->track == track &&
            focus_holds(focus, frame_in(outcomes->frame, episode->position)))
            stuck += episode->end - episode->start;
    return fmin(stuck, LONGEST_STUCK) + attempt->troubled * TROUBLE_FORFEIT +
           (failed && focus_holds(focus, attempt->end)) * FAILURE_FORFEIT;
}

static void take_worst(void *context, const Trial *trial)
{
    Outcomes *outcomes = context;
    TripResult *result = &outcomes->worst;
    ARRAY_EACH(const Attempt, attempt, trial->attempts) {
        TripResult next = {.attempt = *attempt};
        if (trial->match) {
            next.loss = loss_of(outcomes, trial, attempt, &(Focus){0});
            next.own_loss = loss_of(outcomes, trial, attempt, &outcomes->focus);
        }
        if (!result->attempt.start || next.loss > result->loss)
            *result = next;
    }
}

TripResult trip_run(const Experiment *experiment, const NavLevel *level, Focus focus, Ticket ticket)
{
    Experiment single = *experiment;
    single.cases.items += ticket.trial % experiment->cases.count;
    single.cases.count = single.script.repeats = 1;
    single.seed = ticket.seed;
    Outcomes outcomes = {
        .frame = &experiment->frame, .focus = focus, .cut_short = experiment->script.seconds > 0};
    Error error;
    TrialRun run = {take_worst, &outcomes, focus, .jobs = 1,
                    .skips_clean = !focus.given && !outcomes.cut_short};
    if (!trials_run(&single, level, run, &error))
        mem_exhausted(); // with no filter to apply, nothing else can stop a trial's reducer
    outcomes.worst.attempt.trial = ticket.trial;
    return outcomes.worst;
}

typedef struct {
    const Experiment *experiment;
    const NavLevel *level;
    Focus focus;
    const Ticket *tickets;
    TripResult *results;
} Work;

static void run_ticket(void *context, size_t index)
{
    const Work *work = context;
    work->results[index] =
        trip_run(work->experiment, work->level, work->focus, work->tickets[index]);
}

TripResults trips_run(const Experiment *experiment, const NavLevel *level, Focus focus,
                      const Tickets *tickets, unsigned jobs)
{
    TripResults results = {0};
    ARRAY_RESERVE(results, tickets->count + 1);
    results.count = tickets->count;
    pool_run(jobs, tickets->count, run_ticket,
             &(Work){experiment, level, focus, tickets->items, results.items});
    return results;
}

void trip_totals_add(TripTotals *totals, const TripResult *result)
{
    totals->trips++;
    totals->troubled += result->attempt.troubled;
    totals->arrived += result->attempt.outcome == NAV_REACHED;
    totals->died += result->attempt.outcome == NAV_DIED;
    totals->no_path += result->attempt.outcome == NAV_NO_PATH;
    totals->loss += result->loss;
    totals->own_loss += result->own_loss;
}

TripTotals trip_totals(const TripResults *results)
{
    TripTotals totals = {0};
    ARRAY_EACH(const TripResult, result, *results)
        trip_totals_add(&totals, result);
    return totals;
}

uint64_t route_hash(uint64_t hash, const NavRoute *route)
{
    hash = seed_for(hash, route->status);
    for (const NavRoutePoint *point = route->points; point < route->points + route->count; point++)
        hash = seed_for(seed_for(hash, (uint64_t)lroundf(point->position.x)),
                        (uint64_t)lroundf(point->position.y));
    return hash;
}

NavRoute trip_route(const Experiment *experiment, const NavLevel *level, const Attempt *attempt)
{
    return route_planned(experiment->follower, level, attempt->agent, attempt->start->bot.position,
                         attempt->start->goals.items[0].position);
}
