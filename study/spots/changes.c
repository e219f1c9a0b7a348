#include "study/spots/changes.h"

#include "stats/infer/distribution.h"
#include "stats/infer/spot_test.h"
#include "study/matches/shortfall.h"
#include "study/spots/passes.h"

#include <float.h>

enum { LEAD_EPISODES = 3 };

static const double EPISODE_SECONDS = 5;  // of lost time, that weigh as much as one episode
static const double LEAD_LENIENCY = 3;    // times the level at which a spot is called changed
static const double DESERTED_RATE = 0.1;  // of the base's time nearby
static const double FAILURES_AVOIDED = 3; // at the base's rate, for a spot to be called fixed
static const float NEARBY = 400;          // u: trouble this near may be the same trouble, moved

typedef enum { BY_EPISODES, BY_SECONDS, BY_RATE, MEASURE_COUNT } Measured;

// Where bots merely come less often the rate stays, so it can deny a change but not find one.
enum { SEARCHED_MEASURES = BY_RATE };

typedef struct {
    const SpotStratum *strata;
    size_t stratum_count;
    bool paired;
    const HotspotOptions *options;
} Design;

// How one measure of a spot moved.
typedef struct {
    double base, change; // per match, or per pass
    Verdict verdict;     // by a test of its own
} Move;

static double weight_of(const Design *design, Arm arm)
{
    return arm == ARM_CHANGE ? 1 / (1 - design->options->missing_play) : 1;
}

static SpotMeasure sum_by_match(const Design *design, const Spot *spot, size_t stratum,
                                Measured measured)
{
    SpotCell *cells = mem_zeroed(spot->matches, sizeof *cells);
    for (size_t i = 0, cell = 0; i < spot->episodes; i++) {
        const Episode *episode = spot->members[i].episode;
        cell += i > 0 && spot->members[i].match_number != cells[cell].match;
        cells[cell].match = spot->members[i].match_number;
        cells[cell].value +=
            weight_of(design, spot->members[i].arm) *
            (measured == BY_EPISODES ? 1 : episode_seconds(episode) / EPISODE_SECONDS);
    }
    for (size_t i = 0; i < spot->matches; i++)
        cells[i].value = sqrt(cells[i].value);
    return (SpotMeasure){stratum, cells, spot->matches};
}

// Each match's failed passes, less those that the rate of both arms together would give it.
static SpotMeasure excess_failures(const Spot *spot, size_t stratum)
{
    double rate = (double)spot_failed_passes(spot) / (double)spot_passes(spot);
    SpotCell *cells = mem_zeroed(spot->passes_by_match.count, sizeof *cells), *next = cells;
    ARRAY_EACH(const MatchPasses, match, spot->passes_by_match)
        *next++ =
            (SpotCell){match->match_number, (double)match->failed - rate * (double)match->passes};
    return (SpotMeasure){stratum, cells, spot->passes_by_match.count};
}

static SpotMeasure measure_spot(const Design *design, const Spot *spot, size_t stratum,
                                Measured measured)
{
    return measured == BY_RATE ? excess_failures(spot, stratum)
                               : sum_by_match(design, spot, stratum, measured);
}

// Frees the measures' cells.
static void test_together(const Design *design, const SpotMeasure *measures, size_t count,
                          double *p)
{
    spot_test_run(&(SpotTest){design->strata, design->stratum_count, measures, count,
                              design->paired, design->options->seed},
                  p);
    for (size_t i = 0; i < count; i++)
        free((SpotCell *)measures[i].cells);
}

// The least p of the measures from `first` to before `end`, with no other spot or map to pay for.
static double test_alone(const Design *design, const Spot *spot, size_t stratum, Measured first,
                         size_t end)
{
    Design alone = {&design->strata[stratum], 1, design->paired, design->options};
    SpotMeasure measures[MEASURE_COUNT];
    double p[MEASURE_COUNT], least = 1;
    for (Measured measured = first; measured < end; measured++)
        measures[measured - first] = measure_spot(design, spot, 0, measured);
    test_together(&alone, measures, end - first, p);
    for (size_t i = 0; i < end - first; i++)
        least = fmin(least, p[i]);
    return least;
}

