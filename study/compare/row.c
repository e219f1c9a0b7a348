#include "study/compare/row.h"

#include "stats/infer/distribution.h"
#include "study/matches/unfinished.h"

const char *const PER_NAMES[] = {"match", "minute", "bot-minute"};

static const double LEAD_LENIENCY = 2; // times the level at which a row holds

typedef struct {
    const RowMetric *metric;
    const char *group;
    Per per;
} Reading;

// `of` is the exposure.
static Part read_match(const Match *match, const Reading *reading)
{
    const RowMetric *metric = reading->metric;
    Part part = match_value(match, metric->numerator, reading->group);
    if (metric->denominator)
        part.of = match_value(match, metric->denominator, reading->group).value;
    else if (metric->scale != SCALE_SHARE)
        part.of = !metric->adds_up || reading->per == PER_MATCH ? 1
                  : reading->per == PER_MINUTE                  ? match->seconds / MINUTE
                                               : match_bot_seconds(match, reading->group) / MINUTE;
    return part;
}

static bool can_give(const Match *match, const void *context)
{
    const Reading *reading = context;
    Part part = read_match(match, reading);
    return isfinite(part.value) && isfinite(part.of) &&
           (part.of > 0 || reading->metric->scale == SCALE_SHARE);
}

static bool gives_nothing(const Match *match, const void *context)
{
    (void)match;
    (void)context;
    return false;
}

static void read_arm(RowArm *arm, const Reading *reading, double confidence)
{
    arm->largest = NAN;
    ARRAY_EACH(const Match *const, match, arm->matches) {
        Part part = read_match(*match, reading);
        ARRAY_PUSH(arm->values, part.value);
        ARRAY_PUSH(arm->exposures, part.of);
        arm->total += part.value;
        arm->of += part.of;
        if (part.of > 0) {
            ARRAY_PUSH(arm->rates, part.value / part.of);
            arm->largest = fmax(arm->largest, part.value / part.of);
        }
    }
    arm->mean = arm->of > 0 ? arm->total / arm->of : NAN;
    arm->median = median_of(arm->rates.items, arm->rates.count);
    arm->wilson = reading->metric->scale == SCALE_SHARE
                      ? wilson_bounds(arm->total, arm->of, confidence)
                      : (Bounds){NAN, NAN};
}

static double sum_between(const double *values, size_t first, size_t end)
{
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += values[i];
    return sum;
}

// Mantel and Haenszel's weights, which give each map the same share of both arms. The largest in
// an arm is 1, so weighted counts never look more precise than the real ones.
static bool map_weights(const Row *row, double *weights[ARM_COUNT])
{
    bool by_match = row->metric->scale == SCALE_SHARE, uneven = false;
    double largest[ARM_COUNT] = {0};
    size_t first[ARM_COUNT] = {0}, end[ARM_COUNT];
    while (first[ARM_BASE] < row->arms[ARM_BASE].matches.count) {
        double size[ARM_COUNT];
        for (Arm arm = 0; arm < ARM_COUNT; arm++) {
            end[arm] = match_list_map_end(&row->arms[arm].matches, first[arm]);
            size[arm] = by_match
                            ? (double)(end[arm] - first[arm])
                            : sum_between(row->arms[arm].exposures.items, first[arm], end[arm]);
        }
        for (Arm arm = 0; arm < ARM_COUNT; arm++) {
            double weight = size[!arm] / (size[ARM_BASE] + size[ARM_CHANGE]);
            largest[arm] = fmax(largest[arm], weight);
            for (; first[arm] < end[arm]; first[arm]++)
                weights[arm][first[arm]] = weight;
        }
    }
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        for (size_t i = 0; i < row->arms[arm].matches.count; i++) {
            weights[arm][i] /= largest[arm];
            uneven |= weights[arm][i] != 1;
        }
    }
    return uneven;
}

static size_t *map_ends(const MatchList *matches)
{
    size_t *ends = mem_zeroed(matches->count, sizeof *ends);
    for (size_t first = 0, map = 0; first < matches->count; first = ends[map++])
        ends[map] = match_list_map_end(matches, first);
    return ends;
}

// The row's values as the statistics take them, in arrays of its own.
static Sample weighted_sample(Row *row)
{
    double *weights[ARM_COUNT];
    ArmSample arms[ARM_COUNT];
    for (Arm arm = 0; arm < ARM_COUNT; arm++)
        weights[arm] = mem_zeroed(row->arms[arm].matches.count, sizeof(double));
    row->reweighted = !row->paired && map_weights(row, weights);
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        size_t count = row->arms[arm].matches.count;
        double *values = mem_copy(row->arms[arm].values.items, count, sizeof *values);
        double *exposures = mem_copy(row->arms[arm].exposures.items, count, sizeof *exposures);
        for (size_t i = 0; row->reweighted && i < count; i++) {
            values[i] *= weights[arm][i];
            exposures[i] *= weights[arm][i];
        }
        arms[arm] = (ArmSample){values, exposures, count, map_ends(&row->arms[arm].matches)};
        row->arms[arm].mean = arm_rate(&arms[arm]);
        free(weights[arm]);
    }
    return (Sample){arms[ARM_BASE], arms[ARM_CHANGE], row->paired, row->metric->counted};
}

