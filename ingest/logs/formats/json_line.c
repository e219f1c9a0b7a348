#include "ingest/logs/formats/json_line.h"

#include "core/scan.h"
#include "ingest/logs/feed.h"

typedef struct {
    JsonLine *json;
    Slice rest;
    bool too_large;
} Parser;

static bool take_mark(Parser *parser, const char *mark)
{
    while (parser->rest.length && is_blank(parser->rest.start[0]))
        parser->rest = scan_after(parser->rest, 1);
    return slice_skip(&parser->rest, mark);
}

enum { HIGH_SURROGATES = 0xd800, LOW_SURROGATES = 0xdc00, SURROGATE_BITS = 10 };

static bool is_surrogate(unsigned unit, unsigned half)
{
    return unit >> SURROGATE_BITS == half >> SURROGATE_BITS;
}

static unsigned join_surrogates(unsigned high, unsigned low)
{
    return 0x10000 + ((high - HIGH_SURROGATES) << SURROGATE_BITS) + (low - LOW_SURROGATES);
}

static size_t write_utf8(unsigned code_point, char *bytes)
{
    static const unsigned lead_bits[] = {0, 0x00, 0xc0, 0xe0, 0xf0};
    size_t length = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3f));
    bytes[0] = (char)(lead_bits[length] | code_point);
    return length;
}

static bool take_utf16_unit(Slice *text, unsigned *unit)
{
    static const char digits[] = "0123456789abcdef";
    if (!slice_skip(text, "\\u") || text->length < 4)
        return false;
    *unit = 0;
    for (size_t i = 0; i < 4; i++) {
        const char *digit = memchr(digits, lower_case(text->start[i]), sizeof digits - 1);
        if (!digit)
            return false;
        *unit = *unit << 4 | (unsigned)(digit - digits);
    }
    *text = scan_after(*text, 4);
    return true;
}

