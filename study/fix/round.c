#include "study/fix/round.h"

#include "study/fix/diff_gates.h"
#include "study/fix/effort.h"
#include "study/level/place.h"

enum {
    LEAST_TRIPS = 2, // with trouble at one place, to make it a spot
    STRAYS_PER_AREA = 8,
};

// Allowed for while only some of the trips have run: a count, and a factor on the loss.
static const double PARTIAL_DOUBT = 3, PARTIAL_LOSS = 1.03;

size_t repairs_spot_at(Repairs *repairs, const Experiment *experiment, NavVec at)
{
    for (size_t i = 0; i < repairs->spots.count; i++)
        if (focus_holds(&(Focus){true, repairs->spots.items[i].at}, at))
            return i;
    char *place = place_text(&experiment->frame, at);
    ARRAY_PUSH(repairs->spots, (FixSpot){mem_format("%s@%s", experiment->map, place), .at = at});
    free(place);
    return repairs->spots.count - 1;
}

void repairs_undo(Repairs *repairs, const Experiment *experiment, size_t count, FixOutcome outcome)
{
    Edits kept = repairs->patch.edits;
    for (; repairs->repairs.count > count; repairs->repairs.count--) {
        repairs->spots.items[ARRAY_LAST(repairs->repairs).spot].outcome = outcome;
        kept.count = ARRAY_LAST(repairs->repairs).first;
    }
    ARRAY_EACH(const Repair, repair, repairs->repairs)
        if (!repair->whole_graph && repairs->spots.items[repair->spot].outcome != FIX_IN_PART)
            repairs->spots.items[repair->spot].outcome = FIX_EDITED;
    Patch original = patch_original(experiment, repairs->patch.edited.level.fixes), earlier;
    patch_extend(&earlier, experiment, &original, &kept); // the mesh has taken them before
    patch_free(&repairs->patch);
    repairs->patch = earlier;
}

void repairs_free(Repairs *repairs)
{
    patch_free(&repairs->patch);
    ARRAY_EACH(FixSpot, spot, repairs->spots)
        free(spot->id);
    ARRAY_FREE(repairs->spots);
    ARRAY_FREE(repairs->repairs);
}

typedef struct {
    Repairs *repairs;
    const FixContext *context;
    const Effort *effort;
    Traffic traffic;
    uint64_t seed;
    // How many more of its trips may fail so before the mesh is no better than the original.
    double spare_deaths, spare_routes;
} Round;

// Any edit changes the luck of the trips that it touches, so a count may stray a little. The check
// on whole matches catches a real rise.
static bool rises(size_t before, size_t after, double spare, double doubt)
{
    return (double)after > (double)before + fmax(sqrt((double)before) / 2, spare) + doubt;
}

// `credit` is a gain that the traffic may be too thin to show. A `partial` change is refused only
// for a plain harm.
static FixOutcome judge(const Round *round, const TrafficChange *change, double credit,
                        bool partial)
{
    const TripTotals *before = &change->before, *after = &change->after;
    double doubt = partial ? PARTIAL_DOUBT : 0;
    if (rises(before->died, after->died, round->spare_deaths, doubt))
        return FIX_COSTS_LIVES;
    if (rises(before->no_path, after->no_path, round->spare_routes, doubt))
        return FIX_COSTS_ROUTES;
    if (after->loss >= before->loss * (partial ? PARTIAL_LOSS : 1) + credit + doubt ||
        rises(before->trips - before->arrived, after->trips - after->arrived, 0, doubt))
        return FIX_MOVES_TROUBLE;
    double slowdown = round->repairs->slowdown;
    return change->slowdown > 0 && slowdown + change->slowdown > SLOWDOWN_AIM ? FIX_COSTS_TIME
                                                                              : FIX_EDITED;
}

// Prices a confirmed entrant over the map, and adopts it if it passes.
static FixOutcome offer(Round *round, size_t spot, const LocalSearch *search, Entrant *entrant)
{
    Repairs *repairs = round->repairs;
    const Edit *edits = entrant->patch.edits.items + repairs->patch.edits.count;
    TrafficChange change =
        traffic_try(&round->traffic, &entrant->patch.edited.level, search->setup.focus.center,
                    edits_act_off_route(round->context->experiment, edits, entrant->new_edits));
    double credit = search->setup.trials ? 0 : search->before.loss - entrant->confirmed.loss;
    FixOutcome outcome = FIX_EDITED;
    for (bool more = true; more && outcome == FIX_EDITED;) {
        more = traffic_run_more(&round->traffic, &entrant->patch.edited.level, &change);
        outcome = judge(round, &change, credit, more);
    }
    if (outcome == FIX_EDITED && !patch_passes_diff(&entrant->patch, round->context->experiment))
        outcome = FIX_FAILS_DIFF;
    if (outcome == FIX_EDITED) {
        ARRAY_PUSH(repairs->repairs,
                   (Repair){repairs->patch.edits.count, entrant->new_edits, spot, false,
                            search->before, entrant->confirmed, search->setup.focus.center});
        repairs->slowdown += change.slowdown;
        round->spare_deaths -= (double)change.after.died - (double)change.before.died;
        round->spare_routes -= (double)change.after.no_path - (double)change.before.no_path;
        traffic_adopt(&round->traffic, &change);
        patch_free(&repairs->patch);
        repairs->patch = entrant->patch;
        entrant->patch = (Patch){0};
    }
    traffic_change_free(&change);
    return outcome;
}

