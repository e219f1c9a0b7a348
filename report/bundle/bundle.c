#include "report/bundle/bundle.h"

#include "core/files.h"
#include "report/bundle/summary.h"
#include "report/compare/comparison.h"
#include "report/figure/forest.h"
#include "report/figure/spots_figure.h"
#include "report/gates/gates.h"
#include "report/matches/sources.h"
#include "report/page/page.h"
#include "report/replay/replay.h"
#include "report/run/run.h"
#include "report/spots/changes.h"
#include "report/spots/spots.h"
#include "report/spots/waits.h"

#include <inttypes.h>

enum { GITHUB_COMMENT_CHARACTERS = 65536, MOST_OPEN_MAPS = 3, LONGEST_COMMAND = 4000 };

typedef struct {
    const Bundle *bundle;
    const char *folder;
    Outputs outputs;
    Warnings *warnings;
    char *forest;     // the name of its picture, or NULL
    Strings pictures; // by map, likewise
} Writer;

static bool stage_text(Writer *writer, const char *name, Text *text, Error *error)
{
    char *path = path_join(writer->folder, name);
    bool ok = outputs_stage(&writer->outputs, path, (Slice){text->bytes, text->length}, error);
    free(path);
    text_free(text);
    return ok;
}

typedef struct {
    Figure figure;
    char *stem;
    char **name; // gets the file to show
} Picture;

typedef ARRAY(Picture) Pictures;

// Each as SVG and PNG. The PNG is the one shown, since GitHub takes it anywhere.
static bool stage_pictures(Writer *writer, const Pictures *pictures, Error *error)
{
    static const char *const endings[] = {"svg", "png"};
    ARRAY(FigureFile) files = {0};
    Strings paths = {0};
    ARRAY_EACH(const Picture, picture, *pictures) {
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            char *file = mem_format("%s.%s", picture->stem, endings[i]);
            ARRAY_PUSH(paths, path_join(writer->folder, file));
            ARRAY_PUSH(files, (FigureFile){&picture->figure, ARRAY_LAST(paths), false});
            free(file);
        }
    }
    bool ok = figures_stage(files.items, files.count, writer->bundle->jobs, &writer->outputs,
                            writer->warnings, error);
    for (size_t i = 0; i < files.count; i++) {
        char **name = pictures->items[i / COUNT_OF(endings)].name;
        if (files.items[i].drawn) {
            free(*name);
            *name = mem_string(path_name(paths.items[i]));
        }
    }
    ARRAY_FREE(files);
    strings_free(&paths);
    return ok;
}

static bool stage_figures(Writer *writer, Error *error)
{
    const Bundle *bundle = writer->bundle;
    Pictures pictures = {0};
    Figure figure;
    if (forest_figure(bundle->comparison, &figure))
        ARRAY_PUSH(pictures, (Picture){figure, mem_string("ratios"), &writer->forest});
    Strings stems = spots_figure_stems(bundle->hotspots);
    while (writer->pictures.count < stems.count)
        ARRAY_PUSH(writer->pictures, NULL);
    bool ok = true;
    for (size_t i = 0; ok && i < stems.count; i++) {
        const MapSpots *map = &bundle->hotspots->maps.items[i];
        if (!map->shown.count && !map->mesh && !map->visits[ARM_BASE].count)
            continue;
        ok = spots_figure(map, bundle->comparison->dataset, bundle->map_cache, &figure, error);
        if (ok)
            ARRAY_PUSH(pictures, (Picture){figure, mem_format("map-%s", stems.items[i]),
                                           &writer->pictures.items[i]});
    }
    ok = ok && stage_pictures(writer, &pictures, error);
    ARRAY_EACH(Picture, picture, pictures) {
        figure_free(&picture->figure);
        free(picture->stem);
    }
    ARRAY_FREE(pictures);
    strings_free(&stems);
    map_cache_warnings(bundle->map_cache, writer->warnings);
    return ok;
}

static void add_opening(Document *document, const Bundle *bundle)
{
    summary_add(document, bundle->comparison, bundle->hotspots, bundle->gates);
    if (bundle->stop)
        run_add_stop(document, bundle->stop, bundle->comparison);
    gates_add_table(document, bundle->gates);
    comparison_add_table(document, bundle->comparison, bundle->show);
    sources_add_left_out(document, bundle->comparison->dataset);
}

static void add_breakdowns(Document *document, const Comparison *comparison)
{
    ARRAY_EACH(const Breakdown, breakdown, comparison->breakdowns) {
        document_add(document, BLOCK_HEADING, "By %s", breakdown->key);
        comparison_add_breakdown(document, comparison, breakdown);
    }
}

