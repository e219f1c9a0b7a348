#include "study/fix/tune/laps.h"

#include "core/pool.h"
#include "study/fix/trips.h"

// A bot often changes its mind or is killed on the way. Laps that ran to their end would go where
// it seldom gets, so each lasts only long enough, beyond its time in the match, to show it stuck. A
// trip that had no route took no time, and gets what a long one takes.
static const double SPARE_SECONDS = 5, LONGEST_LAP = 20, UNROUTED_BELOW = 0.5, UNROUTED_LAP = 15;

static const double DROPPED_GOAL_FORFEIT = 1.5; // s

enum { MOST_TRIPS = 3000, FIRST_BATCH = 48 };

void laps_add_trips(Laps *laps, const RoamingTrip *trips, size_t count)
{
    for (const RoamingTrip *trip = trips; trip < trips + count; trip++) {
        if (nav_distance(trip->start, trip->goal) == 0) // it had no goal yet
            continue;
        ARRAY_PUSH(laps->trips, *trip);
        ARRAY_LAST(laps->trips).seconds = trip->seconds < UNROUTED_BELOW
                                              ? UNROUTED_LAP
                                              : fmin(trip->seconds + SPARE_SECONDS, LONGEST_LAP);
    }
}

typedef struct {
    const Laps *laps;
    const Patch *patch;
    const size_t *trips;
    Lap *results;
} Batch;

static void run_lap(void *context, size_t index)
{
    const Batch *batch = context;
    size_t trip = batch->trips[index];
    batch->results[index] =
        lap_run(batch->patch, &batch->laps->trips.items[trip], seed_for(batch->laps->seed, trip));
}

static float time_of(const Lap *lap)
{
    return lap_mishap(lap) == MISHAP_COUNT ? lap->seconds : NAN;
}

// Runs the trips from `first` on.
static void run_from(Laps *laps, const Patch *patch, size_t first)
{
    TripNumbers trips = {0};
    for (size_t i = first; i < laps->trips.count; i++)
        ARRAY_PUSH(trips, i);
    pool_run(laps->jobs, trips.count, run_lap,
             &(Batch){laps, patch, trips.items, laps->laps.items + first});
    ARRAY_EACH(const size_t, trip, trips)
        laps->work += laps->laps.items[*trip].ran;
    ARRAY_FREE(trips);
}

static void drop_oldest(Laps *laps)
{
    size_t excess = laps->trips.count > MOST_TRIPS ? laps->trips.count - MOST_TRIPS : 0;
    size_t timed = laps->usual.count > excess ? laps->usual.count - excess : 0;
    for (size_t i = 0; i + excess < laps->trips.count; i++) {
        laps->trips.items[i] = laps->trips.items[i + excess];
        if (i < timed)
            laps->usual.items[i] = laps->usual.items[i + excess];
    }
    laps->trips.count -= excess;
    laps->usual.count = timed;
}

void laps_run(Laps *laps, const Patch *original, const Patch *patch, uint64_t seed)
{
    drop_oldest(laps);
    laps->seed = seed;
    laps->laps.count = 0;
    ARRAY_RESERVE(laps->laps, laps->trips.count + 1);
    laps->laps.count = laps->trips.count;
    size_t timed = laps->usual.count;
    run_from(laps, original, timed);
    for (size_t i = timed; i < laps->trips.count; i++)
        ARRAY_PUSH(laps->usual, time_of(&laps->laps.items[i]));
    if (timed || patch->edits.count)
        run_from(laps, patch, 0);
}

void laps_free(Laps *laps)
{
    ARRAY_FREE(laps->trips);
    ARRAY_FREE(laps->laps);
    ARRAY_FREE(laps->usual);
}

Mishap lap_mishap(const Lap *lap)
{
    return lap->at_dead_end              ? MISHAP_DEAD_END
           : lap->outcome == NAV_NO_PATH ? MISHAP_NO_ROUTE
           : lap->outcome == NAV_DIED    ? MISHAP_DEATH
                                         : MISHAP_COUNT;
}

double laps_trouble(const Laps *laps, const Lap *lap)
{
    Mishap mishap = lap_mishap(lap);
    if (mishap < MISHAP_COUNT)
        return lap->stuck + laps->prices.mishaps[mishap];
    bool dropped = lap->outcome != NAV_REACHED && lap->outcome != NAV_OUT_OF_TIME;
    return lap->stuck + (dropped ? DROPPED_GOAL_FORFEIT : 0);
}

typedef struct {
    double usual, latest; // s
} TripTime;

static TripTime total_time(const Laps *laps)
{
    TripTime total = {0};
    for (size_t i = 0; i < laps->laps.count; i++) {
        float usual = laps->usual.items[i], latest = time_of(&laps->laps.items[i]);
        if (!isnan(usual) && !isnan(latest))
            total = (TripTime){total.usual + usual, total.latest + latest};
    }
    return total;
}

double laps_slowdown(const Laps *laps)
{
    TripTime total = total_time(laps);
    return total.usual > 0 ? total.latest / total.usual - 1 : 0;
}

