#include "study/fix/fix.h"

#include "navref/argus/argus.h"
#include "stats/infer/ranks.h"
#include "study/fix/effort.h"
#include "study/fix/prune.h"
#include "study/fix/reseat.h"
#include "study/fix/round.h"
#include "study/fix/tune/impassable.h"
#include "study/fix/tune/tune.h"
#include "study/fix/vet.h"

enum { SEED_CHECK = 1, SEED_FINAL_MATCHES, SEED_FINAL_ROUTES, SEED_FINAL_TRIPS, SEED_ROUNDS };
enum { SEED_DECIDING_MATCHES = 0, DECIDING_MATCHES = 120 };
enum { BASELINE_MATCHES = 96 }; // that every round of tuning is held against
enum { CHECK_MATCHES = 24, FINAL_MATCHES = 40, FINAL_ROUTES = 200, TIMED_TRIPS = 800 };

static const double CHECK_CONFIDENCE = 0.8; // low, so that a doubtful round is undone
static const double FINAL_CONFIDENCE = 0.95;

// A round that adds more trouble than both is a setback, and not the luck of the matches.
static const double SETBACK_SHARE = 0.15, SETBACK_SECONDS = 10;

// Where the search stands.
typedef struct {
    Repairs repairs;
    RoamingPrice price;   // of those, on the seeds that check
    FixOutcome objection; // to them, beside the original; FIX_EDITED for none
} Line;

typedef struct {
    FixContext context;
    Traffic timed; // some of the original's trips
    size_t rounds; // so far
    Error *error;
} Search;

static bool roam(const Search *search, const NavLevel *level, size_t matches, uint64_t purpose,
                 RoamingPrice *price)
{
    const Experiment *experiment = search->context.experiment;
    const FixOptions *options = search->context.options;
    size_t agents = experiment->agents.count;
    return roaming_price(experiment, level,
                         (RoamingOptions){(matches + agents - 1) / agents,
                                          seed_for(options->seed, purpose), options->jobs},
                         price, search->error);
}

static bool check(const Search *search, const Repairs *repairs, RoamingPrice *price)
{
    return roam(search, &repairs->patch.edited.level, CHECK_MATCHES, SEED_CHECK, price);
}

static const RoamingPrice *price_of(const Search *search, const Line *line)
{
    return line->repairs.repairs.count ? &line->price : &search->context.original;
}

static Line line_begin(const Search *search)
{
    const FixOptions *options = search->context.options;
    Line line = {.repairs.patch = patch_original(search->context.experiment, options->fixes),
                 .objection = FIX_EDITED};
    for (size_t i = 0; options->logged && i < options->logged->count; i++) {
        const Replay *replay = &options->logged->items[i];
        ARRAY_PUSH(line.repairs.spots, (FixSpot){mem_string(replay->title), replay->focus.center,
                                                 replay, .share = NAN});
    }
    return line;
}

// Takes `price`, which is of the line's repairs as they now are.
static void settle(const Search *search, Line *line, RoamingPrice price)
{
    roaming_price_free(&line->price);
    line->price = price;
    line->repairs.slowdown =
        traffic_price(&search->timed, &line->repairs.patch.edited.level).slowdown;
    line->objection = line->repairs.slowdown > MOST_SLOWDOWN
                          ? FIX_COSTS_TIME
                          : price_objection(&search->context.original, &price, CHECK_CONFIDENCE);
}

// Trips show what each edit does. Whole matches then show what a round's edits do together, and
// the later half of them is undone for as long as they bring an objection.
static bool advance(Search *search, Line *line)
{
    Repairs *repairs = &line->repairs;
    size_t settled = repairs->repairs.count;
    bool was_sound = line->objection == FIX_EDITED;
    double trouble = price_trouble(price_of(search, line));
    double most_trouble = trouble + fmax(SETBACK_SHARE * trouble, SETBACK_SECONDS);
    round_run(repairs, &search->context, price_of(search, line),
              seed_for(search->context.options->seed, SEED_ROUNDS + search->rounds++));
    for (bool changed = repairs->repairs.count > settled; changed;) {
        RoamingPrice price;
        bool ok = check(search, repairs, &price);
        settle(search, line, price);
        if (!ok)
            return false;
        FixOutcome fault = price_trouble(&price) > most_trouble ? FIX_MOVES_TROUBLE
                           : was_sound                          ? line->objection
                                                                : FIX_EDITED;
        changed = fault != FIX_EDITED && repairs->repairs.count > settled;
        if (changed)
            repairs_undo(repairs, search->context.experiment,
                         settled + (repairs->repairs.count - settled) / 2, fault);
    }
    return true;
}

