#include "report/compare/comparison.h"

static void put_interval(json_t *object, const Interval *interval)
{
    json_put(object, "low", json_finite(interval->low));
    json_put(object, "high", json_finite(interval->high));
    json_put(object, "method", json_text(METHOD_NAMES[interval->method]));
    json_put(object, "verdict", json_text(VERDICT_NAMES[interval->verdict]));
    json_put(object, "p", json_finite(interval->p));
}

static void put_of_arm(json_t *object, Arm arm, const char *key, json_t *value)
{
    char *full = mem_format("%s_%s", arm == ARM_BASE ? "base" : "change", key);
    json_put(object, full, value);
    free(full);
}

static void put_arm(json_t *object, const Row *row, Arm arm)
{
    const RowArm *values = &row->arms[arm];
    put_of_arm(object, arm, "matches", json_count(values->matches.count));
    put_of_arm(object, arm, "total",
               json_finite(values->matches.count && row->metric->adds_up ? values->total : NAN));
    put_of_arm(object, arm, "median", json_finite(values->median));
    put_of_arm(object, arm, "max", json_finite(values->largest));
    if (row->metric->scale != SCALE_SHARE)
        return;
    put_of_arm(object, arm, "of", json_finite(values->of));
    put_of_arm(object, arm, "low", json_finite(values->wilson.low));
    put_of_arm(object, arm, "high", json_finite(values->wilson.high));
}

static json_t *carrier_json(const Carrier *carrier)
{
    if (!carrier->kind)
        return json_null();
    json_t *object = json_object();
    json_put(object, "kind", json_text(carrier->kind));
    json_put(object, "name", json_text(carrier->name));
    json_put(object, "share", json_finite(carrier->share));
    json_put(object, "without", json_finite(carrier->without.estimate));
    put_interval(object, &carrier->without);
    return object;
}

static void put_evidence(json_t *object, const Row *row)
{
    if (row->paired) {
        json_put(object, "down", json_count(row->signs.down));
        json_put(object, "up", json_count(row->signs.up));
        json_put(object, "ties", json_count(row->signs.ties));
        json_put(object, "sign_p", json_finite(row->signs.p));
    }
    json_put(object, "mann_whitney_u", json_finite(row->ranks.u));
    json_put(object, "mann_whitney_p", json_finite(row->ranks.p));
    json_put(object, "detectable", json_finite(row->power.smallest));
    json_put(object, "needed", row->power.needed ? json_count(row->power.needed) : json_null());
    json_put(object, "largest_share", json_finite(row->largest_share));
    json_put(object, "top_bots", json_finite(row->top_bots));
    json_put(object, "carried_by", carrier_json(&row->carrier));
}

static json_t *row_json(const Row *row)
{
    double base = row->arms[ARM_BASE].mean, change = row->arms[ARM_CHANGE].mean;
    json_t *object = json_object();
    json_put(object, "metric", json_text(row->metric->name));
    json_put(object, "base", json_finite(base));
    json_put(object, "change", json_finite(change));
    json_put(object, "ratio", json_finite(row->metric->signed_values ? NAN : change / base));
    json_put(object, "difference", json_finite(change - base));
    json_put(object, "scale",
             json_text(row->metric->scale == SCALE_RATIO ? "ratio" : "difference"));
    put_interval(object, &row->interval);
    put_arm(object, row, ARM_BASE);
    put_arm(object, row, ARM_CHANGE);
    put_evidence(object, row);
    return object;
}

static json_t *breakdown_json(const Breakdown *breakdown)
{
    json_t *groups = json_array();
    ARRAY_EACH(const Group, group, breakdown->groups) {
        json_t *rows = json_array();
        ARRAY_EACH(const Row, row, group->rows) {
            json_t *cell = row_json(row);
            json_put(cell, "holm", json_boolean(row->holds));
            json_put(cell, "lead", json_boolean(row->is_lead));
            json_add(rows, cell);
        }
        json_add(groups, json_pack("{soso}", "name", json_text(group->name), "rows", rows));
    }
    return json_pack("{soso}", "by", json_text(breakdown->key), "groups", groups);
}

static void add_row(json_t *rows, json_t *claims, const Row *row)
{
    json_add(rows, row_json(row));
    if (row->claimed)
        json_add(claims, json_text(row->metric->name));
}

void comparison_put_json(json_t *object, const Comparison *comparison)
{
    json_t *rows = json_array(), *claims = json_array(), *breakdowns = json_array();
    ARRAY_EACH(const Row, row, comparison->rows)
        add_row(rows, claims, row);
    if (comparison_has_losses(comparison))
        add_row(rows, claims, &comparison->unfinished);
    ARRAY_EACH(const Breakdown, breakdown, comparison->breakdowns)
        json_add(breakdowns, breakdown_json(breakdown));
    json_put(object, "per", json_text(PER_NAMES[comparison->options.per]));
    json_put(object, "confidence", json_finite(comparison_stated_confidence(comparison)));
    json_put(object, "detect", json_finite(comparison->options.detect));
    json_put(object, "rows", rows);
    json_put(object, "claims", claims);
    json_put(object, "breakdowns", breakdowns);
}
