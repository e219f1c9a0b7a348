#include "core/array.h"

#include "core/slice.h"

#include <string.h>

enum { FIRST_CAPACITY = 8 };

void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t doubled = *capacity ? *capacity * 2 : FIRST_CAPACITY;
    *capacity = needed > doubled ? needed : doubled;
    return mem_resize(items, *capacity, item_size);
}

void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}

void strings_add(Strings *strings, const char *text)
{
    ARRAY_PUSH(*strings, mem_string(text));
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(Strings *strings)
{
    ARRAY_SORT(*strings, compare_strings);
}

void strings_free(Strings *strings)
{
    ARRAY_EACH(char *, text, *strings)
        free(*text);
    ARRAY_FREE(*strings);
}

size_t strings_find(const Strings *strings, const char *text)
{
    size_t index = 0;
    while (index < strings->count && strcmp(strings->items[index], text) != 0)
        index++;
    return index;
}

void strings_split(Strings *strings, const char *text, char separator)
{
    Slice rest = slice_of(text);
    while (rest.length) {
        Slice piece = slice_trim(slice_cut(&rest, separator));
        if (piece.length)
            ARRAY_PUSH(*strings, mem_substring(piece.start, piece.length));
    }
}
