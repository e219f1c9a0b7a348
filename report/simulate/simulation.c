#include "report/simulate/simulation.h"

#include "core/files.h"

static const struct {
    const char *name, *words;
} SKIPS[SKIP_COUNT] = {
    [SKIP_UNJOINED] = {"unjoined", "no area at one end"},
    [SKIP_NO_ROOM] = {"no_room", "nowhere to stand"},
    [SKIP_TOO_SHORT] = {"too_short", "too short to test"},
    [SKIP_UNPLANNED] = {"unplanned", "never planned"},
    [SKIP_NOT_SIMULATED] = {"not_simulated", "not simulated"},
    [SKIP_NO_FLOOR] = {"no_floor", "fell between areas"},
};

const char *skip_name(Skip skip)
{
    return SKIPS[skip].name;
}

const char *skip_words(Skip skip)
{
    return SKIPS[skip].words;
}

// Of links, or of ladder directions.
typedef struct {
    size_t all, clean, forced, bots, arrived, floorless_trials;
    size_t by_skip[SKIP_COUNT];
} Coverage;

static Coverage coverage_of(const SimulationArm *arm, bool ladders)
{
    Coverage coverage = {0};
    ARRAY_EACH(const CrossingResult, crossed, arm->crossings) {
        if ((crossed->crossing.ladder != NAV_NONE) != ladders)
            continue;
        coverage.all++;
        coverage.by_skip[crossed->skip]++;
        coverage.clean += crossed->bots && !crossed->failures.count;
        coverage.forced += crossed->forced;
        coverage.floorless_trials += crossed->floorless_trials;
        coverage.bots += crossed->bots;
        coverage.arrived += crossed->arrived;
    }
    return coverage;
}

static void add_coverage_row(Table *table, const char *arm, const char *what, Coverage coverage)
{
    if (!coverage.all)
        return;
    table_cell(table, "%s", arm);
    table_cell(table, "%s", what);
    table_cell(table, "%zu of %zu", coverage.by_skip[SKIP_NONE], coverage.all);
    table_cell(table, "%zu", coverage.by_skip[SKIP_NONE] - coverage.clean);
    table_cell(table, "%zu of %zu", coverage.arrived, coverage.bots);
    Text skipped = {0};
    for (Skip skip = SKIP_NONE + 1; skip < SKIP_COUNT; skip++)
        if (coverage.by_skip[skip])
            text_format(&skipped, "%s%zu %s", skipped.length ? ", " : "", coverage.by_skip[skip],
                        skip_words(skip));
    table_cell_take(table, &skipped);
}

static json_t *coverage_json(Coverage coverage)
{
    json_t *object = json_object(), *skipped = json_object();
    json_put(object, "count", json_count(coverage.all));
    json_put(object, "tried", json_count(coverage.by_skip[SKIP_NONE]));
    json_put(object, "troubled", json_count(coverage.by_skip[SKIP_NONE] - coverage.clean));
    json_put(object, "forced", json_count(coverage.forced));
    json_put(object, "bots", json_count(coverage.bots));
    json_put(object, "arrived", json_count(coverage.arrived));
    for (Skip skip = SKIP_NONE + 1; skip < SKIP_COUNT; skip++)
        json_put(skipped, skip_name(skip), json_count(coverage.by_skip[skip]));
    json_put(object, "skipped", skipped);
    return object;
}

static void add_coverage(Result *result, const Simulation *simulation)
{
    Table table = {0};
    table_column(&table, "arm", CELL_TEXT);
    table_column(&table, "over", CELL_TEXT);
    table_column(&table, "tried", CELL_NUMBER);
    table_column(&table, "with trouble", CELL_NUMBER);
    table_column(&table, "bots arrived", CELL_NUMBER);
    table_column(&table, "not tried", CELL_TEXT);
    json_t *arms = json_array();
    for (const SimulationArm *arm = simulation->arms;
         arm < simulation->arms + simulation->arm_count; arm++) {
        Coverage links = coverage_of(arm, false), ladders = coverage_of(arm, true);
        add_coverage_row(&table, arm->name, "links", links);
        add_coverage_row(&table, arm->name, "ladder directions", ladders);
        json_t *object = json_object();
        json_put(object, "name", json_text(arm->name));
        json_put(object, "links", coverage_json(links));
        json_put(object, "ladder_directions", coverage_json(ladders));
        json_add(arms, object);
    }
    if (table.cells.count)
        document_table(&result->document, &table);
    table_free(&table);
    json_put(result->json, "arms", arms);
}

