#include "report/compare/comparison.h"

#include "report/matches/sources.h"
#include "report/render/numbers.h"

const char *const SHOW_NAMES[] = {"totals", "medians", "signs", "values", "shares"};

bool row_is_shown(const Row *row)
{
    const RowArm *base = &row->arms[ARM_BASE], *change = &row->arms[ARM_CHANGE];
    if (row->metric->scale == SCALE_SHARE)
        return base->of > 0 || change->of > 0;
    return !row_is_empty(row) &&
           (base->total != 0 || change->total != 0 || base->largest > 0 || change->largest > 0);
}

bool row_has_ratio(const Row *row)
{
    return row->metric->scale == SCALE_RATIO && row_is_shown(row) && !isnan(row->interval.estimate);
}

bool comparison_has_losses(const Comparison *comparison)
{
    const size_t *unfinished = comparison->dataset->losses.unfinished;
    return unfinished[ARM_BASE] || unfinished[ARM_CHANGE];
}

typedef void ArmWriter(Text *out, const Row *row, const RowArm *arm);

static void write_arm_mean(Text *out, const Row *row, const RowArm *arm)
{
    if (row->metric->scale == SCALE_SHARE && !row_is_empty(row))
        write_share(out, arm->total, arm->of, arm->wilson);
    else
        write_mean(out, arm->mean);
}

static void write_arm_total(Text *out, const Row *row, const RowArm *arm)
{
    (void)row;
    write_total(out, arm->total);
}

static void write_arm_median(Text *out, const Row *row, const RowArm *arm)
{
    (void)row;
    write_total(out, arm->median);
    text_add(out, " (");
    write_total(out, arm->largest);
    text_add(out, ")");
}

static void write_arm_values(Text *out, const Row *row, const RowArm *arm)
{
    (void)row;
    for (size_t i = 0; i < arm->rates.count; i++) {
        text_add(out, i ? " " : "");
        write_total(out, arm->rates.items[i]);
    }
}

// One cell: "29 -> 44", or one arm's alone.
static void add_both(Table *table, const Row *row, size_t arm_count, ArmWriter *write)
{
    Text cell = {0};
    for (Arm arm = 0; arm < arm_count; arm++) {
        text_add(&cell, arm ? " -> " : "");
        write(&cell, row, &row->arms[arm]);
    }
    table_cell_take(table, &cell);
}

static const char *verdict_words(const Row *row)
{
    if (row->interval.kind == INTERVAL_WITHHELD)
        return "withheld";
    if (row_is_empty(row))
        return "not logged";
    if (row->follows_play)
        return "unequal play";
    if (row->interval.verdict != VERDICT_UNCLEAR)
        return VERDICT_NAMES[row->interval.verdict];
    switch (row->interval.kind) {
    case INTERVAL_TOO_FEW:
        return "too few";
    case INTERVAL_BOTH_ZERO:
        return "none seen";
    case INTERVAL_NO_SPREAD:
        return "no interval";
    default:
        return VERDICT_NAMES[row->interval.verdict];
    }
}

static void add_shift_cells(Table *table, const Row *row, bool paired, unsigned show)
{
    Text cell = {0};
    table_interval(table, &row->interval, row->metric->scale);
    table_cell(table, "%s", verdict_words(row));
    if (!paired)
        return;
    if (!row->paired || row->interval.kind == INTERVAL_WITHHELD) {
        table_cell(table, "-");
        return;
    }
    text_format(&cell, "%zu down / %zu up", row->signs.down, row->signs.up);
    if (show & SHOW_SIGNS) {
        text_format(&cell, " / %zu tied, ", row->signs.ties);
        write_p(&cell, row->signs.p);
    }
    table_cell_take(table, &cell);
}

static void add_shares_cell(Table *table, const Row *row)
{
    Text cell = {0};
    if (!isnan(row->largest_share))
        text_format(&cell, "%.0f %% in one %s", 100 * row->largest_share,
                    row->paired ? "pair" : "match");
    if (!isnan(row->top_bots)) {
        text_add(&cell, "; ");
        write_total(&cell, row->top_bots);
        text_add(&cell, " of ");
        write_total(&cell, row->arms[ARM_BASE].total + row->arms[ARM_CHANGE].total);
        text_add(&cell, " from 3 bots");
    }
    table_cell_take(table, &cell);
}

