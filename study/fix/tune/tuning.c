#include "study/fix/tune/tuning.h"

#include "stats/peaks.h"
#include "study/fix/tune/race.h"

enum { SEARCHES = 12, MATCHES = 24 }; // in each round
enum { RATING_MATCHES = 64 };

// Each rises while the graph does worse at it than the original, and falls back afterward.
static const Prices LOWEST_PRICES = {0.12, {6, 1, 1.2}};
static const double PRICE_STEP = 2, STEEPEST_STEP = 4, HIGHEST_PRICE = 12; // factors
static const double FIRST_PRICE = 3;     // likewise; there is nothing to spare at first
static const double FEW_MISHAPS = 0.15;  // in a match; a change of so few is luck
static const double AIM_SHARE = 0.9;     // of the original's mishaps, to leave room for luck
static const double SPENT_SHARE = 0.5;   // of the mishaps that there seem to be to spare
static const double MISHAPS_BY_LUCK = 3; // laps, that any edit may add
static const double OBJECTION_CONFIDENCE = 0.9;
static const double SETBACK = 1.15; // times the trouble before the round

static const double EPISODE_SECONDS = 0.3;   // that an episode counts for, beside its length
static const double UNSEEN_SHARE = 0.05;     // of the laps' trouble, that matches may have missed
static const double PATIENCE = 0.3;          // what a spot counts for after a search in vain
static const double CURED_SHARE = 0.25;      // of a spot's trouble, for a search not to be in vain
static const double LEAST_GAIN = 6;          // s over all the laps, for one edit
static const double RUNNER_WORK = 60;        // s simulated that take as long as making one runner
static const double LOGGED_TRIP_SECONDS = 3; // from a replay's start to its spot
static const double LEAST_PROMISE = 4;       // s likewise, to be worth a search

static FixSpot *spot_near(const Tuning *tuning, NavVec at)
{
    ARRAY_EACH(FixSpot, spot, tuning->repairs->spots)
        if (focus_holds(&(Focus){true, spot->at}, at))
            return spot;
    return NULL;
}

// A bot with no route yet is heading straight for its goal, which no graph can change.
static double promise_of(const Tuning *tuning, const Lap *lap)
{
    Mishap mishap = lap_mishap(lap);
    return (lap->had_route ? lap->stuck : 0) +
           (mishap == MISHAP_COUNT ? 0 : tuning->urgency[mishap]);
}

// In two rounds' worth of matches.
static double seconds_played(const Tuning *tuning, Focus focus)
{
    double seconds = 0, matches = 0;
    for (size_t i = 0; i < COUNT_OF(tuning->played); i++) {
        matches += (double)tuning->played[i].matches.count;
        ARRAY_EACH(const RoamingEpisode, episode, tuning->played[i].episodes)
            seconds += focus_holds(&focus, episode->at) ? episode->seconds + EPISODE_SECONDS : 0;
    }
    return seconds * 2 * MATCHES / matches;
}

// Laps say what an edit could cure there now, and matches how much that matters with fights.
static double promise_at(const Tuning *tuning, Focus focus)
{
    double stuck = 0, rest = 0;
    ARRAY_EACH(const Lap, lap, tuning->laps.laps)
        if (focus_holds(&focus, lap->trouble_at))
            *(lap->stuck > 0 ? &stuck : &rest) += promise_of(tuning, lap);
    const FixSpot *spot = spot_near(tuning, focus.center);
    bool is_logged = spot && spot->replay;
    double played = is_logged ? stuck : seconds_played(tuning, focus) + UNSEEN_SHARE * stuck;
    double promise = rest + sqrt(stuck * played);
    for (size_t i = 0; spot && i < spot->searches; i++)
        promise *= PATIENCE;
    return promise;
}

