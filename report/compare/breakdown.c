#include "report/compare/comparison.h"
#include "report/render/numbers.h"

// With more groups than this, intervals in every cell would only invite picking one out.
enum { MOST_GROUPS_WITH_INTERVALS = 4 };

typedef struct {
    const Comparison *comparison;
    size_t arm_count;
    bool totals; // they compare only when the arms have the same number of matches
    bool intervals;
} Layout;

static bool shows_total(const Layout *layout, const RowMetric *metric)
{
    return layout->totals && metric->adds_up && metric->scale == SCALE_RATIO;
}

static void write_values(Text *out, const Layout *layout, const Row *row)
{
    if (row_is_empty(row) || (row->metric->scale == SCALE_SHARE && !row_is_shown(row))) {
        text_add(out, "-");
        return;
    }
    for (Arm arm = 0; arm < layout->arm_count; arm++) {
        const RowArm *values = &row->arms[arm];
        text_add(out, arm ? " -> " : "");
        if (row->metric->scale == SCALE_SHARE)
            text_format(out, "%g / %g", values->total, values->of);
        else if (shows_total(layout, row->metric))
            write_total(out, values->total);
        else
            write_mean(out, values->mean);
    }
}

static void write_with_interval(Text *out, const Layout *layout, const Row *row)
{
    write_values(out, layout, row);
    if (layout->arm_count == ARM_COUNT && row_is_shown(row)) {
        text_add(out, ", ");
        write_interval(out, &row->interval, row->metric->scale);
    }
}

static bool is_column(const Comparison *comparison, const Breakdown *breakdown, size_t metric)
{
    bool splits = false;
    ARRAY_EACH(const Group, group, breakdown->groups)
        splits |= !row_is_empty(&group->rows.items[metric]);
    return comparison->metrics_named || metric == 0 ||
           (splits && row_is_shown(&comparison->rows.items[metric]));
}

static void add_line(Table *table, const Layout *layout, const Breakdown *breakdown,
                     const Group *group)
{
    bool pooled = group->rows.items == layout->comparison->rows.items;
    table_cell(table, "%s", group->name);
    if (layout->arm_count == 1 || layout->comparison->dataset->arms.paired)
        table_cell(table, "%zu", group->matches[ARM_BASE]);
    else
        table_cell(table, "%zu / %zu", group->matches[ARM_BASE], group->matches[ARM_CHANGE]);
    for (size_t i = 0; i < group->rows.count; i++) {
        if (!is_column(layout->comparison, breakdown, i))
            continue;
        Text cell = {0};
        (layout->intervals ? write_with_interval : write_values)(&cell, layout,
                                                                 &group->rows.items[i]);
        text_add(&cell, !pooled && group->rows.items[i].holds ? " *" : "");
        table_cell_take(table, &cell);
    }
}

static Layout choose_layout(const Comparison *comparison, const Breakdown *breakdown)
{
    Layout layout = {comparison, comparison->dataset->arms.arm_count,
                     .totals = comparison->options.per == PER_MATCH &&
                               comparison->dataset->arms.arm_count == ARM_COUNT};
    size_t columns = 0;
    for (size_t i = 0; i < comparison->rows.count; i++)
        columns += is_column(comparison, breakdown, i);
    layout.intervals = columns == 1 || (columns <= MOST_GROUPS_WITH_INTERVALS &&
                                        breakdown->groups.count <= MOST_GROUPS_WITH_INTERVALS);
    ARRAY_EACH(const Group, group, breakdown->groups)
        layout.totals &= group->matches[ARM_BASE] == group->matches[ARM_CHANGE];
    return layout;
}

static void add_legend(Document *document, const Layout *layout, const Breakdown *breakdown)
{
    const Comparison *comparison = layout->comparison;
    Text legend = {0}, means = {0};
    Listing leads = {0};
    size_t tests = 0, marks = 0;
    ARRAY_EACH(const Group, group, breakdown->groups) {
        ARRAY_EACH(const Row, row, group->rows) {
            tests += isnan(row->interval.p) ? 0 : 1;
            marks += row->holds;
            if (row->is_lead)
                listing_add(&leads, "%s %s (%s)", group->name, row->metric->label,
                            VERDICT_NAMES[row->interval.verdict]);
        }
    }
    for (size_t i = 0; layout->totals && i < comparison->rows.count; i++) {
        const RowMetric *metric = &comparison->metrics.items[i];
        if (is_column(comparison, breakdown, i) && metric->scale != SCALE_SHARE &&
            !shows_total(layout, metric))
            text_add_item(&means, "; ", metric->label);
    }
    if (layout->totals)
        text_format(&legend, "Totals%s%s%s", means.length ? " (" : "", text_string(&means),
                    means.length ? ": per match)" : "");
    else
        text_format(&legend, "Means per %s", PER_NAMES[comparison->options.per]);
    if (layout->arm_count == ARM_COUNT)
        text_format(&legend, ", %s -> %s", comparison->dataset->labels[ARM_BASE],
                    comparison->dataset->labels[ARM_CHANGE]);
    text_add(&legend, ".");
    if (tests)
        text_format(&legend, " %s after Holm's correction over %zu cell%s.",
                    marks ? "A star marks a change that holds" : "No cell's change holds", tests,
                    plural(tests));
    else if (layout->arm_count == ARM_COUNT)
        text_format(&legend, " No %s has enough matches to be judged alone.", breakdown->key);
    if (leads.count)
        text_format(&legend, " Leads to play again: %s.", listing_text(&leads));
    document_take(document, BLOCK_PARAGRAPH, &legend);
    text_free(&means);
    listing_free(&leads);
}

static void add_pooled_line(Document *document, const Layout *layout, const Breakdown *breakdown)
{
    Text line = {0};
    for (size_t i = 0; i < layout->comparison->rows.count; i++) {
        const Row *row = &layout->comparison->rows.items[i];
        if (!is_column(layout->comparison, breakdown, i) || !row_is_shown(row))
            continue;
        text_format(&line, "%s%s ", line.length ? "; " : "Pooled: ", row->metric->label);
        write_with_interval(&line, layout, row);
    }
    text_add(&line, line.length ? "." : "");
    document_take(document, BLOCK_PARAGRAPH, &line);
}

void comparison_add_breakdown(Document *document, const Comparison *comparison,
                              const Breakdown *breakdown)
{
    const Arms *arms = &comparison->dataset->arms;
    Layout layout = choose_layout(comparison, breakdown);
    if (!breakdown->groups.count) {
        document_add(document, BLOCK_PARAGRAPH, "Nothing was counted for any %s.", breakdown->key);
        return;
    }
    Table table =
        TABLE({breakdown->key, CELL_TEXT}, {arms->paired ? "pairs" : "matches", CELL_NUMBER});
    for (size_t i = 0; i < comparison->rows.count; i++) {
        if (is_column(comparison, breakdown, i))
            table_column(&table, comparison->metrics.items[i].label,
                         layout.arm_count == 1 ? CELL_NUMBER : CELL_TEXT);
    }
    ARRAY_EACH(const Group, group, breakdown->groups)
        add_line(&table, &layout, breakdown, group);
    add_line(&table, &layout, breakdown,
             &(Group){"all",
                      {arms->matches[ARM_BASE].count, arms->matches[ARM_CHANGE].count},
                      comparison->rows});
    document_table(document, &table);
    add_legend(document, &layout, breakdown);
    if (layout.arm_count == ARM_COUNT)
        add_pooled_line(document, &layout, breakdown);
}