// No escape is shorter than what it stands for, and `text` does not end inside one.
static bool unescape(Arena *arena, Slice *text)
{
    static const char escapes[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    char *plain = arena_take(arena, text->length);
    size_t length = 0;
    for (Slice rest = *text; rest.length;) {
        if (rest.start[0] != '\\') {
            plain[length++] = rest.start[0];
            rest = scan_after(rest, 1);
            continue;
        }
        const char *escape = memchr(escapes, rest.start[1], sizeof escapes - 1);
        if (escape) {
            plain[length++] = meanings[escape - escapes];
            rest = scan_after(rest, 2);
            continue;
        }
        unsigned unit, low;
        if (!take_utf16_unit(&rest, &unit))
            return false;
        Slice after = rest;
        if (is_surrogate(unit, HIGH_SURROGATES) && take_utf16_unit(&after, &low) &&
            is_surrogate(low, LOW_SURROGATES)) {
            unit = join_surrogates(unit, low);
            rest = after;
        }
        length += write_utf8(unit, plain + length);
    }
    *text = (Slice){plain, length};
    return true;
}

// What follows an opening quote.
static bool take_string(Parser *parser, Slice *string)
{
    Slice rest = parser->rest;
    bool escaped = false;
    for (size_t i = 0; i < rest.length; i++) {
        if (rest.start[i] == '"') {
            *string = (Slice){rest.start, i};
            parser->rest = scan_after(rest, i + 1);
            return !escaped || unescape(&parser->json->text, string);
        }
        if (rest.start[i] == '\\') {
            escaped = true;
            i++;
        }
    }
    return false;
}

// A number, true, false or null, and likewise NaN or -Infinity.
static bool take_bare(Parser *parser, Slice *value)
{
    *value = (Slice){parser->rest.start, 0};
    for (; value->length < parser->rest.length; value->length++) {
        char byte = value->start[value->length];
        if (!is_digit(byte) && byte != '.' && byte != '-' && !is_letter(byte) && byte != '+')
            break;
    }
    parser->rest = scan_after(parser->rest, value->length);
    bool taken = value->length > 0;
    if (slice_is(*value, "null"))
        value->length = 0;
    return taken;
}

static bool take_object(Parser *parser, Slice outer_key, bool keeps, size_t depth);
static bool take_value(Parser *parser, Slice key, bool keeps, size_t depth);

static bool take_array(Parser *parser, size_t depth)
{
    if (take_mark(parser, "]"))
        return true;
    do {
        if (!take_value(parser, (Slice){0}, false, depth))
            return false;
    } while (take_mark(parser, ","));
    return take_mark(parser, "]");
}

// Adds the value as a member, or an object's members, if it `keeps` them.
static bool take_value(Parser *parser, Slice key, bool keeps, size_t depth)
{
    parser->too_large = depth > DEEPEST_JSON || key.length > LONGEST_NAME_BYTES ||
                        parser->json->members.count > MOST_COLUMNS;
    if (parser->too_large)
        return false;
    if (take_mark(parser, "{"))
        return take_object(parser, key, keeps, depth + 1);
    Slice value = parser->rest;
    if (slice_skip(&parser->rest, "[")) {
        if (!take_array(parser, depth + 1))
            return false;
        value.length -= parser->rest.length;
    } else if (!(slice_skip(&parser->rest, "\"") ? take_string(parser, &value)
                                                 : take_bare(parser, &value))) {
        return false;
    }
    if (keeps)
        ARRAY_PUSH(parser->json->members, (JsonMember){key, value});
    return true;
}

static Slice nested_key(Arena *arena, Slice outer, Slice inner)
{
    char *key = arena_take(arena, outer.length + 1 + inner.length);
    memcpy(key, outer.start, outer.length);
    key[outer.length] = '.';
    memcpy(key + outer.length + 1, inner.start, inner.length);
    return (Slice){key, outer.length + 1 + inner.length};
}

static bool take_object(Parser *parser, Slice outer_key, bool keeps, size_t depth)
{
    if (take_mark(parser, "}")) {
        if (keeps && outer_key.length)
            ARRAY_PUSH(parser->json->members, (JsonMember){.key = outer_key});
        return true;
    }
    do {
        Slice key;
        if (!take_mark(parser, "\"") || !take_string(parser, &key) || !take_mark(parser, ":"))
            return false;
        if (keeps && outer_key.length)
            key = nested_key(&parser->json->text, outer_key, key);
        if (!take_value(parser, key, keeps, depth))
            return false;
    } while (take_mark(parser, ","));
    return take_mark(parser, "}");
}

JsonLineStatus json_line_split(JsonLine *json, Slice line)
{
    json->members.count = 0;
    arena_clear(&json->text);
    Parser parser = {.json = json, .rest = line};
    slice_skip(&parser.rest, BYTE_ORDER_MARK);
    if (!take_mark(&parser, "["))
        take_mark(&parser, ",");
    if (!take_mark(&parser, "{") || !take_object(&parser, (Slice){0}, true, 1))
        return parser.too_large ? JSON_LINE_TOO_LARGE : JSON_LINE_DAMAGED;
    if (!take_mark(&parser, ","))
        take_mark(&parser, "]");
    return slice_trim(parser.rest).length ? JSON_LINE_DAMAGED : JSON_LINE_SPLIT;
}

static Slice take_plain_value(Slice *line)
{
    Slice value = {line->start, 0};
    while (value.length < line->length && !is_any_of(value.start[value.length], " \t,;"))
        value.length++;
    *line = scan_after(*line, value.length);
    return value;
}

// Unreal prints a vector as "X=1 Y=2 Z=3", and a rotator as "P=0 Y=90 R=0". Each is one value.
static bool take_parts(Slice *line, const char *first, const char *last, Slice *value)
{
    Slice rest = *line;
    if (!slice_skip(&rest, first) || !take_plain_value(&rest).length || !slice_skip(&rest, " Y="))
        return false;
    take_plain_value(&rest);
    if (slice_skip(&rest, last))
        take_plain_value(&rest);
    else if (*first != 'X')
        return false;
    *value = (Slice){line->start, line->length - rest.length};
    *line = rest;
    return true;
}

static bool take_pair(Slice *line, JsonMember *pair)
{
    pair->key = slice_of("rotation");
    if (take_parts(line, "P=", " R=", &pair->value))
        return true;
    if (!scan_until(line, "=", &pair->key) || !pair->key.length || !is_letter(pair->key.start[0]) ||
        scan_holds(pair->key, " ") || pair->key.length > LONGEST_NAME_BYTES)
        return false;
    Slice start = *line;
    if (slice_skip(line, "\""))
        return scan_until(line, "\"", &pair->value);
    if (slice_skip(line, "(")) {
        bool is_closed = scan_until(line, ")", &pair->value);
        pair->value = (Slice){start.start, start.length - line->length};
        return is_closed;
    }
    if (!take_parts(line, "X=", " Z=", &pair->value) &&
        !take_parts(line, "P=", " R=", &pair->value))
        pair->value = take_plain_value(line);
    return true;
}

JsonLineStatus pair_line_split(JsonLine *json, Slice line)
{
    json->members.count = 0;
    for (JsonMember pair; (line = slice_trim(line)).length; ARRAY_PUSH(json->members, pair)) {
        if (!take_pair(&line, &pair) || json->members.count > MOST_COLUMNS)
            return JSON_LINE_DAMAGED;
        line = scan_after(line, line.length && is_any_of(line.start[0], ",;"));
    }
    return json->members.count ? JSON_LINE_SPLIT : JSON_LINE_DAMAGED;
}

void json_line_free(JsonLine *json)
{
    ARRAY_FREE(json->members);
    arena_free(&json->text);
}