static void add_row(Table *table, const Row *row, const Arms *arms, unsigned show)
{
    size_t arm_count = arms->arm_count;
    Text cell = {0};
    table_cell(table, "%s", row->metric->label);
    for (Arm arm = 0; arm < arm_count; arm++) {
        write_arm_mean(&cell, row, &row->arms[arm]);
        table_cell_take(table, &cell);
    }
    if (arm_count == ARM_COUNT)
        add_shift_cells(table, row, arms->paired, show);
    if (show & SHOW_TOTALS && (!row->metric->adds_up || row_is_empty(row)))
        table_cell(table, "-");
    else if (show & SHOW_TOTALS)
        add_both(table, row, arm_count, write_arm_total);
    if (show & SHOW_MEDIANS)
        add_both(table, row, arm_count, write_arm_median);
    if (show & SHOW_MEDIANS && arm_count == ARM_COUNT) {
        write_p(&cell, row->ranks.p);
        table_cell_take(table, &cell);
    }
    if (show & SHOW_VALUES)
        add_both(table, row, arm_count, write_arm_values);
    if (show & SHOW_SHARES)
        add_shares_cell(table, row);
}

static void add_columns(Table *table, const Comparison *comparison, unsigned show)
{
    const Dataset *dataset = comparison->dataset;
    bool two = dataset->arms.arm_count == ARM_COUNT, has_ratio = false;
    ARRAY_EACH(const RowMetric, metric, comparison->metrics)
        has_ratio |= metric->scale == SCALE_RATIO;
    Text title = {0};
    text_format(&title, "per %s", PER_NAMES[comparison->options.per]);
    table_column(table, title.bytes, CELL_TEXT);
    for (Arm arm = 0; arm < dataset->arms.arm_count; arm++)
        table_column(table, two ? dataset->labels[arm] : "mean", CELL_NUMBER);
    if (two) {
        text_clear(&title);
        text_add(&title, has_ratio ? "ratio [" : "difference [");
        write_confidence(&title, comparison_stated_confidence(comparison));
        text_add(&title, " CI]");
        table_column(table, title.bytes, CELL_TEXT);
        table_column(table, "verdict", CELL_TEXT);
    }
    text_free(&title);
    if (dataset->arms.paired)
        table_column(table, show & SHOW_SIGNS ? "pairs, sign test" : "pairs", CELL_TEXT);
    if (show & SHOW_TOTALS)
        table_column(table, "total", CELL_NUMBER);
    if (show & SHOW_MEDIANS)
        table_column(table, "median (max)", CELL_NUMBER);
    if (show & SHOW_MEDIANS && two)
        table_column(table, "Mann-Whitney", CELL_TEXT);
    if (show & SHOW_VALUES)
        table_column(table, "each match", CELL_TEXT);
    if (show & SHOW_SHARES)
        table_column(table, "concentration", CELL_TEXT);
}

static void write_method(Text *out, const Row *row, const Comparison *comparison)
{
    Method method = row->interval.method;
    const char *paired = row->paired ? "paired" : "unpaired";
    if (row->metric->scale == SCALE_SHARE)
        text_add(out, "Wilson for k of n, and Newcombe or the jackknife over matches for its "
                      "change, whichever is wider");
    else if (method == METHOD_T)
        text_add(out, row->paired ? "paired t on the difference" : "Welch's t on the difference");
    else if (row->interval.kind == INTERVAL_ONE_ZERO)
        text_add(out, "a counting bound from the arm that is not zero");
    else if (row->interval.kind == INTERVAL_SPARSE)
        text_add(out, "a bound from how many matches have any");
    else if (method == METHOD_JACKKNIFE)
        text_add(out, "jackknife t on the log ratio of means");
    else
        text_format(out, "%s %s bootstrap of the ratio of means, %zu draws", paired,
                    method == METHOD_EXPANDED ? "expanded percentile"
                    : method == METHOD_BCA    ? "BCa"
                                              : "percentile",
                    comparison->options.interval.draws);
}

