#include "report/bundle/sections.h"

#include "report/bundle/summary.h"
#include "report/compare/comparison.h"
#include "report/gates/gates.h"
#include "report/matches/sources.h"
#include "report/run/run.h"

#include <inttypes.h>

void sections_add_opening(Document *document, const Bundle *bundle, const Warnings *warnings)
{
    summary_add(document, bundle->comparison, bundle->hotspots, bundle->gates, warnings);
    if (bundle->stop)
        run_add_stop(document, bundle->stop, bundle->comparison);
    gates_add_table(document, bundle->gates);
    comparison_add_table(document, bundle->comparison, bundle->show);
    sources_add_left_out(document, bundle->comparison->dataset);
}

void sections_add_breakdowns(Document *document, const Comparison *comparison)
{
    ARRAY_EACH(const Breakdown, breakdown, comparison->breakdowns) {
        document_add(document, BLOCK_HEADING, "By %s", breakdown->key);
        comparison_add_breakdown(document, comparison, breakdown);
    }
}

void sections_add_recipe(Document *document, const Bundle *bundle)
{
    const Comparison *comparison = bundle->comparison;
    document_add(document, BLOCK_FOLD, "To make this again");
    document_add(document, BLOCK_CODE, "%s", bundle->command);
    if (bundle->logs_were_piped)
        document_add(document, BLOCK_PARAGRAPH,
                     "Logs came from a pipe. In this report's commands, name their files instead.");
    document_add(document, BLOCK_PARAGRAPH, "snag %s, seed %" PRIu64 ".", bundle->version,
                 comparison->options.interval.seed);
    Table table = TABLE({"metric", CELL_CODE}, {"definition", CELL_TEXT});
    ARRAY_EACH(const Row, row, comparison->rows) {
        const Metric *metric = metrics_find(&comparison->dataset->plan->metrics, row->metric->name);
        if (!metric || !row_is_shown(row) || row->arms[ARM_BASE].matches.items[0]->is_table_row)
            continue;
        Text definition = {0};
        metric_describe(metric, &comparison->dataset->plan->scope, &definition);
        table_cell(&table, "%s", metric->name);
        table_cell_take(&table, &definition);
    }
    const Exclusions *rules = &comparison->dataset->plan->exclusions;
    ARRAY_EACH(const FilterRule, rule, rules->filters) {
        table_cell(&table, "%s", rule->keeps ? "(only)" : "(excluded)");
        table_cell(&table, "%s", filter_text(rule->filter));
    }
    document_table(document, &table);
    document_add(document, BLOCK_FOLD_END, "%s", "");
}
