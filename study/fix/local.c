#include "study/fix/local.h"

#include "core/pool.h"
#include "study/fix/candidates.h"
#include "study/fix/reseat.h"

enum { SEED_RACE, SEED_CONFIRM };
enum { PROBE_BATCH = 8, MOST_PROBES = 48, CONFIRMING_TRIALS = 16 };

// After this many troubled trials in all, only that many candidates go on.
static const struct {
    size_t trials, survivors;
} HEATS[] = {{2, 10}, {4, 6}, {8, 4}};

static const double EDIT_FORFEIT = 0.15;   // s a trial, as the count of edits doubles
static const double MOST_LOSS_LEFT = 0.75; // of the loss before, for an edit to be confirmed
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
    size_t wanted = HEATS[COUNT_OF(HEATS) - 1].trials;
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

static void enter(void *context, size_t index)
{
    const Race *race = context;
    const LocalSetup *setup = race->setup;
    const Edits *edits = &race->candidates.items[index];
    Entrant *entrant = &race->entrants.items[index];
    *entrant = (Entrant){.number = index, .new_edits = edits->count};
    if (!patch_extend(&entrant->patch, setup->experiment, setup->patch, edits))
        return;
    entrant->loses_reach = reach_lost(setup->reach, &entrant->patch.edited).any;
    entrant->runs = !entrant->loses_reach;
}

static void run_heat(void *context, size_t index)
{
    const Race *race = context;
    Entrant *entrant = &race->entrants.items[index];
    for (size_t i = race->first; entrant->runs && i < race->end; i++)
        entrant->loss += EDIT_FORFEIT * log2((double)entrant->new_edits) +
                         trip_run(race->setup->experiment, &entrant->patch.edited.level,
                                  race->setup->focus, race->tickets.items[i])
                             .loss;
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
    double before = 0;
    for (size_t i = 0; i < race->end; i++)
        before += race->troubled.items[i].loss;
    ARRAY_SORT(race->entrants, best_first);
    while (race->entrants.count &&
           (race->entrants.count > survivors || !ARRAY_LAST(race->entrants).runs ||
            ARRAY_LAST(race->entrants).loss > MOST_LOSS_LEFT * before))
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
    for (size_t i = 0; i < COUNT_OF(HEATS); i++, race->first = race->end) {
        race->end = HEATS[i].trials < race->tickets.count ? HEATS[i].trials : race->tickets.count;
        pool_run(race->setup->jobs, race->entrants.count, run_heat, race);
        thin_out(race, HEATS[i].survivors);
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
    if (race.tickets.count >= HEATS[0].trials)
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
            entrant->confirmed.loss <= MOST_LOSS_LEFT * search->before.loss)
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
