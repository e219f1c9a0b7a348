// Arrays that grow one item at a time and keep no capacity: it follows from the count.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// `items`, moved if need be, with room for one more than `count`. When there is no memory it sets
// `failed` and returns them as they were.
static inline void *nav_grow(void *items, uint32_t count, size_t item_size, bool *failed)
{
    bool full = (count & (count - 1)) == 0;
    if (*failed || !full)
        return items;
    void *moved = count <= INT32_MAX ? realloc(items, (count ? 2 * count : 1) * item_size) : NULL;
    *failed = !moved;
    return moved ? moved : items;
}

// Does nothing once `failed` is set.
#define NAV_APPEND(items, count, failed, ...)                            \
    (void)((items) = nav_grow(items, count, sizeof *(items), &(failed)), \
           (failed) || ((items)[(count)++] = (__VA_ARGS__), true))
