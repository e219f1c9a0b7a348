#include "ingest/logs/argus_line.h"

#include "core/number.h"
#include "ingest/logs/scan.h"
#include "ingest/record.h"

enum { TAG_BYTES = sizeof "ARGLOG " - 1 };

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

bool argus_take_name_and_time(Slice *text, Slice *name, double *time)
{
    Slice rest = *text, before;
    while (scan_until(&rest, " t", &before)) {
        Slice after = rest;
        if (scan_begins(after, " ") && number_parse(scan_word(&after), time) &&
            slice_skip(&after, " pos '")) {
            *name = (Slice){text->start, (size_t)(before.start + before.length - text->start)};
            *text = after;
            return name->length > 0;
        }
    }
    return false;
}

bool argus_take_vector(Slice *text, Slice words[3], NavVec *vector)
{
    Slice inside;
    if (!scan_until(text, "'", &inside))
        return false;
    double axes[3];
    for (size_t i = 0; i < 3; i++) {
        words[i] = scan_word(&inside);
        if (!number_parse(words[i], &axes[i]) || fabs(axes[i]) > LARGEST_COORDINATE)
            return false;
    }
    *vector = (NavVec){(float)axes[0], (float)axes[1], (float)axes[2]};
    return !scan_word(&inside).length;
}

// Takes the value of `key`, if that comes next.
static inline bool take_value(Slice *text, const char *key, Slice *value)
{
    if (!slice_skip(text, key))
        return false;
    *value = scan_word(text);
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
