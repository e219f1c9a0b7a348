#include "report/check/overview.h"

#include "report/check/check.h"

static void add_counts(Table *table, const char *name, const size_t *counts, const char *gates)
{
    table_cell(table, "%s", name);
    for (NavSeverity severity = 0; severity < NAV_SEVERITY_COUNT; severity++)
        table_cell(table, "%zu", counts[severity]);
    if (gates)
        table_cell(table, "%s", gates);
}

static json_t *counts_json(const size_t *counts)
{
    json_t *object = json_object();
    json_put(object, "errors", json_count(counts[NAV_ERROR]));
    json_put(object, "warnings", json_count(counts[NAV_WARNING]));
    json_put(object, "notes", json_count(counts[NAV_NOTE]));
    return object;
}

static void add_summary(Result *result, const MeshReport *reports, size_t count, bool simulated)
{
    size_t totals[NAV_SEVERITY_COUNT] = {0};
    size_t untried = 0;
    bool any_failed = false;
    for (size_t i = 0; i < count; i++) {
        any_failed |= reports[i].gate_failed;
        untried += reports[i].tried_nothing;
        for (NavSeverity severity = 0; severity < NAV_SEVERITY_COUNT; severity++)
            totals[severity] += reports[i].counts[severity];
    }
    Text title = {0};
    text_format(&title, "%zu mesh%s: ", count, count == 1 ? "" : "es");
    write_severity_counts(&title, totals);
    text_add(&title, simulated ? " (simulated)" : "");
    if (untried)
        text_format(&title, ", but nothing could be simulated on %zu", untried);
    document_take(&result->document, BLOCK_TITLE, &title);

    Table table = TABLE({"mesh", CELL_CODE}, {"errors", CELL_NUMBER}, {"warnings", CELL_NUMBER},
                        {"notes", CELL_NUMBER});
    if (any_failed)
        table_column(&table, "gates", CELL_TEXT);
    for (const MeshReport *report = reports; report < reports + count; report++)
        add_counts(&table, report->path, report->counts,
                   !any_failed           ? NULL
                   : report->gate_failed ? "fail"
                                         : "pass");
    add_counts(&table, "total", totals, any_failed ? "fail" : NULL);
    document_table(&result->document, &table);
    json_put(result->json, "total", counts_json(totals));
}

static void add_rows(Table *csv, const MeshReport *report)
{
    const Table *own = &report->result.csv;
    if (!csv->titles.count) {
        table_column(csv, "mesh", CELL_TEXT);
        for (size_t i = 0; i < own->titles.count; i++)
            table_column(csv, own->titles.items[i], own->styles.items[i]);
    }
    for (size_t cell = 0; cell < own->cells.count;) {
        table_cell(csv, "%s", report->path);
        for (size_t i = 0; i < own->titles.count; i++)
            table_cell(csv, "%s", own->cells.items[cell++]);
    }
}

Result overview_of(MeshReport *reports, size_t count, bool simulated)
{
    Result result = result_new();
    add_summary(&result, reports, count, simulated);
    json_t *meshes = json_array();
    for (MeshReport *report = reports; report < reports + count; report++) {
        ARRAY_EACH(Block, block, report->result.document) {
            block->kind = block->kind == BLOCK_TITLE ? BLOCK_HEADING : block->kind;
            ARRAY_PUSH(result.document, *block);
        }
        report->result.document.count = 0;
        add_rows(&result.csv, report);
        json_put(report->result.json, "mesh", json_text(report->path));
        json_put(report->result.json, "total", counts_json(report->counts));
        json_add(meshes, json_incref(report->result.json));
        result_free(&report->result);
    }
    json_put(result.json, "meshes", meshes);
    return result;
}
