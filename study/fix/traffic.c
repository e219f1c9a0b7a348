#include "study/fix/traffic.h"

#include "core/pool.h"
#include "navref/trial/errand.h"
#include "stats/peaks.h"
#include "study/fix/effort.h"
#include "study/fix/footing.h"
#include "study/trials/start_room.h"

static const float TOUCH_RANGE = PEAK_RADIUS; // u from an edit's place to a route that may feel it

static const double MATCH_WEIGHT = 3; // of time stuck in whole matches, beside that on trips

// A bot that picks its own goals often changes its mind or is killed on the way. Trips that ran to
// their end would go where it seldom gets, so each lasts little longer than it did in the match.
static const double SPARE_SECONDS = 4, LONGEST_TRIP = 20;
static const float STRAY_SECONDS = 8;

// A spot may hold several faults of a mesh of rectangles, and each needs an edit of its own.
static const float FAULT_RADIUS = 48; // u

enum { FIRST_BATCH = 100 }; // trips

static bool chooses_goals(const Experiment *experiment)
{
    const NavFollower *follower = experiment->follower;
    return follower->chooses_goals && follower->chooses_goals(&experiment->origin);
}

static void add_trip(Experiment *trips, RoamingTrip trip, const TrafficOptions *options)
{
    char why[NAV_REFUSAL_BYTES];
    if (nav_mesh_area_at(trips->origin.mesh, trip.goal).index == NAV_NONE ||
        (options->to_search && goal_is_hopeless(trips, trip.agent, trip.goal)) ||
        !start_is_possible(trips, &(Start){.bot.position = trip.start}, trip.agent, why))
        return;
    Start *start = script_add_start(&trips->script, "bot", "a trip", trip.start);
    if (trips->script.seconds > 0 && trip.seconds > 0)
        start->bot.limit_seconds = (float)ceil(fmin(trip.seconds, LONGEST_TRIP) + SPARE_SECONDS);
    ARRAY_PUSH(start->goals, (NavGoal){.position = trip.goal});
    ARRAY_PUSH(trips->cases, (Case){start->group, trip.agent});
}

static void add_roamed(Experiment *trips, TrafficOptions options)
{
    const RoamingPrice *roamed = options.roamed;
    size_t all = roamed->trips.count, taken = all < options.most_roamed ? all : options.most_roamed;
    trips->script.seconds = chooses_goals(trips) ? STRAY_SECONDS : 0;
    for (size_t i = 0; i < taken; i++)
        add_trip(trips, roamed->trips.items[i * all / taken], &options);
    ARRAY_EACH(const RoamingEpisode, episode, roamed->episodes)
        if (options.to_search && taken < all)
            add_trip(trips,
                     (RoamingTrip){episode->agent, episode->start, episode->goal,
                                   .seconds = STRAY_SECONDS + episode->seconds},
                     &options);
}

// Fights leave bots in places that no trip passes. One that picks its own goals keeps them.
static void add_strays(Experiment *trips, const Experiment *experiment, TrafficOptions options)
{
    const NavFollower *follower = experiment->follower;
    const NavLevel *level = &experiment->origin;
    uint32_t goals = chooses_goals(experiment) ? (uint32_t)trips->script.starts.count : 0;
    NavRandom random = {options.seed};
    NavErrand errand;
    for (size_t i = 0; i < options.strays; i++) {
        const NavAgent *agent = experiment->agents.items[i % experiment->agents.count];
        if (!nav_errand_draw(follower, level, agent, &random, &errand))
            return;
        if (goals)
            errand.goal = *trips->script.starts.items[nav_random_below(&random, goals)].goals.items;
        add_trip(trips, (RoamingTrip){agent, errand.start.position, .goal = errand.goal.position},
                 &options);
    }
}

typedef struct {
    const Traffic *traffic;
    const NavLevel *level;
    const NavVec *place; // may be NULL
    uint64_t *routes;
    bool *near;
} Planning;

static void plan_trip(void *context, size_t index)
{
    const Planning *planning = context;
    const Traffic *traffic = planning->traffic;
    NavRoute route =
        trip_route(&traffic->experiment, planning->level, &traffic->results.items[index].attempt);
    for (uint32_t i = 0; planning->place && i < route.count; i++) {
        NavVec at = route.points[i].position, from = route.points[i ? i - 1 : 0].position;
        if (nav_distance_to_segment(*planning->place, from, at) <= TOUCH_RANGE)
            planning->near[index] = true;
    }
    planning->routes[index] = route_hash(0, &route);
    free(route.points);
}

