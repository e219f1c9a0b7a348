#include "report/render/home.h"

#include "core/os.h"

#include <ctype.h>

static bool is_in_name(char byte)
{
    return isalnum((unsigned char)byte) || (byte && strchr("._-~", byte)) || byte & 0x80;
}

// On Windows, one path may be typed in either case and with either slash.
static bool starts_with_path(const char *text, const char *path, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        bool same_but_case = tolower((unsigned char)text[i]) == tolower((unsigned char)path[i]);
        if (text[i] != path[i] && !(os_is_separator(text[i]) && os_is_separator(path[i])) &&
            !(OS_SHELL == OS_SHELL_CMD && same_but_case))
            return false;
    }
    return true;
}

const char *home_find(const char *text, size_t *length)
{
    const char *home = os_home_folder();
    *length = home ? strlen(home) : 0;
    while (*length && os_is_separator(home[*length - 1]))
        --*length;
    for (const char *at = text; *length && *at; at++) {
        if (starts_with_path(at, home, *length) && !is_in_name(at[*length]) &&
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
