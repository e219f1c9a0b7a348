#include "report/simulate/simulation.h"

static const struct {
    const char *name, *words;
} MARKS[MARK_COUNT] = {
    [MARK_HELD] = {"held", "no bot is frozen at a ladder"},
    [MARK_BOUNCE] = {"bounce_loops", "no bounce loop where the first arm has none"},
    [MARK_FALL] = {"ladder_falls", "no fall death within 3 s of leaving a ladder"},
    [MARK_FINISH] = {"finished", "no direction that only the first arm finishes"},
    [MARK_RATE] = {"finish_rate", "no clearly smaller share finishes or arrives"},
    [MARK_STUCK] = {"stuck_near_ladder", "no clear rise in stuck events"},
};

static const char *const METRIC_TITLES[LADDER_METRIC_COUNT] = {
    [LADDER_STUCK] = "stuck events",
    [LADDER_HELD] = "frozen",
    [LADDER_BOUNCE_LOOPS] = "bounce loops",
    [LADDER_FALLS] = "fatal falls",
};

// The table's columns of figures. The metrics follow these.
enum { FINISHED, ARRIVED, FIRST_METRIC, FIGURE_COUNT = FIRST_METRIC + LADDER_METRIC_COUNT };

static void write_figure(Text *out, const CrossingResult *crossed, int figure)
{
    if (!crossed || !(crossed->bots + crossed->fallen))
        text_add(out, "-");
    else if (figure == FINISHED)
        text_format(out, "%zu/%zu", crossed->finished, crossed->climbs);
    else if (figure == ARRIVED)
        text_format(out, "%zu/%zu", crossed->arrived, crossed->bots + crossed->fallen);
    else
        text_format(out, "%zu", crossed->metrics[figure - FIRST_METRIC]);
}

static void add_figures(Table *table, const CrossingResult *const *arms, size_t arm_count)
{
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        Text cell = {0};
        write_figure(&cell, arms[ARM_BASE], figure);
        if (arm_count == ARM_COUNT) {
            text_add(&cell, " -> ");
            write_figure(&cell, arms[ARM_CHANGE], figure);
        }
        table_cell_take(table, &cell);
    }
}

static const char *note_on(const LadderRow *row, size_t arm_count)
{
    const CrossingResult *first = row->arms[ARM_BASE], *last = row->arms[arm_count - 1];
    if (!first || !last)
        return first ? "removed" : "added";
    if (first->fallen || last->fallen)
        return "some fell between areas";
    return last->skip != SKIP_NONE ? skip_words(last->skip) : last->forced ? "forced" : "";
}

static void add_total(Table *table, const Simulation *simulation, bool up)
{
    CrossingResult totals[ARM_COUNT] = {0};
    ARRAY_EACH(const LadderRow, row, simulation->ladders) {
        for (Arm arm = 0; row->up == up && arm < ARM_COUNT; arm++) {
            const CrossingResult *crossed = row->arms[arm];
            if (!crossed)
                continue;
            totals[arm].bots += crossed->bots;
            totals[arm].fallen += crossed->fallen;
            totals[arm].arrived += crossed->arrived;
            totals[arm].climbs += crossed->climbs;
            totals[arm].finished += crossed->finished;
            for (int i = 0; i < LADDER_METRIC_COUNT; i++)
                totals[arm].metrics[i] += crossed->metrics[i];
        }
    }
    table_cell(table, "all %s", up ? "up" : "down");
    add_figures(table, (const CrossingResult *[]){&totals[ARM_BASE], &totals[ARM_CHANGE]},
                simulation->arm_count);
    table_cell(table, "%s", "");
}

