#include "ingest/maps/detour/fastlz.h"

#include "ingest/maps/map_input.h"

enum {
    LOW_BITS = 31, // of a control byte: a count of literals, or the top of a distance
    LENGTH_SHIFT = 5,
    SHORTEST_MATCH = 3,
    LONG_MATCH = 9, // its length goes on in the next byte
    LONGEST_MATCH = LONG_MATCH + UINT8_MAX,
    FAR_DISTANCE = 8191, // at level 2, two more bytes follow
};

static size_t match_length(Cursor *cursor, uint8_t control, bool second_level)
{
    size_t length = (size_t)(control >> LENGTH_SHIFT) + 2;
    for (bool more = length == LONG_MATCH; more;) {
        uint8_t byte = cursor_u8(cursor);
        length += byte;
        more = second_level && byte == UINT8_MAX;
    }
    return length;
}

static size_t match_distance(Cursor *cursor, uint8_t control, bool second_level)
{
    size_t distance = (size_t)(control & LOW_BITS) << 8 | cursor_u8(cursor);
    if (second_level && distance == FAR_DISTANCE) {
        distance += (size_t)cursor_u8(cursor) << 8;
        distance += cursor_u8(cursor);
    }
    return distance + 1;
}

bool fastlz_unpack(Slice packed, uint8_t *bytes, size_t size)
{
    Cursor cursor = cursor_over(packed);
    int level = packed.length ? (cursor.data[0] >> LENGTH_SHIFT) + 1 : 0;
    size_t done = 0;
    while (level <= 2 && cursor_left(&cursor)) {
        uint8_t control = cursor_u8(&cursor) & (done ? UINT8_MAX : LOW_BITS);
        if (control <= LOW_BITS) {
            size_t count = control + 1U;
            const uint8_t *literals = cursor_take(&cursor, count);
            if (!literals || count > size - done)
                return false;
            memcpy(bytes + done, literals, count);
            done += count;
            continue;
        }
        size_t length = match_length(&cursor, control, level == 2);
        size_t distance = match_distance(&cursor, control, level == 2);
        if (cursor.failed || distance > done || length > size - done)
            return false;
        for (; length; length--, done++)
            bytes[done] = bytes[done - distance];
    }
    return done == size;
}

// How many bytes from `at` repeat the one before it. Some decoders want literals at the very end.
static size_t run_at(const uint8_t *bytes, size_t size, size_t at)
{
    size_t length = 0;
    while (at && length < LONGEST_MATCH && at + length + 1 < size &&
           bytes[at + length] == bytes[at - 1])
        length++;
    return length;
}

void fastlz_pack(const uint8_t *bytes, size_t size, Text *packed)
{
    for (size_t at = 0, length; at < size; at += length) {
        length = run_at(bytes, size, at);
        if (length >= SHORTEST_MATCH) {
            size_t told = length < LONG_MATCH ? length : LONG_MATCH;
            text_add_char(packed, (char)((told - 2) << LENGTH_SHIFT));
            if (told == LONG_MATCH)
                text_add_char(packed, (char)(length - LONG_MATCH));
            text_add_char(packed, 0);
            continue;
        }
        for (length = 1; length <= LOW_BITS && at + length < size &&
                         run_at(bytes, size, at + length) < SHORTEST_MATCH;)
            length++;
        text_add_char(packed, (char)(length - 1));
        text_add_slice(packed, (Slice){(const char *)bytes + at, length});
    }
}
