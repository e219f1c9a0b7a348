#include "study/compare/metric_gates.h"

#include "study/matches/shortfall.h"
#include "study/matches/unfinished.h"

static const double FAR_PAST = 1.5; // times what the limit allows
static const double CHANCE_DEVIATIONS = 2;

bool gate_is_on_amount(const Gate *gate)
{
    return gate_is(gate, "total") || gate_is(gate, "mean");
}

// As against a metric that does not apply, such as the delay to an event that never came.
static size_t count_lacking(const MatchList *matches, const RowMetric *metric)
{
    size_t lacking = 0;
    ARRAY_EACH(const Match *const, match, *matches) {
        const Measure *measure = match_find_measure(*match, metric->numerator);
        lacking += measure ? measure->lack || ((*match)->is_table_row && isnan(measure->value))
                           : isnan(match_value(*match, metric->numerator, NULL).value);
    }
    return lacking;
}

static void judge_known_amount(Gate *gate, const RowArm *arm)
{
    double value = !arm->matches.count ? NAN : gate_is(gate, "total") ? arm->total : arm->mean;
    gate_judge(gate, value, value, value);
    if (isnan(value))
        gate_lack_data(gate, "these logs cannot give that metric");
}

// Of the last arm alone, whether or not its matches found partners. With some of them missing, a
// total is only a lower bound.
static void judge_amount(Gate *gate, const RowMetric *metric, const Dataset *dataset,
                         const RowOptions *options)
{
    Arm arm = (Arm)(dataset->arms.arm_count - 1);
    bool total = gate_is(gate, "total");
    Arms last = arms_where(&(Arms){.matches = {dataset->arms.matches[arm]}, 1}, NULL, NULL);
    ARRAY_EACH(const LeftOut, each, dataset->left_out) {
        bool whole = strcmp(each->reason, LEFT_OUT_UNFINISHED) != 0;
        if (each->arm == arm && strcmp(each->reason, LEFT_OUT_COPY) != 0 && (whole || total) &&
            !match_never_began(each->match))
            ARRAY_PUSH(last.matches[ARM_BASE], each->match);
    }
    Row row = row_measure(metric, &last, NULL, options);
    judge_known_amount(gate, &row.arms[ARM_BASE]);
    size_t unfinished = total || arm == ARM_BASE ? dataset->losses.unfinished[arm] : 0,
           lacking = count_lacking(&last.matches[ARM_BASE], metric);
    if (total && unfinished + lacking && !gate->lacks_data)
        gate_judge(gate, gate->value, gate->value, INFINITY);
    if (unfinished + lacking && (!total || gate->result == GATE_UNDECIDED))
        gate_lack_data(gate, "some matches %s", unfinished ? "are unfinished" : "cannot give it");

    Play play = arm == ARM_CHANGE ? play_of(&dataset->arms) : (Play){0};
    if (play.is_clearly_less && metric->adds_up && (total || options->per == PER_MATCH) &&
        !gate_meets(gate, gate->value / play.ratio))
        gate_lack_data(gate, "it holds only because the matches have %.0f %% of the base's play",
                       100 * play.ratio);
    row_free(&row);
    arms_free(&last);
}

// No ratio bounds a rise from nothing, but chance seldom gives one in half of the matches.
static bool spoils_clean_base(const Row *row)
{
    const RowArm *change = &row->arms[ARM_CHANGE];
    size_t spoiled =
        arm_nonzero(&(ArmSample){change->values.items, NULL, .count = change->values.count});
    return row->metric->scale == SCALE_RATIO && row->arms[ARM_BASE].total == 0 &&
           row->interval.kind != INTERVAL_TOO_FEW && spoiled >= LEAST_MATCHES &&
           2 * spoiled >= change->values.count;
}

// One or two matches of an equal build miss a limit half of the time, but seldom by much.
static bool misses_by_far(const Gate *gate, const Row *row)
{
    const RowArm *base = &row->arms[ARM_BASE], *change = &row->arms[ARM_CHANGE];
    double allowed =
        row->metric->scale == SCALE_RATIO ? gate->limit * base->mean : gate->limit + base->mean;
    double larger = fmax(fabs(change->mean), fabs(allowed)), miss = fabs(change->mean - allowed);
    double events = base->total + change->total;
    double counting_noise = row->metric->counted ? (base->mean + change->mean) / sqrt(events) : 0;
    return miss > larger - larger / FAR_PAST && miss > CHANCE_DEVIATIONS * counting_noise;
}