void write_crossing(Text *out, const Crossing *crossing, const NavMesh *mesh)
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
    const Frame *frame = &simulation->arms[ARM_BASE].mesh->frame;
    return place_coordinates(frame_out(frame, inner), frame, ",");
}

char *simulation_spot_id(const Simulation *simulation, const SimulatedSpot *spot)
{
    char *at = coordinates_of(simulation, spot->example->at);
    char *id = mem_format("%s@%s", simulation->arms[ARM_BASE].experiment.map, at);
    free(at);
    return id;
}

static const char *severity_of(const Simulation *simulation, const SimulatedSpot *spot)
{
    size_t last = simulation->arm_count - 1;
    return spot->lost[last] ? "error" : spot->troubled[last] ? "warning" : "note";
}

static void write_example(Text *out, const Simulation *simulation, const SimulatedSpot *spot)
{
    NavOutcome outcome = spot->example->outcome;
    write_crossing(out, &spot->crossed->crossing, simulation->arms[spot->arm].level.mesh);
    text_format(out, "%s: %s", spot->crossed->forced ? " (forced)" : "",
                outcome == NAV_REACHED ? "stuck for a time" : nav_outcome_name(outcome));
    if (spot->arm + 1 < simulation->arm_count)
        text_format(out, ", in %s only", simulation->arms[spot->arm].name);
    if (spot->unsimulated)
        text_format(out, "; beside a %s", nav_contents_name(spot->unsimulated->contents));
}

static void write_replay_options(Text *out, const Simulation *simulation, const Failure *failure)
{
    char *from = coordinates_of(simulation, failure->start),
         *to = coordinates_of(simulation, failure->goal);
    text_format(out, "--from %s --to %s --agent %s", from, to, failure->agent->name);
    free(from);
    free(to);
}

static void add_count_cell(Table *table, const size_t *counts, size_t arm_count)
{
    if (arm_count == ARM_COUNT)
        table_cell(table, "%zu -> %zu", counts[ARM_BASE], counts[ARM_CHANGE]);
    else
        table_cell(table, "%zu", counts[ARM_BASE]);
}

size_t simulation_spots_shown(const Simulation *simulation, size_t top)
{
    return top && top < simulation->spots.count ? top : simulation->spots.count;
}

static void add_spots(Document *document, const Simulation *simulation, size_t shown)
{
    Table table = {0};
    table_column(&table, "#", CELL_NUMBER);
    table_column(&table, "spot", CELL_CODE);
    table_column(&table, "troubled", CELL_NUMBER);
    table_column(&table, "lost", CELL_NUMBER);
    table_column(&table, "for example", CELL_TEXT);
    table_column(&table, "replay with", CELL_CODE);
    for (size_t i = 0; i < shown; i++) {
        const SimulatedSpot *spot = &simulation->spots.items[i];
        Text cell = {0};
        char *id = simulation_spot_id(simulation, spot);
        table_cell(&table, "%zu", i + 1);
        table_cell(&table, "%s", id);
        free(id);
        add_count_cell(&table, spot->troubled, simulation->arm_count);
        add_count_cell(&table, spot->lost, simulation->arm_count);
        write_example(&cell, simulation, spot);
        table_cell_take(&table, &cell);
        write_replay_options(&cell, simulation, spot->example);
        table_cell_take(&table, &cell);
    }
    document_add(document, BLOCK_HEADING, "Spots");
    document_table(document, &table);
    if (shown < simulation->spots.count)
        document_add(document, BLOCK_PARAGRAPH, "%zu more; --top 0 lists all.",
                     simulation->spots.count - shown);
    document_add(
        document, BLOCK_PARAGRAPH,
        "Troubled bots were stuck or did not arrive; the lost ones did not arrive. Forced: "
        "the planner prefers another way, which a replay will take.");
}

