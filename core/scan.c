#include "core/scan.h"

char *copy_in_lower_case(Slice text)
{
    char *copy = mem_substring(text.start, text.length);
    for (size_t i = 0; i < text.length; i++)
        copy[i] = lower_case(copy[i]);
    return copy;
}

char *copy_with_plain_spaces(Slice text)
{
    char *plain = mem_substring(text.start, text.length), *end = plain;
    while (text.length) {
        bool is_space = slice_skip(&text, NO_BREAK_SPACE) || slice_skip(&text, NARROW_SPACE);
        *end++ = (char)(is_space ? ' ' : text.start[0]);
        text = scan_after(text, !is_space);
    }
    *end = '\0';
    return plain;
}