// The first method stands alone, and each other names its rows.
static void write_methods(Text *out, const Comparison *comparison)
{
    Names methods = {0};
    ARRAY(Text) users = {0};
    ARRAY_EACH(const Row, row, comparison->rows) {
        if (row->interval.method == METHOD_NONE)
            continue;
        Text method = {0};
        write_method(&method, row, comparison);
        uint32_t id = names_intern(&methods, (Slice){method.bytes, method.length});
        if (id == users.count)
            ARRAY_PUSH(users, (Text){0});
        text_add_item(&users.items[id], "; ", row->metric->label);
        text_free(&method);
    }
    for (uint32_t id = 0; id < users.count; id++) {
        text_add(out, ". ");
        if (id == 0) {
            write_confidence(out, comparison_stated_confidence(comparison));
            text_format(out, " intervals by %s", names_text(&methods, id));
        } else {
            text_format(out, "For %s: %s", users.items[id].bytes, names_text(&methods, id));
        }
        text_free(&users.items[id]);
    }
    if (!users.count && comparison->dataset->arms.arm_count == ARM_COUNT &&
        comparison->dataset->arms.survival == SURVIVAL_EVEN)
        text_add(out,
                 ". There are no intervals, which need 3 matches in each arm and values that vary");
    ARRAY_FREE(users);
    names_free(&methods);
}

static void write_gaps(Text *out, const Comparison *comparison)
{
    bool usual = false;
    Text others = {0};
    ARRAY_EACH(const Row, row, comparison->rows) {
        const Metric *metric = metrics_find(&comparison->dataset->plan->metrics, row->metric->name);
        if (!metric || metric->counting != COUNT_EPISODES || !row_is_shown(row) ||
            row->arms[ARM_BASE].matches.items[0]->is_table_row)
            continue;
        if (metric->episode.gap == USUAL_EPISODE_GAP)
            usual = true;
        else
            text_format(&others, ", %g s for %s", metric->episode.gap, metric->label);
    }
    if (usual)
        text_format(out, ". Events form one episode until a gap of %g s%s", USUAL_EPISODE_GAP,
                    text_string(&others));
    else if (others.length)
        text_format(out, ". Events form one episode until a gap of%s", others.bytes + 1);
    text_free(&others);
}

static void add_sentence(Document *document, const Comparison *comparison, const Text *zeros)
{
    Text sentence = {0};
    write_sources(&sentence, comparison->dataset);
    write_methods(&sentence, comparison);
    if (comparison->allows_stopping)
        text_add(&sentence, ". The intervals are widened so that they hold wherever the run stops");
    if (comparison->looks > 1) {
        text_format(&sentence, ". The intervals are widened for %zu declared looks, to keep ",
                    comparison->looks);
        write_confidence(&sentence, comparison->confidence);
        text_add(&sentence, " over all");
    }
    write_gaps(&sentence, comparison);
    text_add(&sentence, ".");
    if (zeros->length)
        text_format(&sentence, " None in %s: %s.",
                    comparison->dataset->arms.arm_count == 1 ? "any match" : "either arm",
                    zeros->bytes);
    document_take(document, BLOCK_PARAGRAPH, &sentence);
}

void comparison_add_doubts(Document *document, BlockKind kind, const Comparison *comparison)
{
    Text chance = {0}, play = {0};
    ARRAY_EACH(const Row, row, comparison->rows) {
        if (row->follows_play || (row->interval.verdict != VERDICT_UNCLEAR && !row->claimed))
            text_add_item(row->follows_play ? &play : &chance, "; ", row->metric->label);
    }
    if (play.length)
        document_add(document, kind,
                     "The arms hold unequal amounts of play, which may be all that moved %s.",
                     play.bytes);
    if (chance.length)
        document_add(
            document, kind,
            "Verdicts that may be luck: %s. The more metrics are tested, the more often one seems "
            "to move. To confirm one, play new matches and name it in --metric.",
            chance.bytes);
    text_free(&chance);
    text_free(&play);
}

void comparison_add_table(Document *document, const Comparison *comparison, unsigned show)
{
    const Arms *arms = &comparison->dataset->arms;
    Table table = {0};
    Text zeros = {0};
    show |= arms->arm_count == 1 ? SHOW_TOTALS | SHOW_MEDIANS : 0;
    add_columns(&table, comparison, show);
    ARRAY_EACH(const Row, row, comparison->rows) {
        if (comparison->metrics_named || row == comparison->rows.items || row_is_shown(row))
            add_row(&table, row, arms, show);
        else if (!row_is_empty(row))
            text_add_item(&zeros, "; ", row->metric->label);
    }
    if (comparison_has_losses(comparison))
        add_row(&table, &comparison->unfinished, arms, show);
    document_table(document, &table);
    add_sentence(document, comparison, &zeros);
    comparison_add_doubts(document, BLOCK_PARAGRAPH, comparison);
    text_free(&zeros);
}

