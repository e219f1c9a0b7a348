// Per-match tables: one row a match, with its facts and its metrics.
#include "ingest/logs/csv/table.h"

#include "core/scan.h"
#include "ingest/logs/fact_line.h"
#include "ingest/logs/format.h"

enum { LARGEST_TABLE_BYTES = 256 << 20 };

static bool counts_stuck(const Layout *layout)
{
    ARRAY_EACH(const Column, column, layout->columns) {
        if (scan_is_one_of(slice_of(column->name), "stuck stuck_events"))
            return true;
    }
    return false;
}

static bool is_table_header(const Layout *layout)
{
    if (layout->columns.count < 2 || layout_log_parts(layout) > 2 ||
        (layout_has(layout, ROLE_X) && layout_has(layout, ROLE_Y)))
        return false;
    if (layout_find(layout, "arm") != NO_COLUMN ||
        (!layout_log_parts(layout) && counts_stuck(layout)))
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
        ARRAY_PUSH(table->columns,
                   (TableColumn){.is_fact = column_fact(name) ||
                                            scan_is_one_of(slice_of(name), MATCH_NUMBER_COLUMNS
                                                           " " ROW_NUMBER_COLUMNS)});
    return id;
}

static void use_header(Table *table, Header *header)
{
    table->header.count = 0;
    table->header_line = table->feed->line;
    ARRAY_EACH(const Column, column, header->layout.columns) {
        Text name = {0};
        if (column->role == ROLE_FACT)
            text_add(&name, column->name);
        else if (column->role != ROLE_UNNAMED)
            add_metric_name(&name, column->heading);
        uint32_t id = name.length ? column_named(table, name.bytes) : NO_NAME;
        ARRAY_EACH(const uint32_t, earlier, table->header) {
            if (*earlier == id && id != NO_NAME)
                feed_fail(table->feed, "two columns are named '%s'" HINT "rename or remove one",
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
    TableRow row = {table->feed->line, table->cells.count, table->stated.count, table->header_line};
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
                  "this table is too large: over %d MiB in memory, or %d columns" HINT
                  "split it into several files",
                  LARGEST_TABLE_BYTES >> 20, MOST_COLUMNS);
}

static void take_comment(void *context, Slice comment)
{
    Table *table = context;
    fact_line_read(table->feed, comment, &table->stated);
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
    delimited_read_to_header(&table.delimited, &header);
    use_header(&table, &header);
    for (Slice line; feed_next_line(feed, &line);)
        delimited_add_line(&table.delimited, line);
    delimited_finish(&table.delimited);
    table_give_matches(&table);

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
    return header_is_in(head, dialects, is_table_header);
}

const LogFormat TABLE_FORMAT = {"table", false, recognises_table, read_table};
