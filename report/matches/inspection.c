#include "report/matches/inspection.h"

enum { MOST_MATCHES_SHOWN = 50, MOST_MODELS_SHOWN = 5 };

static const char *const KIND_NAMES[] = {
    [FILE_UNKNOWN] = "unknown", [FILE_LOG] = "log",     [FILE_TABLE] = "table",
    [FILE_MESH] = "mesh",       [FILE_WORLD] = "world", [FILE_MODEL] = "model",
    [FILE_ARCHIVE] = "archive"};

static void write_match(Text *out, const InspectedMatch *match)
{
    const char *map = facts_get(&match->facts, "map");
    text_format(out, "%s: %zu bot%s, ", map ? map : "no map named (pass --assume-map)", match->bots,
                plural(match->bots));
    if (match->humans)
        text_format(out, "%zu human%s, ", match->humans, plural(match->humans));
    text_format(out, "%zu sample%s, %.1f s.", match->samples, plural(match->samples),
                match->seconds);
    if (match->mesh_areas)
        text_format(out, " Its graph has %u nodes and %u links.", match->mesh_areas,
                    match->mesh_links);
    Text list = {0};
    ARRAY_EACH(const Fact, fact, match->facts) {
        if (strcmp(fact->key, "map") != 0)
            text_format(&list, "%s%s=%s", list.length ? ", " : "", fact->key, fact->value);
    }
    if (list.length)
        text_format(out, " Facts: %s.", list.bytes);
    text_clear(&list);
    ARRAY_EACH(const NamedCount, event, match->events)
        text_format(&list, "%s%s %zu", list.length ? ", " : "", event->name, event->count);
    text_format(out, " Events: %s.", list.length ? list.bytes : "none");
    text_free(&list);
}

static void add_columns(Document *document, const char *title, const Strings *columns)
{
    Text list = {0};
    ARRAY_EACH(char *const, column, *columns)
        text_add_item(&list, ", ", *column);
    if (list.length)
        document_add(document, BLOCK_ITEM, "%s: %s.", title, list.bytes);
    text_free(&list);
}

static void add_matches(Document *document, const InspectedFile *file)
{
    size_t count = file->matches.count;
    document_add(document, BLOCK_SUBHEADING, "%s: %s %s, %zu match%s, %zu line%s skipped",
                 file->path, file->kind == FILE_LOG ? file->format : "per-match",
                 KIND_NAMES[file->kind], count, count == 1 ? "" : "es", file->skipped_lines,
                 plural(file->skipped_lines));
    for (size_t i = 0; file->kind == FILE_LOG && i < count && i < MOST_MATCHES_SHOWN; i++) {
        Text text = {0};
        write_match(&text, &file->matches.items[i]);
        document_take(document, BLOCK_ITEM, &text);
    }
    if (file->kind == FILE_LOG && count > MOST_MATCHES_SHOWN)
        document_add(document, BLOCK_ITEM, "%zu more, which --format json lists.",
                     count - MOST_MATCHES_SHOWN);
    if (count)
        add_columns(document, file->kind == FILE_LOG ? "Columns for filters" : "Metrics",
                    &file->matches.items[0].columns);
}

static void add_props(Document *document, const PropCounts *props)
{
    Text text = {0};
    text_format(&text, "%zu solid prop%s, %zu with a shape.", props->solid, plural(props->solid),
                props->with_shape);
    size_t shapeless = props->solid - props->with_shape - props->unknown;
    if (shapeless)
        text_format(&text, " The models of %zu have no .phy, and stop nobody.", shapeless);
    if (props->unknown)
        text_format(&text, " Bots pass through %zu until --game gives a usable .phy for ",
                    props->unknown);
    const Strings *models = &props->unknown_models;
    for (size_t i = 0; i < models->count && i < MOST_MODELS_SHOWN; i++)
        text_format(&text, "%s%s", models->items[i], i + 1 < models->count ? ", " : ".");
    if (models->count > MOST_MODELS_SHOWN)
        text_format(&text, "and %zu more.", models->count - MOST_MODELS_SHOWN);
    document_take(document, BLOCK_ITEM, &text);
}

static void add_geometry(Document *document, const InspectedFile *file)
{
    document_add(document, BLOCK_SUBHEADING, "%s: %s %s%s%s", file->path, file->format,
                 KIND_NAMES[file->kind], *file->variant ? ", " : "", file->variant);
    if (file->kind == FILE_MESH)
        document_add(document, BLOCK_ITEM, "%zu area%s, %zu one-way link%s, %zu ladder%s.",
                     file->areas, plural(file->areas), file->links, plural(file->links),
                     file->ladders, plural(file->ladders));
    else if (file->kind == FILE_WORLD)
        document_add(document, BLOCK_ITEM, "%zu part%s, %zu spawn point%s.", file->parts,
                     plural(file->parts), file->spawns, plural(file->spawns));
    else if (file->pieces)
        document_add(document, BLOCK_ITEM, "%zu convex piece%s, %zu triangle%s.", file->pieces,
                     plural(file->pieces), file->triangles, plural(file->triangles));
    if (file->props.solid)
        add_props(document, &file->props);
    NavVec low = file->bounds.min, high = file->bounds.max;
    document_add(document, BLOCK_ITEM, "From %.6g %.6g %.6g to %.6g %.6g %.6g.", low.x, low.y,
                 low.z, high.x, high.y, high.z);
}