// Not given when no place is worth a search.
static Focus pick_focus(const Tuning *tuning)
{
    ARRAY(NavVec) points = {0};
    ARRAY_EACH(const Lap, lap, tuning->laps.laps)
        if (promise_of(tuning, lap) > 0)
            ARRAY_PUSH(points, lap->trouble_at);
    uint32_t *labels = mem_zeroed(points.count + 1, sizeof *labels);
    Peaks peaks = peaks_find(points.items, points.count, labels);
    Focus best = {0};
    double most = LEAST_PROMISE;
    for (size_t peak = 0; peak < peaks.count; peak++) {
        Focus focus = {0};
        for (size_t i = 0; i < points.count; i++)
            if (labels[i] == peak &&
                (!focus.given || nav_distance(points.items[i], peaks.items[peak]) <
                                     nav_distance(focus.center, peaks.items[peak])))
                focus = (Focus){true, points.items[i]};
        double promise = focus.given ? promise_at(tuning, focus) : 0;
        if (promise > most) {
            most = promise;
            best = focus;
        }
    }
    free(labels);
    ARRAY_FREE(peaks);
    ARRAY_FREE(points);
    return best;
}

// Shuffled.
static TripNumbers troubled_at(Tuning *tuning, Focus focus)
{
    TripNumbers trips = {0};
    for (size_t i = 0; i < tuning->laps.laps.count; i++) {
        const Lap *lap = &tuning->laps.laps.items[i];
        if (promise_of(tuning, lap) == 0 || !focus_holds(&focus, lap->trouble_at))
            continue;
        ARRAY_PUSH(trips, i);
        size_t *other = &trips.items[nav_random_below(&tuning->random, (uint32_t)trips.count)];
        ARRAY_LAST(trips) = *other;
        *other = i;
    }
    return trips;
}

static bool overspends(const Laps *laps, const LapsChange *change, Mishap mishap)
{
    return change->mishaps[mishap] > fmax(laps->spare[mishap], 0) + MISHAPS_BY_LUCK;
}

static FixOutcome judge(const Tuning *tuning, const LapsChange *change)
{
    const Laps *laps = &tuning->laps;
    if (overspends(laps, change, MISHAP_DEATH))
        return FIX_COSTS_LIVES;
    if (overspends(laps, change, MISHAP_NO_ROUTE) || overspends(laps, change, MISHAP_DEAD_END))
        return FIX_COSTS_ROUTES;
    return change->slowdown > 0 && tuning->repairs->slowdown + change->slowdown > SLOWDOWN_AIM
               ? FIX_COSTS_TIME
               : FIX_EDITED;
}

// Confirms a finalist, prices it over the map, and adopts it if it passes.
static FixOutcome offer(Tuning *tuning, const Race *race, Runner *runner, Repair repair)
{
    Repairs *repairs = tuning->repairs;
    repair.after = race_confirm(race, &runner->patch);
    if (repair.after.loss >= repair.before.loss || repair.after.troubled > repair.before.troubled)
        return FIX_UNCONFIRMED;
    double least_gain = LEAST_GAIN * sqrt((double)runner->new_edits);
    LapsChange change = laps_try(&tuning->laps, &runner->patch, runner->new_edits,
                                 (Focus){true, repair.at}, &race->trips, least_gain);
    FixOutcome outcome = change.gain < least_gain ? FIX_MOVES_TROUBLE : judge(tuning, &change);
    if (outcome == FIX_EDITED) {
        repair.first = repairs->patch.edits.count;
        repair.count = runner->new_edits;
        ARRAY_PUSH(repairs->repairs, repair);
        repairs->slowdown += change.slowdown;
        laps_adopt(&tuning->laps, &change);
        patch_free(&repairs->patch);
        repairs->patch = runner->patch;
        runner->patch = (Patch){0};
    }
    tuning->laps.work += change.work;
    laps_change_free(&change);
    return outcome;
}

