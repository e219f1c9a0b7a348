#include "report/render/home.h"

#include "core/os.h"

#include <ctype.h>

static bool is_in_name(char byte)
{
    return isalnum((unsigned char)byte) || (byte && strchr("._-~", byte)) || byte & 0x80;
}

const char *home_find(const char *text, size_t *length)
{
    const char *home = os_home_folder();
    *length = home ? strlen(home) : 0;
    while (*length && os_is_separator(home[*length - 1]))
        --*length;
    for (const char *at = text; *length && *at; at++) {
        if (strncmp(at, home, *length) == 0 && !is_in_name(at[*length]) &&
            (at == text || !is_in_name(at[-1])))
            return at;
    }
    return NULL;
}

char *home_hidden(const char *text)
{
    Text out = {0};
    size_t length;
    for (const char *at; (at = home_find(text, &length)); text = at + length)
        text_format(&out, "%.*s~", (int)(at - text), text);
    text_add(&out, text);
    return text_take(&out);
}

static void hide_in(char **text)
{
    char *hidden = home_hidden(*text);
    free(*text);
    *text = hidden;
}

void document_hide_home(Document *document)
{
    ARRAY_EACH(Block, block, *document) {
        if (block->text && block->kind != BLOCK_CODE)
            hide_in(&block->text);
        ARRAY_EACH(char *, title, block->table.titles)
            hide_in(title);
        ARRAY_EACH(char *, cell, block->table.cells)
            hide_in(cell);
    }
}