typedef struct {
    const Laps *laps;
    const Patch *patch;
    Focus focus;
    NodeSet changed; // laps that used one of these may go otherwise
    bool reroutes;   // and so may others, by a new link or node
    bool *touched;   // by trip
} Trying;

static void test_trip(void *context, size_t index)
{
    const Trying *trying = context;
    const Lap *lap = &trying->laps->laps.items[index];
    trying->touched[index] =
        node_sets_meet(&lap->used, &trying->changed) ||
        (trying->reroutes &&
         lap_route(trying->patch, &trying->laps->trips.items[index]) != lap->route);
}

// The troubled come first.
static TripNumbers list_touched(Trying *trying, size_t new_edits, const TripNumbers *troubled)
{
    const Edits *edits = &trying->patch->edits;
    for (const Edit *edit = edits->items + edits->count - new_edits;
         edit < edits->items + edits->count; edit++) {
        if (edit->kind != EDIT_LINK)
            node_set_add(&trying->changed, edit->id);
        if (edit->kind == EDIT_CUT && edit->both_ways)
            node_set_add(&trying->changed, edit->other);
        trying->reroutes |= edit->kind != EDIT_CUT;
    }
    size_t all = trying->laps->trips.count;
    trying->touched = mem_zeroed(all, sizeof *trying->touched);
    pool_run(trying->laps->jobs, all, test_trip, trying);
    TripNumbers trips = {0};
    ARRAY_EACH(const size_t, trip, *troubled) {
        ARRAY_PUSH(trips, *trip);
        trying->touched[*trip] = false;
    }
    for (size_t i = 0; i < all; i++)
        if (trying->touched[i])
            ARRAY_PUSH(trips, i);
    free(trying->touched);
    return trips;
}

// Any edit gives a lap new luck all the way to its end, which would drown what the edit does. So
// trouble counts only where the two laps differ.
static bool counts(const Trying *trying, const Lap *lap, const NodeSet *differing)
{
    bool near = lap->outcome == NAV_NO_PATH || focus_holds(&trying->focus, lap->trouble_at);
    for (size_t i = 0; i < LAP_SUSPECTS; i++)
        near |= node_set_has(differing, lap->suspects[i]);
    return near;
}

static void weigh(const Trying *trying, const Lap *before, const Lap *after, LapsChange *change)
{
    const Laps *laps = trying->laps;
    NodeSet differing = trying->changed;
    for (size_t i = 0; i < NODE_SET_WORDS; i++)
        differing.words[i] |= before->planned.words[i] ^ after->planned.words[i];
    if (counts(trying, before, &differing)) {
        change->gain += laps_trouble(laps, before);
        change->mishaps[lap_mishap(before)]--;
    }
    if (counts(trying, after, &differing)) {
        change->gain -= laps_trouble(laps, after);
        change->mishaps[lap_mishap(after)]++;
    }
    if (laps_trouble(laps, before) == 0 && laps_trouble(laps, after) == 0)
        change->gain += laps->prices.second * (before->seconds - after->seconds);
    else if (before->planned_seconds > 0 && after->planned_seconds > 0)
        change->gain += laps->prices.second * (before->planned_seconds - after->planned_seconds);
    change->work += after->ran;
}

LapsChange laps_try(const Laps *laps, const Patch *patch, size_t new_edits, Focus focus,
                    const TripNumbers *troubled, double least_gain)
{
    Trying trying = {laps, patch, focus, .changed = {{0}}};
    LapsChange change = {.trips = list_touched(&trying, new_edits, troubled)};
    const size_t *trips = change.trips.items, count = change.trips.count;
    change.laps = mem_zeroed(count, sizeof *change.laps);
    for (size_t done = 0; done < count && (!done || change.gain >= least_gain);) {
        size_t end = done ? 2 * done + FIRST_BATCH : troubled->count;
        end = end < count ? end : count;
        pool_run(laps->jobs, end - done, run_lap,
                 &(Batch){laps, patch, trips + done, change.laps + done});
        for (; done < end; done++)
            weigh(&trying, &laps->laps.items[trips[done]], &change.laps[done], &change);
    }
    double usual = total_time(laps).usual;
    for (size_t i = 0; change.gain >= least_gain && i < count; i++) {
        double later = time_of(&change.laps[i]) - time_of(&laps->laps.items[trips[i]]);
        if (!isnan(later) && !isnan(laps->usual.items[trips[i]]))
            change.slowdown += later / usual;
    }
    return change;
}

void laps_adopt(Laps *laps, const LapsChange *change)
{
    for (size_t i = 0; i < change->trips.count; i++)
        laps->laps.items[change->trips.items[i]] = change->laps[i];
    for (Mishap mishap = 0; mishap < MISHAP_COUNT; mishap++)
        laps->spare[mishap] -= change->mishaps[mishap];
}

void laps_change_free(LapsChange *change)
{
    ARRAY_FREE(change->trips);
    free(change->laps);
}
