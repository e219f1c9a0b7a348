#include "report/fix/fix.h"

#include "core/files.h"
#include "core/os.h"
#include "report/fix/spots.h"
#include "report/mesh/edited.h"
#include "report/render/command.h"
#include "report/render/numbers.h"

static const double CONFIDENCE = 0.95;

enum { MOST_LINES_SHOWN = 4, CONFIRMING_PAIRS = 40, CHECKING_MATCHES = 100 };

static const struct {
    const char *key, *title;
} ITEMS[PRICE_COUNT] = {
    [PRICE_SECONDS_STUCK] = {"seconds_stuck", "seconds stuck per match"},
    [PRICE_EPISODES] = {"episodes", "stuck episodes per match"},
    [PRICE_DEATHS] = {"deaths", "deaths by the world per match"},
    [PRICE_FAILED_ROUTES] = {"failed_routes", "failed routes per 100 goals"},
    [PRICE_TRAPPED] = {"trapped", "trapped per match"},
};

static const struct {
    const char *key, *words;
} VERDICTS[] = {
    [FIX_UNCHANGED] = {"unchanged", NULL},
    [FIX_COSTLY] = {"costly", "Do not use as it is, since the last check found a cost"},
    [FIX_UNCLEAR] = {"unclear", "Better at the spots, but unclear over the whole map"},
    [FIX_BETTER] = {"better", "Better in simulation"},
};

static bool has_edits(const Fix *fix)
{
    return fix->made.repairs.count;
}

static const FixPrice *after_of(const Fix *fix)
{
    return has_edits(fix) ? &fix->after : &fix->before;
}

static Interval ratio_of(const Fix *fix, PriceItem item)
{
    return price_ratio(&fix->before.matches, &fix->after.matches, item, CONFIDENCE);
}

// The verdict does not rest on the seconds alone.
static void write_other_gain(const Fix *fix, Text *text)
{
    Interval episodes = ratio_of(fix, PRICE_EPISODES);
    text_add(text, " That is no clear fall. The gain is in ");
    if (episodes.verdict == VERDICT_LOWER) {
        text_add(text, "stuck episodes, ");
        write_interval(text, &episodes, SCALE_RATIO);
        text_add(text, ".");
    } else {
        text_format(text, "test routes with trouble: %zu -> %zu.", fix->before.routes.troubled,
                    fix->after.routes.troubled);
    }
}

static void write_verdict(const Fix *fix, Text *text)
{
    size_t spots = fix->made.spots.count, edits = fix->made.patch.edits.count;
    if (!has_edits(fix)) {
        if (spots)
            text_format(
                text,
                "No edit that snag tried helps at the %zu spot%s found, so nothing is changed.",
                spots, plural(spots));
        else if (!fix->before.routes.trips)
            text_add(text,
                     "No route could be tried, so this shows nothing, and nothing is changed. "
                     "A route needs two areas on the world's floor, and a way between them with no "
                     "ladder.");
        else if (ignores_the_world(fix->experiment))
            text_add(text, "Bots that ignore the world do not get stuck, so nothing is changed.");
        else
            text_add(text, "Bots do not get stuck twice in any one place, so nothing is changed.");
        return;
    }
    Interval stuck = ratio_of(fix, PRICE_SECONDS_STUCK);
    text_format(text, "%s: %zu edit%s. ", VERDICTS[fix->verdict].words, edits, plural(edits));
    write_spot_counts(text, fix);
    text_add(text, " Simulated seconds stuck per match: ");
    write_mean(text, price_value(&fix->before.matches, PRICE_SECONDS_STUCK));
    text_add(text, " -> ");
    write_mean(text, price_value(&fix->after.matches, PRICE_SECONDS_STUCK));
    text_add(text, ", ");
    write_interval(text, &stuck, SCALE_RATIO);
    text_add(text, ".");
    if (fix->verdict == FIX_BETTER && stuck.verdict != VERDICT_LOWER)
        write_other_gain(fix, text);
}

static json_t *price_json(const FixPrice *price)
{
    json_t *json = json_object();
    json_put(json, "simulated", json_true());
    json_put(json, "matches", json_count(price->matches.matches.count));
    for (PriceItem item = 0; item < PRICE_COUNT; item++)
        json_put(json, ITEMS[item].key, json_finite(price_value(&price->matches, item)));
    json_put(json, "routes", json_count(price->routes.trips));
    json_put(json, "troubled", json_count(price->routes.troubled));
    json_put(json, "arrived", json_count(price->routes.arrived));
    return json;
}

