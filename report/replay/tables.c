#include "report/replay/tables.h"

enum { MOST_ARMS_ACROSS = 4, MOST_START_ROWS = 12 };

static bool any_arm_has(const Replay *replay, int outcome)
{
    ARRAY_EACH(const ReplayArm, arm, replay->arms)
        if (arm->outcomes[outcome])
            return true;
    return false;
}

const char *outcome_words(NavOutcome outcome)
{
    static const char *const WORDS[NAV_OUTCOME_COUNT] = {
        [NAV_REACHED] = "arrived",
        [NAV_LOOPED] = "kept replanning",
        [NAV_STUCK] = "ended stuck",
        [NAV_NO_PATH] = "found no path",
        [NAV_GAVE_UP] = "gave up",
        [NAV_DIED] = "died",
        [NAV_STALLED] = "stalled",
        [NAV_OUT_OF_TIME] = "ran out of time",
        [NAV_NOT_SIMULATED] = "could not be simulated",
    };
    return WORDS[outcome];
}

void write_effect(Text *out, const ReplayArm *arm, const ReplayArm *base)
{
    if (!arm->effect)
        return;
    Text costs = {0};
    if (arm->lost_arrivals)
        text_format(&costs, ", %zu fewer arrive", arm->lost_arrivals);
    replay_arm_write_losses(&costs, arm, base);
    if (arm->extra_seconds >= LEAST_DELAY)
        text_format(&costs, ", %.1f s slower", arm->extra_seconds);
    text_format(out, "%s%s%s", effect_name(arm->effect),
                arm->effect == EFFECT_MOVES ? " the trouble" : "", text_string(&costs));
    text_free(&costs);
}

static void add_arm_row(Table *table, const Replay *replay, const ReplayArm *arm)
{
    table_cell(table, "%s", arm->label);
    table_cell(table, "%zu", arm->attempts.count);
    table_cell(table, "%zu", arm->troubled);
    for (int outcome = NAV_REACHED + 1; outcome < NAV_OUTCOME_COUNT; outcome++)
        if (any_arm_has(replay, outcome))
            table_cell(table, "%zu", arm->outcomes[outcome]);
    size_t reached = arm->outcomes[NAV_REACHED];
    table_cell(table, "%zu (%.0f %% [%.0f, %.0f])", reached,
               100.0 * (double)reached / (double)arm->attempts.count,
               100 * fmax(arm->reached_share.low, 0), 100 * arm->reached_share.high);
    if (reached)
        table_cell(table, "%.1f s", arm->median_seconds);
    else
        table_cell(table, "-");
    table_cell(table, "%zu",
               arm->failures[NAV_FAILURE_STUCK] + arm->failures[NAV_FAILURE_FAIL_STUCK]);
    table_cell(table, "%zu", arm->failures[NAV_FAILURE_FELL_OFF]);
    if (replay->arms.count == 1)
        return;
    Text effect = {0};
    write_effect(&effect, arm, replay->arms.items);
    table_cell_take(table, &effect);
}

void replay_add_arms(Document *document, const Replay *replay)
{
    Table table = TABLE({"arm", CELL_TEXT}, {"trials", CELL_NUMBER}, {"had trouble", CELL_NUMBER});
    for (int outcome = NAV_REACHED + 1; outcome < NAV_OUTCOME_COUNT; outcome++)
        if (any_arm_has(replay, outcome))
            table_column(&table, outcome_words((NavOutcome)outcome), CELL_NUMBER);
    table_column(&table, "arrived [95 % CI]", CELL_NUMBER);
    table_column(&table, "median time", CELL_NUMBER);
    table_column(&table, "stuck events", CELL_NUMBER);
    table_column(&table, "fell off path", CELL_NUMBER);
    if (replay->arms.count > 1)
        table_column(&table, "effect", CELL_TEXT);
    size_t hidden = 0;
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        if (replay_arm_is_idle(replay, arm))
            hidden++;
        else
            add_arm_row(&table, replay, arm);
    }
    document_table(document, &table);
    if (hidden)
        document_add(document, BLOCK_PARAGRAPH, "Not shown: %zu arm%s whose fix never acted.",
                     hidden, plural(hidden));
    if (replay->tried && replay->arms.count > 1)
        document_add(
            document, BLOCK_PARAGRAPH,
            "A fix is a change to the bot's code; `snag replay --list-fixes` explains each.");
}

