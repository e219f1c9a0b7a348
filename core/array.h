// Growable typed arrays. A zeroed array is empty and ready to use.
#pragma once

#include "core/memory.h"

#include <stdlib.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declarators.
#define ARRAY(Type)      \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

#define ARRAY_EACH(Type, item, array) \
    for (Type *item = (array).items; (array).count && item < (array).items + (array).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

// Makes room for `more` items. Pointers into the array do not survive this or ARRAY_PUSH.
#define ARRAY_RESERVE(array, more)                                                           \
    ((array).items = array_reserve((array).items, &(array).capacity, (array).count + (more), \
                                   sizeof *(array).items))

// The value must not read the array that it is pushed on.
#define ARRAY_PUSH(array, ...) \
    (void)(ARRAY_RESERVE(array, 1), (array).items[(array).count++] = (__VA_ARGS__))

#define ARRAY_LAST(array) ((array).items[(array).count - 1])

#define ARRAY_SORT(array, compare) \
    array_sort((array).items, (array).count, sizeof *(array).items, compare)

#define ARRAY_FREE(array) \
    (void)(free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

// -1, 0 or 1, for comparison functions.
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

NEVER_NULL void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

NEVER_NULL static inline void *array_reserve(void *items, size_t *capacity, size_t needed,
                                             size_t item_size)
{
    return items && needed <= *capacity ? items : array_grow(items, capacity, needed, item_size);
}

// As qsort, but equal items keep their order, and the array may be empty.
void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

// Strings that the array owns.
typedef ARRAY(char *) Strings;

void strings_add(Strings *strings, const char *text);
void strings_sort(Strings *strings);
void strings_free(Strings *strings);

// The index of `text`, or `strings->count` when it is not there.
size_t strings_find(const Strings *strings, const char *text);

// Adds each non-empty piece of `text` between separators, without outer blanks.
void strings_split(Strings *strings, const char *text, char separator);
