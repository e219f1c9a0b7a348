#include "study/compare/null.h"

#include "core/pool.h"
#include "stats/infer/distribution.h"
#include "stats/infer/draws.h"

typedef struct {
    const NullStudy *study;
    Interval *intervals; // by deal, then metric
    bool *flagged;       // by deal
} Dealing;

static Arms deal(const MatchList *matches, size_t arm_size, NavRandom random)
{
    size_t *order = mem_zeroed(matches->count, sizeof *order);
    for (size_t i = 0; i < matches->count; i++)
        order[i] = i;
    random_shuffle(&random, order, matches->count);
    Arms dealt = {.arm_count = ARM_COUNT};
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        for (size_t i = 0; i < arm_size; i++)
            ARRAY_PUSH(dealt.matches[arm], matches->items[order[arm * arm_size + i]]);
        match_list_sort(&dealt.matches[arm]);
    }
    Arms shared = arms_where(&dealt, NULL, NULL);
    arms_free(&dealt);
    free(order);
    return shared;
}

static bool flags_any_spot(const Arms *arms, const IntervalOptions *options)
{
    Hotspots hotspots = hotspots_find(
        arms, &(HotspotOptions){.alpha = 1 - options->confidence, .seed = options->seed});
    bool flagged = false;
    ARRAY_EACH(const MapSpots, map, hotspots.maps) {
        ARRAY_EACH(const Spot, spot, map->spots)
            flagged |= spot->verdict != VERDICT_UNCLEAR;
    }
    hotspots_free(&hotspots);
    return flagged;
}

static void play_deal(void *context, size_t index)
{
    const Dealing *dealing = context;
    const Comparison *whole = dealing->study->whole;
    RowOptions options = whole->options;
    options.detect = 0;
    Arms arms = deal(&whole->dataset->arms.matches[ARM_BASE], dealing->study->arm_size,
                     random_stream(options.interval.seed, index + 1));
    for (size_t i = 0; i < whole->metrics.count; i++) {
        Row row = row_measure(&whole->metrics.items[i], &arms, NULL, &options);
        dealing->intervals[index * whole->metrics.count + i] = row.interval;
        row_free(&row);
    }
    dealing->flagged[index] = dealing->study->has_spots && flags_any_spot(&arms, &options.interval);
    arms_free(&arms);
}

static NullRow sum_up(const Dealing *dealing, size_t metric)
{
    const Comparison *whole = dealing->study->whole;
    NullRow row = {&whole->metrics.items[metric],
                   .mean = whole->rows.items[metric].arms[ARM_BASE].mean};
    ARRAY(double) estimates = {0};
    for (size_t i = 0; i < dealing->study->deals; i++) {
        const Interval *interval = &dealing->intervals[i * whole->metrics.count + metric];
        row.verdicts += interval->verdict != VERDICT_UNCLEAR;
        if (!isnan(interval->estimate))
            ARRAY_PUSH(estimates, interval->estimate);
    }
    double tail = (1 - whole->confidence) / 2;
    row.usual = (Bounds){quantile_of(estimates.items, estimates.count, tail),
                         quantile_of(estimates.items, estimates.count, 1 - tail)};
    ARRAY_FREE(estimates);
    return row;
}

bool null_run(const Comparison *whole, const NullOptions *options, NullStudy *study, Error *error)
{
    const MatchList *matches = &whole->dataset->arms.matches[ARM_BASE];
    *study = (NullStudy){whole, options->deals,
                         options->arm_size ? options->arm_size : matches->count / 2,
                         .has_spots = !matches->items[0]->is_table_row};
    size_t needed = 2 * (study->arm_size > LEAST_MATCHES ? study->arm_size : LEAST_MATCHES);
    if (matches->count < needed)
        return FAIL(error,
                    "--null: dealing two arms needs %zu matches, and there are %zu" HINT
                    "add more logs of the same build%s",
                    needed, matches->count, options->arm_size ? ", or lower --arm-size" : "");
    Dealing dealing = {study, mem_zeroed(study->deals * whole->metrics.count, sizeof(Interval)),
                       mem_zeroed(study->deals, sizeof(bool))};
    pool_run(options->jobs, study->deals, play_deal, &dealing);
    for (size_t i = 0; i < whole->metrics.count; i++)
        ARRAY_PUSH(study->rows, sum_up(&dealing, i));
    for (size_t i = 0; i < study->deals; i++)
        study->spot_flags += dealing.flagged[i];
    free(dealing.intervals);
    free(dealing.flagged);
    return true;
}

void null_free(NullStudy *study)
{
    ARRAY_FREE(study->rows);
}
