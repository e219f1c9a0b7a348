// Per-match tables: one row a match, with its facts and its metrics.
// Only a whole column shows whether it holds numbers, so a table is read before any of it is given.
#include "ingest/logs/delimited.h"
#include "ingest/logs/fact_line.h"
#include "ingest/logs/format.h"
#include "ingest/logs/scan.h"
#include "ingest/logs/values.h"

enum { LARGEST_TABLE_BYTES = 256 << 20 };

typedef struct {
    Slice text;
    uint32_t column; // in the table's names
    bool is_stated;  // by a comment above the row, and so a fact
} TableCell;

typedef struct {
    size_t line, first_cell, cell_count;
} TableRow;

typedef struct {
    bool is_fact;
    size_t numbers, words;
} TableColumn;

typedef struct {
    Feed *feed;
    Facts stated; // in comments, for the rows that follow
    Delimited delimited;
    Names names;
    ARRAY(TableColumn) columns; // by name
    ARRAY(uint32_t) header;     // the name of each cell under the latest header, or NO_NAME
    ARRAY(TableRow) rows;
    ARRAY(TableCell) cells;
    Arena text;
    size_t bytes;
    Notation notation;
} Table;

static bool is_table_header(const Layout *layout)
{
    if (layout->columns.count < 2 || layout_log_parts(layout) > 2 ||
        (layout_has(layout, ROLE_X) && layout_has(layout, ROLE_Y)))
        return false;
    if (layout_find(layout, "arm") != NO_COLUMN)
        return true;
    return layout_log_parts(layout) <=
               (size_t)layout_has(layout, ROLE_TIME) + layout_has(layout, ROLE_EVENT) &&
           (layout_find(layout, "pair") != NO_COLUMN || layout_find(layout, "map") != NO_COLUMN ||
            layout_find(layout, "match") != NO_COLUMN);
}

// A metric keeps a name such as "ratio(stuck)" or "stuck/min", but not its case or its blanks.
static void add_metric_name(Text *name, const char *heading)
{
    Slice rest = value_trim(slice_of(heading));
    for (Slice word; (word = scan_word(&rest)).length;) {
        if (name->length)
            text_add_char(name, '_');
        for (size_t i = 0; i < word.length; i++)
            text_add_char(name, lower_case(word.start[i]));
    }
}

static uint32_t column_named(Table *table, const char *name)
{
    uint32_t id = names_intern(&table->names, slice_of(name));
    if (id == table->columns.count)
        ARRAY_PUSH(table->columns, (TableColumn){.is_fact = column_fact(name) != NULL});
    return id;
}

static void use_header(Table *table, Header *header)
{
    table->header.count = 0;
    ARRAY_EACH(const Column, column, header->layout.columns) {
        Text name = {0};
        if (column->role == ROLE_FACT)
            text_add(&name, column->name);
        else if (column->role != ROLE_UNNAMED)
            add_metric_name(&name, column->heading);
        uint32_t id = name.length ? column_named(table, name.bytes) : NO_NAME;
        ARRAY_EACH(const uint32_t, earlier, table->header) {
            if (*earlier == id && id != NO_NAME)
                feed_fail(table->feed, "two columns are named '%s'" MEND "rename or remove one",
                          name.bytes);
        }
        ARRAY_PUSH(table->header, id);
        text_free(&name);
    }
    table->delimited.cells.delimiter = header->delimiter;
    table->delimited.column_count = table->header.count;
    table->notation.doubts_point |= header->delimiter == ';';
    layout_free(&header->layout);
}

// Tables joined end to end repeat their header, perhaps with other columns.
static bool take_header(Table *table, Slice text, const Slice *cells, size_t count)
{
    double value;
    for (size_t i = 0; i < count; i++) {
        if (value_number(cells[i], &table->notation, &value) == VALUE_READ)
            return false;
    }
    Header header;
    if (!header_read(text, table->feed->options->dialects, is_table_header, &header))
        return false;
    use_header(table, &header);
    return true;
}

