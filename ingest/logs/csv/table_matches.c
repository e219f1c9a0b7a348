#include "core/scan.h"
#include "ingest/logs/csv/table.h"

#define SUMMARY_LABELS "total totals total: sum mean average avg median sd std stdev"

// With "arm", the columns that say which match a row is of.
#define NAMING_COLUMNS "map mode wave match pair spawn repeat file " MATCH_NUMBER_COLUMNS

// Columns that would make a row only a part of a match.
#define PART_COLUMNS "bot bot_id bot_name agent agent_id player metric variable"

static ValueStatus read_metric(const Table *table, Slice cell, double *value)
{
    bool percent = scan_drop_suffix(&cell, "%");
    ValueStatus status = value_number(cell, &table->notation, value);
    if (status == VALUE_READ && percent)
        *value /= 100;
    return status;
}

// A column is a fact when words outnumber its numbers; else each word in it is a mistake.
static bool find_metrics(Table *table)
{
    ARRAY_EACH(const TableCell, cell, table->cells) {
        if (cell->is_stated)
            continue;
        double value;
        ValueStatus status = read_metric(table, cell->text, &value);
        table->columns.items[cell->column].words += status == VALUE_BAD;
        table->columns.items[cell->column].numbers +=
            status == VALUE_READ || status == VALUE_AMBIGUOUS;
    }
    bool any = false;
    ARRAY_EACH(TableColumn, column, table->columns) {
        column->is_fact |= column->words > column->numbers;
        any |= !column->is_fact && column->numbers;
    }
    return any;
}

static void give_cell(Table *table, const TableCell *cell)
{
    Feed *feed = table->feed;
    const char *name = names_text(&table->names, cell->column);
    if (cell->is_stated || table->columns.items[cell->column].is_fact) {
        if (cell->text.length)
            feed_set_fact(feed, &feed->match.facts, slice_of(name), cell->text);
        return;
    }
    double value;
    ValueStatus status = read_metric(table, cell->text, &value);
    if (status == VALUE_AMBIGUOUS)
        feed_fail(feed, "column '%.*s' holds '%.*s', " AMBIGUOUS_NUMBER_ADVICE, QUOTED_BYTES, name,
                  QUOTED(cell->text));
    else if (status == VALUE_BAD)
        feed_fail(feed,
                  "column '%.*s' holds '%.*s', which is not a number" HINT
                  "write it like 12.5, or leave the cell empty",
                  QUOTED_BYTES, name, QUOTED(cell->text));
    else
        ARRAY_PUSH(feed->match.values,
                   (TableValue){mem_string(name), status == VALUE_READ ? value : NAN});
}

// Why a row that a spreadsheet has added is no match, or NULL. A row of sums has one word,
// or its label stands for a pair or a map.
static const char *not_a_match(const Table *table, const TableRow *row)
{
    size_t words = 0, labels = 0, filled = 0;
    bool in_place_of_name = false;
    for (size_t i = 0; i < row->cell_count; i++) {
        const TableCell *cell = &table->cells.items[row->first_cell + i];
        if (cell->is_stated)
            continue;
        double value;
        ValueStatus status = read_metric(table, cell->text, &value);
        filled += status != VALUE_MISSING;
        words += status == VALUE_BAD;
        if (!scan_is_one_of(cell->text, SUMMARY_LABELS))
            continue;
        labels++;
        in_place_of_name |= scan_is_one_of(table->names.texts.items[cell->column], NAMING_COLUMNS);
    }
    return !filled                                           ? "it has no values"
           : in_place_of_name || (labels == 1 && words == 1) ? "it sums up other rows"
                                                             : NULL;
}

// The first row with each name.
typedef struct {
    Names names;
    ARRAY(const TableRow *) rows;
} NamedRows;

static Slice cell_named(const Table *table, const TableRow *row, Slice column)
{
    uint32_t id = names_find(&table->names, column);
    for (size_t i = row->cell_count; i-- > 0;) {
        if (table->cells.items[row->first_cell + i].column == id)
            return table->cells.items[row->first_cell + i].text;
    }
    return (Slice){0};
}

// The first row that names the same match, which may be this one.
static const TableRow *first_of_match(const Table *table, const TableRow *row, NamedRows *seen)
{
    Text name = {0};
    text_format(&name, "%zu", row->header_line);
    for (Slice columns = slice_of("arm " NAMING_COLUMNS); columns.length;) {
        text_add_char(&name, '\n');
        text_add_slice(&name, cell_named(table, row, scan_word(&columns)));
    }
    uint32_t id = names_intern(&seen->names, (Slice){name.bytes, name.length});
    if (id == seen->rows.count)
        ARRAY_PUSH(seen->rows, row);
    text_free(&name);
    return seen->rows.items[id];
}

// A match's bots or rounds are not independent, so as matches they would give false certainty.
static void check_row_is_whole(const Table *table, const TableRow *row, NamedRows *seen)
{
    const TableRow *first = first_of_match(table, row, seen);
    if (first == row)
        return;
    for (Slice columns = slice_of(PART_COLUMNS); columns.length;) {
        Slice part = scan_word(&columns);
        if (!slice_equal(cell_named(table, row, part), cell_named(table, first, part)))
            feed_fail(table->feed,
                      "this row and line %zu are of one match, with another '%.*s'" HINT
                      "give each match one row, with a column for each metric; if they are two "
                      "matches, number them in a 'match' column",
                      first->line, QUOTED(part));
    }
    Slice match = cell_named(table, row, slice_of("match"));
    if (match.length)
        feed_fail(table->feed,
                  "this row and line %zu are both of match '%.*s'" HINT
                  "give each match one row, and a name of its own",
                  first->line, QUOTED(match));
}

void table_give_matches(Table *table)
{
    Feed *feed = table->feed;
    if (table->rows.count && !find_metrics(table)) {
        feed->line = table->rows.items[0].line;
        feed_fail(feed, "no column of this table holds numbers" HINT
                        "give each metric a column, as in arm,pair,map,stuck");
    }
    // In an export, a log that broke off and began again gives two matches of one name.
    bool is_export = names_find(&table->names, slice_of(FORMAT_COLUMN)) != NO_NAME;
    NamedRows seen = {0};
    for (size_t i = 0; i < table->rows.count && !feed->failed; i++) {
        const TableRow *row = &table->rows.items[i];
        feed->line = row->line;
        const char *reason = not_a_match(table, row);
        if (reason) {
            feed_skip(feed, "%s", reason);
            continue;
        }
        if (!is_export)
            check_row_is_whole(table, row, &seen);
        feed_begin_match(feed, &(Facts){0});
        feed->match.is_table_row = true;
        for (size_t cell = 0; cell < row->cell_count; cell++)
            give_cell(table, &table->cells.items[row->first_cell + cell]);
        feed_end_match(feed);
    }
    names_free(&seen.names);
    ARRAY_FREE(seen.rows);
}