static bool passes_at(double p, double alpha)
{
    return p <= alpha + DBL_EPSILON;
}

static double level_in(const Design *design, const Spot *spot, size_t stratum, Measured measured,
                       Arm arm)
{
    if (measured == BY_RATE)
        return (double)spot->failed_in[arm] / (double)spot->passes_in[arm];
    const SpotStratum *matches = &design->strata[stratum];
    return weight_of(design, arm) *
           (measured == BY_EPISODES ? (double)spot->episodes_in[arm] : spot->seconds_in[arm]) /
           (double)(arm == ARM_BASE ? matches->base_count : matches->change_count);
}

static Move move_of(const Design *design, const Spot *spot, size_t stratum, Measured measured,
                    double alpha)
{
    Move move = {level_in(design, spot, stratum, measured, ARM_BASE),
                 level_in(design, spot, stratum, measured, ARM_CHANGE), VERDICT_UNCLEAR};
    if (fabs(move.change - move.base) > 0 &&
        passes_at(test_alone(design, spot, stratum, measured, measured + 1), alpha))
        move.verdict = move.change > move.base ? VERDICT_HIGHER : VERDICT_LOWER;
    return move;
}

static void set_change(Spot *spot, SpotChange change, const char *detail)
{
    spot->change = change;
    spot->detail = detail;
    spot->verdict = change == SPOT_WORSE || change == SPOT_NEW     ? VERDICT_HIGHER
                    : change == SPOT_BETTER || change == SPOT_GONE ? VERDICT_LOWER
                                                                   : VERDICT_UNCLEAR;
}

static void judge_fall(Spot *spot, Move episodes, Move rate)
{
    double kept_rate = rate.change / rate.base, kept_episodes = episodes.change / episodes.base;
    if (!spot->episodes_in[ARM_CHANGE])
        set_change(spot, SPOT_GONE, NULL);
    else if (rate.verdict == VERDICT_HIGHER)
        set_change(spot, SPOT_MIXED, "fewer episodes, but more passes fail");
    else if (rate.verdict == VERDICT_UNCLEAR && episodes.verdict == VERDICT_LOWER &&
             kept_rate > sqrt(kept_episodes)) // so traffic fell by more than the rate did
        set_change(spot, SPOT_LESS_TRAFFIC, "passes fail about as often");
    else
        set_change(spot, SPOT_BETTER, NULL);
}

// For a spot that has changed. Time lost outranks episodes, since a bot held for good has only one.
static bool judge_direction(Spot *spot, const Design *design, size_t stratum, double alpha)
{
    Move episodes = move_of(design, spot, stratum, BY_EPISODES, alpha),
         seconds = move_of(design, spot, stratum, BY_SECONDS, alpha);
    bool more_episodes = episodes.change > episodes.base;
    if (seconds.verdict == VERDICT_HIGHER ||
        (episodes.verdict == VERDICT_HIGHER && seconds.verdict != VERDICT_LOWER))
        set_change(spot, spot->episodes_in[ARM_BASE] ? SPOT_WORSE : SPOT_NEW,
                   episodes.change < episodes.base ? "fewer episodes, but more time lost"
                   : !more_episodes                ? "more time lost"
                   : seconds.change < seconds.base ? "more episodes, but less time lost"
                                                   : NULL);
    else if (seconds.verdict == VERDICT_UNCLEAR && episodes.verdict == VERDICT_UNCLEAR)
        return false;
    else if (more_episodes || seconds.change > seconds.base)
        set_change(spot, SPOT_MIXED,
                   more_episodes ? "more episodes, but less time lost"
                                 : "fewer episodes, but more time lost");
    else
        judge_fall(spot, episodes, move_of(design, spot, stratum, BY_RATE, alpha));
    return true;
}

static size_t in_episodes(double seconds)
{
    return (size_t)fmin(seconds / EPISODE_SECONDS, UINT16_MAX);
}

