#include "core/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void mem_exhausted(void)
{
    fputs("snag: out of memory\n  hint: pass fewer files at once, or lower --jobs\n", stderr);
    exit(2);
}

void *mem_zeroed(size_t count, size_t item_size)
{
    void *block = calloc(count ? count : 1, item_size ? item_size : 1);
    if (!block)
        mem_exhausted();
    return block;
}

void *mem_resize(void *block, size_t count, size_t item_size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, item_size, &bytes))
        mem_exhausted();
    void *resized = realloc(block, bytes ? bytes : 1);
    if (!resized)
        mem_exhausted();
    return resized;
}

void *mem_copy(const void *items, size_t count, size_t item_size)
{
    void *copy = mem_resize(NULL, count, item_size);
    if (count)
        memcpy(copy, items, count * item_size);
    return copy;
}

char *mem_string(const char *text)
{
    return mem_substring(text, strlen(text));
}

char *mem_substring(const char *text, size_t length)
{
    char *copy = mem_zeroed(length + 1, 1);
    if (length)
        memcpy(copy, text, length);
    return copy;
}

char *mem_format(const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    if (length < 0)
        mem_exhausted();
    char *text = mem_resize(NULL, (size_t)length + 1, 1);
    vsnprintf(text, (size_t)length + 1, format, again);
    va_end(again);
    va_end(arguments);
    return text;
}