void traffic_open(Traffic *traffic, const Experiment *experiment, const NavLevel *level,
                  TrafficOptions options)
{
    *traffic =
        (Traffic){{experiment->follower, experiment->map, experiment->frame, .script.repeats = 1,
                   .origin = experiment->origin, .mesh_file = experiment->mesh_file},
                  .jobs = options.jobs};
    Experiment *trips = &traffic->experiment;
    if (options.roamed)
        add_roamed(trips, options);
    add_strays(trips, experiment, options);
    size_t count = trips->cases.count;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(traffic->tickets, (Ticket){i, seed_for(options.seed, i)});
    traffic->results = trips_run(trips, level, (Focus){0}, &traffic->tickets, options.jobs);
    ARRAY_RESERVE(traffic->routes, count + 1);
    traffic->routes.count = count;
    pool_run(options.jobs, count, plan_trip,
             &(Planning){traffic, level, .routes = traffic->routes.items});
}

void traffic_free(Traffic *traffic)
{
    experiment_free(&traffic->experiment);
    ARRAY_FREE(traffic->tickets);
    ARRAY_FREE(traffic->results);
    ARRAY_FREE(traffic->routes);
}

size_t traffic_count_hopeless(const Traffic *traffic)
{
    size_t count = 0;
    ARRAY_EACH(const TripResult, result, traffic->results) {
        const Attempt *attempt = &result->attempt;
        count += attempt->troubled && goal_is_hopeless(&traffic->experiment, attempt->agent,
                                                       attempt->start->goals.items[0].position);
    }
    return count;
}

static int worst_first(const void *a, const void *b)
{
    const TrafficSpot *first = a, *second = b;
    return first->loss != second->loss ? COMPARE(second->loss, first->loss)
                                       : COMPARE(first->trips.items[0], second->trips.items[0]);
}

static double roamed_loss(const RoamingPrice *roamed, NavVec at, bool only_trapped)
{
    double loss = 0;
    ARRAY_EACH(const RoamingEpisode, episode, roamed->episodes)
        if (focus_holds(&(Focus){true, at}, episode->at) && (episode->trapped || !only_trapped))
            loss += 1 + episode->seconds;
    return loss;
}

// A bot that drops its goal, or has no route to one, takes another. That is no fault of the place
// where it stands, unless bots end up trapped there.
static bool marks_a_spot(const Attempt *attempt, const RoamingPrice *roamed)
{
    if (!attempt->troubled || attempt->episodes)
        return attempt->troubled;
    return attempt->outcome != NAV_NO_PATH || roamed_loss(roamed, attempt->trouble_at, true) > 0;
}

// Takes the marks that lie within `radius` of `middle`, and leaves the rest.
static TrafficSpot gather(TripResults *marks, NavVec middle, float radius)
{
    TrafficSpot spot = {0};
    size_t left = 0;
    ARRAY_EACH(const TripResult, result, *marks) {
        NavVec at = result->attempt.trouble_at;
        if (nav_distance(at, middle) > radius) {
            marks->items[left++] = *result;
            continue;
        }
        if (!spot.trips.count || nav_distance(at, middle) < nav_distance(spot.at, middle))
            spot.at = at;
        spot.loss += result->loss;
        ARRAY_PUSH(spot.trips, result->attempt.trial);
    }
    marks->count = left;
    return spot;
}

static NavVec densest(const TripResults *marks)
{
    NavVec best = {0};
    size_t most = 0;
    ARRAY_EACH(const TripResult, result, *marks) {
        size_t near = 0;
        ARRAY_EACH(const TripResult, other, *marks)
            near +=
                nav_distance(result->attempt.trouble_at, other->attempt.trouble_at) <= FAULT_RADIUS;
        if (near > most) {
            most = near;
            best = result->attempt.trouble_at;
        }
    }
    return best;
}

TrafficSpots traffic_spots(const Traffic *traffic, const RoamingPrice *roamed)
{
    ARRAY(NavVec) points = {0};
    TripResults marks = {0};
    ARRAY_EACH(const TripResult, result, traffic->results) {
        if (marks_a_spot(&result->attempt, roamed)) {
            ARRAY_PUSH(points, result->attempt.trouble_at);
            ARRAY_PUSH(marks, *result);
        }
    }
    uint32_t *labels = mem_zeroed(points.count + 1, sizeof *labels);
    Peaks peaks = peaks_find(points.items, points.count, labels);
    TrafficSpots spots = {0};
    for (size_t peak = 0; peak < peaks.count; peak++) {
        TripResults own = {0};
        for (size_t i = 0; i < marks.count; i++)
            if (labels[i] == peak)
                ARRAY_PUSH(own, marks.items[i]);
        for (double all = (double)own.count; own.count;) {
            TrafficSpot spot = has_rectangles(&traffic->experiment)
                                   ? gather(&own, densest(&own), FAULT_RADIUS)
                                   : gather(&own, peaks.items[peak], INFINITY);
            spot.loss += MATCH_WEIGHT * roamed_loss(roamed, spot.at, false) *
                         ((double)spot.trips.count / all);
            ARRAY_PUSH(spots, spot);
        }
        ARRAY_FREE(own);
    }
    ARRAY_SORT(spots, worst_first);
    free(labels);
    ARRAY_FREE(peaks);
    ARRAY_FREE(points);
    ARRAY_FREE(marks);
    return spots;
}

