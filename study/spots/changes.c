#include "study/spots/changes.h"

#include "stats/infer/spot_test.h"

#include <float.h>

enum { LEAD_EPISODES = 3 };

static const double LEAD_RATE = 0.25;    // the other arm has at most this share of the rate
static const double DESERTED_RATE = 0.1; // of the base's time nearby

static void judge(Spot *spot, const SpotStratum *stratum, double p, double alpha)
{
    const size_t *in = spot->episodes_in;
    double base = (double)in[ARM_BASE] / (double)stratum->base_count,
           change = (double)in[ARM_CHANGE] / (double)stratum->change_count;
    bool rose = change > base;
    spot->p = p;
    if (p <= alpha + DBL_EPSILON && change != base) {
        spot->verdict = rose ? VERDICT_HIGHER : VERDICT_LOWER;
        spot->change = rose ? (in[ARM_BASE] ? SPOT_WORSE : SPOT_NEW)
                            : (in[ARM_CHANGE] ? SPOT_BETTER : SPOT_GONE);
    } else if (in[rose] >= LEAD_EPISODES && fmin(base, change) <= LEAD_RATE * fmax(base, change)) {
        spot->change = rose ? SPOT_LEAD_UP : SPOT_LEAD_DOWN;
    } else {
        spot->change = in[ARM_BASE] && in[ARM_CHANGE] ? SPOT_STILL_THERE : SPOT_TOO_RARE;
    }
}

static SpotCounts count_by_match(const Spot *spot, size_t stratum)
{
    SpotCell *cells = mem_zeroed(spot->matches, sizeof *cells);
    for (size_t i = 0, cell = 0; i < spot->episodes; i++) {
        cell += i > 0 && spot->members[i].match_number != cells[cell].match;
        cells[cell].match = spot->members[i].match_number;
        cells[cell].episodes++;
    }
    return (SpotCounts){stratum, cells, spot->matches};
}

void spot_changes_judge(Hotspots *hotspots, bool paired)
{
    SpotStratum *strata = mem_zeroed(hotspots->maps.count, sizeof *strata);
    for (size_t i = 0, first = 0; i < hotspots->maps.count; i++) {
        const MatchList *matches = hotspots->maps.items[i].arms.matches;
        strata[i] = (SpotStratum){first, matches[ARM_BASE].count, matches[ARM_CHANGE].count};
        first += matches[ARM_BASE].count + matches[ARM_CHANGE].count;
    }
    ARRAY(SpotCounts) counts = {0};
    for (size_t i = 0; i < hotspots->maps.count; i++) {
        ARRAY_EACH(const Spot, spot, hotspots->maps.items[i].spots)
            ARRAY_PUSH(counts, count_by_match(spot, i));
    }
    double *p = mem_zeroed(counts.count, sizeof *p), *next = p;
    spot_test_run(&(SpotTest){strata, hotspots->maps.count, counts.items, counts.count, paired,
                              hotspots->options.seed},
                  p);
    for (size_t i = 0; i < hotspots->maps.count; i++) {
        MapSpots *map = &hotspots->maps.items[i];
        map->testable =
            spot_test_least_p(&strata[i], paired) <= hotspots->options.alpha + DBL_EPSILON;
        ARRAY_EACH(Spot, spot, map->spots)
            judge(spot, &strata[i], *next++, hotspots->options.alpha);
    }
    ARRAY_EACH(SpotCounts, spot, counts)
        free((SpotCell *)spot->cells);
    ARRAY_FREE(counts);
    free(p);
    free(strata);
}

void spot_change_note_visits(Spot *spot)
{
    spot->unvisited =
        !spot->episodes_in[ARM_CHANGE] &&
        spot->visit_seconds[ARM_CHANGE] <= DESERTED_RATE * spot->visit_seconds[ARM_BASE];
}

void spot_changes_warn(const Hotspots *hotspots, Warnings *warnings)
{
    Listing untestable = {0};
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        if (hotspots->arm_count == ARM_COUNT && !map->testable && map->spots.count)
            listing_add(&untestable, "%s", map->map);
    }
    if (untestable.count)
        warn(warnings, "too_few_for_spots",
             "Too few logs on %s for any spot to be called changed, so there are only leads. Play "
             "6 pairs, or 4 matches an arm, on a map.",
             listing_text(&untestable));
    listing_free(&untestable);
}
