#include "study/log_gates.h"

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

// A total is the last arm's over all of its matches, even those that the other arm cannot answer.
static void judge_amount(Gate *gate, const RowMetric *metric, const Sides *sides,
                         const RowOptions *options)
{
    Sides last = {.arms = {sides->arms[sides->arm_count - 1]}, .arm_count = 1};
    Row row = row_measure(metric, &last, NULL, options);
    double value = is(gate, "total") ? row.arms[ARM_BASE].total : row.arms[ARM_BASE].mean;
    if (row_is_empty(&row) || isnan(value))
        gate_leave_undecided(gate, "these logs cannot give that metric");
    else
        gate_judge(gate, value, value, value);
    row_free(&row);
}

static void judge_shift(Gate *gate, RowMetric *metric, const Sides *sides,
                        const RowOptions *options)
{
    if (is(gate, "ratio") || metric->scale != SCALE_SHARE)
        metric->scale = is(gate, "ratio") ? SCALE_RATIO : SCALE_DIFFERENCE;
    Row row = row_measure(metric, sides, NULL, options);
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
                  "%s: '%s' cannot be judged on '%s'" MEND
                  "name one metric, and use difference() for k of n",
                  gate->origin, gate->text, gate->argument);
    if (ok && (is(gate, "total") || is(gate, "mean")))
        judge_amount(gate, metrics.items, &dataset->sides, options);
    else if (ok)
        judge_shift(gate, metrics.items, &dataset->sides, options);
    row_metrics_free(&metrics);
    return ok;
}

// On a map with too few matches for any spot to pass, there may be any number of new ones.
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
    }
    gate_judge(gate, flagged, flagged, flagged + possible);
    if (gate->result == GATE_UNDECIDED)
        gate_leave_undecided(gate, "too few matches on a map to test its spots");
}

static bool has_places(const Sides *sides)
{
    ARRAY_EACH(const Match *const, match, sides->arms[ARM_CHANGE]) {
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
        if (dataset->sides.arm_count == 1 && !is(gate, "total") && !is(gate, "mean")) {
            // One snag.ini serves runs with one arm and with two.
            ok = gate->origin[0] != '-' ||
                 FAIL(error, "%s: '%s' needs two arms" MEND "give the second arm's logs after --vs",
                      gate->origin, gate->text);
            gate_leave_undecided(gate, "there is only one arm");
        } else if (gate->argument) {
            ok = judge_metric(gate, dataset, options, error);
        } else if (!has_places(&dataset->sides)) {
            gate_leave_undecided(gate, "a per-match table has no places");
        } else {
            if (!hotspots) {
                found = hotspots_find(&dataset->sides, spot_options);
                hotspots = &found;
            }
            judge_spots(gate, hotspots);
        }
    }
    hotspots_free(&found);
    return ok;
}