static bool advance_to_end(Search *search, Line *line)
{
    bool ok = true;
    while (ok && search->rounds < effort_rounds(search->context.experiment) &&
           line->repairs.spots.count)
        ok = advance(search, line);
    return ok;
}

static void open_timed(Traffic *traffic, const Search *search, const RoamingPrice *roamed,
                       uint64_t purpose)
{
    const FixOptions *options = search->context.options;
    Patch original = patch_original(search->context.experiment, options->fixes);
    traffic_open(traffic, search->context.experiment, &original.edited.level,
                 (TrafficOptions){roamed, TIMED_TRIPS, roamed ? 0 : FINAL_ROUTES,
                                  seed_for(options->seed, purpose), .jobs = options->jobs});
}

static bool prune_and_vet(Search *search, Line *line)
{
    if (!has_rectangles(search->context.experiment) || !line->repairs.repairs.count)
        return true;
    repairs_prune(&line->repairs, &search->context, &line->price,
                  seed_for(search->context.options->seed, SEED_ROUNDS + search->rounds++));
    return repairs_vet(&line->repairs, &search->context,
                       seed_for(search->context.options->seed, SEED_ROUNDS + search->rounds++),
                       search->error);
}

static bool run_rounds(Search *search, Line *line)
{
    FixContext *context = &search->context;
    if (is_tuned(context->experiment))
        return roam(search, &line->repairs.patch.edited.level, BASELINE_MATCHES, SEED_CHECK,
                    &context->original) &&
               tune_graph(&line->repairs, context, seed_for(context->options->seed, SEED_ROUNDS),
                          search->error);
    if (!check(search, &line->repairs, &context->original))
        return false;
    open_timed(&search->timed, search, &search->context.original, SEED_CHECK);
    return advance(search, line) && advance_to_end(search, line) && prune_and_vet(search, line);
}

// Returns the objection, or FIX_EDITED for none.
static FixOutcome judge_finally(Fix *fix, const TrafficPrice *routes)
{
    const RoamingPrice *before = &fix->before.matches, *after = &fix->after.matches;
    FixOutcome cost = fix->slowdown > MOST_SLOWDOWN
                          ? FIX_COSTS_TIME
                          : price_objection(before, after, FINAL_CONFIDENCE);
    // Bots on a graph seldom make those routes, so there matches alone have the word.
    bool of_rectangles = has_rectangles(fix->experiment);
    Swing clean = routes->clean, arrivals = routes->arrivals;
    if (cost == FIX_EDITED && of_rectangles && arrivals.lost > arrivals.won &&
        sign_test_p(arrivals.won, arrivals.lost) < 1 - FINAL_CONFIDENCE)
        cost = FIX_COSTS_ROUTES;
    bool helps =
        price_ratio(before, after, PRICE_SECONDS_STUCK, FINAL_CONFIDENCE).verdict ==
            VERDICT_LOWER ||
        price_ratio(before, after, PRICE_EPISODES, FINAL_CONFIDENCE).verdict == VERDICT_LOWER ||
        (of_rectangles && clean.won > clean.lost &&
         sign_test_p(clean.won, clean.lost) < 1 - FINAL_CONFIDENCE);
    fix->verdict = cost != FIX_EDITED ? FIX_COSTLY : helps ? FIX_BETTER : FIX_UNCLEAR;
    return cost;
}

