#include "report/compare/null.h"

#include "report/compare/comparison.h"
#include "report/matches/sources.h"
#include "report/render/numbers.h"

static double share_of_deals(const NullStudy *study, size_t deals)
{
    return (double)deals / (double)study->deals;
}

static void add_table(Document *document, const NullStudy *study)
{
    char *per = mem_format("per %s", PER_NAMES[study->whole->options.per]);
    Table table = TABLE({per, CELL_TEXT}, {"mean", CELL_NUMBER}, {"by chance alone", CELL_TEXT},
                        {"false alarms", CELL_NUMBER});
    free(per);
    Text cell = {0};
    for (size_t i = 0; i < study->rows.count; i++) {
        const NullRow *row = &study->rows.items[i];
        if (!row_is_shown(&study->whole->rows.items[i]))
            continue;
        table_cell(&table, "%s", row->metric->label);
        table_mean(&table, row->mean);
        write_estimate(&cell, row->usual.low, row->metric->scale);
        text_add(&cell, " to ");
        write_estimate(&cell, row->usual.high, row->metric->scale);
        table_cell_take(&table, &cell);
        table_cell(&table, "%.1f %%", 100 * share_of_deals(study, row->verdicts));
    }

    document_table(document, &table);
}

static void add_sentence(Document *document, const NullStudy *study)
{
    Text text = {0};
    write_sources(&text, study->whole->dataset);
    text_format(
        &text,
        ", dealt %zu times into two unpaired arms of %zu. 'By chance alone' holds the middle ",
        study->deals, study->arm_size);
    write_confidence(&text, study->whole->confidence);
    text_add(&text, " of the deals; a false alarm is a verdict of lower or higher, and ");
    write_confidence(&text, 1 - study->whole->options.interval.confidence);
    text_add(&text, " is expected.");
    if (study->has_spots)
        text_format(&text, " Some spot was called changed in %.1f %% of deals.",
                    100 * share_of_deals(study, study->spot_flags));
    document_take(document, BLOCK_PARAGRAPH, &text);
}

void null_report(Result *result, const NullStudy *study)
{
    static const char *const columns[] = {"metric", "mean",         "scale", "low",
                                          "high",   "false_alarms", NULL};
    add_table(&result->document, study);
    add_sentence(&result->document, study);
    sources_add_left_out(&result->document, study->whole->dataset);

    json_t *rows = json_array();
    ARRAY_EACH(const NullRow, row, study->rows) {
        json_t *object = json_object();
        json_put(object, "metric", json_text(row->metric->name));
        json_put(object, "mean", json_finite(row->mean));
        json_put(object, "scale",
                 json_text(row->metric->scale == SCALE_RATIO ? "ratio" : "difference"));
        json_put(object, "low", json_finite(row->usual.low));
        json_put(object, "high", json_finite(row->usual.high));
        json_put(object, "false_alarms", json_finite(share_of_deals(study, row->verdicts)));
        json_add(rows, object);
    }
    sources_put_json(result->json, study->whole->dataset);
    json_put(result->json, "deals", json_count(study->deals));
    json_put(result->json, "arm_size", json_count(study->arm_size));
    json_put(result->json, "rows", rows);
    json_put(result->json, "spot_false_alarms",
             json_finite(study->has_spots ? share_of_deals(study, study->spot_flags) : NAN));
    result->csv = table_from_json(rows, columns);
}