void traffic_spots_free(TrafficSpots *spots)
{
    ARRAY_EACH(TrafficSpot, spot, *spots)
        ARRAY_FREE(spot->trips);
    ARRAY_FREE(*spots);
}

static bool arrived(const TripResult *result)
{
    return result->attempt.outcome == NAV_REACHED;
}

// `after` has some of the trips.
static double slowdown_of(const TripResults *before, const TripResults *after)
{
    double seconds = 0, extra = 0;
    ARRAY_EACH(const TripResult, result, *before)
        seconds += arrived(result) ? result->attempt.seconds : 0;
    ARRAY_EACH(const TripResult, result, *after) {
        const TripResult *old = &before->items[result->attempt.trial];
        if (arrived(old) && (arrived(result) || result->attempt.outcome == NAV_OUT_OF_TIME))
            extra += result->attempt.seconds - old->attempt.seconds;
        else if (arrived(old))
            seconds -= old->attempt.seconds;
    }
    return seconds > 0 ? extra / seconds : 0;
}

static void swing_add(Swing *swing, bool before, bool after)
{
    swing->won += after && !before;
    swing->lost += before && !after;
}

TrafficPrice traffic_price(const Traffic *traffic, const NavLevel *level)
{
    TripResults results =
        trips_run(&traffic->experiment, level, (Focus){0}, &traffic->tickets, traffic->jobs);
    TrafficPrice price = {trip_totals(&results),
                          .slowdown = slowdown_of(&traffic->results, &results)};
    for (size_t i = 0; i < results.count; i++) {
        const TripResult *old = &traffic->results.items[i], *now = &results.items[i];
        swing_add(&price.arrivals, arrived(old), arrived(now));
        swing_add(&price.clean, !old->attempt.troubled, !now->attempt.troubled);
    }
    ARRAY_FREE(results);
    return price;
}

static int by_seed(const void *a, const void *b)
{
    return COMPARE(((const Ticket *)a)->seed, ((const Ticket *)b)->seed);
}

TrafficChange traffic_try(const Traffic *traffic, const NavLevel *level, NavVec place,
                          bool off_route)
{
    size_t count = traffic->tickets.count;
    TrafficChange change = {0};
    ARRAY_RESERVE(change.routes, count + 1);
    change.routes.count = count;
    bool *near = mem_zeroed(count + 1, sizeof *near);
    pool_run(traffic->jobs, count, plan_trip,
             &(Planning){traffic, level, &place, change.routes.items, near});
    for (size_t i = 0; i < count; i++) {
        const Attempt *last = &traffic->results.items[i].attempt;
        if ((near[i] && (off_route || last->troubled)) ||
            change.routes.items[i] != traffic->routes.items[i] ||
            (last->troubled && focus_holds(&(Focus){true, place}, last->trouble_at)))
            ARRAY_PUSH(change.tickets, traffic->tickets.items[i]);
    }
    free(near);
    ARRAY_SORT(change.tickets, by_seed); // so that the first of them are a fair sample
    return change;
}

bool traffic_run_more(const Traffic *traffic, const NavLevel *level, TrafficChange *change)
{
    size_t done = change->results.count, left = change->tickets.count - done;
    size_t batch = done ? 2 * done : FIRST_BATCH;
    Tickets tickets = {change->tickets.items + done, .count = left < batch ? left : batch};
    TripResults results =
        trips_run(&traffic->experiment, level, (Focus){0}, &tickets, traffic->jobs);
    ARRAY_EACH(const TripResult, after, results) {
        trip_totals_add(&change->before, &traffic->results.items[after->attempt.trial]);
        trip_totals_add(&change->after, after);
        ARRAY_PUSH(change->results, *after);
    }
    ARRAY_FREE(results);
    change->slowdown = slowdown_of(&traffic->results, &change->results);
    return left > batch;
}

void traffic_adopt(Traffic *traffic, const TrafficChange *change)
{
    ARRAY_EACH(const TripResult, result, change->results)
        traffic->results.items[result->attempt.trial] = *result;
    for (size_t i = 0; i < change->routes.count; i++)
        traffic->routes.items[i] = change->routes.items[i];
}

void traffic_change_free(TrafficChange *change)
{
    ARRAY_FREE(change->tickets);
    ARRAY_FREE(change->results);
    ARRAY_FREE(change->routes);
}
