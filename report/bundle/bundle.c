#include "report/bundle/bundle.h"

#include "core/files.h"
#include "report/bundle/markdown.h"
#include "report/bundle/sections.h"
#include "report/compare/comparison.h"
#include "report/gates/gates.h"
#include "report/page/report_page.h"
#include "report/run/run.h"
#include "report/spots/changes.h"
#include "report/spots/spots.h"

typedef struct {
    const Bundle *bundle;
    const char *folder;
    Outputs outputs;
    Warnings *warnings;
    Pictures pictures;
} Writer;

static bool stage_markdown(Writer *writer, Error *error)
{
    Text text = {0};
    markdown_write(writer->bundle, &writer->pictures, writer->warnings, &text);
    return outputs_stage_in(&writer->outputs, writer->folder, "report.md", &text, error);
}

static bool stage_json(Writer *writer, json_t *json, Error *error)
{
    const Bundle *bundle = writer->bundle;
    json_put(json, "command", json_text(bundle->command));
    json_put(json, "version", json_text(bundle->version));
    json_put(json, "seed", json_count(bundle->comparison->options.interval.seed));
    json_put(json, "maps", spots_json(bundle->hotspots, bundle->comparison->dataset));
    spots_put_findings(json_object_get(json, "maps"), bundle->hotspots);
    json_put(json, "replays", replays_json(bundle->replays, bundle->commands));
    watched_put_json(json, bundle->hotspots);
    gates_put_json(json, bundle->gates);
    if (bundle->stop)
        run_put_json(json, bundle->stop);
    Text text = {0};
    render_json(json, writer->warnings, &text);
    return outputs_stage_in(&writer->outputs, writer->folder, "report.json", &text, error);
}

static bool stage_page(Writer *writer, json_t *json, Error *error)
{
    const Bundle *bundle = writer->bundle;
    Page page = page_new("snag report", "Hotspots");
    sections_add_opening(&page.opening, bundle, writer->warnings);
    comparison_add_evidence(&page.opening, bundle->comparison);
    document_add_warnings(&page.opening, writer->warnings);
    sections_add_breakdowns(&page.closing, bundle->comparison);
    sections_add_recipe(&page.closing, bundle);
    Text text = {0};
    bool ok = report_page_fill(&page, bundle, json, error);
    if (ok)
        page_write(&page, &text);
    page_free(&page);
    return ok && outputs_stage_in(&writer->outputs, writer->folder, "index.html", &text, error);
}

bool bundle_write(const Bundle *bundle, const char *folder, Result *result, Warnings *warnings,
                  Error *error)
{
    Writer writer = {bundle, folder, .warnings = warnings};
    comparison_report(result, bundle->comparison, bundle->show);
    document_free(&result->document);
    bool ok = folder_create(folder, error) &&
              pictures_stage(&writer.pictures, bundle, folder, &writer.outputs, warnings, error) &&
              stage_markdown(&writer, error) && stage_json(&writer, result->json, error) &&
              stage_page(&writer, result->json, error);
    sections_add_opening(&result->document, bundle, NULL);
    char *report = path_join(folder, "report.md");
    document_add(&result->document, BLOCK_PARAGRAPH, "Wrote %s and %zu more file%s beside it.",
                 report, writer.outputs.count - 1, plural(writer.outputs.count - 1));
    free(report);
    ok = ok && outputs_commit(&writer.outputs, error);
    if (ok)
        pictures_remove_outdated(&writer.pictures);
    outputs_discard(&writer.outputs);
    pictures_free(&writer.pictures);
    return ok;
}
