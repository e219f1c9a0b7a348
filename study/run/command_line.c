#include "study/run/command_line.h"

#include "core/array.h"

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

// What the shell is inside of, the innermost last: a quote mark, a backtick or a bracket.
typedef ARRAY(char) Nesting;

static char innermost(const Nesting *nesting)
{
    return nesting->count ? ARRAY_LAST(*nesting) : '\0';
}

// Gives how many bytes the shell takes together.
static size_t follow(Nesting *nesting, const char *at)
{
    char inside = innermost(nesting);
    bool is_text = inside == '\'' || (inside == '"' && *at == '\'');
    if (*at == (inside == '(' ? ')' : inside)) {
        nesting->count--;
    } else if (is_text) {
        return 1;
    } else if (*at == '\\' && at[1]) {
        return 2;
    } else if (*at == '$' && at[1] == '(') {
        ARRAY_PUSH(*nesting, '(');
        return 2;
    } else if (strchr("'\"`", *at) || (*at == '(' && inside != '"')) {
        ARRAY_PUSH(*nesting, *at);
    }
    return 1;
}

static void add_value(Text *line, const char *value, char inside)
{
    Text word = {0};
    text_add_shell_word(&word, value);
    const char *quoted = word.bytes + 1;
    if (strcmp(quoted, value) != 0 && (inside == '\'' || inside == '"'))
        text_format(line, "%c%s%c", inside, quoted, inside);
    else
        text_add(line, quoted);
    text_free(&word);
}

char *command_line(const char *command, const char *const values[VALUE_COUNT])
{
    Text line = {0};
    Nesting nesting = {0};
    for (const char *at = command; *at;) {
        CommandValue value = 0;
        while (value < VALUE_COUNT && !is_mark_at(command, at, value))
            value++;
        size_t length = value < VALUE_COUNT ? strlen(MARKS[value]) : follow(&nesting, at);
        if (value < VALUE_COUNT)
            add_value(&line, values[value], innermost(&nesting));
        else
            text_add_slice(&line, (Slice){at, length});
        at += length;
    }
    ARRAY_FREE(nesting);
    return text_take(&line);
}
