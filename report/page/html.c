#include "report/page/html.h"

void html_add_text(Text *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (strchr("<>&\"'", *at))
            text_format(out, "&#%d;", *at);
        else
            text_add_char(out, *at);
    }
}

static void add_element(Text *out, const char *tag, const char *attributes, const char *text)
{
    text_format(out, "<%s%s>", tag, attributes);
    html_add_text(out, text);
    text_format(out, "</%s>", tag);
}

static void add_row(const Table *table, const char *tag, char *const *cells, Text *out)
{
    static const char *const classes[] = {
        [CELL_TEXT] = "", [CELL_NUMBER] = " class=\"number\"", [CELL_CODE] = " class=\"code\""};
    text_add(out, "<tr>");
    for (size_t column = 0; column < table->titles.count; column++)
        add_element(out, tag, classes[table->styles.items[column]], cells[column]);
    text_add(out, "</tr>\n");
}

static void add_table(const Table *table, Text *out)
{
    text_add(out, "<div class=\"scrolls\"><table><thead>");
    add_row(table, "th", table->titles.items, out);
    text_add(out, "</thead><tbody>\n");
    for (size_t first = 0; first < table->cells.count; first += table->titles.count)
        add_row(table, "td", table->cells.items + first, out);
    text_add(out, "</tbody></table></div>");
}

static void add_block(const Block *block, Text *out)
{
    static const char *const tags[] = {
        [BLOCK_TITLE] = "h1",     [BLOCK_HEADING] = "h2", [BLOCK_SUBHEADING] = "h3",
        [BLOCK_PARAGRAPH] = "p",  [BLOCK_ITEM] = "li",    [BLOCK_CODE] = "pre",
        [BLOCK_FOLD] = "summary", [BLOCK_ALERT] = "p",
    };
    if (block->kind == BLOCK_FOLD)
        text_add(out, "<details>");
    if (block->kind == BLOCK_TABLE)
        add_table(&block->table, out);
    else if (block->kind == BLOCK_FOLD_END)
        text_add(out, "</details>");
    else if (block->kind != BLOCK_IMAGE)
        add_element(out, tags[block->kind], block->kind == BLOCK_ALERT ? " class=\"alert\"" : "",
                    block->text);
    text_add_char(out, '\n');
}

void render_html(const Document *document, Text *out)
{
    bool in_list = false;
    ARRAY_EACH(const Block, block, *document) {
        if (in_list != (block->kind == BLOCK_ITEM))
            text_add(out, in_list ? "</ul>\n" : "<ul>\n");
        in_list = block->kind == BLOCK_ITEM;
        add_block(block, out);
    }
    text_add(out, in_list ? "</ul>\n" : "");
}