static double final_slowdown(const Search *search, const Fix *fix)
{
    if (is_tuned(fix->experiment))
        return tuned_slowdown(&search->context, &fix->made.patch, &fix->before.matches,
                              seed_for(search->context.options->seed, SEED_FINAL_TRIPS));
    Traffic timed;
    open_timed(&timed, search, &fix->before.matches, SEED_FINAL_TRIPS);
    double slowdown = traffic_price(&timed, &fix->made.patch.edited.level).slowdown;
    traffic_free(&timed);
    return slowdown;
}

static bool play_finally(const Search *search, Fix *fix, size_t matches, uint64_t purpose)
{
    Patch original = patch_original(fix->experiment, search->context.options->fixes);
    roaming_price_free(&fix->before.matches);
    roaming_price_free(&fix->after.matches);
    return roam(search, &original.edited.level, matches, purpose, &fix->before.matches) &&
           (!fix->made.repairs.count ||
            roam(search, &fix->made.patch.edited.level, matches, purpose, &fix->after.matches));
}

static bool price_edits(const Search *search, Fix *fix, const Traffic *routes)
{
    TrafficPrice price = traffic_price(routes, &fix->made.patch.edited.level);
    fix->after.routes = price.totals;
    fix->slowdown = final_slowdown(search, fix);
    FixOutcome cost = judge_finally(fix, &price);
    // Fights bring much luck, which can hide a fair gain.
    if (fix->verdict == FIX_UNCLEAR && is_tuned(fix->experiment)) {
        if (!play_finally(search, fix, DECIDING_MATCHES, SEED_DECIDING_MATCHES))
            return false;
        cost = judge_finally(fix, &price);
    }
    // Logs may show a spot that these matches seldom pass, so edits for it are still worth a look.
    if (fix->verdict == FIX_BETTER || search->context.options->logged)
        return true;
    repairs_undo(&fix->made, fix->experiment, 0, cost != FIX_EDITED ? cost : FIX_MOVES_TROUBLE);
    roaming_price_free(&fix->after.matches);
    *fix = (Fix){fix->experiment, fix->made, .before = fix->before};
    return true;
}

static bool price_finally(const Search *search, Fix *fix)
{
    Traffic routes;
    open_timed(&routes, search, NULL, SEED_FINAL_ROUTES);
    fix->before.routes = trip_totals(&routes.results);
    fix->before.hopeless = traffic_count_hopeless(&routes);
    bool ok = play_finally(search, fix, FINAL_MATCHES, SEED_FINAL_MATCHES) &&
              (!fix->made.repairs.count || price_edits(search, fix, &routes));
    traffic_free(&routes);
    return ok;
}

static ReachLoss reach_given_up(const Fix *fix)
{
    Reach on_paper = reach_measure(fix->experiment, NULL);
    ReachLoss loss = reach_lost(&on_paper, &fix->made.patch.edited);
    reach_free(&on_paper);
    return loss;
}

bool fix_search(Fix *fix, const Experiment *experiment, const FixOptions *options, Error *error)
{
    *fix = (Fix){.experiment = experiment};
    LinkList impassable =
        is_tuned(experiment) ? impassable_links(experiment, options->fixes) : (LinkList){0};
    Search search = {{experiment, options, reach_measure(experiment, &impassable),
                      .generated = reseat_generate(experiment, NAV_ARGUS_MOST_NODES)},
                     .error = error};
    Line line = line_begin(&search);
    bool ok = run_rounds(&search, &line);
    fix->made = line.repairs;
    ok = ok && price_finally(&search, fix);
    if (ok && impassable.count && fix->made.repairs.count)
        fix->given_up = reach_given_up(fix);
    traffic_free(&search.timed);
    roaming_price_free(&line.price);
    roaming_price_free(&search.context.original);
    nav_mesh_free(search.context.generated);
    reach_free(&search.context.reach);
    ARRAY_FREE(impassable);
    return ok;
}

void fix_free(Fix *fix)
{
    repairs_free(&fix->made);
    roaming_price_free(&fix->before.matches);
    roaming_price_free(&fix->after.matches);
}
