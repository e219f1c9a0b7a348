#include "study/run/stopping.h"

#include "stats/infer/sequence.h"
#include "study/matches/unfinished.h"

// A look reads the logs again. Looking after each eighth more keeps that to nine readings in all.
enum { LOOK_SPACING = 8, MOST_PAIRS_LOOKED_AT_SINGLY = 32 };

// A difference in unfinished matches above both of these must be settled before any good news.
static const double CHANCE_LOSSES = 1, CHANCE_LOSS_SHARE = 0.05;

size_t next_look(size_t pairs, size_t maps)
{
    size_t next = pairs < SEQUENCE_LEAST_PAIRS          ? SEQUENCE_LEAST_PAIRS
                  : pairs < MOST_PAIRS_LOOKED_AT_SINGLY ? pairs + 1
                                                        : pairs + pairs / LOOK_SPACING;
    return maps ? (next + maps - 1) / maps * maps : next;
}

static bool losses_are_clear(const Comparison *comparison)
{
    const Dataset *dataset = comparison->dataset;
    return dataset->arms.survival == SURVIVAL_NONE ||
           losses_interval(&dataset->losses, comparison->options.interval.confidence).verdict !=
               VERDICT_UNCLEAR;
}

static bool losses_are_in_doubt(const Dataset *dataset, size_t pairs)
{
    double excess = (double)dataset->losses.unfinished[ARM_CHANGE] -
                    (double)dataset->losses.unfinished[ARM_BASE];
    return dataset->arms.survival != SURVIVAL_EVEN ||
           excess > fmax(CHANCE_LOSSES, CHANCE_LOSS_SHARE * (double)pairs);
}

static bool rules_out_change(const Row *row, double detect)
{
    double least = fmin(detect, 1 / detect);
    if (row->metric->scale == SCALE_RATIO)
        return row->interval.low > least && row->interval.high < 1 / least;
    double room = (1 - least) * fabs(row->arms[ARM_BASE].mean);
    return row->interval.low > -room && row->interval.high < room;
}

static bool has_interval(const Gate *gate)
{
    return gate_is(gate, "ratio") || gate_is(gate, "difference");
}

// More matches can raise a total or a count of spots, but may move a mean either way.
static bool has_failed_for_good(const Gate *gate)
{
    return gate->result == GATE_FAIL && !gate_is(gate, "mean") &&
           (has_interval(gate) || gate->value >= gate->limit);
}

static StopReason reason_to_stop(const Comparison *comparison, const Row *until, const Gates *gates,
                                 size_t pairs)
{
    if (losses_are_clear(comparison))
        return STOP_UNFINISHED;
    if (comparison->dataset->arms.survival != SURVIVAL_EVEN)
        return STOP_AT_PAIRS;
    bool gates_passed = true;
    ARRAY_EACH(const Gate, gate, *gates) {
        if (has_failed_for_good(gate))
            return STOP_GATE_FAILED;
        // A count that is within its limit so far says little, so alone it never ends a run.
        gates_passed &= has_interval(gate) ? gate->result == GATE_PASS : until != NULL;
    }
    if (!gates_passed || losses_are_in_doubt(comparison->dataset, pairs))
        return STOP_AT_PAIRS;
    if (!until)
        return gates->count ? STOP_GATES_PASSED : STOP_AT_PAIRS;
    return until->claimed                                        ? STOP_CHANGED
           : rules_out_change(until, comparison->options.detect) ? STOP_RULED_OUT
                                                                 : STOP_AT_PAIRS;
}

bool look_at_pairs(const RunQuestion *question, size_t pairs, Look *look, Error *error)
{
    Inputs inputs = question->inputs;
    inputs.most_pairs = pairs;
    Dataset dataset;
    Comparison comparison = {0};
    bool ok =
        dataset_load(&dataset, &inputs, ARMS_TWO, question->plan, question->map_cache, error) &&
        watched_check_maps(&question->spots.watched, &dataset.arms, error) &&
        compare_run(&dataset, &question->table, &comparison, error) &&
        log_gates_judge(question->gates, &dataset, &comparison.options, NULL, &question->spots,
                        error);
    free(look->metric);
    *look = (Look){.pairs = pairs};
    const Row *until = comparison.until, *shown = until ? until : comparison.rows.items;
    if (ok)
        look->reason = reason_to_stop(&comparison, until, question->gates, pairs);
    if (ok && shown) {
        look->metric = mem_string(shown->metric->name);
        look->scale = shown->metric->scale;
        look->interval = shown->interval;
    }
    gates_reset(question->gates);
    comparison_free(&comparison);
    dataset_free(&dataset);
    return ok;
}
