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

typedef int Comparison(const void *, const void *);

// qsort is stable on some systems only. `spare` has room for the first half.
static void merge_sort(char *items, size_t count, size_t size, Comparison *compare, char *spare)
{
    if (count < 2)
        return;
    size_t half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(items, half, size, compare, spare);
    merge_sort(right, count - half, size, compare, spare);
    if (compare(right - size, right) <= 0)
        return;
    char *left = memcpy(spare, items, half * size), *left_end = spare + half * size;
    for (; left < left_end && right < end; items += size) {
        char **next = compare(left, right) <= 0 ? &left : &right;
        memcpy(items, *next, size);
        *next += size;
    }
    memcpy(items, left, (size_t)(left_end - left));
}

void array_sort(void *items, size_t count, size_t item_size, Comparison *compare)
{
    if (count < 2)
        return;
    char *spare = mem_resize(NULL, count / 2, item_size);
    merge_sort(items, count, item_size, compare, spare);
    free(spare);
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
