#include "core/sort.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

// A radix sort that passes over the bits that all keys share.
void sort_by_key(Keyed *items, size_t count)
{
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    Keyed *spare = mem_resize(NULL, count, sizeof *spare), *from = items, *to = spare;
    while (differing) {
        int shift = __builtin_ctzll(differing);
        size_t next[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            next[(from[i].key >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[next[(from[i].key >> shift) % DIGITS]++] = from[i];
        Keyed *sorted = to;
        to = from;
        from = sorted;
        differing &= ~((uint64_t)(DIGITS - 1) << shift);
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    free(spare);
}

size_t seek_key(const Keyed *items, size_t first, size_t count, uint64_t key)
{
    for (size_t end = count; first < end && items[first].key < key;) {
        size_t middle = first + (end - first) / 2;
        if (items[middle].key < key)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}