static void take_row(void *context, Slice text, const Slice *cells, size_t count)
{
    Table *table = context;
    if (take_header(table, text, cells, count))
        return;
    size_t wanted = table->header.count;
    while (count > wanted && !cells[count - 1].length)
        count--;
    while (count < wanted && table->header.items[wanted - 1] == NO_NAME)
        wanted--;
    if (count != wanted) {
        feed_skip_cells(table->feed, count, wanted);
        return;
    }
    TableRow row = {table->feed->line, table->cells.count, table->stated.count};
    ARRAY_EACH(const Fact, fact, table->stated) {
        uint32_t column = column_named(table, fact->key);
        ARRAY_PUSH(table->cells,
                   (TableCell){arena_copy(&table->text, slice_of(fact->value)), column, true});
        table->bytes += sizeof(TableCell) + strlen(fact->value);
    }
    for (size_t i = 0; i < count; i++) {
        if (table->header.items[i] == NO_NAME)
            continue;
        TableCell cell = {arena_copy(&table->text, value_trim(cells[i])), table->header.items[i],
                          false};
        if (!table->columns.items[cell.column].is_fact)
            notation_observe(&table->notation, cell.text);
        ARRAY_PUSH(table->cells, cell);
        row.cell_count++;
    }
    ARRAY_PUSH(table->rows, row);
    feed_check_matches(table->feed, table->rows.count);
    table->bytes += text.length + count * sizeof(TableCell);
    if (table->bytes > LARGEST_TABLE_BYTES || table->columns.count > MOST_COLUMNS)
        feed_fail(table->feed,
                  "this table is too large: over %d MiB in memory, or %d columns" MEND
                  "split it into several files",
                  LARGEST_TABLE_BYTES >> 20, MOST_COLUMNS);
}

static void take_comment(void *context, Slice comment)
{
    Table *table = context;
    fact_line_read(table->feed, comment, &table->stated);
}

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
                  "column '%.*s' holds '%.*s', which is not a number" MEND
                  "write it like 12.5, or leave the cell empty",
                  QUOTED_BYTES, name, QUOTED(cell->text));
    else
        ARRAY_PUSH(feed->match.values,
                   (TableValue){mem_string(name), status == VALUE_READ ? value : NAN});
}

// Why a row that a spreadsheet has added is no match, or NULL. A row of sums has one word.
static const char *not_a_match(const Table *table, const TableRow *row)
{
    size_t words = 0, labels = 0, filled = 0;
    for (size_t i = 0; i < row->cell_count; i++) {
        const TableCell *cell = &table->cells.items[row->first_cell + i];
        if (cell->is_stated)
            continue;
        double value;
        ValueStatus status = read_metric(table, cell->text, &value);
        filled += status != VALUE_MISSING;
        words += status == VALUE_BAD;
        labels += status == VALUE_BAD &&
                  scan_is_one_of(cell->text, "total totals total: sum mean average");
    }
    return !filled                     ? "it has no values"
           : labels == 1 && words == 1 ? "it sums up other rows"
                                       : NULL;
}

static void give_rows(Table *table)
{
    Feed *feed = table->feed;
    if (table->rows.count && !find_metrics(table)) {
        feed->line = table->rows.items[0].line;
        feed_fail(feed, "no column of this table holds numbers" MEND
                        "give each metric a column, as in arm,pair,map,stuck");
    }
    for (size_t i = 0; i < table->rows.count && !feed->failed; i++) {
        const TableRow *row = &table->rows.items[i];
        feed->line = row->line;
        const char *reason = not_a_match(table, row);
        if (reason) {
            feed_skip(feed, "%s", reason);
            continue;
        }
        feed_begin_match(feed, &(Facts){0});
        feed->match.is_table_row = true;
        for (size_t cell = 0; cell < row->cell_count; cell++)
            give_cell(table, &table->cells.items[row->first_cell + cell]);
        feed_end_match(feed);
    }
}

static void read_table(Feed *feed)
{
    Header header;
    if (!header_find(feed->unread, feed->options->dialects, is_table_header, &header))
        return;
    Table table = {.feed = feed,
                   .delimited = {.feed = feed,
                                 .cells.delimiter = header.delimiter,
                                 .context = &table,
                                 .take_row = take_row,
                                 .take_comment = take_comment}};
    Slice line;
    for (size_t i = 0; i <= header.lines_before && feed_next_line(feed, &line); i++)
        delimited_add_preamble(&table.delimited, line);
    use_header(&table, &header);
    while (feed_next_line(feed, &line))
        delimited_add_line(&table.delimited, line);
    delimited_finish(&table.delimited);
    give_rows(&table);

    facts_free(&table.stated);
    names_free(&table.names);
    ARRAY_FREE(table.columns);
    ARRAY_FREE(table.header);
    ARRAY_FREE(table.rows);
    ARRAY_FREE(table.cells);
    arena_free(&table.text);
}

static bool recognises_table(Slice head, const LogDialects *dialects)
{
    Header header;
    if (!header_find(head, dialects, is_table_header, &header))
        return false;
    layout_free(&header.layout);
    return true;
}

const LogFormat TABLE_FORMAT = {"table", false, recognises_table, read_table};
