#include "study/run/command_line.h"

#include "core/shell.h"

static const char *const MARKS[VALUE_COUNT] = {"{seed}", "{map}", "{arm}", "{slot}", "{log}"};

// "${map}" is the shell's own.
static bool is_mark_at(const char *command, const char *at, CommandValue value)
{
    return strncmp(at, MARKS[value], strlen(MARKS[value])) == 0 && (at == command || at[-1] != '$');
}

bool command_uses(const char *command, CommandValue value)
{
    for (const char *at = command; *at; at++) {
        if (is_mark_at(command, at, value))
            return true;
    }
    return false;
}

char *command_line(const char *command, const char *const values[VALUE_COUNT])
{
    Text line = {0};
    ShellNesting nesting = {0};
    for (const char *at = command; *at;) {
        CommandValue value = 0;
        while (value < VALUE_COUNT && !is_mark_at(command, at, value))
            value++;
        size_t length =
            value < VALUE_COUNT ? strlen(MARKS[value]) : shell_follow(&nesting, at, OS_SHELL);
        if (value < VALUE_COUNT)
            shell_add_value(&line, values[value], &nesting, OS_SHELL);
        else
            text_add_slice(&line, (Slice){at, length});
        at += length;
    }
    ARRAY_FREE(nesting);
    return text_take(&line);
}
