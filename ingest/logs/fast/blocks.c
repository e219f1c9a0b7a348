#include "ingest/logs/fast/blocks.h"

#include "core/relay.h"
#include "core/scan.h"
#include "ingest/logs/fast/cells.h"
#include "ingest/logs/fast/samples.h"
#include "ingest/logs/rows/rows.h"

// Adding rows is about half of the work and is done by one thread at a time, so more gain nothing.
enum { MOST_THREADS = 4 };

typedef struct {
    LineBlock block;
    LinesStatus status;
    Error cause;
    FastShape shape; // as it was when this thread last added rows
    FastBlock parsed;
} Slot;

typedef struct {
    FastReader reader;
    Rows *rows;
    FastShape shape;
    bool fitted, may_be_plain, source_failed;
    ARRAY(Slice) cells;
    Slot slots[MOST_THREADS];
} Blocks;

bool fast_number_columns(const Rows *rows, size_t columns[FAST_NUMBERS])
{
    const Role roles[FAST_NUMBERS] = {ROLE_X, ROLE_Y, ROLE_Z, rows->time_role};
    bool has_all = layout_has(&rows->layout, ROLE_BOT) && !rows->notation.commas;
    for (size_t i = 0; i < FAST_NUMBERS; i++) {
        columns[i] = rows->layout.at[roles[i]];
        has_all &= columns[i] != NO_COLUMN;
    }
    return has_all;
}

// False for a row that only looks plain, such as a comment.
static bool add_plain_row(Blocks *blocks, const FastBlock *parsed, const FastRow *row)
{
    const Layout *layout = &blocks->rows->layout;
    blocks->cells.count = 0;
    ARRAY_RESERVE(blocks->cells, layout->columns.count);
    Slice *cells = blocks->cells.items;
    for (size_t i = 0; i < layout->columns.count; i++)
        cells[i] = fast_cell(parsed, row, i);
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
        blocks->may_be_plain = blocks->reader.add_line(blocks->reader.context, line);
}

// Adds the rows of `text`, which the slot has parsed, though perhaps by an older shape.
static void add_block(Blocks *blocks, Slot *slot, Slice text)
{
    Rows *rows = blocks->rows;
    Feed *feed = rows->feed;
    const FastBlock *parsed = &slot->parsed;
    blocks->reader.choose_shape(blocks->reader.context, text, blocks->fitted, &blocks->shape);
    if (!parsed->text || memcmp(&slot->shape, &blocks->shape, sizeof slot->shape) != 0) {
        slot->shape = blocks->shape;
        fast_block_parse(&slot->parsed, text, &slot->shape, true);
    }
    const FastRow *row = parsed->rows.items, *end = &ARRAY_LAST(parsed->rows);
    size_t layout = rows->layouts, other_lines = 0;
    for (; row < end && !feed->failed && layout == rows->layouts; row++) {
        if (blocks->may_be_plain && rows_are_steady(rows))
            row = fast_samples_add(rows, parsed, row);
        if (row == end)
            break;
        if (blocks->may_be_plain && !isnan(row->time) && add_plain_row(blocks, parsed, row))
            continue;
        feed->unread = scan_after(text, parsed->starts.items[row->first_cell]);
        add_other_line(blocks);
        other_lines++;
    }
    blocks->fitted = 2 * other_lines < (size_t)(row - parsed->rows.items);
    feed->unread = scan_after(text, parsed->starts.items[row->first_cell]);
    while (feed->unread.length && !feed->failed)
        add_other_line(blocks);
    feed_flush(feed);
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
    if (slot->status == LINES_READ)
        fast_block_parse(&slot->parsed, slot->block.text, &slot->shape, true);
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

void fast_blocks_read(const FastReader *reader)
{
    Feed *feed = reader->rows->feed;
    Blocks blocks = {*reader, reader->rows, .may_be_plain = true};
    add_block(&blocks, &blocks.slots[0], feed->unread);
    for (size_t i = 0; i < MOST_THREADS; i++)
        blocks.slots[i].shape = blocks.shape;
    unsigned threads = feed->options->jobs < MOST_THREADS ? feed->options->jobs : MOST_THREADS;
    if (!feed->failed && !feed->lines->ended)
        relay_run(&(Relay){&blocks, read_block, parse_block, give_block}, threads ? threads : 1);
    for (size_t i = 0; i < MOST_THREADS; i++) {
        line_block_free(&blocks.slots[i].block);
        fast_block_free(&blocks.slots[i].parsed);
    }
    feed->unread = (Slice){0};
    ARRAY_FREE(blocks.cells);
}
