// The ranked list of a simulation, for people and for programs.
#include "report/check/check.h"
#include "report/render/command.h"
#include "report/render/numbers.h"
#include "report/replay/tables.h"
#include "report/simulate/simulation.h"

// "ladder 3 up", or "drop link 12 > 40".
static void write_crossing(Text *out, const Crossing *crossing, const NavMesh *mesh)
{
    if (crossing->ladder != NAV_NONE)
        text_format(out, "ladder %u %s", mesh->ladders[crossing->ladder].id,
                    crossing->up ? "up" : "down");
    else
        text_format(out, "%s link %u > %u", nav_link_kind_name(mesh->links[crossing->link].kind),
                    mesh->areas[crossing->from].id, mesh->areas[crossing->to].id);
}

static char *coordinates_of(const Simulation *simulation, NavVec inner)
{
    return place_text(&simulation->arms[ARM_BASE].mesh->frame, inner);
}

char *simulation_spot_id(const Simulation *simulation, const SimulatedSpot *spot)
{
    char *at = coordinates_of(simulation, spot->at);
    char *id = mem_format("%s@%s", simulation->arms[ARM_BASE].experiment.map, at);
    free(at);
    return id;
}

void write_what_happens(Text *out, const Simulation *simulation, const SimulatedSpot *spot)
{
    const SpotCounts *counts = &spot->counts[spot->arm];
    NavOutcome outcome = spot->example.outcome;
    if (spot->group) {
        text_format(out, "%s (static %s)", spot->finding->check->kind,
                    SEVERITY_NAMES[spot->severity]);
        return;
    }
    if (spot->crossed) {
        write_crossing(out, &spot->crossed->crossing, simulation->arms[spot->arm].level.mesh);
        text_format(out, "%s: %s", spot->crossed->forced ? " (forced)" : "",
                    outcome == NAV_REACHED ? "stuck for a time" : outcome_words(outcome));
    } else {
        text_add(out, 2 * counts->trapped > counts->episodes ? "trapped, with no route out"
                                                             : "stuck in matches");
    }
    if (spot->arm + 1 < simulation->arm_count)
        text_format(out, ", in %s only", simulation->arms[spot->arm].name);
    if (spot->finding)
        text_format(out, "; likely cause: %s", spot->finding->check->kind);
    if (spot->unsimulated)
        text_format(out, "; beside %s%s", spot->unsimulated->contents & NAV_WATER ? "" : "a ",
                    nav_contents_name(spot->unsimulated->contents));
}

static void write_replay_options(Text *out, const Simulation *simulation, const SimulatedSpot *spot)
{
    if (spot->group)
        return;
    char *from = coordinates_of(simulation, spot->example.start),
         *to = coordinates_of(simulation, spot->example.goal);
    text_format(out, "--from %s --to %s", from, to);
    command_add_option(out, "agent", spot->example.agent->name);
    free(from);
    free(to);
}

static void add_cell(Table *table, const Simulation *simulation, int decimals, double base,
                     double change)
{
    if (simulation->arm_count == ARM_COUNT)
        table_cell(table, "%.*f -> %.*f", decimals, base, decimals, change);
    else
        table_cell(table, "%.*f", decimals, base);
}

static void add_row(Table *table, const Simulation *simulation, const SimulatedSpot *spot)
{
    const SpotCounts *base = &spot->counts[ARM_BASE], *change = &spot->counts[ARM_CHANGE];
    char *id = simulation_spot_id(simulation, spot);
    table_cell(table, "%zu", (size_t)(spot - simulation->spots.items) + 1);
    table_cell(table, "%s", id);
    free(id);
    if (simulation->matches) {
        add_cell(table, simulation, 1, base->seconds_lost, change->seconds_lost);
        add_cell(table, simulation, 0, (double)base->episodes, (double)change->episodes);
    }
    add_cell(table, simulation, 0, (double)base->troubled, (double)change->troubled);
    add_cell(table, simulation, 0, (double)base->lost, (double)change->lost);
    Text cell = {0};
    write_what_happens(&cell, simulation, spot);
    table_cell_take(table, &cell);
    write_replay_options(&cell, simulation, spot);
    table_cell_take(table, &cell);
}

static void add_table(Document *document, const Simulation *simulation, size_t shown)
{
    Table table = TABLE({"#", CELL_NUMBER}, {"spot", CELL_CODE});
    if (simulation->matches) {
        table_column(&table, "seconds per match", CELL_NUMBER);
        table_column(&table, "episodes", CELL_NUMBER);
    }
    table_column(&table, "had trouble", CELL_NUMBER);
    table_column(&table, "did not arrive", CELL_NUMBER);
    table_column(&table, "what happens", CELL_TEXT);
    table_column(&table, "replay with", CELL_CODE);
    for (size_t i = 0; i < shown; i++)
        add_row(&table, simulation, &simulation->spots.items[i]);
    document_add(document, BLOCK_HEADING, "Spots");
    document_table(document, &table);
    for (size_t i = 0; i < shown; i++) {
        const NavFinding *finding = simulation->spots.items[i].finding;
        if (finding)
            document_add(document, BLOCK_ITEM, "#%zu, %s: %s", i + 1, finding->check->kind,
                         finding->text);
    }
    if (shown < simulation->spots.count)
        document_add(document, BLOCK_PARAGRAPH, "%zu more; --top 0 lists all.",
                     simulation->spots.count - shown);
    document_add(
        document, BLOCK_PARAGRAPH,
        "%s'Had trouble' and 'did not arrive' count the bots sent over single links and ladders. "
        "A forced link is one that the planner avoids, so a replay may take another way.",
        simulation->matches ? "Ranked by the seconds that bots lose there per match. " : "");
}

