// A string interner: each distinct name gets the next id, from 0. A zeroed Names is empty.
#pragma once

#include "core/array.h"
#include "core/slice.h"

#include <stdint.h>

#define NO_NAME UINT32_MAX

typedef struct {
    ARRAY(Slice) texts; // by id; owned, ended by NUL, and never moved
    uint32_t *slots;    // open addressing: id + 1, or 0 for empty
    size_t slot_count;
} Names;

uint32_t names_intern(Names *names, Slice name);
uint32_t names_find(const Names *names, Slice name); // NO_NAME when absent
void names_free(Names *names);

static inline uint32_t names_count(const Names *names)
{
    return (uint32_t)names->texts.count;
}

static inline const char *names_text(const Names *names, uint32_t id)
{
    return names->texts.items[id].start;
}

uint64_t hash_bytes(Slice bytes);
