// Reads little-endian fields from memory. A failure sticks and later reads give 0, so read a
// whole record and test `failed` once; `at` then holds the offset to report.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size, at;
    bool failed;
} Cursor;

static inline size_t cursor_left(const Cursor *cursor)
{
    return cursor->size - cursor->at;
}

// The next `bytes` bytes, or NULL when there are not that many.
static inline const uint8_t *cursor_take(Cursor *cursor, size_t bytes)
{
    cursor->failed |= bytes > cursor_left(cursor);
    if (cursor->failed)
        return NULL;
    const uint8_t *start = cursor->data + cursor->at;
    cursor->at += bytes;
    return start;
}

static inline uint64_t cursor_unsigned(Cursor *cursor, size_t bytes)
{
    const uint8_t *start = cursor_take(cursor, bytes);
    uint64_t value = 0;
    for (size_t i = 0; start && i < bytes; i++)
        value |= (uint64_t)start[i] << (8 * i);
    return value;
}

static inline uint8_t cursor_u8(Cursor *cursor)
{
    return (uint8_t)cursor_unsigned(cursor, 1);
}

static inline uint16_t cursor_u16(Cursor *cursor)
{
    return (uint16_t)cursor_unsigned(cursor, 2);
}

static inline uint32_t cursor_u32(Cursor *cursor)
{
    return (uint32_t)cursor_unsigned(cursor, 4);
}

static inline float cursor_f32(Cursor *cursor)
{
    uint32_t bits = cursor_u32(cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// A u32 count of records. Fails if the bytes left cannot hold them, so it may size an allocation.
static inline uint32_t cursor_count(Cursor *cursor, size_t least_record_bytes)
{
    uint32_t records = cursor_u32(cursor);
    cursor->failed |= records > cursor_left(cursor) / least_record_bytes;
    return cursor->failed ? 0 : records;
}