static void add_lines(Document *document, BlockKind kind, const char *text)
{
    for (Slice rest = slice_of(text); rest.length;) {
        Slice line = slice_cut(&rest, '\n');
        if (kind != BLOCK_CODE)
            line = slice_trim(line);
        document_add(document, kind, "%.*s", (int)line.length, line.start);
    }
}

static void add_file(Document *document, const InspectedFile *file)
{
    if (file->kind == FILE_LOG || file->kind == FILE_TABLE) {
        add_matches(document, file);
    } else if (file->kind == FILE_ARCHIVE) {
        document_add(document, BLOCK_SUBHEADING, "%s: %s archive", file->path, file->format);
        document_add(document, BLOCK_ITEM, "%zu file%s, %zu of them .mdl or .phy.", file->members,
                     plural(file->members), file->models);
    } else if (file->kind != FILE_UNKNOWN) {
        add_geometry(document, file);
    } else {
        document_add(document, BLOCK_SUBHEADING, "%s: not read", file->path);
        add_lines(document, BLOCK_ITEM, file->refusal ? file->refusal : "");
    }
}

static json_t *match_json(const InspectedMatch *match)
{
    json_t *object = json_object(), *events = json_object(), *facts = json_object(),
           *columns = json_array();
    ARRAY_EACH(const NamedCount, event, match->events)
        json_put(events, event->name, json_count(event->count));
    ARRAY_EACH(const Fact, fact, match->facts)
        json_put(facts, fact->key, json_text(fact->value));
    ARRAY_EACH(char *const, column, match->columns)
        json_add(columns, json_text(*column));
    json_put(object, "map", json_text(facts_get(&match->facts, "map")));
    json_put(object, "bots", json_count(match->bots));
    json_put(object, "humans", json_count(match->humans));
    json_put(object, "samples", json_count(match->samples));
    json_put(object, "seconds", json_finite(match->seconds));
    json_put(object, "events", events);
    json_put(object, "facts", facts);
    json_put(object, "columns", columns);
    return object;
}

static void put_props(json_t *object, const PropCounts *props)
{
    json_t *models = json_array();
    ARRAY_EACH(char *const, model, props->unknown_models)
        json_add(models, json_text(*model));
    json_put(object, "solid_props", json_count(props->solid));
    json_put(object, "props_with_shape", json_count(props->with_shape));
    json_put(object, "missing_models", models);
}

static json_t *file_json(const InspectedFile *file)
{
    json_t *object = json_object();
    json_put(object, "path", json_text(file->path));
    json_put(object, "kind", json_text(KIND_NAMES[file->kind]));
    json_put(object, "format", json_text(file->format));
    if (file->kind == FILE_LOG || file->kind == FILE_TABLE) {
        json_t *matches = json_array();
        ARRAY_EACH(const InspectedMatch, match, file->matches)
            json_add(matches, match_json(match));
        json_put(object, "skipped_lines", json_count(file->skipped_lines));
        json_put(object, "matches", matches);
    } else if (file->kind == FILE_MESH) {
        json_put(object, "areas", json_count(file->areas));
        json_put(object, "links", json_count(file->links));
        json_put(object, "ladders", json_count(file->ladders));
    } else if (file->kind == FILE_WORLD) {
        json_put(object, "parts", json_count(file->parts));
        json_put(object, "spawns", json_count(file->spawns));
    } else if (file->kind == FILE_ARCHIVE) {
        json_put(object, "files", json_count(file->members));
        json_put(object, "model_files", json_count(file->models));
    } else if (file->pieces) {
        json_put(object, "solids", json_count(file->solids));
        json_put(object, "pieces", json_count(file->pieces));
        json_put(object, "triangles", json_count(file->triangles));
    }
    if (file->has_props)
        put_props(object, &file->props);
    if (file->variant) {
        json_put(object, "variant", json_text(file->variant));
        json_put(object, "min", json_position(file->bounds.min));
        json_put(object, "max", json_position(file->bounds.max));
    }
    return object;
}

// A row for each match of a log, and one for any other file.
static Table files_csv(json_t *files)
{
    static const char *const columns[] = {"path",   "kind",    "format",  "map",           "bots",
                                          "humans", "samples", "seconds", "skipped_lines", "areas",
                                          "links",  "ladders", NULL};
    json_t *rows = json_array(), *file;
    size_t index;
    json_array_foreach(files, index, file) {
        json_t *matches = json_object_get(file, "matches");
        for (size_t i = 0; i == 0 || i < json_array_size(matches); i++) {
            json_t *row = json_copy(file);
            json_object_update(row, json_array_get(matches, i));
            json_add(rows, row);
        }
    }
    Table table = table_from_json(rows, columns);
    json_decref(rows);
    return table;
}

void inspection_report(Result *result, const Inspection *inspection)
{
    json_t *files = json_array();
    ARRAY_EACH(const InspectedFile, file, inspection->files) {
        add_file(&result->document, file);
        json_add(files, file_json(file));
    }
    json_put(result->json, "files", files);
    result->csv = files_csv(files);
}