static void search_at(Tuning *tuning, Focus focus)
{
    Repairs *repairs = tuning->repairs;
    Race race = {tuning->context, &repairs->patch, &tuning->laps, troubled_at(tuning, focus),
                 .seed = 0};
    race.seed = nav_random_bits(&tuning->random);
    size_t index = repairs_spot_at(repairs, tuning->context->experiment, focus.center);
    double promise = promise_at(tuning, focus);
    race_run(&race);
    Repair repair = {
        .spot = index, .before = race_confirm(&race, &repairs->patch), .at = focus.center};
    FixOutcome outcome = race.tried ? FIX_UNHELPED : FIX_NEEDS_ITS_LINKS;
    for (size_t i = 1; outcome != FIX_EDITED && i <= race.finalists; i++) {
        FixOutcome own = offer(tuning, &race, &race.runners[i], repair);
        outcome = own > outcome ? own : outcome;
    }
    FixSpot *spot = &repairs->spots.items[index];
    spot->searches += promise_at(tuning, focus) > (1 - CURED_SHARE) * promise;
    spot->outcome = outcome > spot->outcome ? outcome : spot->outcome;
    spot->tried += race.tried;
    if (!spot->replay)
        spot->share =
            fmax(spot->share, (double)race.trips.count / (double)tuning->laps.trips.count);
    for (size_t i = 0; i < RUNNERS; i++)
        tuning->laps.work += race.runners[i].work + RUNNER_WORK;
    race_free(&race);
}

static double per_match(const RoamingPrice *price, Mishap mishap)
{
    const size_t counts[] = {price->total.deaths, price->total.failed_routes, price->total.trapped};
    return (double)counts[mishap] / (double)price->matches.count;
}

static void reprice(double *price, double lowest, double factor)
{
    *price = fmin(fmax(*price * factor, lowest), HIGHEST_PRICE * lowest);
}

// A mishap that has become more common gets searches too: at double, as many as being stuck does.
static void set_prices(Tuning *tuning)
{
    Laps *laps = &tuning->laps;
    reprice(&laps->prices.second, LOWEST_PRICES.second,
            tuning->repairs->slowdown > SLOWDOWN_AIM / 2 ? PRICE_STEP : 1 / PRICE_STEP);
    double stuck = 0, counts[MISHAP_COUNT + 1] = {0};
    ARRAY_EACH(const Lap, lap, laps->laps) {
        stuck += lap->had_route ? lap->stuck : 0;
        counts[lap_mishap(lap)]++;
    }
    for (Mishap mishap = 0; mishap < MISHAP_COUNT; mishap++) {
        double ratio = (per_match(tuning->played, mishap) + FEW_MISHAPS) /
                       (tuning->aims[mishap] + FEW_MISHAPS);
        reprice(&laps->prices.mishaps[mishap], LOWEST_PRICES.mishaps[mishap],
                fmin(fmax(ratio * ratio * ratio, 1 / PRICE_STEP), STEEPEST_STEP));
        laps->spare[mishap] = SPENT_SHARE * (1 / ratio - 1) * counts[mishap];
        tuning->urgency[mishap] = fmin(fmax(ratio - 1, 0), 1) * stuck / fmax(counts[mishap], 1);
    }
}

// Logs may show trouble on trips that simulated matches seldom make.
static void add_logged_trips(Tuning *tuning)
{
    ARRAY_EACH(const FixSpot, spot, tuning->repairs->spots) {
        if (!spot->replay)
            continue;
        ARRAY_EACH(const Start, start, spot->replay->experiment.script.starts) {
            const NavBotSetup *bot = &start->bot;
            if (start->goals.count)
                laps_add_trips(&tuning->laps,
                               &(RoamingTrip){bot->agent
                                                  ? bot->agent
                                                  : tuning->context->experiment->agents.items[0],
                                              bot->position, start->goals.items->position,
                                              LOGGED_TRIP_SECONDS, bot->velocity, bot->yaw},
                               1);
        }
    }
}

static bool play_matches(Tuning *tuning, size_t matches, Error *error)
{
    const FixContext *context = tuning->context;
    Repairs *repairs = tuning->repairs;
    RoamingPrice *played = tuning->played;
    roaming_price_free(&played[1]);
    played[1] = played[0];
    size_t agents = context->experiment->agents.count;
    RoamingOptions options = {(matches + agents - 1) / agents, nav_random_bits(&tuning->random),
                              tuning->laps.jobs};
    if (!roaming_price(context->experiment, &repairs->patch.edited.level, options, played, error))
        return false;
    ARRAY_EACH(const RoamingTrip, trip, played->trips)
        tuning->laps.work += trip->seconds;
    return true;
}

