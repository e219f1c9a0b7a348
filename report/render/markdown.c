#include "report/render/document.h"

#include <ctype.h>

static bool is_word(char byte)
{
    return isalnum((unsigned char)byte);
}

// Escapes only what could act, so that "x0.86 [0.48, 1.45]" and "ntre_ghost_ctg" stay as they are.
static void add_escaped(const char *text, Text *out)
{
    for (const char *at = text; *at; at++) {
        char before = at > text ? at[-1] : ' ';
        bool acts = strchr("\\`*|~$", *at) ||
                    (*at == '_' && !(is_word(before) && is_word(at[1]))) ||
                    (before == ']' && strchr("([:", *at)) ||
                    (at == text && at[1] && strchr("#>", *at)) || (*at == '/' && before == ':');
        if (*at == '<')
            text_add(out, "&lt;");
        else if (*at == '&')
            text_add(out, "&amp;");
        else if (*at == '@' && !is_word(before) && is_word(at[1]))
            text_add(out, "@&#8203;"); // else a bot's name could notify whoever has it on GitHub
        else
            text_format(out, "%s%c", acts ? "\\" : "", *at);
    }
}

static void add_target(const char *file, Text *out)
{
    text_add(out, "](");
    for (const char *at = file; *at; at++)
        if (is_word(*at) || strchr("/._-", *at))
            text_add_char(out, *at);
        else
            text_format(out, "%%%02X", (unsigned char)*at);
    text_add(out, ")");
}

static void add_cell(const char *cell, CellStyle style, Text *out)
{
    text_add(out, "| ");
    if (style == CELL_CODE && *cell && !strpbrk(cell, "`|<\\"))
        text_format(out, "`%s`", cell);
    else
        add_escaped(cell, out);
    text_add(out, *cell ? " " : "");
}

static void add_table(const Table *table, Text *out)
{
    ARRAY_EACH(char *const, title, table->titles)
        add_cell(*title, CELL_TEXT, out);
    text_add(out, "|\n");
    ARRAY_EACH(const CellStyle, style, table->styles)
        text_add(out, *style == CELL_NUMBER ? "|--:" : "|---");
    text_add(out, "|\n");
    for (size_t i = 0, column = 0; i < table->cells.count; i++) {
        add_cell(table->cells.items[i], table->styles.items[column], out);
        if (++column == table->titles.count) {
            text_add(out, "|\n");
            column = 0;
        }
    }
}

// Inside a tag Markdown's own escapes do not apply.
static void add_summary(const char *text, Text *out)
{
    text_add(out, "<details><summary>");
    for (const char *at = text; *at; at++) {
        if (strchr("<>&@", *at))
            text_format(out, "&#%d;", *at);
        else
            text_add_char(out, *at);
    }
    text_add(out, "</summary>\n");
}

static void add_block(const Block *block, Text *out)
{
    static const char *const prefixes[BLOCK_FOLD_END] = {
        [BLOCK_TITLE] = "## ",
        [BLOCK_HEADING] = "### ",
        [BLOCK_SUBHEADING] = "#### ",
        [BLOCK_PARAGRAPH] = "",
        [BLOCK_ITEM] = "- ",
        [BLOCK_IMAGE] = "![",
        [BLOCK_ALERT] = "> [!WARNING]\n> ",
    };
    if (block->kind == BLOCK_TABLE) {
        add_table(&block->table, out);
    } else if (block->kind == BLOCK_FOLD) {
        add_summary(block->text, out);
    } else if (block->kind == BLOCK_FOLD_END) {
        text_add(out, "</details>\n");
    } else if (block->kind == BLOCK_CODE) {
        text_format(out, "    %s\n", block->text);
    } else {
        text_add(out, prefixes[block->kind]);
        add_escaped(block->text, out);
        if (block->file)
            add_target(block->file, out);
        text_add_char(out, '\n');
    }
}

void render_markdown(const Document *document, Text *out)
{
    ARRAY_EACH(const Block, block, *document) {
        bool runs_on = block > document->items && block->kind == block[-1].kind &&
                       (block->kind == BLOCK_ITEM || block->kind == BLOCK_CODE);
        if (block > document->items && !runs_on)
            text_add_char(out, '\n');
        add_block(block, out);
    }
}
