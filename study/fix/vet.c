#include "study/fix/vet.h"

#include "study/fix/diff_gates.h"

enum { SEED_MATCHES, SEED_TRIPS, SEED_ROUTES };
enum { MATCHES = 24, TIMED_TRIPS = 1000, MOST_ROUTES = 2000, ROUTES_PER_AREA = 20 };

static const double CONFIDENCE = 0.95;
static const double SHARE_KEPT = 0.8; // of the repairs, after a fault

// Of the original mesh.
typedef struct {
    const Experiment *experiment;
    RoamingOptions roaming;
    RoamingPrice matches;
    Traffic timed, routes;
} Baseline;

// An edit changes the luck of the routes that it touches, so some are lost as others are won.
static bool worsens(Swing swing)
{
    return (double)swing.lost > (double)swing.won + sqrt((double)(swing.lost + swing.won));
}

// `fault` gets FIX_EDITED for none.
static bool find_fault(const Baseline *baseline, Repairs *repairs, FixOutcome *fault, Error *error)
{
    const NavLevel *level = &repairs->patch.edited.level;
    *fault = FIX_FAILS_DIFF; // after pruning, an earlier edit may need one that was undone
    if (!patch_passes_diff(&repairs->patch, baseline->experiment))
        return true;
    repairs->slowdown = traffic_price(&baseline->timed, level).slowdown;
    *fault = FIX_COSTS_TIME;
    if (repairs->slowdown > SLOWDOWN_AIM)
        return true;
    TrafficPrice routes = traffic_price(&baseline->routes, level);
    *fault = worsens(routes.arrivals) ? FIX_COSTS_ROUTES : FIX_MOVES_TROUBLE;
    if (worsens(routes.arrivals) || worsens(routes.clean))
        return true;
    RoamingPrice matches;
    bool ok = roaming_price(baseline->experiment, level, baseline->roaming, &matches, error);
    if (ok)
        *fault = price_objection(&baseline->matches, &matches, CONFIDENCE);
    roaming_price_free(&matches);
    return ok;
}

bool repairs_vet(Repairs *repairs, const FixContext *context, uint64_t seed, Error *error)
{
    const Experiment *experiment = context->experiment;
    unsigned jobs = context->options->jobs;
    size_t agents = experiment->agents.count;
    size_t routes = (size_t)ROUTES_PER_AREA * experiment->origin.mesh->area_count;
    Baseline baseline = {experiment, .roaming = {(MATCHES + agents - 1) / agents,
                                                 seed_for(seed, SEED_MATCHES), jobs}};
    Patch original = patch_original(experiment, context->options->fixes);
    const NavLevel *level = &original.edited.level;
    bool ok = roaming_price(experiment, level, baseline.roaming, &baseline.matches, error);
    if (ok) {
        traffic_open(&baseline.timed, experiment, level,
                     (TrafficOptions){&baseline.matches, TIMED_TRIPS,
                                      .seed = seed_for(seed, SEED_TRIPS), .jobs = jobs});
        traffic_open(&baseline.routes, experiment, level,
                     (TrafficOptions){.strays = routes < MOST_ROUTES ? routes : MOST_ROUTES,
                                      .seed = seed_for(seed, SEED_ROUTES),
                                      .jobs = jobs});
    }
    FixOutcome fault = FIX_UNCONFIRMED;
    while (ok && fault != FIX_EDITED && repairs->repairs.count) {
        ok = find_fault(&baseline, repairs, &fault, error);
        if (ok && fault != FIX_EDITED)
            repairs_undo(repairs, experiment, (size_t)(SHARE_KEPT * (double)repairs->repairs.count),
                         fault);
    }
    traffic_free(&baseline.routes);
    traffic_free(&baseline.timed);
    roaming_price_free(&baseline.matches);
    return ok;
}