static void add_advice(Document *document, const Simulation *simulation, size_t shown)
{
    Strings kinds = {0};
    bool any_unexplained = false;
    for (const SimulatedSpot *spot = simulation->spots.items;
         spot < simulation->spots.items + shown; spot++) {
        if (spot->arm + 1 < simulation->arm_count) // the change has cured it
            continue;
        if (!kinds.count && !any_unexplained)
            document_add(document, BLOCK_SUBHEADING, "What to do");
        if (spot->finding)
            check_add_hint(document, spot->finding->check, &kinds);
        any_unexplained |= !spot->finding;
    }
    if (any_unexplained)
        document_add(document, BLOCK_ITEM,
                     "A spot with no likely cause: Replay it to see what stops the bot, and add "
                     "--try-fixes to look for a cure.");
    strings_free(&kinds);
}

static json_t *simulated_json(const Simulation *simulation, const SimulatedSpot *spot)
{
    const MeshFile *mesh = simulation->arms[simulation->arm_count - 1].mesh;
    json_t *object = json_object();
    Text text = {0};
    write_what_happens(&text, simulation, spot);
    json_put(object, "kind", json_text("simulated_trouble"));
    json_put(object, "severity", json_text(SEVERITY_NAMES[spot->severity]));
    json_put_position(object, frame_out(&mesh->frame, spot->at));
    json_put(object, "areas", json_ids(&spot->place.areas));
    json_put(object, "text", json_taken(&text));
    json_put(object, "cause", spot->finding ? finding_json(spot->finding, mesh) : json_null());
    return object;
}

static void put_counts(json_t *object, const char *prefix, const SpotCounts *counts, bool roamed)
{
    static const char *const KEYS[] = {"troubled", "lost", "episodes", "seconds_lost"};
    json_t *values[] = {counts ? json_count(counts->troubled) : json_null(),
                        counts ? json_count(counts->lost) : json_null(),
                        counts && roamed ? json_count(counts->episodes) : json_null(),
                        counts && roamed ? json_rounded(counts->seconds_lost, 2) : json_null()};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        char *key = mem_format("%s%s", prefix, KEYS[i]);
        json_put(object, key, values[i]);
        free(key);
    }
}

static json_t *spot_json(const Simulation *simulation, const SimulatedSpot *spot,
                         const char *replay)
{
    size_t last = simulation->arm_count - 1;
    json_t *object = spot->group ? finding_json(spot->finding, simulation->arms[last].mesh)
                                 : simulated_json(simulation, spot);
    char *id = simulation_spot_id(simulation, spot);
    Text options = {0}, command = {0};
    write_replay_options(&options, simulation, spot);
    if (options.length)
        text_format(&command, "%s %s", replay, options.bytes);
    json_put(object, "id", json_text(id));
    put_counts(object, "", &spot->counts[last], simulation->matches);
    put_counts(object, "base_", last ? &spot->counts[ARM_BASE] : NULL, simulation->matches);
    json_put(object, "replay", json_taken(&options));
    json_put(object, "replay_command", command.length ? json_taken(&command) : json_null());
    free(id);
    return object;
}

void simulation_add_spots(Result *result, const Simulation *simulation, const char *replay,
                          size_t top, size_t json_top)
{
    static const char *const COLUMNS[] = {"kind",
                                          "severity",
                                          "x",
                                          "y",
                                          "z",
                                          "areas",
                                          "text",
                                          "id",
                                          "troubled",
                                          "lost",
                                          "base_troubled",
                                          "base_lost",
                                          "replay",
                                          "episodes",
                                          "seconds_lost",
                                          "base_episodes",
                                          "base_seconds_lost",
                                          NULL};
    if (simulation->spots.count) {
        add_table(&result->document, simulation, count_shown(simulation->spots.count, top));
        add_advice(&result->document, simulation, count_shown(simulation->spots.count, top));
    }
    json_t *findings = json_array();
    for (size_t i = 0; i < count_shown(simulation->spots.count, json_top); i++)
        json_add(findings, spot_json(simulation, &simulation->spots.items[i], replay));
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *command = json_object_get(json_array_get(findings, i), "replay_command");
        if (json_is_null(command))
            continue;
        document_add(&result->document, BLOCK_PARAGRAPH, "To replay spot %zu:", i + 1);
        document_add(&result->document, BLOCK_CODE, "%s", json_string_value(command));
        break;
    }
    result->csv = table_from_json(findings, COLUMNS);
    json_put(result->json, "findings", findings);
}
