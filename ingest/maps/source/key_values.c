#include "ingest/maps/source/key_values.h"

#include "ingest/maps/map_input.h"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_OPEN, TOKEN_CLOSE } Token;

static bool ends_bare_word(Slice rest)
{
    return !rest.length || strchr(" \t\r\n\"{}", rest.start[0]) || slice_skip(&rest, "//");
}

static Token next_token(Slice *rest, Slice *word)
{
    for (;;) {
        if (skip_token(rest, "//"))
            slice_cut(rest, '\n');
        else if (slice_skip(rest, "[")) // a condition, such as [$WIN32]
            slice_cut(rest, ']');
        else
            break;
    }
    if (slice_skip(rest, "{"))
        return TOKEN_OPEN;
    if (slice_skip(rest, "}"))
        return TOKEN_CLOSE;
    if (slice_skip(rest, "\"")) {
        *word = slice_cut(rest, '"');
        return TOKEN_WORD;
    }
    for (*word = (Slice){rest->start, 0}; !ends_bare_word(*rest); word->length++)
        *rest = (Slice){rest->start + 1, rest->length - 1};
    return word->length ? TOKEN_WORD : TOKEN_END;
}

static bool enter_block(Slice *rest, const char *name)
{
    bool named = false;
    Slice word;
    for (Token token; (token = next_token(rest, &word)) != TOKEN_END;) {
        if (named && token == TOKEN_OPEN)
            return true;
        named = token == TOKEN_WORD && slice_is_any_case(word, name);
    }
    return false;
}

bool key_values_block(Slice text, const char *name, Entity *pairs)
{
    if (!enter_block(&text, name))
        return false;
    Slice key = {0}, word;
    bool has_key = false;
    size_t depth = 1;
    for (Token token; depth && (token = next_token(&text, &word)) != TOKEN_END;) {
        if (token == TOKEN_WORD && !has_key)
            key = word;
        else if (token == TOKEN_WORD && depth == 1)
            ARRAY_PUSH(*pairs, (EntityPair){key, word});
        else if (token != TOKEN_WORD)
            depth = token == TOKEN_OPEN ? depth + 1 : depth - 1;
        has_key = token == TOKEN_WORD && !has_key;
    }
    return !depth;
}
