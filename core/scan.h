// Small steps for taking a line apart. Those that give false leave the slice as it was.
#pragma once

#include "core/memory.h"
#include "core/text_lines.h"

#define NO_BREAK_SPACE "\xc2\xa0" // comes with text from a web page or a spreadsheet
#define NARROW_SPACE "\xe2\x80\xaf"

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline char lower_case(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static inline bool is_letter(char byte)
{
    return lower_case(byte) >= 'a' && lower_case(byte) <= 'z';
}

static inline bool is_any_of(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static inline Slice scan_after(Slice text, size_t count)
{
    return count ? (Slice){text.start + count, text.length - count} : text;
}

static inline bool scan_begins(Slice text, const char *prefix)
{
    return slice_skip(&text, prefix);
}

static inline bool scan_drop_suffix(Slice *text, const char *suffix)
{
    if (!slice_ends_with(*text, suffix))
        return false;
    text->length -= strlen(suffix);
    return true;
}

static inline void scan_spaces(Slice *text)
{
    while (text->length && text->start[0] == ' ')
        *text = scan_after(*text, 1);
}

// Takes the next run of bytes between spaces; empty at the end.
static inline Slice scan_word(Slice *text)
{
    scan_spaces(text);
    Slice word = {text->start, 0};
    while (word.length < text->length && text->start[word.length] != ' ')
        word.length++;
    *text = scan_after(*text, word.length);
    return word;
}

// Takes the digits at the start, which may be none.
static inline Slice scan_digits(Slice *text)
{
    Slice digits = {text->start, 0};
    while (digits.length < text->length && is_digit(text->start[digits.length]))
        digits.length++;
    *text = scan_after(*text, digits.length);
    return digits;
}

// Takes what precedes the first `mark` as `before`, and drops the mark.
static inline bool scan_until(Slice *text, const char *mark, Slice *before)
{
    for (Slice rest = *text; rest.length; rest = scan_after(rest, 1)) {
        const char *found = memchr(rest.start, mark[0], rest.length);
        if (!found)
            break;
        rest = scan_after(rest, (size_t)(found - rest.start));
        if (slice_skip(&rest, mark)) {
            *before = (Slice){text->start, (size_t)(found - text->start)};
            *text = rest;
            return true;
        }
    }
    return false;
}

static inline bool scan_holds(Slice text, const char *part)
{
    Slice before;
    return scan_until(&text, part, &before);
}

static inline bool scan_holds_any_case(Slice text, const char *part)
{
    size_t length = strlen(part);
    for (size_t at = 0; at + length <= text.length; at++) {
        if (slice_is_any_case((Slice){scan_after(text, at).start, length}, part))
            return true;
    }
    return false;
}

// Whether `text`, in any case, is one of the lower-case words in `list`, which spaces separate.
static inline bool scan_is_one_of(Slice text, const char *list)
{
    for (Slice rest = slice_of(list); rest.length;) {
        Slice word = slice_cut(&rest, ' ');
        size_t same = 0;
        while (word.length == text.length && same < word.length &&
               lower_case(text.start[same]) == word.start[same])
            same++;
        if (same == word.length)
            return true;
    }
    return false;
}

static inline int bracket_step(char byte)
{
    return (byte == '(' || byte == '[' || byte == '{') -
           (byte == ')' || byte == ']' || byte == '}');
}

static inline bool scan_leaves_bracket_open(Slice text)
{
    int depth = 0;
    for (size_t i = 0; i < text.length; i++)
        depth += bracket_step(text.start[i]);
    return depth > 0;
}

// Both give a copy, which the caller frees.
NEVER_NULL char *copy_in_lower_case(Slice text);
NEVER_NULL char *copy_with_plain_spaces(Slice text); // for no-break ones

enum { QUOTED_BYTES = 60 };

// The arguments for "%.*s" that show the start of a slice in a message.
#define QUOTED(slice)                                                     \
    (int)((slice).length < QUOTED_BYTES ? (slice).length : QUOTED_BYTES), \
        (slice).length ? (slice).start : ""
