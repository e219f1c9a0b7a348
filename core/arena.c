#include "core/arena.h"

enum { FIRST_CHUNK_BYTES = 16 << 10 };

void arena_add_chunk(Arena *arena, size_t least_bytes)
{
    arena->chunk_bytes =
        least_bytes + (arena->chunk_bytes ? 2 * arena->chunk_bytes : FIRST_CHUNK_BYTES);
    arena->used_bytes = 0;
    ARRAY_PUSH(arena->chunks, mem_resize(NULL, arena->chunk_bytes, 1));
}

void arena_clear(Arena *arena)
{
    arena->used_bytes = 0;
    if (arena->chunks.count < 2)
        return;
    for (size_t i = 0; i + 1 < arena->chunks.count; i++)
        free(arena->chunks.items[i]);
    arena->chunks.items[0] = ARRAY_LAST(arena->chunks);
    arena->chunks.count = 1;
}

void arena_free(Arena *arena)
{
    for (size_t i = 0; i < arena->chunks.count; i++)
        free(arena->chunks.items[i]);
    free(arena->chunks.items);
    *arena = (Arena){0};
}
