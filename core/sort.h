// Sorting by a 64-bit key in linear time, for lists too long for qsort.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key, value;
} Keyed;

// Items with equal keys keep their order.
void sort_by_key(Keyed *items, size_t count);
// The first of the sorted items from `first` on whose key is not below `key`, or `count`.
size_t seek_key(const Keyed *items, size_t first, size_t count, uint64_t key);
