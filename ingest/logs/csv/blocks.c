#include "ingest/logs/csv/blocks.h"

#include "core/relay.h"
#include "ingest/logs/csv/fast_samples.h"
#include "ingest/logs/scan.h"

// Adding rows is about half of the work and is done by one thread at a time, so more gain nothing.
enum { MOST_THREADS = 4 };

typedef struct {
    LineBlock block;
    LinesStatus status;
    Error cause;
    FastShape shape; // as it was when this thread last added rows
    FastRows plain;
} Slot;

typedef struct {
    Rows *rows;
    Delimited *delimited;
    ARRAY(Slice) cells;
    Slot slots[MOST_THREADS];
    bool source_failed;
} Blocks;

static FastShape current_shape(const Blocks *blocks)
{
    const Rows *rows = blocks->rows;
    const Role roles[] = {ROLE_X, ROLE_Y, ROLE_Z, rows->time_role};
    FastShape shape = {.delimiter = (unsigned char)blocks->delimited->cells.delimiter};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        if (!layout_has(&rows->layout, roles[i]) || rows->notation.commas)
            return shape;
        shape.number_cells[i] = (uint32_t)rows->layout.at[roles[i]];
    }
    if (layout_has(&rows->layout, ROLE_BOT))
        shape.cell_count = (uint32_t)rows->layout.columns.count;
    return shape;
}

static bool is_current(const Blocks *blocks, const FastShape *shape)
{
    FastShape current = current_shape(blocks);
    return memcmp(shape, &current, sizeof current) == 0;
}

// False for a row that only looks plain, such as a comment.
static bool add_plain_row(Blocks *blocks, const FastRows *plain, const FastRow *row)
{
    const Layout *layout = &blocks->rows->layout;
    blocks->cells.count = 0;
    ARRAY_RESERVE(blocks->cells, layout->columns.count);
    Slice *cells = blocks->cells.items;
    for (size_t i = 0; i < layout->columns.count; i++)
        cells[i] = fast_row_cell(plain, row, i);
    if (scan_begins(cells[0], "#") || scan_begins(cells[0], BYTE_ORDER_MARK) ||
        !cells[layout->at[ROLE_BOT]].length || row->time <= -LEAST_CALENDAR_SECONDS)
        return false;
    blocks->rows->feed->line++;
    rows_add_parsed(blocks->rows, cells, row->time, row->position);
    return true;
}

// Takes the next line of the feed's block the slow way.
static void add_other_line(Blocks *blocks)
{
    Slice line;
    if (feed_next_line(blocks->rows->feed, &line))
        delimited_add_line(blocks->delimited, line);
}

// Adds the rows of `text`, which the slot has parsed, though perhaps by an older header.
static void add_block(Blocks *blocks, Slot *slot, Slice text)
{
    Feed *feed = blocks->rows->feed;
    const FastRows *plain = &slot->plain;
    if (!is_current(blocks, &slot->shape)) {
        slot->shape = current_shape(blocks);
        fast_rows_parse(&slot->plain, text, slot->shape, true);
    }
    const FastRow *row = plain->rows.items, *end = &ARRAY_LAST(plain->rows);
    for (bool trusted = true; row < end && !feed->failed; row++) {
        bool may_be_plain = trusted && slot->shape.cell_count && !blocks->delimited->held_lines;
        if (may_be_plain && rows_are_steady(blocks->rows))
            row = fast_samples_add(blocks->rows, plain, row);
        if (row == end)
            break;
        if (may_be_plain && !isnan(row->time) && add_plain_row(blocks, plain, row))
            continue;
        feed->unread = scan_after(text, plain->starts.items[row->first_cell]);
        add_other_line(blocks);
        trusted = is_current(blocks, &slot->shape);
    }
    feed->unread = scan_after(text, plain->starts.items[end->first_cell]);
    if (feed->unread.length)
        add_other_line(blocks);
    feed_flush(feed);
    slot->shape = current_shape(blocks);
}

static bool read_block(void *context, unsigned index)
{
    Blocks *blocks = context;
    Slot *slot = &blocks->slots[index];
    if (blocks->source_failed)
        return false;
    slot->status = line_reader_next(blocks->rows->feed->lines, &slot->block, &slot->cause);
    blocks->source_failed = slot->status != LINES_READ && slot->status != LINES_ENDED;
    return slot->status != LINES_ENDED;
}

static void parse_block(void *context, unsigned index)
{
    Slot *slot = &((Blocks *)context)->slots[index];
    fast_rows_parse(&slot->plain, slot->block.text, slot->shape, true);
}

static bool give_block(void *context, unsigned index)
{
    Blocks *blocks = context;
    Slot *slot = &blocks->slots[index];
    Feed *feed = blocks->rows->feed;
    feed_check_lines(feed, slot->status, &slot->cause);
    if (!feed->failed)
        add_block(blocks, slot, slot->block.text);
    return !feed->failed;
}

void csv_blocks_read(Rows *rows, Delimited *delimited)
{
    Feed *feed = rows->feed;
    Blocks blocks = {.rows = rows, .delimited = delimited};
    Slot *first = &blocks.slots[0];
    first->shape = current_shape(&blocks);
    fast_rows_parse(&first->plain, feed->unread, first->shape, true);
    add_block(&blocks, first, feed->unread);
    for (size_t i = 0; i < MOST_THREADS; i++)
        blocks.slots[i].shape = current_shape(&blocks);
    unsigned threads = feed->options->jobs < MOST_THREADS ? feed->options->jobs : MOST_THREADS;
    if (!feed->failed && !feed->lines->ended)
        relay_run(&(Relay){&blocks, read_block, parse_block, give_block}, threads ? threads : 1);
    for (size_t i = 0; i < MOST_THREADS; i++) {
        line_block_free(&blocks.slots[i].block);
        fast_rows_free(&blocks.slots[i].plain);
    }
    feed->unread = (Slice){0};
    ARRAY_FREE(blocks.cells);
}