static void judge_row(Gate *gate, const Row *row)
{
    const Interval *interval = &row->interval;
    if (interval->kind == INTERVAL_NO_SPREAD && interval->verdict != VERDICT_UNCLEAR)
        gate_judge(gate, interval->estimate, interval->estimate, interval->estimate);
    else
        gate_judge(gate, interval->estimate, interval->low, interval->high);
    if (gate->result != GATE_UNDECIDED)
        return;
    const char *doubt = interval->kind == INTERVAL_TOO_FEW ? "too few matches for an interval"
                                                           : "there is no interval";
    bool misses = !isnan(gate->value) && !gate_meets(gate, gate->value);
    if (row_is_empty(row))
        gate_lack_data(gate, "these logs cannot give that metric");
    else if (interval->kind == INTERVAL_BOTH_ZERO)
        gate_leave_undecided(gate, "neither arm has any");
    else if (misses && spoils_clean_base(row))
        gate_fail(gate, "the base has none, and half or more of the change's matches have some");
    else if (misses && isnan(interval->low) &&
             (interval->kind != INTERVAL_TOO_FEW || misses_by_far(gate, row)))
        gate_lack_data(gate, "%s, and the estimate is past the limit", doubt);
    else if (isnan(interval->low))
        gate_leave_undecided(gate, doubt);
}

static void judge_metric_row(Gate *gate, const RowMetric *metric, const Arms *arms,
                             const RowOptions *options)
{
    Row row = row_measure(metric, arms, NULL, options);
    judge_row(gate, &row);
    row_free(&row);
}

// Shorter matches have fewer of everything, so the gate must hold for the rate too.
static void judge_rate(Gate *gate, const RowMetric *metric, const Arms *arms, RowOptions options)
{
    Play play = play_of(arms);
    if (!(UNEQUAL_PLAY * play.ratio < 1) || options.per != PER_MATCH || !metric->adds_up ||
        metric->scale == SCALE_SHARE)
        return;
    options.per = play.of_bots ? PER_BOT_MINUTE : PER_MINUTE;
    Gate rate = {.relation = gate->relation, .limit = gate->limit};
    if (metric->scale == SCALE_DIFFERENCE)
        rate.limit /= play.mean[ARM_BASE] / MINUTE;
    judge_metric_row(&rate, metric, arms, &options);
    bool doubtful = rate.result == GATE_UNDECIDED && !isnan(rate.value);
    if (rate.result == GATE_FAIL ||
        (doubtful && play.is_clearly_less && play.ratio < MUCH_LESS_PLAY))
        gate_lack_data(gate,
                       "the matches have %.0f %% of the base's play, and it does not pass "
                       "with --per %s",
                       100 * play.ratio, PER_NAMES[options.per]);
    else if (doubtful && gate->result == GATE_PASS)
        gate_leave_undecided(gate, "it passes only because the matches are shorter");
    free(rate.reason);
}

static void judge_shift(Gate *gate, RowMetric *metric, const Arms *arms, const RowOptions *options)
{
    if (gate_is(gate, "ratio") || metric->scale != SCALE_SHARE)
        metric->scale = gate_is(gate, "ratio") ? SCALE_RATIO : SCALE_DIFFERENCE;
    judge_metric_row(gate, metric, arms, options);
    const MatchList *base = &arms->matches[ARM_BASE], *change = &arms->matches[ARM_CHANGE];
    size_t lacking = count_lacking(change, metric);
    if (lacking * base->count > count_lacking(base, metric) * change->count)
        gate_lack_data(gate, "%zu of the change's %zu matches cannot give it", lacking,
                       change->count);
    judge_rate(gate, metric, arms, *options);
}

static void check_stuck_is_logged(Gate *gate, const Arms *arms)
{
    if (strcmp(gate->argument, "stuck") != 0 && strcmp(gate->argument, "episodes") != 0)
        return;
    char *doubt = shortfall_of_stuck_events(arms);
    if (doubt)
        gate_lack_data(gate, "%s", doubt);
    free(doubt);
}

static bool refuse(const Gate *gate, Error *error)
{
    return FAIL(error,
                "%s: '%s' cannot be judged on '%s'" HINT
                "name one metric, and use difference() for k of n",
                gate->origin, gate->text, gate->argument);
}

static bool judge_losses(Gate *gate, const Dataset *dataset, Error *error)
{
    if (gate_is(gate, "ratio"))
        return refuse(gate, error);
    Row row = row_of_losses(dataset);
    if (gate_is_on_amount(gate))
        judge_known_amount(gate, &row.arms[dataset->arms.arm_count - 1]);
    else
        judge_row(gate, &row);
    row_free(&row);
    return true;
}

bool metric_gate_judge(Gate *gate, const Dataset *dataset, const RowOptions *options, Error *error)
{
    RowMetrics metrics = {0};
    bool ok = row_metrics_choose(dataset, &(Strings){&gate->argument, 1, 1}, gate->origin, &metrics,
                                 error);
    if (!ok && strcmp(gate->argument, UNFINISHED_METRIC) == 0) // a log's own metric comes first
        return judge_losses(gate, dataset, error);
    bool has_ratio = ok && metrics.count == 1 && metrics.items->scale != SCALE_SHARE &&
                     !metrics.items->signed_values;
    if (ok && (metrics.count != 1 || (gate_is(gate, "ratio") && !has_ratio)))
        ok = refuse(gate, error);
    if (ok && gate_is_on_amount(gate))
        judge_amount(gate, metrics.items, dataset, options);
    else if (ok)
        judge_shift(gate, metrics.items, &dataset->arms, options);
    if (ok)
        check_stuck_is_logged(gate, &dataset->arms);
    row_metrics_free(&metrics);
    return ok;
}