static void add_carrier(Document *document, const Row *row)
{
    Text item = {0};
    text_format(&item, "%s: %s %s holds %.0f %% of the total. Without it: ", row->metric->label,
                row->carrier.kind, row->carrier.name, 100 * row->carrier.share);
    write_interval(&item, &row->carrier.without, row->metric->scale);
    text_format(&item, ", %s.", VERDICT_NAMES[row->carrier.without.verdict]);
    document_take(document, BLOCK_ITEM, &item);
}

static void add_power(Table *table, const Row *row)
{
    size_t base = row->arms[ARM_BASE].matches.count, change = row->arms[ARM_CHANGE].matches.count;
    size_t have = base < change ? base : change, needed = row->power.needed;
    Text cell = {0};
    table_cell(table, "%s", row->metric->label);
    write_estimate(&cell,
                   row->metric->scale == SCALE_RATIO ? row->power.smallest : -row->power.smallest,
                   row->metric->scale);
    table_cell_take(table, &cell);
    if (!needed)
        table_cell(table, "-");
    else if (needed <= have)
        table_cell(table, "enough already");
    else
        table_cell(table, "about %zu (%zu more)", needed, needed - have);
}

void comparison_add_evidence(Document *document, const Comparison *comparison)
{
    char *needed =
        mem_format("%s to show x%g", comparison->dataset->arms.paired ? "pairs" : "matches per arm",
                   comparison->options.detect);
    Table table =
        TABLE({"unclear", CELL_TEXT}, {"smallest change", CELL_TEXT}, {needed, CELL_TEXT});
    free(needed);
    ARRAY_EACH(const Row, row, comparison->rows) {
        if (row->carrier.kind)
            add_carrier(document, row);
        if (!isnan(row->power.smallest))
            add_power(&table, row);
    }
    if (table.cells.count) {
        document_add(document, BLOCK_FOLD,
                     "Unclear rows: roughly how large a change these matches would catch (80 %% of "
                     "the time)");
        document_table(document, &table);
        document_add(document, BLOCK_FOLD_END, "%s", "");
    }
    table_free(&table);
}

static json_t *all_rows(json_t *json)
{
    json_t *rows = json_array(), *breakdown, *group, *row;
    size_t i, j, k;
    json_array_extend(rows, json_object_get(json, "rows"));
    json_array_foreach(json_object_get(json, "breakdowns"), i, breakdown) {
        json_array_foreach(json_object_get(breakdown, "groups"), j, group) {
            json_array_foreach(json_object_get(group, "rows"), k, row) {
                json_t *flat = json_copy(row);
                json_object_set(flat, "by", json_object_get(breakdown, "by"));
                json_object_set(flat, "group", json_object_get(group, "name"));
                json_add(rows, flat);
            }
        }
    }
    return rows;
}

void comparison_add_shortfall(Document *document, BlockKind kind, const Comparison *comparison)
{
    bool higher = false, lower = false;
    ARRAY_EACH(const Row, row, comparison->rows) {
        higher |= row->claimed && row->interval.verdict == VERDICT_HIGHER;
        lower |= row->interval.verdict == VERDICT_LOWER;
    }
    if (comparison->shortfall)
        document_add(document, kind, "The change may %s: %s.",
                     higher && !lower ? "be worse than it looks" : "only look better",
                     comparison->shortfall);
}

void comparison_report(Result *result, const Comparison *comparison, unsigned show)
{
    static const char *const columns[] = {
        "metric", "base",       "change",       "ratio",        "difference",
        "scale",  "low",        "high",         "method",       "verdict",
        "p",      "base_total", "change_total", "base_matches", "change_matches",
        "down",   "up",         "by",           "group",        "holm",
        NULL};
    sources_add_losses(&result->document, comparison->dataset);
    comparison_add_shortfall(&result->document, BLOCK_PARAGRAPH, comparison);
    comparison_add_table(&result->document, comparison, show);
    sources_add_left_out(&result->document, comparison->dataset);
    comparison_add_evidence(&result->document, comparison);
    ARRAY_EACH(const Breakdown, breakdown, comparison->breakdowns)
        comparison_add_breakdown(&result->document, comparison, breakdown);
    sources_put_json(result->json, comparison->dataset);
    comparison_put_json(result->json, comparison);
    json_t *rows = all_rows(result->json);
    result->csv = table_from_json(rows, columns);
    json_decref(rows);
}
