#include "ingest/logs/advice/line_shapes.h"

#include "core/lines.h"
#include "core/names.h"
#include "ingest/logs/scan.h"

enum { MOST_TOKENS = 64, MOST_SHAPES = 5, LONGEST_SHAPED_LINE_BYTES = 400 };

// A token's kind is one of these, or the punctuation mark itself.
enum { NUMBER = '0', CLOCK = '1', WORD = 'a', SPACE = ' ' };

typedef struct {
    size_t count;
    char kinds[MOST_TOKENS];
    Slice texts[MOST_TOKENS];
} Tokens;

typedef struct {
    Slice first_line;
    size_t lines;
    uint64_t varying; // a bit for each token that differs between them
} Shape;

static bool is_word_byte(char byte)
{
    return is_letter(byte) || is_digit(byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

// Steps over `mark` and the digits after it, if there are any.
static bool take_digits_after(Slice *text, const char *mark)
{
    Slice rest = *text;
    if (!slice_skip(&rest, mark) || !scan_digits(&rest).length)
        return false;
    *text = rest;
    return true;
}

static bool take_clock(Slice *text)
{
    Slice rest = *text;
    scan_digits(&rest);
    const char *date_mark = scan_begins(rest, "/") ? "/" : "-";
    if (take_digits_after(&rest, date_mark) &&
        !(take_digits_after(&rest, date_mark) &&
          (take_digits_after(&rest, " ") || take_digits_after(&rest, "T"))))
        return false;
    if (!take_digits_after(&rest, ":"))
        return false;
    take_digits_after(&rest, ":");
    take_digits_after(&rest, ".");
    *text = rest;
    return true;
}

static char take_token(Slice *text)
{
    char first = text->start[0];
    if (is_digit(first) && take_clock(text))
        return CLOCK;
    if (take_digits_after(text, "") || take_digits_after(text, "-")) {
        take_digits_after(text, ".");
        return NUMBER;
    }
    char kind = (char)(is_blank(first) ? SPACE : is_word_byte(first) ? WORD : first);
    do
        *text = scan_after(*text, 1);
    while (text->length && (kind == SPACE ? is_blank(text->start[0])
                                          : kind == WORD && is_word_byte(text->start[0])));
    return kind;
}

// False for a line that is too long, or has no number and so no time.
static bool split(Slice line, Tokens *tokens)
{
    bool timed = false;
    if (line.length > LONGEST_SHAPED_LINE_BYTES)
        return false;
    for (tokens->count = 0; line.length && tokens->count < MOST_TOKENS; tokens->count++) {
        const char *start = line.start;
        char kind = tokens->kinds[tokens->count] = take_token(&line);
        tokens->texts[tokens->count] = (Slice){start, (size_t)(line.start - start)};
        timed |= kind == NUMBER || kind == CLOCK;
    }
    return timed && !line.length;
}

// The first number is taken for the time, the first three in a row for the position, and the
// words that vary for the bot and the event.
static void name_tokens(const Tokens *tokens, uint64_t varying, const char **names)
{
    size_t run[3], run_length = 0, words = 0;
    bool timed = false;
    for (size_t i = 0; i < tokens->count; i++) {
        char kind = tokens->kinds[i];
        if (!timed && (kind == NUMBER || kind == CLOCK)) {
            names[i] = "t";
            timed = true;
        } else if (kind == NUMBER && run_length < 3) {
            run[run_length++] = i;
        } else if (kind == WORD && varying >> i & 1 && words < 2) {
            names[i] = words++ ? "event" : "bot";
        }
        if (kind == WORD && tokens->texts[i].length > 1 && run_length < 3) { // unlike the x of x=1
            if (run_length == 1 && !words++)
                names[run[0]] = "bot";
            run_length = 0;
        }
    }
    for (size_t axis = 0; run_length == 3 && axis < 3; axis++)
        names[run[axis]] = (const char *[]){"x", "y", "z"}[axis];
}

static void add_literal(Text *regex, Slice text)
{
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.start[i];
        if (byte < ' ' || byte > '~')
            text_format(regex, "\\x%02x", byte);
        else
            text_format(regex, strchr("\\^$.|?*+()[]{}", byte) ? "\\%c" : "%c", byte);
    }
}

static void describe(const Shape *shape, size_t number, Text *advice)
{
    Tokens tokens = {0};
    const char *names[MOST_TOKENS] = {0};
    split(shape->first_line, &tokens);
    name_tokens(&tokens, shape->varying, names);
    Text outline = {0}, regex = {0};
    bool has_event = false;
    for (size_t i = 0; i < tokens.count; i++) {
        char kind = tokens.kinds[i];
        const char *any = kind == NUMBER                            ? "-?[\\d.]+"
                          : kind == CLOCK                           ? "[-\\d/T ]+:[\\d:.]+"
                          : kind == WORD && shape->varying >> i & 1 ? "[\\w\\x80-\\xff]+"
                                                                    : NULL;
        if (any) {
            text_format(&outline, "<%s>", names[i] ? names[i] : kind == WORD ? "word" : "number");
            if (names[i])
                text_format(&regex, "(?<%s>%s)", names[i], any);
            else
                text_add(&regex, any);
            has_event |= names[i] && strcmp(names[i], "event") == 0;
        } else if (kind == SPACE) {
            text_add(&outline, " ");
            text_add(&regex, "\\s+");
        } else {
            text_add_printable(&outline, tokens.texts[i]);
            add_literal(&regex, tokens.texts[i]);
        }
    }
    text_format(advice, "\n; %zu lines: %s\n[pattern %zu]\nregex = ^\\s*%s\\s*$\n", shape->lines,
                text_string(&outline), number, text_string(&regex));
    if (!has_event)
        text_add(advice, "; if such a line is an event, name it: event = stuck\n");
    text_free(&outline);
    text_free(&regex);
}

static int commoner_first(const void *left, const void *right)
{
    const Shape *a = left, *b = right;
    return a->lines != b->lines ? COMPARE(b->lines, a->lines)
                                : COMPARE(a->first_line.start, b->first_line.start);
}

void line_shapes_describe(Slice text, Text *advice)
{
    Names keys = {0};
    ARRAY(Shape) shapes = {0};
    while (text.length) {
        Slice line = slice_trim(slice_cut_line(&text));
        Tokens tokens, first = {0};
        if (!split(line, &tokens))
            continue;
        uint32_t id = names_intern(&keys, (Slice){tokens.kinds, tokens.count});
        if (id >= shapes.count)
            ARRAY_PUSH(shapes, (Shape){.first_line = line});
        Shape *shape = &shapes.items[id];
        shape->lines++;
        split(shape->first_line, &first);
        for (size_t i = 0; i < tokens.count; i++)
            shape->varying |= (uint64_t)!slice_equal(tokens.texts[i], first.texts[i]) << i;
    }
    ARRAY_SORT(shapes, commoner_first);
    for (size_t i = 0; i < shapes.count && i < MOST_SHAPES && shapes.items[i].lines > 1; i++) {
        if (i == 0)
            text_add(advice, "; The commonest lines, as patterns for snag.ini. The names of the "
                             "groups are guesses.\n");
        describe(&shapes.items[i], i + 1, advice);
    }
    ARRAY_FREE(shapes);
    names_free(&keys);
}
