#include "ingest/logs/colours.h"

#include "core/scan.h"

static bool skip_terminal_code(Slice *text)
{
    Slice rest = *text;
    if (!slice_skip(&rest, "\033["))
        return false;
    do
        scan_digits(&rest);
    while (slice_skip(&rest, ";"));
    if (!slice_skip(&rest, "m") && !slice_skip(&rest, "K"))
        return false;
    *text = rest;
    return true;
}

Slice colours_remove(Slice text, Arena *arena)
{
    if (!text.length || !memchr(text.start, ESCAPE, text.length))
        return text;
    char *plain = arena_take(arena, text.length + 1);
    size_t length = 0;
    while (text.length) {
        if (skip_terminal_code(&text))
            continue;
        plain[length++] = text.start[0];
        text = scan_after(text, 1);
    }
    plain[length] = '\0';
    return (Slice){plain, length};
}

static bool skip_code(Slice *text)
{
    Slice rest = *text, tag;
    if (text->length > 1 && text->start[0] == '^' && is_digit(text->start[1]))
        rest = scan_after(rest, 2);
    else if (slice_skip(&rest, "<color=") || slice_skip(&rest, "</color"))
        scan_until(&rest, ">", &tag);
    else if (slice_skip(&rest, "[color=") || slice_skip(&rest, "[/color"))
        scan_until(&rest, "]", &tag);
    else
        return skip_terminal_code(text);
    *text = rest;
    return true;
}

// Most bytes are ruled out by this alone.
static inline bool may_begin_code(char byte)
{
    return byte == '^' || byte == '<' || byte == '[' || byte == ESCAPE;
}

Slice colours_trim(Slice text)
{
    while (skip_code(&text)) {
    }
    Slice rest = text;
    size_t length = 0;
    while (rest.length) {
        if (may_begin_code(rest.start[0]) && skip_code(&rest))
            continue;
        rest = scan_after(rest, 1);
        length = text.length - rest.length;
    }
    return (Slice){text.start, length};
}