static void add_table(Document *document, const Simulation *simulation)
{
    Table table = TABLE({"ladder", CELL_TEXT}, {"climbs finished", CELL_NUMBER},
                        {"bots arrived", CELL_NUMBER});
    for (int i = 0; i < LADDER_METRIC_COUNT; i++)
        table_column(&table, METRIC_TITLES[i], CELL_NUMBER);
    table_column(&table, "note", CELL_TEXT);
    ARRAY_EACH(const LadderRow, row, simulation->ladders) {
        table_cell(&table, "%u %s", row->id, row->up ? "up" : "down");
        add_figures(&table, row->arms, simulation->arm_count);
        table_cell(&table, "%s", note_on(row, simulation->arm_count));
    }
    if (simulation->ladders.count > 2) {
        add_total(&table, simulation, true);
        add_total(&table, simulation, false);
    }
    if (simulation->arm_count == ARM_COUNT)
        document_add(document, BLOCK_HEADING, "Ladders: %s -> %s", simulation->arms[ARM_BASE].name,
                     simulation->arms[ARM_CHANGE].name);
    else
        document_add(document, BLOCK_HEADING, "Ladders");
    document_table(document, &table);
    document_add(document, BLOCK_PARAGRAPH,
                 "A climb is finished when the bot leaves the ladder at its far end. A bot that "
                 "falls or jumps down arrives without finishing.");
}

static json_t *crossing_json(const CrossingResult *crossed)
{
    if (!crossed)
        return json_null();
    json_t *object = json_object();
    json_put(object, "skipped", json_text(skip_name(crossed->skip)));
    json_put(object, "bots", json_count(crossed->bots));
    json_put(object, "arrived", json_count(crossed->arrived));
    json_put(object, "fell_between_areas", json_count(crossed->fallen));
    json_put(object, "climbs", json_count(crossed->climbs));
    json_put(object, "finished", json_count(crossed->finished));
    for (int i = 0; i < LADDER_METRIC_COUNT; i++)
        json_put(object, LADDER_METRIC_NAMES[i], json_count(crossed->metrics[i]));
    return object;
}

static json_t *direction_json(const LadderRow *row)
{
    json_t *object = json_object();
    json_put(object, "ladder", json_count(row->id));
    json_put(object, "direction", json_text(row->up ? "up" : "down"));
    return object;
}

static json_t *ladders_json(const Simulation *simulation)
{
    json_t *rows = json_array();
    ARRAY_EACH(const LadderRow, row, simulation->ladders) {
        json_t *object = direction_json(row), *arms = json_array();
        for (size_t arm = 0; arm < simulation->arm_count; arm++)
            json_add(arms, crossing_json(row->arms[arm]));
        json_put(object, "arms", arms);
        json_add(rows, object);
    }
    return rows;
}

static json_t *add_mark(Table *table, const Simulation *simulation, PassMark mark)
{
    json_t *object = json_object(), *missed = json_array();
    Text where = {0};
    ARRAY_EACH(const LadderRow, row, simulation->ladders) {
        if (!ladder_row_misses(row, mark))
            continue;
        text_format(&where, "%s%u %s", where.length ? ", " : "", row->id, row->up ? "up" : "down");
        json_add(missed, direction_json(row));
    }
    json_put(object, "mark", json_text(MARKS[mark].name));
    json_put(object, "met", json_boolean(!where.length));
    json_put(object, "missed_at", missed);
    table_cell(table, "%s", MARKS[mark].words);
    table_cell(table, "%s", where.length ? "missed" : "met");
    table_cell_take(table, &where);
    return object;
}

static void add_marks(Document *document, json_t *marks, const Simulation *simulation)
{
    Table table = TABLE({"pass mark", CELL_TEXT}, {"result", CELL_TEXT}, {"at ladder", CELL_TEXT});
    for (PassMark mark = 0; mark < MARK_COUNT; mark++)
        json_add(marks, add_mark(&table, simulation, mark));
    document_table(document, &table);
}

void simulation_add_ladders(Result *result, const Simulation *simulation)
{
    json_t *marks = json_array();
    if (simulation->ladders.count)
        add_table(&result->document, simulation);
    if (simulation->ladders.count && simulation->arm_count == ARM_COUNT)
        add_marks(&result->document, marks, simulation);
    json_put(result->json, "ladders", ladders_json(simulation));
    json_put(result->json, "marks", marks);
}
