#include "study/compare/compare.h"

#include "study/compare/breakdown.h"
#include "study/compare/carrier.h"
#include "study/compare/claims.h"
#include "study/matches/match_warnings.h"
#include "study/matches/shortfall.h"

enum { PERCENTILE_LEAST_PAIRS = 24 };

static const double USUAL_DETECT = 0.6;

CompareOptions compare_defaults(void)
{
    return (CompareOptions){
        {interval_defaults(), PER_MATCH, USUAL_DETECT}, .metrics_origin = "--metric", .looks = 1};
}

static bool check_lengths_known(const Dataset *dataset, Per per, Error *error)
{
    for (Arm arm = 0; per != PER_MATCH && arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, each, dataset->arms.matches[arm]) {
            const Match *match = *each;
            if (isnan(per == PER_MINUTE ? match->seconds : match->bot_seconds))
                return FAIL_AT(error, match->path, match->line,
                               "this match does not show its %s, which --per %s needs" HINT "%s",
                               per == PER_MINUTE ? "length" : "bots' time", PER_NAMES[per],
                               match->is_table_row ? "add the columns " SECONDS_COLUMN
                                                     " and " BOT_SECONDS_COLUMN
                               : per == PER_MINUTE
                                   ? "log round_start and match_end, or the bots' positions"
                                   : "log the bots' positions, or use --per minute");
        }
    }
    return true;
}

static void show_waves(Comparison *comparison, Warnings *warnings, const char *by)
{
    Strings waves = arms_fact_values(&comparison->dataset->arms, "wave");
    Error unused;
    if (waves.count > 1 && !(by && strcmp(by, "wave") == 0))
        breakdown_add(comparison, "wave", false, &unused);
    if (waves.count > 1 && comparison->looks == 1)
        warn(warnings, "waves_pooled",
             "%zu waves are pooled. If a later one was played because a result stood out, judge by "
             "it alone (--where \"wave == %s\"); if you add waves until the answer is clear, "
             "declare "
             "--looks.",
             waves.count, ARRAY_LAST(waves));
    strings_free(&waves);
}

// Says which metrics some matches cannot give, rather than reading them as zero.
static void warn_of_gaps(const Comparison *comparison, Warnings *warnings)
{
    const Dataset *dataset = comparison->dataset;
    ARRAY_EACH(const Row, row, comparison->rows) {
        Listing lacking = {0};
        const char *lack = NULL;
        ARMS_EACH(match, dataset->arms) {
            const Measure *measure = match_find_measure(*match, row->metric->numerator);
            bool empty_cell = (*match)->is_table_row &&
                              isnan(match_value(*match, row->metric->numerator, NULL).value);
            if (!empty_cell && !(measure && measure->lack))
                continue;
            lack = empty_cell ? "a value in that column" : measure->lack;
            listing_add_match(&lacking, *match);
        }
        if (lack && row_is_empty(row))
            warn(warnings, "metric_unavailable", "'%s' cannot be given: it needs %s.",
                 row->metric->name, lack);
        else if (lack)
            warn(warnings, "metric_unavailable",
                 "'%s' leaves out %s, with any partner: it needs %s.", row->metric->name,
                 listing_text(&lacking), lack);
        listing_free(&lacking);
    }
}

static void warn_of_design(const Comparison *comparison, Warnings *warnings)
{
    const Arms *arms = &comparison->dataset->arms;
    size_t base = arms->matches[ARM_BASE].count, change = arms->matches[ARM_CHANGE].count,
           fewer = base < change ? base : change;
    Method method = comparison->options.interval.method;
    if (fewer < LEAST_MATCHES)
        warn(warnings, "too_few",
             "Too few logs for an interval or a verdict: %zu against %zu. Play at least %d matches "
             "in each arm, and 8 pairs for the bootstrap.",
             base, change, LEAST_MATCHES);
    else if ((method == METHOD_PERCENTILE || method == METHOD_BCA) &&
             fewer < PERCENTILE_LEAST_PAIRS)
        warn(warnings, "narrow_method",
             "The %s bootstrap is too narrow under %d pairs, so its verdicts are too bold. Use it "
             "only to compare with older tables; drop --method for the verdict.",
             METHOD_NAMES[method], PERCENTILE_LEAST_PAIRS);
    bool reweighted = false;
    ARRAY_EACH(const Row, row, comparison->rows) {
        reweighted |= row->reweighted;
        if (row->interval.dropped_draws)
            warn(warnings, "dropped_draws",
                 "'%s': %zu resamples were 0/0 and are dropped. So rare an event needs more "
                 "matches.",
                 row->metric->name, row->interval.dropped_draws);
    }
    if (reweighted)
        warn(
            warnings, "map_mix",
            "The arms hold different mixes of maps, so the means are weighted to give each map the "
            "same share of both. Play the same number of matches on each map, or see --by map.");
}

static void warn_of_carriers(const Comparison *comparison, Warnings *warnings)
{
    const Rows *rows = &comparison->rows;
    for (size_t i = 0; i < rows->count; i++) {
        const Carrier *carrier = &rows->items[i].carrier;
        Listing metrics = {0};
        bool first = true;
        for (size_t j = 0; carrier->kind && j < rows->count; j++) {
            if (rows->items[j].carrier.kind &&
                strcmp(rows->items[j].carrier.name, carrier->name) == 0) {
                first &= j >= i;
                listing_add(&metrics, "%s", rows->items[j].metric->name);
            }
        }
        if (metrics.count && first)
            warn(warnings, "carried_by_one",
                 "One %s carries the result for %s: %s. Look at what happened there, and play more "
                 "matches before you rely on it.",
                 carrier->kind, listing_text(&metrics), carrier->name);
        listing_free(&metrics);
    }
}