static void add_maps(Document *document, const Writer *writer, size_t most_spots)
{
    const Hotspots *hotspots = writer->bundle->hotspots;
    bool folds = hotspots->maps.count > MOST_OPEN_MAPS;
    document_add(document, BLOCK_HEADING, "Hotspots");
    for (size_t i = 0; i < hotspots->maps.count; i++) {
        const MapSpots *map = &hotspots->maps.items[i];
        Text summary = {0};
        write_map_summary(&summary, map);
        if (folds && map->shown.count)
            text_format(&summary, "; the largest is %s", map->shown.items[0]->id);
        document_take(document, folds ? BLOCK_FOLD : BLOCK_SUBHEADING, &summary);
        spots_add_table(document, map, most_spots);
        waits_add_table(document, writer->bundle->comparison->dataset, map->map);
        if (writer->pictures.items[i])
            document_image(document, "The map from above and from the side, with its spots",
                           writer->pictures.items[i]);
        if (folds)
            document_add(document, BLOCK_FOLD_END, "%s", "");
    }
    spots_add_method(document, hotspots, writer->bundle->comparison->dataset);
}

static void add_recipe(Document *document, const Bundle *bundle)
{
    const Comparison *comparison = bundle->comparison;
    document_add(document, BLOCK_FOLD, "To make this again");
    document_add(document, BLOCK_CODE, "%.*s%s", LONGEST_COMMAND, bundle->command,
                 strlen(bundle->command) > LONGEST_COMMAND ? " ..." : "");
    document_add(document, BLOCK_PARAGRAPH, "snag %s, seed %" PRIu64 ".", bundle->version,
                 comparison->options.interval.seed);
    Table table = {0};
    table_column(&table, "metric", CELL_CODE);
    table_column(&table, "definition", CELL_TEXT);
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

static void write_markdown(const Writer *writer, size_t most_spots, Text *out)
{
    const Bundle *bundle = writer->bundle;
    const Comparison *comparison = bundle->comparison;
    Document document = {0};
    add_opening(&document, bundle);
    if (writer->forest)
        document_image(&document, "The ratios with their intervals", writer->forest);
    comparison_add_evidence(&document, comparison);
    document_add_warnings(&document, writer->warnings);
    if (most_spots)
        add_breakdowns(&document, comparison);
    if (most_spots && !comparison->dataset->arms.matches[ARM_BASE].items[0]->is_table_row)
        add_maps(&document, writer, most_spots);
    if (most_spots > 1)
        replays_add_section(&document, bundle->replays, bundle->replay_words);
    if (most_spots != SIZE_MAX)
        document_add(&document, BLOCK_PARAGRAPH,
                     "Cut short to fit a GitHub comment; report.json has the rest.");
    add_recipe(&document, bundle);
    text_clear(out);
    render_markdown(&document, out);
    document_free(&document);
}

static bool stage_markdown(Writer *writer, Error *error)
{
    static const size_t spots_a_map[] = {SIZE_MAX, 10, 5, 3, 1, 0};
    Text text = {0};
    for (size_t i = 0; i < COUNT_OF(spots_a_map) && (!i || text.length > GITHUB_COMMENT_CHARACTERS);
         i++)
        write_markdown(writer, spots_a_map[i], &text);
    return stage_text(writer, "report.md", &text, error);
}

static bool stage_json(Writer *writer, json_t *json, Error *error)
{
    const Bundle *bundle = writer->bundle;
    json_put(json, "command", json_text(bundle->command));
    json_put(json, "version", json_text(bundle->version));
    json_put(json, "seed", json_count(bundle->comparison->options.interval.seed));
    json_put(json, "maps", spots_json(bundle->hotspots, bundle->comparison->dataset));
    spots_put_findings(json_object_get(json, "maps"), bundle->hotspots);
    json_put(json, "replays", replays_json(bundle->replays, bundle->replay_words));
    watched_put_json(json, bundle->hotspots);
    gates_put_json(json, bundle->gates);
    if (bundle->stop)
        run_put_json(json, bundle->stop);
    Text text = {0};
    render_json(json, writer->warnings, &text);
    return stage_text(writer, "report.json", &text, error);
}

static bool stage_page(Writer *writer, json_t *json, Error *error)
{
    const Bundle *bundle = writer->bundle;
    PageWords words = {0};
    add_opening(&words.opening, bundle);
    comparison_add_evidence(&words.opening, bundle->comparison);
    document_add_warnings(&words.opening, writer->warnings);
    add_breakdowns(&words.closing, bundle->comparison);
    add_recipe(&words.closing, bundle);
    Text text = {0};
    bool ok = page_write(bundle, &words, json, &text, error);
    document_free(&words.opening);
    document_free(&words.closing);
    return ok && stage_text(writer, "index.html", &text, error);
}

bool bundle_write(const Bundle *bundle, const char *folder, Result *result, Warnings *warnings,
                  Error *error)
{
    Writer writer = {bundle, folder, .warnings = warnings};
    comparison_report(result, bundle->comparison, bundle->show);
    document_free(&result->document);
    bool ok = folder_create(folder, error) && stage_figures(&writer, error) &&
              stage_markdown(&writer, error) && stage_json(&writer, result->json, error) &&
              stage_page(&writer, result->json, error);
    add_opening(&result->document, bundle);
    char *report = path_join(folder, "report.md");
    document_add(&result->document, BLOCK_PARAGRAPH, "Wrote %s and %zu more file%s beside it.",
                 report, writer.outputs.count - 1, plural(writer.outputs.count - 1));
    free(report);
    ok = ok && outputs_commit(&writer.outputs, error);
    outputs_discard(&writer.outputs);
    free(writer.forest);
    strings_free(&writer.pictures);
    return ok;
}
