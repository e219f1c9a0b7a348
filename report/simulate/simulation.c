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
    Table table = TABLE({"arm", CELL_TEXT}, {"bots sent over", CELL_TEXT}, {"tried", CELL_NUMBER},
                        {"with trouble", CELL_NUMBER}, {"bots arrived", CELL_NUMBER},
                        {"not tried", CELL_TEXT});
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
    document_table(&result->document, &table);
    json_put(result->json, "arms", arms);
}

static json_t *roaming_json(const RoamingPrice *price)
{
    const RoamingCost *cost = &price->total;
    json_t *object = json_object();
    json_put(object, "matches", json_count(price->matches.count));
    json_put(object, "episodes", json_count(cost->episodes));
    json_put(object, "seconds_stuck", json_finite(round(cost->seconds_stuck)));
    json_put(object, "world_deaths", json_count(cost->deaths));
    json_put(object, "no_path", json_count(cost->failed_routes));
    json_put(object, "trapped", json_count(cost->trapped));
    json_put(object, "trips", json_count(cost->trips));
    json_put(object, "arrived", json_count(cost->arrivals));
    return object;
}

static void add_matches(Result *result, const Simulation *simulation)
{
    static const char *const HEADINGS[] = {"episodes",      "seconds stuck", "world deaths",
                                           "found no path", "trapped",       "trips",
                                           "arrived"};
    Table table = {0};
    table_column(&table, "per match", CELL_TEXT);
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++)
        table_column(&table, HEADINGS[i], CELL_NUMBER);
    for (size_t i = 0; i < simulation->arm_count; i++) {
        const SimulationArm *arm = &simulation->arms[i];
        const RoamingCost *cost = &arm->roaming.total;
        const double totals[] = {(double)cost->episodes, cost->seconds_stuck,
                                 (double)cost->deaths,   (double)cost->failed_routes,
                                 (double)cost->trapped,  (double)cost->trips,
                                 (double)cost->arrivals};
        table_cell(&table, "%s", arm->name);
        for (size_t j = 0; simulation->matches && j < COUNT_OF(totals); j++)
            table_cell(&table, "%.1f", totals[j] / (double)arm->roaming.matches.count);
        json_put(json_array_get(json_object_get(result->json, "arms"), i), "roaming",
                 simulation->matches ? roaming_json(&arm->roaming) : json_null());
    }
    if (simulation->matches)
        document_table(&result->document, &table);
    table_free(&table);
}

static void add_method(Document *document, const Simulation *simulation)
{
    const Experiment *experiment = &simulation->arms[ARM_BASE].experiment;
    Text agents = {0};
    ARRAY_EACH(const NavAgent *const, agent, experiment->agents)
        text_add_item(&agents, ", ", (*agent)->name);
    Text method = {0};
    char *follower = follower_describe(experiment->follower);
    text_format(&method, "Simulated with %s, as %s. Each agent has %zu trial%s on a link", follower,
                agents.bytes, simulation->repeats, plural(simulation->repeats));
    if (experiment->origin.mesh->ladder_count ||
        simulation->arms[simulation->arm_count - 1].level.mesh->ladder_count)
        text_format(&method, ", and %zu with %zu bot%s each way on a ladder",
                    simulation->repeats * LADDER_TRIALS_PER_REPEAT, simulation->ladder_bots,
                    plural(simulation->ladder_bots));
    if (simulation->matches)
        text_format(&method, ". Each also roams for %zu match%s of %g s, %s", simulation->matches,
                    simulation->matches == 1 ? "" : "es", ROAMING_MATCH_SECONDS,
                    simulation->arms[ARM_BASE].roaming.bots > 1 ? "against others of its kind"
                                                                : "alone");
    document_add(document, BLOCK_PARAGRAPH, "%s.", method.bytes);
    free(follower);
    text_free(&method);
    text_free(&agents);
}

bool simulation_tried_nothing(const Simulation *simulation)
{
    const SimulationArm *last = &simulation->arms[simulation->arm_count - 1];
    return !coverage_of(last, false).bots && !coverage_of(last, true).bots &&
           !last->roaming.total.trips && !last->roaming.total.failed_routes;
}

// Few spots are good news only if bots were sent to look for them.
static void add_title(Document *document, const Simulation *simulation)
{
    const SimulationArm *last = &simulation->arms[simulation->arm_count - 1];
    size_t troubled = simulation->spots.count - simulation_count(simulation, NAV_NOTE);
    Coverage links = coverage_of(last, false);
    Text title = {0};
    text_format(&title, "%s: ", path_name(last->mesh->path));
    if (simulation_tried_nothing(simulation)) {
        text_add(&title, "nothing could be simulated");
    } else {
        text_format(&title, "trouble at %zu spot%s (simulated)", troubled, plural(troubled));
        if (2 * links.by_skip[SKIP_NONE] < links.all)
            text_format(&title, ", but only %zu of %zu links could be tried",
                        links.by_skip[SKIP_NONE], links.all);
    }
    document_take(document, BLOCK_TITLE, &title);
}

void simulation_report(Result *result, const Simulation *simulation, const char *replay, size_t top,
                       size_t json_top)
{
    Document *document = &result->document;
    add_title(document, simulation);
    json_put(result->json, "source", json_text("simulated"));
    add_coverage(result, simulation);
    add_matches(result, simulation);
    simulation_add_spots(result, simulation, replay, top, json_top);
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
             "%zu trial%s in which a bot fell between areas, and whole matches. Give the map with "
             "--world.",
             left_out, plural(left_out));
    bool first_ignores = ignores_the_world(&simulation->arms[0].experiment);
    if (first_ignores != ignores_the_world(&last->experiment))
        warn(warnings, "world_ignored",
             "The bots of the arm '%s' ignore the world, so they pass through walls that stop the "
             "other arm's. Less trouble there is no gain.",
             first_ignores ? simulation->arms[0].name : last->name);
    else if (first_ignores)
        warn(warnings, "world_ignored",
             "These bots keep to the mesh and ignore the world, so they pass through whatever the "
             "mesh lacks. For a body that collides, add --follower walker.");
    if (!links.bots && links.by_skip[SKIP_NO_ROOM]) {
        warn(warnings, "nothing_tried",
             "No link could be tried, because bots found nowhere to stand, so this shows nothing. "
             "Check that the mesh lies on the world's floor or just above it, and that --agent is "
             "the right size.");
        return;
    }
    if (simulation->matches && !last->roaming.total.trips && !last->roaming.total.failed_routes)
        warn(warnings, "no_trips",
             "The matches had no trips, so their zeros show nothing. Bots roam between the centres "
             "of areas that are well apart, and this level has no such pair. Try a route with "
             "`snag replay --from X,Y,Z --to X,Y,Z`.");
    if (!links.bots && !ladders.bots && !simulation->checks.filter->checks.count)
        warn(warnings, "nothing_tried",
             "No link or ladder could be tried, so this shows nothing. Check that the mesh and the "
             "world belong together, and that --near is on the mesh.");
}
