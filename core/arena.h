// Many small allocations that never move and are released together. A zeroed arena is empty.
#pragma once

#include "core/array.h"
#include "core/slice.h"

typedef struct {
    ARRAY(char *) chunks;
    size_t chunk_bytes, used_bytes; // of the last chunk, which is the largest
} Arena;

void arena_add_chunk(Arena *arena, size_t least_bytes);

// Not zeroed; aligned for pointers and doubles.
NEVER_NULL static inline void *arena_take(Arena *arena, size_t bytes)
{
    bytes = (bytes + sizeof(double) - 1) & ~(sizeof(double) - 1);
    if (bytes >= arena->chunk_bytes - arena->used_bytes)
        arena_add_chunk(arena, bytes);
    char *start = ARRAY_LAST(arena->chunks) + arena->used_bytes;
    arena->used_bytes += bytes;
    return start;
}

static inline Slice arena_copy(Arena *arena, Slice text)
{
    if (!text.length)
        return (Slice){0};
    return (Slice){memcpy(arena_take(arena, text.length), text.start, text.length), text.length};
}

// Releases every allocation, and keeps some memory for the next ones.
void arena_clear(Arena *arena);
void arena_free(Arena *arena);