static const char *start_name(const Replay *replay, const Attempt *attempt)
{
    return replay->focus.given
               ? start_kind_name(replay->origin.sources.items[attempt->start->group].kind)
               : attempt->start->name;
}

static const Attempts *counted(const Replay *replay, const ReplayArm *arm)
{
    return replay->focus.given ? &arm->attempts : &arm->every_bot;
}

static bool same_row(const Replay *replay, const Attempt *a, const Attempt *b)
{
    return a->agent == b->agent && strcmp(start_name(replay, a), start_name(replay, b)) == 0;
}

static void add_start_row(Table *table, const Replay *replay, const Attempt *like, size_t arms)
{
    table_cell(table, "%s", start_name(replay, like));
    table_cell(table, "%s", like->agent->name);
    for (const ReplayArm *arm = replay->arms.items; arm < replay->arms.items + arms; arm++) {
        size_t troubled = 0, trials = 0;
        ARRAY_EACH(const Attempt, attempt, *counted(replay, arm)) {
            trials += same_row(replay, attempt, like);
            troubled += same_row(replay, attempt, like) && attempt->troubled;
        }
        table_cell(table, "%zu of %zu", troubled, trials);
    }
}

void replay_add_starts(Document *document, const Replay *replay)
{
    size_t arms = replay->arms.count <= MOST_ARMS_ACROSS ? replay->arms.count : 1;
    bool is_mixed = false;
    for (const ReplayArm *arm = replay->arms.items; arm < replay->arms.items + arms; arm++)
        is_mixed |= arm->troubled && arm->troubled < arm->attempts.count;
    if (!is_mixed)
        return;

    const Attempt *rows[MOST_START_ROWS + 1];
    size_t row_count = 0;
    ARRAY_EACH(const Attempt, attempt, *counted(replay, replay->arms.items)) {
        size_t row = 0;
        while (row < row_count && !same_row(replay, rows[row], attempt))
            row++;
        if (row == row_count && row_count < COUNT_OF(rows))
            rows[row_count++] = attempt;
    }
    if (row_count < 2 || row_count > MOST_START_ROWS)
        return;

    Table table = TABLE({"had trouble, by start", CELL_TEXT}, {"agent", CELL_TEXT});
    for (size_t arm = 0; arm < arms; arm++)
        table_column(&table, replay->arms.items[arm].label, CELL_NUMBER);
    for (size_t row = 0; row < row_count; row++)
        add_start_row(&table, replay, rows[row], arms);
    document_table(document, &table);
}

static void add_fix_row(Table *table, const ReplayArm *arm, const char *fix, FixTotals totals)
{
    table_cell(table, "%s", arm->label);
    table_cell(table, "%s", fix);
    table_cell(table, "%zu", totals.acts);
    table_cell(table, "%zu", totals.stuck_after);
    table_cell(table, "%zu of %zu", totals.traces, arm->traces);
}

void replay_add_fixes(Document *document, const Replay *replay)
{
    const NavFollower *follower = replay->experiment.follower;
    Table table = TABLE({"arm", CELL_TEXT}, {"fix", CELL_TEXT}, {"times it acted", CELL_NUMBER},
                        {"then stuck", CELL_NUMBER}, {"collision traces", CELL_NUMBER});
    ARRAY_EACH(const ReplayArm, arm, replay->arms) {
        size_t cells_before = table.cells.count;
        for (uint32_t fix = 0; fix < follower->fix_count; fix++)
            if (arm->fixes[fix].acts || arm->fixes[fix].traces)
                add_fix_row(&table, arm, follower->fixes[fix].name, arm->fixes[fix]);
        if (arm->variant.level.fixes && table.cells.count == cells_before)
            add_fix_row(&table, arm, "(any)", (FixTotals){0});
    }
    document_table(document, &table);
}