static void add_route_row(Table *table, const Fix *fix, const char *title, size_t before,
                          size_t after)
{
    table_cell(table, "of %zu test routes, %s", fix->before.routes.trips, title);
    table_cell(table, "%zu", before);
    if (has_edits(fix)) {
        table_cell(table, "%zu", after);
        table_cell(table, "%s", "");
    }
}

static void add_time_and_reach(Result *result, const Fix *fix)
{
    Text text = {0}, link = {0};
    text_format(&text, "The same trips take x%.2f the time. ", 1 + fix->slowdown);
    if (fix->given_up.any) {
        const NavArea *nodes = fix->experiment->origin.mesh->areas;
        text_format(&link, "%u > %u", nodes[fix->given_up.from].id, nodes[fix->given_up.to].id);
        text_format(&text,
                    "Some old routes are gone because they crossed a wall, as link %s did. No "
                    "simulated bot ever got across. Nothing else is cut off from a spawn.",
                    link.bytes);
        json_put(result->json, "impassable_link", json_taken(&link));
    } else {
        text_add(&text, "No part of the mesh is cut off from a spawn.");
    }
    document_take(&result->document, BLOCK_PARAGRAPH, &text);
}

static void add_prices(Result *result, const Fix *fix)
{
    const FixPrice *before = &fix->before, *after = after_of(fix);
    json_put(result->json, "before", price_json(before));
    json_put(result->json, "after", price_json(after));
    document_add(&result->document, BLOCK_HEADING, "%s (simulated)",
                 has_edits(fix) ? "Before and after" : "As it is");
    Table table = TABLE({"", CELL_TEXT}, {"before", CELL_NUMBER});
    if (has_edits(fix)) {
        table_column(&table, "after", CELL_NUMBER);
        table_column(&table, "change [95 %]", CELL_TEXT);
    }
    for (PriceItem item = 0; item < PRICE_COUNT; item++) {
        table_cell(&table, "%s", ITEMS[item].title);
        table_mean(&table, price_value(&before->matches, item));
        if (!has_edits(fix))
            continue;
        table_mean(&table, price_value(&after->matches, item));
        Interval ratio = ratio_of(fix, item);
        table_interval(&table, &ratio, SCALE_RATIO);
    }
    add_route_row(&table, fix, "had trouble", before->routes.troubled, after->routes.troubled);
    add_route_row(&table, fix, "arrived", before->routes.arrived, after->routes.arrived);
    document_table(&result->document, &table);
    json_put(result->json, "trip_time_ratio", json_finite(1 + fix->slowdown));
    if (has_edits(fix))
        add_time_and_reach(result, fix);
    Text agents = {0};
    ARRAY_EACH(const NavAgent *const, agent, fix->experiment->agents)
        text_add_item(&agents, ", ", (*agent)->name);
    document_add(&result->document, BLOCK_PARAGRAPH,
                 "From %zu matches of %zu bot%s (as %s) and %.0f s, on seeds that chose no "
                 "edit. The test routes join random %s, even ones where no bot goes in a match, so "
                 "some may fail though no bot is stuck.",
                 before->matches.matches.count, before->matches.bots, plural(before->matches.bots),
                 text_string(&agents), ROAMING_MATCH_SECONDS,
                 fix->experiment->origin.mesh->kind->nouns);
    text_free(&agents);
    if (before->hopeless)
        document_add(&result->document, BLOCK_PARAGRAPH,
                     "%zu of the routes with trouble %s a goal in mid-air or under water, such as "
                     "the centre of a jump area. Bots get there only by luck, whatever the edits.",
                     before->hopeless, before->hopeless == 1 ? "has" : "have");
}