static void sample_free(Sample *sample)
{
    free((double *)sample->base.values);
    free((double *)sample->base.exposures);
    free((double *)sample->change.values);
    free((double *)sample->change.exposures);
    free((size_t *)sample->base.map_ends);
    free((size_t *)sample->change.map_ends);
}

Interval row_interval(Row *row, const RowOptions *options)
{
    Sample sample = weighted_sample(row);
    double confidence = options->interval.confidence;
    Scale scale = row->metric->scale;
    Interval interval = scale == SCALE_RATIO        ? ratio_interval(&sample, &options->interval)
                        : scale == SCALE_DIFFERENCE ? difference_interval(&sample, confidence)
                                                    : share_interval(&sample, confidence);
    row->cautious_p = cautious_p(&sample, &interval);
    row->power = (Power){NAN, 0};
    if (interval.kind == INTERVAL_OK && interval.verdict == VERDICT_UNCLEAR && options->detect > 0)
        row->power = (scale == SCALE_RATIO ? ratio_power : difference_power)(
            &sample, options->detect, confidence);
    if (row->paired)
        row->signs = sign_test(&sample);
    sample_free(&sample);
    return interval;
}

static Row blank_row(const RowMetric *metric, bool paired)
{
    return (Row){metric,
                 .paired = paired,
                 .interval = no_interval(INTERVAL_TOO_FEW, NAN),
                 .ranks = {.u = NAN, .p = NAN},
                 .power = {NAN, 0},
                 .largest_share = NAN,
                 .top_bots = NAN,
                 .cautious_p = NAN};
}

Row row_measure(const RowMetric *metric, const Arms *arms, const char *group,
                const RowOptions *options)
{
    Reading reading = {metric, group, options->per};
    Arms usable =
        arms_where(arms, arms->survival == SURVIVAL_NONE ? gives_nothing : can_give, &reading);
    Row row = blank_row(metric, arms->paired);
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        row.arms[arm].matches = usable.matches[arm];
        read_arm(&row.arms[arm], &reading, options->interval.confidence);
    }
    if (arms->survival != SURVIVAL_EVEN) {
        row.interval.kind = INTERVAL_WITHHELD;
        row.signs.p = NAN;
        return row;
    }
    if (arms->arm_count == ARM_COUNT)
        row.interval = row_interval(&row, options);
    const RowArm *base = &row.arms[ARM_BASE], *change = &row.arms[ARM_CHANGE];
    row.ranks = mann_whitney(base->rates.items, base->rates.count, change->rates.items,
                             change->rates.count);
    return row;
}

Row row_of_losses(const Dataset *dataset)
{
    static const RowMetric metric = {UNFINISHED_METRIC,    "unfinished matches", UNFINISHED_METRIC,
                                     .scale = SCALE_SHARE, .counted = true,      .adds_up = true};
    const Losses *losses = &dataset->losses;
    Row row = blank_row(&metric, false);
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        RowArm *values = &row.arms[arm];
        ARRAY_EACH(const Match *const, match, losses->played[arm])
            ARRAY_PUSH(values->matches, *match);
        ARRAY_EACH(const double, lost, losses->lost[arm])
            ARRAY_PUSH(values->rates, *lost);
        values->total = (double)losses->unfinished[arm];
        values->of = (double)values->matches.count;
        values->mean = values->total / values->of;
        values->median = median_of(values->rates.items, values->rates.count);
        values->largest = values->total > 0;
        values->wilson = (Bounds){NAN, NAN};
    }
    if (dataset->arms.arm_count == ARM_COUNT)
        row.interval = losses->interval;
    row.claimed = row.interval.verdict != VERDICT_UNCLEAR;
    return row;
}

void rows_correct(Row *const *rows, size_t count, double alpha)
{
    double *p = mem_zeroed(count, sizeof *p);
    bool *holds = mem_zeroed(count, sizeof *holds), *nearly = mem_zeroed(count, sizeof *nearly);
    for (size_t i = 0; i < count; i++)
        p[i] = rows[i]->cautious_p;
    holm(p, count, alpha, holds);
    holm(p, count, LEAD_LENIENCY * alpha, nearly);
    for (size_t i = 0; i < count; i++) {
        bool clear = rows[i]->interval.verdict != VERDICT_UNCLEAR;
        rows[i]->holds = clear && holds[i];
        rows[i]->is_lead = clear && nearly[i] && !holds[i];
    }
    free(p);
    free(holds);
    free(nearly);
}

void row_free(Row *row)
{
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_FREE(row->arms[arm].matches);
        ARRAY_FREE(row->arms[arm].values);
        ARRAY_FREE(row->arms[arm].exposures);
        ARRAY_FREE(row->arms[arm].rates);
    }
    free(row->carrier.name);
}

void rows_free(Rows *rows)
{
    ARRAY_EACH(Row, row, *rows)
        row_free(row);
    ARRAY_FREE(*rows);
}