// With too few matches to permute, episodes stand in as if they were independent. So does lost
// time, which is far from that, where no permutation could give even a lead.
static bool stands_out(const Spot *spot, const Design *design, size_t stratum, size_t searched)
{
    const SpotStratum *matches = &design->strata[stratum];
    double alpha = design->options->alpha, least_p = spot_test_least_p(matches, design->paired);
    if (passes_at(least_p, alpha) || spot->episodes < LEAD_EPISODES)
        return false;
    double share =
        (double)matches->change_count / (double)(matches->base_count + matches->change_count);
    double p = binomial_p(spot->episodes_in[ARM_CHANGE], spot->episodes, share);
    bool in_one_arm = !spot->episodes_in[ARM_BASE] || !spot->episodes_in[ARM_CHANGE];
    if (in_one_arm && !passes_at(least_p, LEAD_LENIENCY * alpha))
        p = fmin(p, binomial_p(in_episodes(spot->seconds_in[ARM_CHANGE]),
                               in_episodes(spot->seconds), share));
    return p * (double)(spot_is_watched(spot) ? 1 : searched) <= alpha;
}

static void judge(Spot *spot, const Design *design, size_t stratum, size_t searched)
{
    double alpha = design->options->alpha;
    if (passes_at(spot->p, alpha) && judge_direction(spot, design, stratum, alpha))
        return;
    if (!stands_out(spot, design, stratum, searched) &&
        !passes_at(spot->p, LEAD_LENIENCY * alpha)) {
        bool in_both = spot->episodes_in[ARM_BASE] && spot->episodes_in[ARM_CHANGE];
        set_change(spot, in_both ? SPOT_STILL_THERE : SPOT_TOO_RARE, NULL);
        return;
    }
    bool rose = false;
    for (Measured measured = 0; measured < (Measured)SEARCHED_MEASURES; measured++)
        rose |= level_in(design, spot, stratum, measured, ARM_CHANGE) >
                level_in(design, spot, stratum, measured, ARM_BASE);
    set_change(spot, rose ? SPOT_LEAD_UP : SPOT_LEAD_DOWN, NULL);
}

// Sets every spot's p, and gives how many were searched among.
static size_t test_spots(Hotspots *hotspots, const Design *design)
{
    ARRAY(SpotMeasure) measures = {0};
    ARRAY(Spot *) searched = {0};
    for (size_t i = 0; i < hotspots->maps.count; i++) {
        ARRAY_EACH(Spot, spot, hotspots->maps.items[i].spots) {
            if (spot_is_watched(spot)) {
                spot->p = test_alone(design, spot, i, BY_EPISODES, SEARCHED_MEASURES);
                continue;
            }
            ARRAY_PUSH(searched, spot);
            ARRAY_PUSH(measures, measure_spot(design, spot, i, BY_EPISODES));
            ARRAY_PUSH(measures, measure_spot(design, spot, i, BY_SECONDS));
        }
    }
    size_t count = searched.count;
    double *p = mem_zeroed(measures.count, sizeof *p);
    test_together(design, measures.items, measures.count, p);
    for (size_t i = 0; i < count; i++)
        searched.items[i]->p =
            fmin(p[SEARCHED_MEASURES * i + BY_EPISODES], p[SEARCHED_MEASURES * i + BY_SECONDS]);
    free(p);
    ARRAY_FREE(measures);
    ARRAY_FREE(searched);
    return count;
}

// Bots that now get stuck a few steps away have not got past.
static void find_moved_trouble(MapSpots *map)
{
    ARRAY_EACH(Spot, fallen, map->spots) {
        for (size_t i = 0; fallen->verdict == VERDICT_LOWER && i < map->spots.count; i++) {
            const Spot *risen = &map->spots.items[i];
            double saved = fallen->seconds_in[ARM_BASE] / (double)map->arms.matches[ARM_BASE].count,
                   lost =
                       risen->seconds_in[ARM_CHANGE] / (double)map->arms.matches[ARM_CHANGE].count;
            if (risen->verdict == VERDICT_HIGHER && lost > saved &&
                nav_distance(risen->inner, fallen->inner) <= NEARBY &&
                fabsf(risen->inner.z - fallen->inner.z) <= PEAK_HALF_HEIGHT)
                set_change(fallen, SPOT_MIXED, "less here, but more time lost close by");
        }
    }
}