static void withdraw_warning(Warnings *warnings, const char *code)
{
    size_t kept = 0;
    ARRAY_EACH(Warning, warning, *warnings) {
        if (strcmp(warning->code, code) == 0)
            free(warning->text);
        else
            warnings->items[kept++] = *warning;
    }
    warnings->count = kept;
}

static bool add_row_metric(Comparison *comparison, const char *name, Error *error)
{
    RowMetrics named = {0};
    bool ok =
        row_metrics_choose(comparison->dataset, &(Strings){(char **)&name, 1, 1}, "--until", &named,
                           error) &&
        ((named.count == 1 && named.items->named) ||
         FAIL(error, "--until: '%.60s' is not one metric" HINT "name one, such as stuck", name));
    RowMetrics *metrics = &comparison->metrics;
    size_t index = 0;
    while (index < metrics->count && strcmp(metrics->items[index].name, name) != 0)
        index++;
    if (ok && index == metrics->count) {
        ARRAY_PUSH(*metrics, named.items[--named.count]);
        ARRAY_LAST(*metrics).named = false;
    }
    row_metrics_free(&named);
    return ok;
}

static bool was_named_for_run(const Arms *arms, const char *name)
{
    ARMS_EACH(match, *arms) {
        if (strings_find(&(*match)->run_named, name) == (*match)->run_named.count)
            return false;
    }
    return arms->matches[ARM_BASE].count;
}

// A run's folder gives the verdict that the run gave, without being told its metrics again.
static void recall_named(Comparison *comparison)
{
    const Arms *arms = &comparison->dataset->arms;
    const MatchList *base = &arms->matches[ARM_BASE];
    if (!base->count)
        return;
    ARRAY_EACH(char *const, name, base->items[0]->run_named) {
        Error unknown; // a metric that only the run's own options defined
        if (!comparison->metrics_named)
            add_row_metric(comparison, *name, &unknown);
    }
    ARRAY_EACH(RowMetric, metric, comparison->metrics)
        metric->named |= was_named_for_run(arms, metric->name);
}

static bool choose_metrics(Comparison *comparison, const CompareOptions *options, Error *error)
{
    char *ladders = "ladders";
    bool by_ladder = !options->metrics.count && comparison->dataset->plan->grouping == GROUP_LADDER;
    if (!row_metrics_choose(comparison->dataset,
                            by_ladder ? &(Strings){&ladders, 1, 1} : &options->metrics,
                            options->metrics_origin, &comparison->metrics, error) ||
        (options->until && !add_row_metric(comparison, options->until, error)))
        return false;
    recall_named(comparison);
    ARRAY_EACH(RowMetric, metric, comparison->metrics) {
        if (options->sets_scale && metric->scale != SCALE_SHARE && !metric->signed_values)
            metric->scale = options->scale;
    }
    return true;
}

bool compare_run(Dataset *dataset, const CompareOptions *options, Comparison *comparison,
                 Error *error)
{
    Warnings *warnings = &dataset->loaded.warnings;
    *comparison = (Comparison){dataset, options->row, options->row.interval.confidence,
                               .looks = options->looks, .metrics_named = options->metrics.count};
    double declared = (1 - comparison->confidence) / (double)options->looks;
    double alpha = arms_alpha(&dataset->arms, declared);
    comparison->allows_stopping = alpha < declared;
    comparison->options.interval.confidence = 1 - alpha;
    bool judged = dataset->arms.survival == SURVIVAL_EVEN;
    if ((judged && !check_lengths_known(dataset, options->row.per, error)) ||
        !choose_metrics(comparison, options, error))
        return false;
    ARRAY_EACH(const RowMetric, metric, comparison->metrics) {
        Row row = row_measure(metric, &dataset->arms, NULL, &comparison->options);
        if (judged)
            carrier_find(&row, &dataset->arms, &comparison->options);
        ARRAY_PUSH(comparison->rows, row);
    }
    ARRAY_EACH(const Row, row, comparison->rows) {
        if (options->until && strcmp(row->metric->name, options->until) == 0)
            comparison->until = row;
    }
    comparison->unfinished = row_of_losses(dataset);
    if (!judged)
        return true;
    comparison->shortfall = shortfall_find(dataset, options->row.per == PER_BOT_MINUTE, true);
    claims_choose(comparison, options->gates);
    const Plan *plan = dataset->plan;
    const char *by = plan->grouping == GROUP_COLUMN
                         ? names_text(&plan->scope.columns, plan->group_column)
                         : options->by;
    if (options->by && !breakdown_add(comparison, by, plan->grouping != GROUP_NONE, error))
        return false;

    if (options->row.per != PER_MATCH)
        withdraw_warning(warnings, UNEQUAL_LENGTH_WARNING);
    warn_of_gaps(comparison, warnings);
    if (dataset->arms.arm_count == ARM_COUNT) {
        show_waves(comparison, warnings, by);
        warn_of_design(comparison, warnings);
        warn_of_carriers(comparison, warnings);
    }
    return true;
}

double comparison_stated_confidence(const Comparison *comparison)
{
    return comparison->allows_stopping ? comparison->confidence
                                       : comparison->options.interval.confidence;
}

void comparison_free(Comparison *comparison)
{
    ARRAY_EACH(Breakdown, breakdown, comparison->breakdowns)
        breakdown_free(breakdown);
    ARRAY_FREE(comparison->breakdowns);
    rows_free(&comparison->rows);
    row_free(&comparison->unfinished);
    free(comparison->shortfall);
    row_metrics_free(&comparison->metrics);
}
