#include "study/fix/tune/race.h"

#include "core/pool.h"
#include "study/fix/reseat.h"
#include "study/fix/tune/variations.h"

// Each heat adds this many laps, and the better half of the runners go on.
static const size_t HEATS[] = {2, 3, 5, 10, 16};

static const double LAP_AFTER_TROUBLE = 6;                         // s
static const double LEAST_GAIN = 0.2;                              // of the trouble, for a finalist
static const double DOUBLING_FORFEIT = 0.04, EDIT_FORFEIT = 0.006; // s a lap
static const double LOST_ROUTE_FORFEIT = 10;    // s, when the map has no failed routes to spare
static const float RESEAT_RADII[] = {200, 400}; // u

enum { MOST_DRAWS = 16, CONFIRMING_LAPS = 16, FIRST_CONFIRMING_LAP = 1000 };

static Edits draw_edits(const Race *race, size_t index, NavRandom *random)
{
    const FixContext *context = race->context;
    size_t trip = race->trips.items[nav_random_below(random, (uint32_t)race->trips.count)];
    const Lap *lap = &race->laps->laps.items[trip];
    if (context->generated && index <= COUNT_OF(RESEAT_RADII))
        return reseat_edits(&context->reach, race->patch, context->generated,
                            (ReseatRegion){lap->trouble_at, RESEAT_RADII[index - 1]});
    return variation_draw((VariationSetup){&context->reach, race->patch, context->generated,
                                           &race->laps->trips.items[trip], lap},
                          random);
}

static void enter(void *context, size_t index)
{
    Race *race = context;
    Runner *runner = &race->runners[index];
    NavRandom random = nav_random_stream(race->seed, index);
    int draws = index > COUNT_OF(RESEAT_RADII) ? MOST_DRAWS : index > 0;
    while (!runner->new_edits && draws--) {
        Edits edits = draw_edits(race, index, &random);
        if (edits.count &&
            patch_extend(&runner->patch, race->context->experiment, race->patch, &edits)) {
            if (reach_lost(&race->context->reach, &runner->patch.edited).any)
                patch_free(&runner->patch);
            else
                runner->new_edits = edits.count;
        }
        ARRAY_FREE(edits);
    }
}

static Lap run_lap(const Race *race, const Patch *patch, size_t number)
{
    size_t own = race->trips.items[number % race->trips.count];
    RoamingTrip trip = race->laps->trips.items[own];
    const Lap *last = &race->laps->laps.items[own];
    if (last->outcome != NAV_NO_PATH)
        trip.seconds = fmin(trip.seconds, last->trouble_began + LAP_AFTER_TROUBLE);
    return lap_run(patch, &trip, seed_for(race->seed, RUNNERS + number));
}

// In s a lap.
static double size_forfeit(double edits)
{
    return DOUBLING_FORFEIT * log2(edits + 1) + EDIT_FORFEIT * edits;
}

static void run_heat(void *context, size_t index)
{
    Race *race = context;
    Runner *runner = &race->runners[index];
    for (size_t i = race->first; (runner->new_edits || !index) && i < race->end; i++) {
        Lap lap = run_lap(race, index ? &runner->patch : race->patch, i);
        double trouble = laps_trouble(race->laps, &lap);
        runner->work += lap.ran;
        bool had_route =
            race->laps->laps.items[race->trips.items[i % race->trips.count]].outcome != NAV_NO_PATH;
        if (had_route && lap.outcome == NAV_NO_PATH &&
            race->laps->spare[lap_mishap(&lap)] < (double)race->trips.count)
            runner->cost += LOST_ROUTE_FORFEIT;
        runner->cost += trouble + size_forfeit((double)runner->new_edits) +
                        (had_route ? race->laps->prices.second * lap.seconds : 0);
        if (!index)
            race->trouble += trouble;
    }
}

static int best_first(const void *a, const void *b)
{
    const Runner *first = a, *second = b;
    return !first->new_edits != !second->new_edits ? COMPARE(!first->new_edits, !second->new_edits)
                                                   : COMPARE(first->cost, second->cost);
}

// One edit is often drawn twice, and then costs the same.
static void scratch_twins(Race *race, size_t count)
{
    for (size_t i = count - 1; i > 1; i--)
        if (race->runners[i].cost == race->runners[i - 1].cost)
            race->runners[i].new_edits = 0;
    array_sort(race->runners + 1, count - 1, sizeof *race->runners, best_first);
}

void race_run(Race *race)
{
    unsigned jobs = race->laps->jobs;
    pool_run(jobs, RUNNERS, enter, race);
    for (size_t i = 1; i < RUNNERS; i++)
        race->tried += race->runners[i].new_edits > 0;
    for (size_t heat = 0, left = RUNNERS; heat < COUNT_OF(HEATS); heat++, left /= 2) {
        race->first = race->end;
        race->end += HEATS[heat];
        pool_run(jobs, left, run_heat, race);
        array_sort(race->runners + 1, left - 1, sizeof *race->runners, best_first);
        scratch_twins(race, left);
    }
    const Runner *others = race->runners + 1;
    while (race->finalists < FINALISTS && others[race->finalists].new_edits &&
           others[race->finalists].cost < race->runners->cost - LEAST_GAIN * race->trouble)
        race->finalists++;
}

TripTotals race_confirm(const Race *race, const Patch *patch)
{
    TripTotals totals = {.trips = CONFIRMING_LAPS};
    for (size_t i = 0; i < CONFIRMING_LAPS; i++) {
        Lap lap = run_lap(race, patch, FIRST_CONFIRMING_LAP + i);
        totals.loss += laps_trouble(race->laps, &lap);
        totals.died += lap.outcome == NAV_DIED;
        totals.no_path += lap.outcome == NAV_NO_PATH;
        totals.troubled += laps_trouble(race->laps, &lap) > 0;
    }
    return totals;
}

void race_free(Race *race)
{
    for (size_t i = 1; i < RUNNERS; i++)
        patch_free(&race->runners[i].patch);
    ARRAY_FREE(race->trips);
}
