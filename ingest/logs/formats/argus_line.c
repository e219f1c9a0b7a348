#include "ingest/logs/formats/argus_line.h"

#include "core/number.h"
#include "core/scan.h"
#include "ingest/record.h"

enum { TAG_BYTES = sizeof "ARGLOG " - 1, LONGEST_USUAL_NUMBER_BYTES = 12 };

ArgusTag argus_take_last_tag(Slice *text)
{
    // Every tag has one of these capitals, and few lines do.
    if (text->length < TAG_BYTES ||
        (!memchr(text->start, 'G', text->length) && !memchr(text->start, 'V', text->length)))
        return TAG_NONE;
    for (size_t end = text->length; end >= TAG_BYTES; end--) {
        Slice rest = scan_after(*text, end - TAG_BYTES);
        ArgusTag tag = argus_take_tag(&rest);
        if (tag != TAG_NONE) {
            *text = rest;
            return tag;
        }
    }
    return TAG_NONE;
}

bool argus_holds_tag(Slice text)
{
    return argus_take_last_tag(&text) != TAG_NONE;
}

// Takes spaces and a number like -47.4. Finding it and reading it in one pass halves the work.
// Gives what follows it, or NULL.
static inline const char *take_number(const char *at, const char *end, Slice *word, double *value)
{
    while (*at == ' ')
        at++;
    const char *start = at;
    bool negative = *at == '-';
    uint64_t tenths = 0;
    for (at += negative; is_digit(*at); at++)
        tenths = 10 * (tenths + (uint64_t)(*at - '0'));
    if (*at == '.' && is_digit(at[1])) {
        tenths += (uint64_t)(at[1] - '0');
        at += 2;
    }
    size_t length = (size_t)(at - start);
    if ((*at == ' ' || *at == '\'') && length > negative && length <= LONGEST_USUAL_NUMBER_BYTES) {
        *word = (Slice){start, length};
        *value = (double)(int64_t)tenths / (negative ? -10 : 10);
        return at;
    }
    while (at < end && *at != ' ' && *at != '\'')
        at++;
    *word = (Slice){start, (size_t)(at - start)};
    double unusual;
    if (!number_parse(*word, &unusual))
        return NULL;
    *value = unusual;
    return at;
}

bool argus_take_name_and_time(Slice *text, Slice *name, double *time)
{
    const char *start = text->start, *end = start + text->length;
    for (const char *at = start + 1; at < end; at++) {
        if (at[0] != ' ' || at[1] != 't' || at[2] != ' ')
            continue;
        const char *after = take_number(at + 3, end, &(Slice){0}, time);
        Slice rest = {after, after ? (size_t)(end - after) : 0};
        if (slice_skip(&rest, " pos '")) {
            *name = (Slice){start, (size_t)(at - start)};
            *text = rest;
            return true;
        }
    }
    return false;
}

bool argus_take_vector(Slice *text, Slice words[3], NavVec *vector)
{
    const char *at = text->start, *end = at + text->length;
    double axes[3];
    for (size_t i = 0; i < 3; i++) {
        at = take_number(at, end, &words[i], &axes[i]);
        if (!at || fabs(axes[i]) > LARGEST_COORDINATE)
            return false;
    }
    *vector = (NavVec){(float)axes[0], (float)axes[1], (float)axes[2]};
    *text = (Slice){at, (size_t)(end - at)};
    return slice_skip(text, "'");
}

// Takes the value of `key`, if that comes next.
static inline bool take_value(Slice *text, const char *key, Slice *value)
{
    if (!slice_skip(text, key))
        return false;
    const char *at = text->start, *end = at + text->length;
    while (*at == ' ')
        at++;
    const char *start = at;
    while (*at >= '-' && *at <= '9')
        at++;
    *value = (Slice){start, (size_t)(at - start)};
    *text = (Slice){at, (size_t)(end - at)};
    return true;
}

size_t argus_read_keys(Slice text, Slice fields[ARGUS_FIELD_COUNT])
{
    // Every version has its keys in this order, and adds new ones at the end.
    Slice unused;
    size_t count = take_value(&text, " spd ", &fields[ARGUS_SPEED]);
    count += take_value(&text, " yaw ", &fields[ARGUS_YAW]);
    count += take_value(&text, " mode ", &fields[ARGUS_ROUTE_MODE]);
    count += take_value(&text, " st ", &unused);
    count += take_value(&text, " gl ", &unused);
    count += take_value(&text, " hp ", &fields[ARGUS_HEALTH]);
    count += take_value(&text, " frg ", &fields[ARGUS_FRAGS]);
    if (count && !is_digit(text.start[-1])) // the last value
        return 0;
    if (!text.length)
        return count;
    if (argus_holds_tag(text))
        return 0;
    for (; scan_word(&text).length; count++) {
        Slice value = scan_word(&text);
        if (!value.length || !is_digit(value.start[value.length - 1]))
            return 0;
    }
    return count;
}

bool argus_could_be_verb(Slice word)
{
    for (size_t i = 0; i < word.length; i++) {
        char byte = word.start[i];
        if (!(byte >= 'a' && byte <= 'z') && !is_digit(byte) && byte != '_')
            return false;
    }
    return word.length > 0;
}

bool argus_knows_verb(Slice word)
{
    return scan_is_one_of(
        word, "spawned respawn death stall stallnode route routefail trapped abandon goal grab "
              "plan hazard "
              "jump rjump swim lift train board door engage pursue retreat weapon blocked");
}
