#include "ingest/logs/advice/line_roles.h"

#include "core/scan.h"
#include "ingest/logs/rows/columns.h"

#define PLACE_WORDS "at pos position origin loc location xyz"
#define OTHER_VECTORS \
    "to toward towards goal target dest destination vel velocity ang angles rot rotation dir aim"

enum { FEWEST_RISING_LINES = 10 };

typedef struct {
    const Tokens *tokens;
    const Shape *shape;
    const char **names;
} Line;

bool line_roles_have(const char *const names[MOST_TOKENS], const char *name)
{
    for (size_t i = 0; i < MOST_TOKENS; i++) {
        if (names[i] && strcmp(names[i], name) == 0)
            return true;
    }
    return false;
}

static bool is_free_number(const Line *line, size_t at)
{
    return at < line->tokens->count && line->tokens->kinds[at] == NUMBER && !line->names[at];
}

// The fixed word before a token, across any of `marks`; else empty.
static Slice word_before(const Line *line, size_t at, const char *marks)
{
    while (at && is_any_of(line->tokens->kinds[at - 1], marks))
        at--;
    return at && line->tokens->kinds[at - 1] == WORD && !(line->shape->varying >> (at - 1) & 1)
               ? line->tokens->texts[at - 1]
               : (Slice){0};
}

// As in "x=1.5", "tick 300" and "bot: Ada".
static void name_by_key(const Line *line, size_t at)
{
    Slice key = word_before(line, at, " =:#");
    const char *name = column_known_name(key);
    char kind = line->tokens->kinds[at];
    const char *fitting = kind == NUMBER  ? "t t_ms tick bot x y z"
                          : kind == CLOCK ? "t"
                                          : "bot event";
    bool is_value =
        kind == NUMBER || kind == CLOCK || (kind == WORD && line->shape->varying >> at & 1);
    // An "id" may be anything's, and "ms" or "elapsed" may be how long something took.
    bool is_doubtful =
        slice_is_any_case(key, "id") || (name && *name == 't' && line->shape->falling >> at & 1);
    if (name && is_value && !is_doubtful && scan_is_one_of(slice_of(name), fitting) &&
        !line_roles_have(line->names, name))
        line->names[at] = name;
}

// The free numbers in a row from `at`, with only blanks and commas between them. Gives how many.
static size_t run_from(const Line *line, size_t at, size_t run[MOST_TOKENS])
{
    size_t length = 0;
    while (is_free_number(line, at) && (!length || at > run[length - 1] + 1)) {
        run[length++] = at;
        for (at++; at < line->tokens->count && is_any_of(line->tokens->kinds[at], " ,;");)
            at++;
    }
    return length;
}

// A clock, or a number that only rises and either begins the line or stands before three others.
static void name_time(const Line *line)
{
    const Tokens *tokens = line->tokens;
    bool after_word = false;
    for (size_t at = 0, run[MOST_TOKENS]; at < tokens->count; at++) {
        if (tokens->kinds[at] == CLOCK) {
            line->names[at] = "t";
            return;
        }
        after_word |= tokens->kinds[at] == WORD;
        size_t length = run_from(line, at, run);
        if (!length || memchr(tokens->kinds, CLOCK, tokens->count))
            continue;
        // An x rises too, for a while.
        bool has_turned =
            line->shape->lines >= FEWEST_RISING_LINES && line->shape->falling >> at >> 1;
        bool in_ms = at + 1 < tokens->count && slice_is(tokens->texts[at + 1], "ms");
        if ((line->shape->varying & ~line->shape->falling) >> at & 1 &&
            ((length == 4 && has_turned) || (length == 1 && !after_word)))
            line->names[at] = in_ms ? "t_ms" : "t";
        return;
    }
}

// The only three numbers in a row, or those after a word such as "at".
static void name_position(const Line *line)
{
    size_t run[MOST_TOKENS], best[3], triples = 0, marked = 0;
    for (size_t at = 0; at < line->tokens->count; at++) {
        size_t length = run_from(line, at, run);
        Slice word = word_before(line, at, " =:([{<'\"");
        at = length ? run[length - 1] : at;
        if (length != 3 || scan_is_one_of(word, OTHER_VECTORS))
            continue;
        bool is_marked = scan_is_one_of(word, PLACE_WORDS);
        if (is_marked || !triples)
            memcpy(best, run, sizeof best);
        triples++;
        marked += is_marked;
    }
    for (size_t axis = 0; (marked ? marked : triples) == 1 && axis < 3; axis++)
        line->names[best[axis]] = (const char *[]){"x", "y", "z"}[axis];
}

// A word that has named a known event is the event, and the only other one that varies is the bot.
// Where the bot is known, such a word at the end of a line with no position is the event.
static void name_words(const Line *line)
{
    size_t others = 0, other = 0;
    for (size_t at = 0; at < line->tokens->count; at++) {
        if (line->tokens->kinds[at] != WORD || line->names[at] ||
            !((line->shape->varying & ~line->shape->levels) >> at & 1))
            continue;
        if (line->shape->events >> at & 1 && !line_roles_have(line->names, "event")) {
            line->names[at] = "event";
        } else if (!(at && line->tokens->kinds[at - 1] == '=') &&
                   !scan_is_one_of(word_before(line, at, " :"), "is state status to")) {
            others++;
            other = at;
        }
    }
    if (others == 1 && !line_roles_have(line->names, "bot"))
        line->names[other] = "bot";
    else if (others == 1 && other + 1 == line->tokens->count &&
             !line_roles_have(line->names, "event") && !line_roles_have(line->names, "x"))
        line->names[other] = "event";
}

void line_roles_guess(const Tokens *tokens, const Shape *shape, Names *bots,
                      const char *names[MOST_TOKENS])
{
    Line line = {tokens, shape, names};
    for (size_t at = 0; at < tokens->count; at++)
        name_by_key(&line, at);
    if (!line_roles_have(names, "t") && !line_roles_have(names, "t_ms") &&
        (!line_roles_have(names, "tick") || memchr(tokens->kinds, CLOCK, tokens->count)))
        name_time(&line);
    if (!line_roles_have(names, "x"))
        name_position(&line);
    for (size_t at = 0; at < tokens->count && !line_roles_have(names, "bot"); at++) {
        if (tokens->kinds[at] == WORD && names_find(bots, tokens->texts[at]) != NO_NAME)
            names[at] = "bot";
    }
    name_words(&line);
    for (size_t at = 0; at < tokens->count; at++) {
        if (names[at] && strcmp(names[at], "bot") == 0)
            names_intern(bots, tokens->texts[at]);
    }
}