static void write_repair(const Fix *fix, const Repair *repair, Text *text)
{
    const Edit *edits = fix->made.patch.edits.items + repair->first;
    size_t added = 0, deleted = 0;
    for (size_t i = 0; i < repair->count; i++) {
        added += edits[i].kind == EDIT_ADD_NODE;
        deleted += edits[i].kind == EDIT_DELETE;
    }
    if (repair->count > MOST_LINES_SHOWN && added && !deleted) {
        text_format(text, "add a way of %zu node%s, in %zu edits", added, plural(added),
                    repair->count);
        return;
    }
    if (repair->count > MOST_LINES_SHOWN && added) {
        text_format(text, "place %s's nodes again: %zu for %zu",
                    repair->whole_graph ? "the whole graph" : "the region", added, deleted);
        return;
    }
    size_t shown = repair->count > MOST_LINES_SHOWN ? 1 : repair->count;
    for (size_t i = 0; i < shown; i++) {
        text_add(text, i ? "; " : "");
        edit_write(&edits[i], text);
    }
    if (shown < repair->count)
        text_format(text, ", and %zu more beside it", repair->count - shown);
}

static void add_repairs(Document *document, const Fix *fix, const FixCauses *causes,
                        const FixFiles *files)
{
    document_add(document, BLOCK_HEADING, "Edits");
    Table table = TABLE({"#", CELL_NUMBER}, {"spot", CELL_CODE}, {"trials with trouble", CELL_TEXT},
                        {"edit", CELL_CODE});
    ARRAY_EACH(const Repair, repair, fix->made.repairs) {
        Text cell = {0};
        table_cell(&table, "%td", repair - fix->made.repairs.items + 1);
        table_cell(&table, "%s", fix->made.spots.items[repair->spot].id);
        if (!repair->whole_graph)
            write_repair_trials(&cell, repair);
        table_cell_take(&table, &cell);
        write_repair(fix, repair, &cell);
        table_cell_take(&table, &cell);
    }
    document_table(document, &table);
    fix_add_helped(document, fix, causes);
    for (size_t i = 0; i < files->pictures.count; i++) {
        char *caption = mem_format("Edit %zu", i + 1);
        if (*files->pictures.items[i])
            document_image(document, caption, files->pictures.items[i]);
        free(caption);
    }
}

static json_t *edits_json(const Fix *fix)
{
    json_t *list = json_array();
    ARRAY_EACH(const Repair, repair, fix->made.repairs) {
        for (size_t i = repair->first; i < repair->first + repair->count; i++) {
            Text line = {0};
            edit_write(&fix->made.patch.edits.items[i], &line);
            json_t *json = json_object();
            json_put(json, "edit", json_taken(&line));
            json_put(json, "spot", json_text(fix->made.spots.items[repair->spot].id));
            json_add(list, json);
        }
    }
    return list;
}

void fix_write_edits(const Fix *fix, Text *text)
{
    json_t *list = edits_json(fix), *json;
    size_t index;
    json_array_foreach(list, index, json)
        text_format(text, "%s  # %s\n", json_string_value(json_object_get(json, "edit")),
                    json_string_value(json_object_get(json, "spot")));
    json_decref(list);
}

// What to do first, by verdict. NULL when the edits are ready for the game.
static const char *first_step(FixVerdict verdict)
{
    if (verdict == FIX_COSTLY)
        return "Do not ship these edits yet. First find the one that costs: take lines out of "
               "edits.txt, and compare the rest with the old mesh:";
    if (verdict == FIX_UNCLEAR)
        return "Do not ship these edits yet. First see whether they help over the whole map. "
               "Compare them with the old mesh over more matches:";
    return NULL;
}

static void add_confirmation(Result *result, const Fix *fix, const FixFiles *files)
{
    Document *document = &result->document;
    document_add(document, BLOCK_HEADING, "In the real game");
    const char *first = first_step(fix->verdict);
    if (first) {
        Text check = {0};
        text_format(&check, "%s --matches %d", files->commands.simulate, CHECKING_MATCHES);
        command_add_option(&check, "vs-edits", files->edits);
        json_put(result->json, "check", json_text(check.bytes));
        document_add(document, BLOCK_PARAGRAPH, "%s", first);
        document_take(document, BLOCK_CODE, &check);
    } else if (files->mesh) {
        document_add(document, BLOCK_PARAGRAPH, "%s %s.",
                     files->qc ? "Compile the bot with" : "Give the game",
                     files->qc ? files->qc : files->mesh);
        edited_mesh_report_next_steps(result, &fix->made.patch.edited.edited,
                                      &fix->made.patch.edits);
    }
    Text line = {0};
    char old_game[] = "./play-old {map} {seed}", new_game[] = "./play-new {map} {seed}";
    os_use_own_separators(old_game);
    os_use_own_separators(new_game);
    text_add(&line, "snag run --base");
    command_add_word(&line, old_game);
    text_add(&line, " --change");
    command_add_word(&line, new_game);
    text_add(&line, " --map");
    command_add_word(&line, fix->experiment->map);
    text_format(&line, " --pairs %d --until seconds_stuck -o confirm", CONFIRMING_PAIRS);
    document_add(document, BLOCK_PARAGRAPH,
                 "Then confirm it. Put in your own commands, which play one match on the old mesh "
                 "and on the new:");
    json_put(result->json, "confirm", json_text(line.bytes));
    document_take(document, BLOCK_CODE, &line);
}

