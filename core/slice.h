// A borrowed run of bytes, not ended by NUL.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *start; // may be NULL when length is 0
    size_t length;
} Slice;

static inline Slice slice_of(const char *text)
{
    return (Slice){text, strlen(text)};
}

static inline bool slice_equal(Slice a, Slice b)
{
    return a.length == b.length && (!a.length || memcmp(a.start, b.start, a.length) == 0);
}

static inline bool slice_is(Slice slice, const char *text)
{
    return slice_equal(slice, slice_of(text));
}

// Upper and lower case are alike.
static inline bool slice_is_any_case(Slice slice, const char *text)
{
    return slice.length == strlen(text) &&
           (!slice.length || strncasecmp(slice.start, text, slice.length) == 0);
}

static inline bool slice_ends_with(Slice slice, const char *suffix)
{
    size_t length = strlen(suffix);
    return slice.length >= length &&
           (!length || memcmp(slice.start + slice.length - length, suffix, length) == 0);
}

// Steps over `prefix` if the slice begins with it.
static inline bool slice_skip(Slice *slice, const char *prefix)
{
    size_t length = strlen(prefix);
    if (!length || slice->length < length || memcmp(slice->start, prefix, length) != 0)
        return !length;
    slice->start += length;
    slice->length -= length;
    return true;
}

// Takes what precedes the first `separator` (or everything) off `rest`, and drops the separator.
static inline Slice slice_cut(Slice *rest, char separator)
{
    Slice head = *rest;
    const char *found = rest->length ? memchr(rest->start, separator, rest->length) : NULL;
    if (!found) {
        rest->length = 0;
        return head;
    }
    head.length = (size_t)(found - head.start);
    *rest = (Slice){found + 1, rest->length - head.length - 1};
    return head;
}

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static inline Slice slice_trim(Slice slice)
{
    while (slice.length && is_blank(slice.start[0]))
        slice = (Slice){slice.start + 1, slice.length - 1};
    while (slice.length && is_blank(slice.start[slice.length - 1]))
        slice.length--;
    return slice;
}

// Takes the next run of bytes that are not blanks off `rest`; empty when there is none.
static inline Slice slice_cut_word(Slice *rest)
{
    *rest = slice_trim(*rest);
    Slice word = {rest->start, 0};
    while (word.length < rest->length && !is_blank(word.start[word.length]))
        word.length++;
    if (word.length)
        *rest = (Slice){rest->start + word.length, rest->length - word.length};
    return word;
}
