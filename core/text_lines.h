// The lines of a text that is held whole, without their outer blanks, whichever way they end.
#pragma once

#include "core/slice.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
    Slice rest;
    char end;
    size_t number; // of the line last given
} TextLines;

static inline TextLines text_lines(Slice text)
{
    slice_skip(&text, BYTE_ORDER_MARK);
    return (TextLines){.rest = text,
                       .end = text.length && memchr(text.start, '\n', text.length) ? '\n' : '\r'};
}

static inline bool text_next_line(TextLines *lines, Slice *line)
{
    if (!lines->rest.length)
        return false;
    lines->number++;
    *line = slice_trim(slice_cut(&lines->rest, lines->end));
    return true;
}
