#include "study/compare.h"

#include "study/carrier.h"
#include "study/guards.h"

enum { PERCENTILE_LEAST_PAIRS = 24, MOST_GROUPS = 2000 };

static const double USUAL_DETECT = 0.6;

CompareOptions compare_defaults(void)
{
    return (CompareOptions){
        {interval_defaults(), PER_MATCH, USUAL_DETECT}, .metrics_origin = "--metric", .looks = 1};
}

static bool check_lengths_known(const Dataset *dataset, Per per, Error *error)
{
    for (Arm arm = 0; per != PER_MATCH && arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, each, dataset->sides.arms[arm]) {
            const Match *match = *each;
            if (isnan(per == PER_MINUTE ? match->seconds : match->bot_seconds))
                return FAIL_AT(error, match->path, match->line,
                               "this match does not show its %s, which --per %s needs" MEND "%s",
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

static void add_group(Comparison *comparison, Breakdown *breakdown, const char *name,
                      const Sides *sides, const char *part)
{
    Group group = {mem_string(*name ? name : "(none)"),
                   .matches = {sides->arms[ARM_BASE].count, sides->arms[ARM_CHANGE].count}};
    ARRAY_EACH(const RowMetric, metric, comparison->metrics)
        ARRAY_PUSH(group.rows, row_measure(metric, sides, part, &comparison->options));
    ARRAY_PUSH(breakdown->groups, group);
}

static void split_by_fact(Comparison *comparison, Breakdown *breakdown)
{
    const Sides *sides = &comparison->dataset->sides;
    Strings values = sides_fact_values(sides, breakdown->key);
    ARRAY_EACH(char *const, value, values) {
        Sides subset = sides_with_fact(sides, breakdown->key, *value);
        if (subset.arms[ARM_BASE].count)
            add_group(comparison, breakdown, *value, &subset, NULL);
        sides_free(&subset);
    }
    strings_free(&values);
}

// The groups into which the reducer split these matches' counts.
static Strings list_parts(const Sides *sides)
{
    Names seen = {0};
    Strings names = {0};
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, match, sides->arms[arm]) {
            ARRAY_EACH(const Slice, name, (*match)->groups.texts) {
                if (names_intern(&seen, *name) == names.count)
                    strings_add(&names, name->start);
            }
        }
    }
    names_free(&seen);
    strings_sort_naturally(&names);
    return names;
}

static bool is_on_maps(const Match *match, const void *context)
{
    return names_find(context, slice_of(match->map)) != NO_NAME;
}

static bool is_blank_group(const Group *group)
{
    ARRAY_EACH(const Row, row, group->rows) {
        bool tried = row->metric->scale == SCALE_SHARE &&
                     (row->arms[ARM_BASE].of > 0 || row->arms[ARM_CHANGE].of > 0);
        if (tried || row->arms[ARM_BASE].total != 0 || row->arms[ARM_CHANGE].total != 0)
            return false;
    }
    return true;
}

static void group_free(Group *group)
{
    free(group->name);
    rows_free(&group->rows);
}

// A part, such as a ladder, is measured over the maps on which it occurs.
static void add_part(Comparison *comparison, Breakdown *breakdown, const char *part)
{
    const Sides *sides = &comparison->dataset->sides;
    Names maps = {0};
    for (Arm arm = 0; arm < ARM_COUNT; arm++) {
        ARRAY_EACH(const Match *const, match, sides->arms[arm]) {
            if (names_find(&(*match)->groups, slice_of(part)) != NO_NAME)
                names_intern(&maps, slice_of((*match)->map));
        }
    }
    Sides subset = sides_where(sides, is_on_maps, &maps);
    add_group(comparison, breakdown, part, &subset, part);
    if (is_blank_group(&ARRAY_LAST(breakdown->groups)))
        group_free(&breakdown->groups.items[--breakdown->groups.count]);
    sides_free(&subset);
    names_free(&maps);
}

static void apply_holm(Breakdown *breakdown, double alpha)
{
    ARRAY(double) p = {0};
    ARRAY_EACH(const Group, group, breakdown->groups) {
        ARRAY_EACH(const Row, row, group->rows)
            ARRAY_PUSH(p, row->interval.p);
    }
    bool *holds = mem_zeroed(p.count, sizeof *holds), *next = holds;
    holm(p.items, p.count, alpha, holds);
    ARRAY_EACH(Group, group, breakdown->groups) {
        ARRAY_EACH(Row, row, group->rows)
            row->holds = *next++ && row->interval.verdict != VERDICT_UNCLEAR;
    }
    free(holds);
    ARRAY_FREE(p);
}

static bool break_down(Comparison *comparison, const char *key, bool by_plan, Error *error)
{
    const Dataset *dataset = comparison->dataset;
    Breakdown breakdown = {.key = mem_string(key)};
    Strings parts = by_plan ? list_parts(&dataset->sides) : (Strings){0};
    bool ok =
        parts.count <= MOST_GROUPS || FAIL(error,
                                           "--by: '%s' takes %zu values, and the limit is %d" MEND
                                           "split by a column of names, not of measurements",
                                           key, parts.count, MOST_GROUPS);
    for (size_t i = 0; ok && i < parts.count; i++)
        add_part(comparison, &breakdown, parts.items[i]);
    if (!parts.count && (!by_plan || dataset->plan->grouping == GROUP_COLUMN))
        split_by_fact(comparison, &breakdown);
    apply_holm(&breakdown, 1 - comparison->options.interval.confidence);
    ARRAY_PUSH(comparison->breakdowns, breakdown);
    strings_free(&parts);
    return ok;
}

static void show_waves(Comparison *comparison, Warnings *warnings, const char *by)
{
    Strings waves = sides_fact_values(&comparison->dataset->sides, "wave");
    Error unused;
    if (waves.count > 1 && !(by && strcmp(by, "wave") == 0))
        break_down(comparison, "wave", false, &unused);
    if (waves.count > 1 && comparison->looks == 1)
        warn(warnings, "waves_pooled",
             "%zu waves are pooled. If a later one was played because a result stood out, judge by "
             "it alone (--where 'wave == %s'); if you add waves until the answer is clear, declare "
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
        for (Arm arm = 0; arm < ARM_COUNT; arm++) {
            ARRAY_EACH(const Match *const, match, dataset->sides.arms[arm]) {
                const Measure *measure = match_find_measure(*match, row->metric->numerator);
                bool empty_cell = (*match)->is_table_row &&
                                  isnan(match_value(*match, row->metric->numerator, NULL).value);
                if (!empty_cell && !(measure && measure->lack))
                    continue;
                lack = empty_cell ? "a value in that column" : measure->lack;
                listing_add_match(&lacking, *match);
            }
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
    const Sides *sides = &comparison->dataset->sides;
    size_t base = sides->arms[ARM_BASE].count, change = sides->arms[ARM_CHANGE].count,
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

static bool choose_metrics(Comparison *comparison, const CompareOptions *options, Error *error)
{
    char *ladders = "ladders";
    bool by_ladder = !options->metrics.count && comparison->dataset->plan->grouping == GROUP_LADDER;
    if (!row_metrics_choose(comparison->dataset,
                            by_ladder ? &(Strings){&ladders, 1, 1} : &options->metrics,
                            options->metrics_origin, &comparison->metrics, error))
        return false;
    ARRAY_EACH(RowMetric, metric, comparison->metrics) {
        if (options->sets_scale && metric->scale != SCALE_SHARE && !metric->signed_values)
            metric->scale = options->scale;
    }
    return true;
}

bool compare_run(Dataset *dataset, const CompareOptions *options, Comparison *comparison,
                 Error *error)
{
    Warnings *warnings = &dataset->harvest.warnings;
    *comparison = (Comparison){dataset, options->row, options->row.interval.confidence,
                               .looks = options->looks, .metrics_named = options->metrics.count};
    comparison->options.interval.confidence =
        1 - (1 - comparison->confidence) / (double)options->looks;
    if (!check_lengths_known(dataset, options->row.per, error) ||
        !choose_metrics(comparison, options, error))
        return false;
    ARRAY_EACH(const RowMetric, metric, comparison->metrics) {
        Row row = row_measure(metric, &dataset->sides, NULL, &comparison->options);
        carrier_find(&row, &dataset->sides, &comparison->options);
        ARRAY_PUSH(comparison->rows, row);
    }
    if (options->by &&
        !break_down(comparison, options->by, dataset->plan->grouping != GROUP_NONE, error))
        return false;

    if (options->row.per != PER_MATCH)
        withdraw_warning(warnings, UNEQUAL_LENGTH_WARNING);
    warn_of_gaps(comparison, warnings);
    if (dataset->sides.arm_count == ARM_COUNT) {
        show_waves(comparison, warnings, options->by);
        warn_of_design(comparison, warnings);
        warn_of_carriers(comparison, warnings);
    }
    return true;
}

void comparison_free(Comparison *comparison)
{
    ARRAY_EACH(Breakdown, breakdown, comparison->breakdowns) {
        ARRAY_EACH(Group, group, breakdown->groups)
            group_free(group);
        ARRAY_FREE(breakdown->groups);
        free(breakdown->key);
    }
    ARRAY_FREE(comparison->breakdowns);
    rows_free(&comparison->rows);
    row_metrics_free(&comparison->metrics);
}