static void add_rivals(Result *result, const Fix *fix)
{
    const FixRivals *rivals = fix->rivals;
    if (!rivals || !rivals->arms.count)
        return;
    json_t *list = json_array();
    Table table = TABLE({"arm", CELL_TEXT}, {"", CELL_TEXT}, {"as it is", CELL_NUMBER},
                        {"with it", CELL_NUMBER}, {"change [95 %]", CELL_TEXT});
    for (size_t i = 0; i < rivals->arms.count; i++) {
        const Variant *rival = &rivals->arms.items[i];
        const RoamingPrice *price = &rivals->prices[i];
        json_t *json = json_object();
        json_put(json, "name", json_text(rival->name));
        bool ghostly = ignores_the_world(experiment_of(fix->experiment, rival));
        for (PriceItem item = 0; item < PRICE_COUNT; item++) {
            Interval ratio = price_ratio(&rivals->base, price, item, CONFIDENCE);
            json_t *pair = json_object();
            json_put(pair, "base", json_finite(price_value(&rivals->base, item)));
            json_put(pair, "change", json_finite(price_value(price, item)));
            json_put(json, ITEMS[item].key, pair);
            table_cell(&table, "%s%s", rival->name, ghostly ? " (ignores the world)" : "");
            table_cell(&table, "%s", ITEMS[item].title);
            table_mean(&table, price_value(&rivals->base, item));
            table_mean(&table, price_value(price, item));
            table_interval(&table, &ratio, SCALE_RATIO);
        }
        json_add(list, json);
    }
    json_put(result->json, "arms", list);
    document_add(&result->document, BLOCK_HEADING, "Other bots on the unedited mesh (simulated)");
    document_table(&result->document, &table);
}

void fix_report(Result *result, const Fix *fix, const FixCauses *causes, const FixFiles *files)
{
    Document *document = &result->document;
    Text summary = {0};
    write_verdict(fix, &summary);
    json_put(result->json, "map", json_text(fix->experiment->map));
    json_put(result->json, "verdict", json_text(VERDICTS[fix->verdict].key));
    document_take(document, fix->verdict == FIX_COSTLY ? BLOCK_ALERT : BLOCK_PARAGRAPH, &summary);
    if (ignores_the_world(fix->experiment))
        document_add(document, BLOCK_PARAGRAPH,
                     "These bots keep to the mesh, so they pass through whatever it lacks. For a "
                     "body that collides, add --follower walker.");
    if (!fix->experiment->mesh_file->writer)
        document_add(document, BLOCK_PARAGRAPH,
                     "%s is baked, so no mesh is written. snag can suggest links to close, with an "
                     "obstacle or an area cost in the level. It cannot move or add polygons, or "
                     "try other settings for the bake.",
                     path_name(fix->experiment->mesh_file->path));
    json_put(result->json, "mesh", json_text(files->mesh));
    json_put(result->json, "qc", json_text(files->qc));
    json_put(result->json, "report", json_text(files->report));
    json_t *edits = edits_json(fix);
    result->csv = table_from_json(edits, (const char *[]){"edit", "spot", NULL});
    json_put(result->json, "edits", edits);
    add_prices(result, fix);
    add_rivals(result, fix);
    if (has_edits(fix))
        add_repairs(document, fix, causes, files);
    fix_add_unfixed(result, fix, causes, files);
    fix_add_faults_left(result, causes, files);
    if (has_edits(fix))
        add_confirmation(result, fix, files);
}
