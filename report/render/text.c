#include "report/render/document.h"

enum { LINE_WIDTH = 100, COLUMN_GAP = 2 };

static size_t characters(Slice text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += (text.start[i] & 0xc0) != 0x80;
    return count;
}

static void add_repeated(Text *out, char byte, size_t count)
{
    while (count--)
        text_add_char(out, byte);
}

static void add_row(const Table *table, char *const *cells, const size_t *widths, Text *out)
{
    size_t owed = 0; // blanks are written only before more text, so no line ends in them
    for (size_t i = 0; i < table->titles.count; i++) {
        size_t padding = widths[i] - characters(slice_of(cells[i]));
        bool right = table->styles.items[i] == CELL_NUMBER;
        owed += right ? padding : 0;
        if (*cells[i]) {
            add_repeated(out, ' ', owed);
            text_add(out, cells[i]);
            owed = 0;
        }
        owed += COLUMN_GAP + (right ? 0 : padding);
    }
    text_add_char(out, '\n');
}

static void add_table(const Table *table, Text *out)
{
    size_t columns = table->titles.count;
    size_t *widths = mem_zeroed(columns, sizeof *widths);
    for (size_t i = 0; columns && i < columns + table->cells.count; i++) {
        size_t width = characters(
            slice_of(i < columns ? table->titles.items[i] : table->cells.items[i - columns]));
        widths[i % columns] = width > widths[i % columns] ? width : widths[i % columns];
    }
    add_row(table, table->titles.items, widths, out);
    for (size_t i = 0; i < columns; i++) {
        add_repeated(out, ' ', i ? COLUMN_GAP : 0);
        add_repeated(out, '-', widths[i]);
    }
    text_add_char(out, '\n');
    for (size_t first = 0; first < table->cells.count; first += columns)
        add_row(table, table->cells.items + first, widths, out);
    free(widths);
}

// Lines break only between sentences, so that a search for a phrase or a figure finds it.
static void add_prose(const char *text, const char *first_prefix, Text *out)
{
    size_t used = strlen(first_prefix);
    text_add(out, first_prefix);
    for (const char *at = text; *at;) {
        const char *stop = strstr(at, ". ");
        Slice sentence = {at, stop ? (size_t)(stop - at) + 1 : strlen(at)};
        if (at != text && used + 1 + characters(sentence) > LINE_WIDTH) {
            used = strlen(first_prefix);
            text_add_char(out, '\n');
            add_repeated(out, ' ', used);
        } else if (at != text) {
            text_add_char(out, ' ');
            used++;
        }
        text_add_slice(out, sentence);
        used += characters(sentence);
        at += sentence.length + (stop != NULL);
    }
    text_add_char(out, '\n');
}

void render_text(const Document *document, Text *out)
{
    const Block *previous = NULL;
    ARRAY_EACH(const Block, block, *document) {
        if (block->kind == BLOCK_IMAGE || block->kind == BLOCK_FOLD_END)
            continue;
        if (previous && !(block->kind == previous->kind &&
                          (block->kind == BLOCK_ITEM || block->kind == BLOCK_CODE)))
            text_add_char(out, '\n');
        previous = block;
        if (block->kind == BLOCK_TABLE)
            add_table(&block->table, out);
        else if (block->kind == BLOCK_CODE)
            text_format(out, "    %s\n", block->text);
        else
            add_prose(block->text, block->kind == BLOCK_ITEM ? "- " : "", out);
    }
}