// `setup` has the experiment, the focus and the trials.
static void search_spot(Round *round, size_t index, LocalSetup setup)
{
    const FixContext *context = round->context;
    FixSpot *spot = &round->repairs->spots.items[index];
    setup.patch = &round->repairs->patch;
    setup.reach = &context->reach;
    setup.generated = context->generated;
    setup.seed = seed_for(round->seed, index + 1);
    setup.jobs = context->options->jobs;
    LocalSearch search = local_search_run(setup);
    FixOutcome outcome = search.outcome;
    for (Entrant *entrant; outcome != FIX_EDITED && (entrant = local_search_next(&search));)
        outcome = offer(round, index, &search, entrant);
    if (outcome == FIX_UNREPRODUCED && spot->replay)
        outcome = FIX_GONE; // it did reproduce on the original
    spot->outcome = outcome > spot->outcome ? outcome : spot->outcome;
    spot->searches += outcome != FIX_EDITED;
    spot->tried += search.tried;
    local_search_free(&search);
    atomic_fetch_add(&context->options->progress->done, 1);
}

static void search_logged_spots(Round *round)
{
    for (size_t i = 0; i < round->repairs->spots.count; i++) {
        const FixSpot *spot = &round->repairs->spots.items[i];
        if (!spot->replay || spot->replay->verdict != REPRODUCED ||
            spot->searches >= round->effort->failures)
            continue;
        atomic_fetch_add(&round->context->options->progress->total, 1);
        search_spot(round, i,
                    (LocalSetup){&spot->replay->experiment, .focus = spot->replay->focus});
    }
}

// An earlier edit may have cured some of its trips.
static void drop_cured(const Traffic *traffic, TrafficSpot *spot)
{
    size_t kept = 0;
    ARRAY_EACH(const size_t, trip, spot->trips)
        if (traffic->results.items[*trip].attempt.troubled)
            spot->trips.items[kept++] = *trip;
    spot->trips.count = kept;
}

static void keep_examples(FixSpot *spot, const Traffic *traffic, const TrafficSpot *found)
{
    for (size_t i = 0; i < found->trips.count && i < SPOT_EXAMPLES; i++) {
        const Attempt *attempt = &traffic->results.items[found->trips.items[i]].attempt;
        spot->examples[i] = (RoamingTrip){attempt->agent, attempt->start->bot.position,
                                          .goal = attempt->start->goals.items[0].position};
    }
}

static void search_roamed_spots(Round *round, const RoamingPrice *roamed)
{
    TrafficSpots spots = traffic_spots(&round->traffic, roamed);
    size_t searched = 0;
    ARRAY_EACH(TrafficSpot, found, spots) {
        drop_cured(&round->traffic, found);
        if (searched == round->effort->searches || found->trips.count < LEAST_TRIPS)
            continue;
        size_t index = repairs_spot_at(round->repairs, round->context->experiment, found->at);
        FixSpot *spot = &round->repairs->spots.items[index];
        if (!spot->replay) {
            spot->share = (double)found->trips.count / (double)round->traffic.tickets.count;
            keep_examples(spot, &round->traffic, found);
        }
        // The failures may have been at the spot's lesser faults.
        bool is_busy = has_rectangles(round->context->experiment) && spot->share >= BUSY_SHARE;
        if (spot->searches >= round->effort->failures && !is_busy)
            continue;
        searched++;
        atomic_fetch_add(&round->context->options->progress->total, 1);
        search_spot(round, index,
                    (LocalSetup){&round->traffic.experiment,
                                 {true, found->at},
                                 found->trips.items,
                                 .trial_count = found->trips.count});
    }
    traffic_spots_free(&spots);
}

static double per_goal(const RoamingCost *cost, size_t count)
{
    return (double)count / fmax(1, (double)(cost->trips + cost->failed_routes));
}

void round_open_traffic(Traffic *traffic, const Repairs *repairs, const FixContext *context,
                        const RoamingPrice *roamed, uint64_t seed)
{
    const Effort *effort = effort_for(context->experiment);
    size_t strays = (size_t)STRAYS_PER_AREA * context->experiment->origin.mesh->area_count;
    traffic_open(traffic, context->experiment, &repairs->patch.edited.level,
                 (TrafficOptions){roamed, effort->roamed,
                                  strays < effort->strays ? strays : effort->strays, seed,
                                  context->options->jobs, true});
}

void round_run(Repairs *repairs, const FixContext *context, const RoamingPrice *roamed,
               uint64_t seed)
{
    Round round = {repairs, context, effort_for(context->experiment), .seed = seed};
    round_open_traffic(&round.traffic, repairs, context, roamed, seed_for(seed, 0));
    const RoamingCost *then = &context->original.total, *now = &roamed->total;
    double trips = (double)round.traffic.tickets.count;
    round.spare_deaths = trips * (per_goal(then, then->deaths) - per_goal(now, now->deaths));
    round.spare_routes =
        trips * (per_goal(then, then->failed_routes) - per_goal(now, now->failed_routes));
    if (context->options->logged)
        search_logged_spots(&round);
    else
        search_roamed_spots(&round, roamed);
    traffic_free(&round.traffic);
}