static json_t *finding_of(const Simulation *simulation, const SimulatedSpot *spot)
{
    size_t last = simulation->arm_count - 1;
    json_t *object = json_object(), *areas = json_array();
    ARRAY_EACH(const uint32_t, id, spot->place.areas)
        json_add(areas, json_count(*id));
    char *id = simulation_spot_id(simulation, spot);
    Text example = {0}, replay = {0};
    write_example(&example, simulation, spot);
    write_replay_options(&replay, simulation, spot->example);

    json_put(object, "kind", json_text("simulated_trouble"));
    json_put(object, "severity", json_text(severity_of(simulation, spot)));
    json_put_position(object, frame_out(&simulation->arms[last].mesh->frame, spot->example->at));
    json_put(object, "areas", areas);
    json_put(object, "text", json_text(example.bytes));
    json_put(object, "id", json_text(id));
    json_put(object, "troubled", json_count(spot->troubled[last]));
    json_put(object, "lost", json_count(spot->lost[last]));
    json_put(object, "base_troubled", last ? json_count(spot->troubled[ARM_BASE]) : json_null());
    json_put(object, "base_lost", last ? json_count(spot->lost[ARM_BASE]) : json_null());
    json_put(object, "replay", json_text(replay.bytes));
    text_free(&example);
    text_free(&replay);
    free(id);
    return object;
}

static void add_findings(Result *result, const Simulation *simulation, size_t shown)
{
    static const char *const COLUMNS[] = {
        "kind", "severity",      "x",         "y",      "z", "areas", "text", "id", "troubled",
        "lost", "base_troubled", "base_lost", "replay", NULL};
    json_t *findings = json_array();
    for (size_t i = 0; i < shown; i++)
        json_add(findings, finding_of(simulation, &simulation->spots.items[i]));
    result->csv = table_from_json(findings, COLUMNS);
    json_put(result->json, "findings", findings);
}

static void add_method(Document *document, const Simulation *simulation)
{
    const Experiment *experiment = &simulation->arms[ARM_BASE].experiment;
    Text agents = {0};
    ARRAY_EACH(const NavAgent *const, agent, experiment->agents)
        text_add_item(&agents, ", ", (*agent)->name);
    Text method = {0};
    text_format(
        &method, "Simulated with the %s follower, as %s. Each agent has %zu trial%s on a link",
        experiment->follower->name, agents.bytes, simulation->repeats, plural(simulation->repeats));
    if (experiment->origin.mesh->ladder_count ||
        simulation->arms[simulation->arm_count - 1].level.mesh->ladder_count)
        text_format(&method, ", and %zu with %zu bot%s each way on a ladder",
                    simulation->repeats * LADDER_TRIALS_PER_REPEAT, simulation->ladder_bots,
                    plural(simulation->ladder_bots));
    if (experiment->follower->chance_trouble > 0)
        text_add(&method,
                 ". This bot stalls now and then anywhere, so replay a spot before you trust it");
    document_add(document, BLOCK_PARAGRAPH, "%s.", method.bytes);
    text_free(&method);
    text_free(&agents);
}

void simulation_report(Result *result, const Simulation *simulation, size_t top, size_t json_top)
{
    Document *document = &result->document;
    const SimulationArm *last = &simulation->arms[simulation->arm_count - 1];
    size_t troubled = 0;
    ARRAY_EACH(const SimulatedSpot, spot, simulation->spots)
        troubled += spot->troubled[simulation->arm_count - 1] > 0;
    document_add(document, BLOCK_TITLE, "%s: trouble at %zu spot%s (simulated)",
                 path_name(last->mesh->path), troubled, plural(troubled));
    json_put(result->json, "source", json_text("simulated"));
    add_coverage(result, simulation);
    if (simulation->spots.count)
        add_spots(document, simulation, simulation_spots_shown(simulation, top));
    add_findings(result, simulation, simulation_spots_shown(simulation, json_top));
    simulation_add_ladders(result, simulation);
    add_method(document, simulation);
}

void simulation_warnings(const Simulation *simulation, Warnings *warnings)
{
    const SimulationArm *last = &simulation->arms[simulation->arm_count - 1];
    Coverage links = coverage_of(last, false), ladders = coverage_of(last, true);
    size_t left_out = links.floorless_trials + ladders.floorless_trials;
    if (last->level.world->approximated && !last->experiment.follower->keeps_to_mesh)
        warn(warnings, "no_geometry",
             "The world was made from the mesh alone, so it has no walls, and floors only where "
             "there are areas. Bots both pass and fail where they would not in the game. Left out: "
             "%zu trial%s in which a bot fell between areas. Give the map with --world.",
             left_out, plural(left_out));
    if (!links.bots && !ladders.bots)
        warn(warnings, "nothing_tried",
             "No link or ladder could be tried, so this shows nothing. Check that the mesh and the "
             "world belong together, and that --near is on the mesh.");
}
