#include "study/compare/breakdown.h"

#include "study/compare/claims.h"

enum { MOST_GROUPS = 2000 };

static void add_group(Comparison *comparison, Breakdown *breakdown, const char *name,
                      const Arms *arms, const char *part)
{
    Group group = {mem_string(*name ? name : "(none)"),
                   .matches = {arms->matches[ARM_BASE].count, arms->matches[ARM_CHANGE].count}};
    ARRAY_EACH(const RowMetric, metric, comparison->metrics) {
        ARRAY_PUSH(group.rows, row_measure(metric, arms, part, &comparison->options));
        row_allow_for_play(&ARRAY_LAST(group.rows), arms, part, &comparison->options);
    }
    ARRAY_PUSH(breakdown->groups, group);
}

static void split_by_fact(Comparison *comparison, Breakdown *breakdown)
{
    const Arms *arms = &comparison->dataset->arms;
    Strings values = arms_fact_values(arms, breakdown->key);
    ARRAY_EACH(char *const, value, values) {
        Arms subset = arms_with_fact(arms, breakdown->key, *value);
        if (subset.matches[ARM_BASE].count)
            add_group(comparison, breakdown, *value, &subset, NULL);
        arms_free(&subset);
    }
    strings_free(&values);
}

// The groups into which the reducer split these matches' counts.
static Strings list_parts(const Arms *arms)
{
    Names seen = {0};
    Strings names = {0};
    ARMS_EACH(match, *arms) {
        ARRAY_EACH(const Slice, name, (*match)->groups.texts) {
            if (names_intern(&seen, *name) == names.count)
                strings_add(&names, name->start);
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
    const Arms *arms = &comparison->dataset->arms;
    Names maps = {0};
    ARMS_EACH(match, *arms) {
        if (names_find(&(*match)->groups, slice_of(part)) != NO_NAME)
            names_intern(&maps, slice_of((*match)->map));
    }
    Arms subset = arms_where(arms, is_on_maps, &maps);
    add_group(comparison, breakdown, part, &subset, part);
    if (is_blank_group(&ARRAY_LAST(breakdown->groups)))
        group_free(&breakdown->groups.items[--breakdown->groups.count]);
    arms_free(&subset);
    names_free(&maps);
}

static void apply_holm(Breakdown *breakdown, double alpha)
{
    ARRAY(Row *) cells = {0};
    ARRAY_EACH(Group, group, breakdown->groups) {
        ARRAY_EACH(Row, row, group->rows)
            ARRAY_PUSH(cells, row);
    }
    rows_correct(cells.items, cells.count, alpha);
    ARRAY_FREE(cells);
}

bool breakdown_add(Comparison *comparison, const char *key, bool by_plan, Error *error)
{
    const Dataset *dataset = comparison->dataset;
    Breakdown breakdown = {.key = mem_string(key)};
    Strings parts = by_plan ? list_parts(&dataset->arms) : (Strings){0};
    bool ok =
        parts.count <= MOST_GROUPS || FAIL(error,
                                           "--by: '%s' takes %zu values, and the limit is %d" HINT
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

void breakdown_free(Breakdown *breakdown)
{
    ARRAY_EACH(Group, group, breakdown->groups)
        group_free(group);
    ARRAY_FREE(breakdown->groups);
    free(breakdown->key);
}
