#include "core/shell.h"

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static bool is_plain(const char *word, OsShell shell)
{
    const char *plain =
        shell == OS_SHELL_POSIX ? LETTERS_AND_DIGITS "_-+=.,/:@%" : LETTERS_AND_DIGITS "_-+./:\\";
    return *word && !word[strspn(word, plain)];
}

static void add_in_single_quotes(Text *line, const char *text)
{
    for (; *text; text++) {
        if (*text == '\'')
            text_add(line, "'\\'");
        text_add_char(line, *text);
    }
}

// A Windows program takes backslashes before a quote mark for escapes. cmd.exe does not, so to it
// the text between two such marks is outside quotes. It also expands %NAME% even inside quotes,
// unless an empty part of a variable follows each percent sign.
static void add_in_double_quotes(Text *line, const char *text, OsShell shell)
{
    bool for_cmd = shell == OS_SHELL_CMD, between_marks = false;
    for (; *text; text++) {
        char next = text[strspn(text, "\\")];
        if (*text == '"' && for_cmd && !between_marks && !strchr(text + 1, '"')) {
            text_add(line, "\"\\^\"\""); // a lone mark goes between two quoted parts
            continue;
        }
        between_marks ^= *text == '"';
        if (*text == '"' || (*text == '\\' && (!next || next == '"')))
            text_add_char(line, '\\');
        if (for_cmd && between_marks && strchr("&|<>^", *text))
            text_add_char(line, '^');
        text_add_char(line, *text);
        if (for_cmd && *text == '%')
            text_add(line, "%cd:~,%");
    }
}

static char innermost(const ShellNesting *nesting)
{
    return nesting->count ? ARRAY_LAST(*nesting) : '\0';
}

void shell_add_value(Text *line, const char *value, const ShellNesting *nesting, OsShell shell)
{
    bool in_single = innermost(nesting) == '\'', in_double = innermost(nesting) == '"';
    if (is_plain(value, shell) && !(in_double && shell != OS_SHELL_POSIX)) {
        text_add(line, value);
    } else if (shell == OS_SHELL_POSIX) {
        text_add(line, in_double ? "\"'" : in_single ? "" : "'");
        add_in_single_quotes(line, value);
        text_add(line, in_double ? "'\"" : in_single ? "" : "'");
    } else {
        text_add(line, in_double ? "" : "\"");
        add_in_double_quotes(line, value, shell);
        text_add(line, in_double ? "" : "\"");
    }
}

void shell_add_word(Text *line, const char *word, OsShell shell)
{
    text_add_char(line, ' ');
    shell_add_value(line, word, &(ShellNesting){0}, shell);
}

size_t shell_follow(ShellNesting *nesting, const char *rest, OsShell shell)
{
    char inside = innermost(nesting);
    if (*rest == (inside == '(' ? ')' : inside)) {
        nesting->count--;
    } else if (shell != OS_SHELL_POSIX) {
        if (*rest == '"')
            ARRAY_PUSH(*nesting, '"');
        return *rest == '^' && !inside && rest[1] ? 2 : 1;
    } else if (inside == '\'' || (inside == '"' && *rest == '\'')) {
        return 1;
    } else if (*rest == '\\' && rest[1]) {
        return 2;
    } else if (*rest == '$' && rest[1] == '(') {
        ARRAY_PUSH(*nesting, '(');
        return 2;
    } else if (strchr("'\"`", *rest) || (*rest == '(' && inside != '"')) {
        ARRAY_PUSH(*nesting, *rest);
    }
    return 1;
}

void text_add_shell_word(Text *text, const char *word)
{
    shell_add_word(text, word, OS_SHELL);
}