static void withhold_silent_falls(MapSpots *map)
{
    ARRAY_EACH(Spot, spot, map->spots) {
        if (spot->silent && (spot->verdict == VERDICT_LOWER || spot->change == SPOT_LEAD_DOWN))
            set_change(spot, SPOT_WITHHELD, "positions are logged less often");
    }
}

static void withhold(Hotspots *hotspots)
{
    ARRAY_EACH(MapSpots, map, hotspots->maps) {
        ARRAY_EACH(Spot, spot, map->spots)
            set_change(spot, SPOT_WITHHELD, NULL);
    }
}

void spot_changes_judge(Hotspots *hotspots, const Arms *arms)
{
    if (arms->survival != SURVIVAL_EVEN) {
        withhold(hotspots);
        return;
    }
    SpotStratum *strata = mem_zeroed(hotspots->maps.count, sizeof *strata);
    for (size_t i = 0, first = 0; i < hotspots->maps.count; i++) {
        const MatchList *matches = hotspots->maps.items[i].arms.matches;
        strata[i] = (SpotStratum){first, matches[ARM_BASE].count, matches[ARM_CHANGE].count};
        first += matches[ARM_BASE].count + matches[ARM_CHANGE].count;
    }
    Design design = {strata, hotspots->maps.count, arms->paired, &hotspots->options};
    double alpha = hotspots->options.alpha;
    size_t searched = test_spots(hotspots, &design);
    for (size_t i = 0; i < hotspots->maps.count; i++) {
        MapSpots *map = &hotspots->maps.items[i];
        map->testable = passes_at(spot_test_least_p(&strata[i], arms->paired), alpha);
        ARRAY_EACH(Spot, spot, map->spots)
            judge(spot, &design, i, searched);
        find_moved_trouble(map);
        if (change_is_sparser(&map->arms))
            withhold_silent_falls(map);
    }
    free(strata);
}

void spot_change_note_visits(Spot *spot)
{
    if (spot->episodes_in[ARM_CHANGE] || spot->change == SPOT_WITHHELD)
        return;
    double passes = (double)spot->passes_in[ARM_CHANGE],
           avoided = passes * (double)spot->failed_in[ARM_BASE] / (double)spot->passes_in[ARM_BASE];
    spot->unvisited =
        spot->visit_seconds[ARM_CHANGE] <= DESERTED_RATE * spot->visit_seconds[ARM_BASE] ||
        avoided == 0;
    if (spot->change != SPOT_GONE && spot->change != SPOT_LEAD_DOWN)
        return;
    if (spot->unvisited)
        spot->detail = "no longer visited";
    else if (spot->change == SPOT_GONE && avoided >= FAILURES_AVOIDED)
        spot->detail = "fixed, bots still pass";
    else if (avoided > 0)
        spot->detail = avoided >= FAILURES_AVOIDED ? "bots still pass" : "few bots pass";
}

void spot_changes_warn(const Hotspots *hotspots, Warnings *warnings)
{
    Listing untestable = {0};
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        if (hotspots->arm_count == ARM_COUNT && map->arms.survival == SURVIVAL_EVEN &&
            !map->testable && map->spots.count)
            listing_add(&untestable, "%s", map->map);
    }
    if (untestable.count)
        warn(warnings, "too_few_for_spots",
             "Too few logs on %s for any spot to be called changed, so there are only leads. Play "
             "%s on a map.",
             listing_text(&untestable),
             hotspots->options.alpha < 1 - interval_defaults().confidence - DBL_EPSILON
                 ? "more pairs"
                 : "6 pairs, or 4 matches per arm,");
    listing_free(&untestable);
}
