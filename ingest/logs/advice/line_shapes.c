#include "ingest/logs/advice/line_shapes.h"

#include "core/lines.h"
#include "core/names.h"
#include "core/number.h"
#include "core/scan.h"
#include "ingest/logs/advice/line_roles.h"
#include "ingest/logs/colours.h"
#include "ingest/logs/dialects.h"

#define NUMBER_REGEX "-?[\\d.]+(?:[eE][-+]?\\d+)?"
#define CLOCK_REGEX "\\d[-\\d/.T ]*:[\\d:.]+(?:,\\d{3}(?![\\d.,]))?"
#define WORD_REGEX "[\\w\\x80-\\xff]+"

enum { MOST_SHAPES = 5, LONGEST_SHAPED_LINE_BYTES = 400 };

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

// 2026.01.31-10.00.01:250
static bool take_unreal_clock(Slice *text)
{
    Slice rest = *text;
    scan_digits(&rest);
    for (const char *mark = "..-..:"; *mark; mark++) {
        if (!take_digits_after(&rest, (char[]){*mark, '\0'}))
            return false;
    }
    *text = rest;
    return true;
}

static void take_exponent(Slice *text)
{
    static const char *const marks[] = {"e-", "E-", "e+", "E+"};
    for (size_t i = 0; i < COUNT_OF(marks) && !take_digits_after(text, marks[i]); i++)
        continue;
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
    bool has_seconds = take_digits_after(&rest, ":");
    Slice fraction = rest;
    // After a comma, only three digits are milliseconds.
    if (take_digits_after(&fraction, ".") || (has_seconds && take_digits_after(&fraction, ":")) ||
        (has_seconds && take_digits_after(&fraction, ",") &&
         rest.length - fraction.length == sizeof ",000" - 1 && !scan_begins(fraction, ".") &&
         !scan_begins(fraction, ",")))
        rest = fraction;
    *text = rest;
    return true;
}

static char take_token(Slice *text)
{
    char first = text->start[0];
    if (is_digit(first) && (take_unreal_clock(text) || take_clock(text)))
        return CLOCK;
    if (take_digits_after(text, "") || take_digits_after(text, "-")) {
        take_digits_after(text, ".");
        take_exponent(text);
        return NUMBER;
    }
    char kind = (char)(is_blank(first) ? SPACE : is_word_byte(first) ? WORD : first);
    do
        *text = scan_after(*text, 1);
    while (text->length && (kind == SPACE ? is_blank(text->start[0])
                                          : kind == WORD && is_word_byte(text->start[0])));
    return kind;
}

// False for a line that is too long, or has no number and so neither a time nor a place.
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

static void tell_of_doubts(const char *const names[MOST_TOKENS], Text *advice)
{
    static const char *const parts[][2] = {
        {"t", "the time"}, {"bot", "the bot"}, {"x", "the position"}};
    Text missing = {0};
    bool has_clock = line_roles_have(names, "t_ms") || line_roles_have(names, "tick");
    for (size_t i = has_clock; i < COUNT_OF(parts); i++) {
        if (!line_roles_have(names, parts[i][0]))
            text_add_item(&missing, ", ", parts[i][1]);
    }
    if (missing.length)
        text_format(advice,
                    "; not sure of %s: if a group holds one, rename it t, bot, x, y, z or event\n",
                    missing.bytes);
    text_free(&missing);
}

static void describe(const Shape *shape, size_t number, Names *bots, Text *advice)
{
    Tokens tokens = {0};
    const char *names[MOST_TOKENS] = {0};
    split(shape->first_line, &tokens);
    line_roles_guess(&tokens, shape, bots, names);
    Text outline = {0}, regex = {0};
    size_t unassigned = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        char kind = tokens.kinds[i];
        const char *any = kind == NUMBER                            ? NUMBER_REGEX
                          : kind == CLOCK                           ? CLOCK_REGEX
                          : kind == WORD && shape->varying >> i & 1 ? WORD_REGEX
                                                                    : NULL;
        if (names[i] && !any)
            any = WORD_REGEX;
        if (any) {
            char *name = names[i] ? mem_string(names[i]) : mem_format("unknown%zu", ++unassigned);
            text_format(&outline, "<%s>", name);
            text_format(&regex, "(?<%s>%s)", name, any);
            free(name);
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
    if (unassigned)
        tell_of_doubts(names, advice);
    if (!line_roles_have(names, "event"))
        text_add(advice, "; if such a line is an event, name it: event = stuck\n");
    text_free(&outline);
    text_free(&regex);
}

static void observe(Shape *shape, Slice line, const Tokens *tokens)
{
    Tokens last = {0};
    split(shape->lines++ ? shape->last_line : line, &last);
    shape->last_line = line;
    for (size_t i = 0; i < tokens->count; i++) {
        Slice text = tokens->texts[i];
        double now, before;
        KnownEvent event = dialects_known_event(NULL, text);
        shape->varying |= (uint64_t)!slice_equal(text, last.texts[i]) << i;
        shape->falling |= (uint64_t)(number_parse(text, &now) &&
                                     number_parse(last.texts[i], &before) && now < before)
                          << i;
        shape->events |= (uint64_t)(event != EVENT_NONE && event != KNOWN_EVENT_COUNT) << i;
        shape->levels |=
            (uint64_t)scan_is_one_of(text, "trace debug info warn warning error verbose") << i;
    }
}

static int commoner_first(const void *left, const void *right)
{
    const Shape *a = left, *b = right;
    return a->lines != b->lines ? COMPARE(b->lines, a->lines) : COMPARE(a->order, b->order);
}

void line_shapes_describe(Slice text, Text *advice)
{
    Names keys = {0}, bots = {0};
    Arena uncoloured = {0};
    ARRAY(Shape) shapes = {0};
    while (text.length) {
        Slice line = slice_trim(colours_remove(slice_cut_line(&text), &uncoloured));
        Tokens tokens;
        if (!split(line, &tokens))
            continue;
        uint32_t id = names_intern(&keys, (Slice){tokens.kinds, tokens.count});
        if (id >= shapes.count)
            ARRAY_PUSH(shapes, (Shape){.first_line = line, .order = id});
        observe(&shapes.items[id], line, &tokens);
    }
    ARRAY_SORT(shapes, commoner_first);
    for (size_t i = 0; i < shapes.count && i < MOST_SHAPES && shapes.items[i].lines > 1; i++) {
        if (i == 0)
            text_add(advice, "; The commonest lines, as patterns for snag.ini. The names of the "
                             "groups are guesses.\n");
        describe(&shapes.items[i], i + 1, &bots, advice);
    }
    ARRAY_FREE(shapes);
    names_free(&keys);
    names_free(&bots);
    arena_free(&uncoloured);
}
