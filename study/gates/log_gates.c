#include "study/gates/log_gates.h"

const char *const LOG_GATE_FUNCTIONS[] = {"ratio()",   "difference()", "total()", "mean()",
                                          "new_spots", "worse_spots",  NULL};

static bool is(const Gate *gate, const char *function)
{
    return strcmp(gate->function, function) == 0;
}

bool log_gates_need_metrics(const Gates *gates)
{
    ARRAY_EACH(const Gate, gate, *gates) {
        if (gate->argument)
            return true;
    }
    return false;
}

static bool lost_matches(const Dataset *dataset, Arm arm)
{
    ARRAY_EACH(const LeftOut, each, dataset->left_out) {
        if (each->arm == arm && strcmp(each->reason, "copy") != 0)
            return true;
    }
    return false;
}

// Of the last arm alone. With some of its matches missing, its total is only a lower bound.
static void judge_amount(Gate *gate, const RowMetric *metric, const Dataset *dataset,
                         const RowOptions *options)
{
    Arm arm = dataset->arms.arm_count == 1 ? ARM_BASE : ARM_CHANGE;
    Arms last = {.matches = {dataset->arms.matches[arm]}, .arm_count = 1};
    Row row = row_measure(metric, &last, NULL, options);
    bool total = is(gate, "total"), partial = lost_matches(dataset, arm);
    ARRAY_EACH(const Match *const, match, last.matches[ARM_BASE]) {
        const Measure *measure = match_find_measure(*match, metric->numerator);
        partial |= measure ? measure->lack || ((*match)->is_table_row && isnan(measure->value))
                           : isnan(match_value(*match, metric->numerator, NULL).value);
    }
    double value = total ? row.arms[ARM_BASE].total : row.arms[ARM_BASE].mean;
    gate_judge(gate, value, value, total && partial ? INFINITY : value);
    if (row_is_empty(&row) || isnan(value)) {
        gate_judge(gate, NAN, NAN, NAN);
        gate_leave_undecided(gate, "these logs cannot give that metric");
    } else if (gate->result == GATE_UNDECIDED) {
        gate_leave_undecided(gate, "some matches were left out or cannot give it");
    }
    row_free(&row);
}

static void judge_shift(Gate *gate, RowMetric *metric, const Arms *arms, const RowOptions *options)
{
    if (is(gate, "ratio") || metric->scale != SCALE_SHARE)
        metric->scale = is(gate, "ratio") ? SCALE_RATIO : SCALE_DIFFERENCE;
    Row row = row_measure(metric, arms, NULL, options);
    gate_judge(gate, row.interval.estimate, row.interval.low, row.interval.high);
    if (row_is_empty(&row))
        gate_leave_undecided(gate, "these logs cannot give that metric");
    else if (row.interval.kind == INTERVAL_TOO_FEW)
        gate_leave_undecided(gate, "too few matches for an interval");
    else if (row.interval.kind == INTERVAL_BOTH_ZERO && gate->result == GATE_UNDECIDED)
        gate_leave_undecided(gate, "neither arm has any");
    row_free(&row);
}

static bool judge_metric(Gate *gate, const Dataset *dataset, const RowOptions *options,
                         Error *error)
{
    RowMetrics metrics = {0};
    bool ok = row_metrics_choose(dataset, &(Strings){&gate->argument, 1, 1}, gate->origin, &metrics,
                                 error);
    bool has_ratio = ok && metrics.count == 1 && metrics.items->scale != SCALE_SHARE &&
                     !metrics.items->signed_values;
    if (ok && (metrics.count != 1 || (is(gate, "ratio") && !has_ratio)))
        ok = FAIL(error,
                  "%s: '%s' cannot be judged on '%s'" HINT
                  "name one metric, and use difference() for k of n",
                  gate->origin, gate->text, gate->argument);
    if (ok && (is(gate, "total") || is(gate, "mean")))
        judge_amount(gate, metrics.items, dataset, options);
    else if (ok)
        judge_shift(gate, metrics.items, &dataset->arms, options);
    row_metrics_free(&metrics);
    return ok;
}

// A spot that cannot be tested, or an episode with no position, may yet be a new spot.
static void judge_spots(Gate *gate, const Hotspots *hotspots)
{
    double flagged = 0, possible = 0;
    ARRAY_EACH(const MapSpots, map, hotspots->maps) {
        ARRAY_EACH(const Spot, spot, map->spots) {
            bool eligible = spot->episodes_in[ARM_CHANGE] &&
                            (is(gate, "worse_spots") || !spot->episodes_in[ARM_BASE]);
            flagged += eligible && spot->verdict == VERDICT_HIGHER;
            possible += eligible && !map->testable;
        }
        possible += (double)map->unplaced;
    }
    gate_judge(gate, flagged, flagged, flagged + possible);
    if (gate->result == GATE_UNDECIDED)
        gate_leave_undecided(gate, "a map has too few matches, or episodes without positions");
}

static bool has_places(const Arms *arms)
{
    ARRAY_EACH(const Match *const, match, arms->matches[ARM_CHANGE]) {
        if ((*match)->is_table_row)
            return false;
    }
    return true;
}

bool log_gates_judge(Gates *gates, const Dataset *dataset, const RowOptions *options,
                     const Hotspots *hotspots, const HotspotOptions *spot_options, Error *error)
{
    Hotspots found = {0};
    bool ok = true;
    for (Gate *gate = gates->items; ok && gates->count && gate < gates->items + gates->count;
         gate++) {
        if (dataset->arms.arm_count == 1 && !is(gate, "total") && !is(gate, "mean")) {
            // One snag.ini serves runs with one arm and with two.
            ok = gate->origin[0] != '-' ||
                 FAIL(error, "%s: '%s' needs two arms" HINT "give the second arm's logs after --vs",
                      gate->origin, gate->text);
            gate_leave_undecided(gate, "there is only one arm");
        } else if (gate->argument) {
            ok = judge_metric(gate, dataset, options, error);
        } else if (!has_places(&dataset->arms)) {
            gate_leave_undecided(gate, "a per-match table has no places");
        } else {
            if (!hotspots) {
                found = hotspots_find(&dataset->arms, spot_options);
                hotspots = &found;
            }
            judge_spots(gate, hotspots);
        }
    }
    hotspots_free(&found);
    return ok;
}
