#include "study/fix/local.h"

#include "core/pool.h"
#include "study/fix/candidates.h"
#include "study/fix/diff_gates.h"
#include "study/fix/effort.h"
#include "study/fix/reseat.h"

enum { SEED_RACE, SEED_CONFIRM };
enum { PROBE_BATCH = 8, MOST_PROBES = 48, LEAST_TROUBLED = 2, CONFIRMING_TRIALS = 16 };

static const double EDIT_FORFEIT = 0.15;  // s a trial, as the count of edits doubles
static const double DETOUR_FORFEIT = 0.2; // s, for each s that a trip over rectangles takes
static const double LEAST_GAIN = 0.25;    // of the loss at stake, for an edit to be confirmed
static const float RESEAT_RADII[] = {160, 320, 480}; // u

// Evenly through the spot's trials, and round again when they are few.
static Ticket ticket_at(const LocalSetup *setup, uint64_t purpose, size_t index)
{
    static const double GOLDEN = 0.6180339887;
    size_t count = setup->trials ? setup->trial_count : setup->experiment->cases.count;
    size_t pick =
        count <= PROBE_BATCH
            ? index % count
            : (size_t)(fmod((double)(index + purpose * MOST_PROBES) * GOLDEN, 1) * (double)count);
    return (Ticket){setup->trials ? setup->trials[pick] : pick,
                    seed_for(seed_for(setup->seed, purpose), index)};
}

static TripResults run_span(const LocalSetup *setup, const Patch *patch, uint64_t purpose,
                            size_t first, size_t count)
{
    Tickets tickets = {0};
    for (size_t i = first; i < first + count; i++)
        ARRAY_PUSH(tickets, ticket_at(setup, purpose, i));
    TripResults results =
        trips_run(setup->experiment, &patch->edited.level, setup->focus, &tickets, setup->jobs);
    ARRAY_FREE(tickets);
    return results;
}

typedef struct {
    const LocalSetup *setup;
    Tickets tickets; // on which there was trouble
    TripResults troubled;
    Candidates candidates;
    ARRAY(Entrant) entrants;
    size_t first, end; // of the tickets, in this heat
} Race;

static void find_trouble(Race *race)
{
    const LocalSetup *setup = race->setup;
    const Effort *effort = effort_for(setup->experiment);
    size_t wanted = effort->heats[effort->heat_count - 1].trials;
    for (size_t first = 0; first < MOST_PROBES && race->tickets.count < wanted;
         first += PROBE_BATCH) {
        TripResults results = run_span(setup, setup->patch, SEED_RACE, first, PROBE_BATCH);
        for (size_t i = 0; i < results.count; i++) {
            if (results.items[i].attempt.troubled) {
                ARRAY_PUSH(race->tickets, ticket_at(setup, SEED_RACE, first + i));
                ARRAY_PUSH(race->troubled, results.items[i]);
            }
        }
        ARRAY_FREE(results);
    }
}

static void list_candidates(Race *race)
{
    const LocalSetup *setup = race->setup;
    Trouble trouble = trouble_describe(setup->experiment, setup->patch, &race->troubled);
    race->candidates = candidates_list(&trouble);
    for (size_t i = 0; setup->generated && i < COUNT_OF(RESEAT_RADII); i++) {
        Edits edits = reseat_edits(setup->reach, setup->patch, setup->generated,
                                   (ReseatRegion){trouble.at, .radius = RESEAT_RADII[i]});
        if (edits.count)
            ARRAY_PUSH(race->candidates, edits);
    }
    trouble_free(&trouble);
}

// Of the routes that the troubled bots plan: at their start, where they are held, and from the area
// that they may still take themselves to be on.
static uint64_t hash_plans(const Race *race, const Patch *patch)
{
    const Experiment *experiment = race->setup->experiment;
    const NavMesh *mesh = race->setup->patch->edited.level.mesh;
    uint64_t hash = 0;
    ARRAY_EACH(const TripResult, result, race->troubled) {
        const Attempt *attempt = &result->attempt;
        NavVec froms[3] = {attempt->start->bot.position, attempt->trouble_at};
        size_t count = 2;
        if (attempt->link != NAV_NONE)
            froms[count++] = mesh->areas[mesh->links[attempt->link].from].center;
        for (size_t i = 0; i < count; i++) {
            NavRoute route =
                route_planned(experiment->follower, &patch->edited.level, attempt->agent, froms[i],
                              attempt->start->goals.items[0].position);
            hash = route_hash(hash, &route);
            free(route.points);
        }
    }
    return hash;
}

static void enter(void *context, size_t index)
{
    const Race *race = context;
    const LocalSetup *setup = race->setup;
    const Edits *edits = &race->candidates.items[index];
    Entrant *entrant = &race->entrants.items[index];
    *entrant = (Entrant){.number = index, .new_edits = edits->count};
    if (!patch_extend(&entrant->patch, setup->experiment, setup->patch, edits))
        return;
    entrant->loses_reach = patch_loses_floor(&entrant->patch, setup->experiment) ||
                           reach_lost(setup->reach, &entrant->patch.edited).any;
    entrant->runs = !entrant->loses_reach;
    if (entrant->runs && !edits_act_off_route(setup->experiment, edits->items, edits->count))
        entrant->plans = hash_plans(race, &entrant->patch);
}