static void weigh_objections(Tuning *tuning)
{
    const Repairs *repairs = tuning->repairs;
    tuning->objection = FIX_EDITED;
    if (!repairs->repairs.count)
        return;
    set_prices(tuning);
    tuning->objection =
        repairs->slowdown > MOST_SLOWDOWN
            ? FIX_COSTS_TIME
            : price_objection(&tuning->context->original, tuning->played, OBJECTION_CONFIDENCE);
    if (tuning->objection == FIX_EDITED)
        tuning->last_sound = repairs->repairs.count;
}

// Their trips join the laps.
static bool play(Tuning *tuning, Error *error)
{
    const FixContext *context = tuning->context;
    Repairs *repairs = tuning->repairs;
    const RoamingPrice *played = tuning->played;
    if (!play_matches(tuning, MATCHES, error))
        return false;
    laps_add_trips(&tuning->laps, played->trips.items, played->trips.count);
    add_logged_trips(tuning);
    Patch original = patch_original(context->experiment, context->options->fixes);
    laps_run(&tuning->laps, &original, &repairs->patch, nav_random_bits(&tuning->random));
    repairs->slowdown = laps_slowdown(&tuning->laps);
    weigh_objections(tuning);
    return true;
}

bool tuning_rate(Tuning *tuning, Error *error)
{
    if (!play_matches(tuning, RATING_MATCHES, error))
        return false;
    weigh_objections(tuning);
    return true;
}

bool tuning_begin(Tuning *tuning, Repairs *repairs, const FixContext *context, uint64_t seed,
                  Error *error)
{
    *tuning = (Tuning){repairs,
                       context,
                       {.prices = LOWEST_PRICES, .jobs = context->options->jobs},
                       .random = {seed}};
    for (Mishap mishap = 0; mishap < MISHAP_COUNT; mishap++) {
        tuning->aims[mishap] = AIM_SHARE * per_match(&context->original, mishap);
        tuning->laps.prices.mishaps[mishap] *= FIRST_PRICE;
    }
    laps_add_trips(&tuning->laps, context->original.trips.items, context->original.trips.count);
    return play(tuning, error);
}

// An edit can change what bots go for, which laps do not show. So a round is undone when two
// batches of matches running have more than `most_trouble`.
static bool undo_setback(Tuning *tuning, size_t made, double most_trouble, Error *error)
{
    if (tuning->repairs->repairs.count == made || price_trouble(tuning->played) <= most_trouble)
        return true;
    if (!tuning_rate(tuning, error))
        return false;
    if (price_trouble(tuning->played) <= most_trouble)
        return true;
    repairs_undo(tuning->repairs, tuning->context->experiment, made, FIX_MOVES_TROUBLE);
    tuning->last_sound = made;
    return play(tuning, error);
}

bool tuning_advance(Tuning *tuning, Error *error)
{
    Progress *progress = tuning->context->options->progress;
    double work = tuning->laps.work;
    size_t made = tuning->repairs->repairs.count;
    // Curing a fault may be worth a setback.
    double most_trouble =
        tuning->objection == FIX_EDITED ? SETBACK * price_trouble(tuning->played) : INFINITY;
    atomic_fetch_add(&progress->total, SEARCHES);
    for (int i = 0; i < SEARCHES; i++) {
        Focus focus = pick_focus(tuning);
        if (focus.given)
            search_at(tuning, focus);
        atomic_fetch_add(&progress->done, 1);
    }
    bool ok = play(tuning, error);
    tuning->round_work = tuning->laps.work - work;
    tuning->is_settled = tuning->repairs->repairs.count == made && tuning->objection == FIX_EDITED;
    return ok && undo_setback(tuning, made, most_trouble, error);
}

bool tuning_end(Tuning *tuning, Error *error)
{
    if (tuning->objection != FIX_EDITED && !play(tuning, error))
        return false;
    // With no round to go back to, the caller's own matches have the word.
    if (tuning->objection != FIX_EDITED && tuning->last_sound) {
        repairs_undo(tuning->repairs, tuning->context->experiment, tuning->last_sound,
                     tuning->objection);
        return play(tuning, error);
    }
    return true;
}

void tuning_free(Tuning *tuning)
{
    laps_free(&tuning->laps);
    roaming_price_free(&tuning->played[0]);
    roaming_price_free(&tuning->played[1]);
}