// Of the candidates that give the same routes, only the smallest runs, and only if they are new.
static void scratch_twins(Race *race)
{
    uint64_t unchanged = hash_plans(race, race->setup->patch);
    ARRAY_EACH(Entrant, entrant, race->entrants) {
        entrant->runs &= entrant->plans != unchanged;
        for (Entrant *twin = race->entrants.items; entrant->plans && twin < entrant; twin++)
            if (twin->runs && twin->plans == entrant->plans)
                (entrant->new_edits < twin->new_edits ? twin : entrant)->runs = false;
    }
}

// Starts from logs are near the spot, and their time says little about whole trips.
static double cost_of(const Race *race, TripResult result)
{
    bool is_timed = race->setup->trials && has_rectangles(race->setup->experiment);
    return result.loss + (is_timed ? DETOUR_FORFEIT * result.attempt.seconds : 0);
}

// A trip over rectangles runs to its end, and may meet other spots, which no edit here can help.
static double least_gain(const LocalSetup *setup, TripTotals before)
{
    return LEAST_GAIN * (has_rectangles(setup->experiment) ? before.own_loss : before.loss);
}

static void run_heat(void *context, size_t index)
{
    const Race *race = context;
    Entrant *entrant = &race->entrants.items[index];
    for (size_t i = race->first; entrant->runs && i < race->end; i++)
        entrant->loss +=
            EDIT_FORFEIT * log2((double)entrant->new_edits) +
            cost_of(race, trip_run(race->setup->experiment, &entrant->patch.edited.level,
                                   race->setup->focus, race->tickets.items[i]));
}

static int best_first(const void *a, const void *b)
{
    const Entrant *first = a, *second = b;
    return first->runs != second->runs   ? COMPARE(second->runs, first->runs)
           : first->loss != second->loss ? COMPARE(first->loss, second->loss)
                                         : COMPARE(first->number, second->number);
}

static void thin_out(Race *race, size_t survivors)
{
    double most = -least_gain(
        race->setup, trip_totals(&(TripResults){race->troubled.items, .count = race->end}));
    for (size_t i = 0; i < race->end; i++)
        most += cost_of(race, race->troubled.items[i]);
    if (race->end < race->tickets.count &&
        race->end < effort_for(race->setup->experiment)->grace_trials)
        most = INFINITY;
    ARRAY_SORT(race->entrants, best_first);
    while (race->entrants.count &&
           (race->entrants.count > survivors || !ARRAY_LAST(race->entrants).runs ||
            ARRAY_LAST(race->entrants).loss > most))
        patch_free(&race->entrants.items[--race->entrants.count].patch);
}

static void run_race(Race *race, LocalSearch *search)
{
    list_candidates(race);
    ARRAY_RESERVE(race->entrants, race->candidates.count + 1);
    race->entrants.count = race->candidates.count;
    pool_run(race->setup->jobs, race->entrants.count, enter, race);
    ARRAY_EACH(const Entrant, entrant, race->entrants) {
        search->tried += entrant->runs;
        search->lose_reach += entrant->loses_reach;
    }
    scratch_twins(race);
    const Effort *effort = effort_for(race->setup->experiment);
    for (size_t i = 0; i < effort->heat_count; i++, race->first = race->end) {
        Heat heat = effort->heats[i];
        race->end = heat.trials < race->tickets.count ? heat.trials : race->tickets.count;
        pool_run(race->setup->jobs, race->entrants.count, run_heat, race);
        thin_out(race, heat.survivors);
    }
    ARRAY_EACH(const Entrant, entrant, race->entrants)
        ARRAY_PUSH(search->finalists, *entrant);
    search->outcome = search->finalists.count                ? FIX_UNCONFIRMED
                      : search->lose_reach && !search->tried ? FIX_NEEDS_ITS_LINKS
                                                             : FIX_UNHELPED;
}

LocalSearch local_search_run(LocalSetup setup)
{
    LocalSearch search = {setup, .outcome = FIX_UNREPRODUCED};
    Race race = {.setup = &setup};
    find_trouble(&race);
    if (race.tickets.count >= LEAST_TROUBLED)
        run_race(&race, &search);
    ARRAY_FREE(race.tickets);
    ARRAY_FREE(race.troubled);
    ARRAY_FREE(race.entrants);
    candidates_free(&race.candidates);
    return search;
}

static TripTotals run_fresh(const LocalSetup *setup, const Patch *patch)
{
    TripResults results = run_span(setup, patch, SEED_CONFIRM, 0, CONFIRMING_TRIALS);
    TripTotals totals = trip_totals(&results);
    ARRAY_FREE(results);
    return totals;
}

Entrant *local_search_next(LocalSearch *search)
{
    while (search->next < search->finalists.count) {
        if (!search->next)
            search->before = run_fresh(&search->setup, search->setup.patch);
        Entrant *entrant = &search->finalists.items[search->next++];
        entrant->confirmed = run_fresh(&search->setup, &entrant->patch);
        if (entrant->confirmed.troubled + 1 < search->before.troubled &&
            entrant->confirmed.loss <=
                search->before.loss - least_gain(&search->setup, search->before))
            return entrant;
    }
    return NULL;
}

void local_search_free(LocalSearch *search)
{
    ARRAY_EACH(Entrant, entrant, search->finalists)
        patch_free(&entrant->patch);
    ARRAY_FREE(search->finalists);
}
