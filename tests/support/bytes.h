// Writes little-endian fields, for tests that make binary files.
#pragma once

#include "core/text.h"

#include <stdint.h>

static inline void put_unsigned(Text *out, uint32_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        text_add_char(out, (char)(value >> (8 * i)));
}

static inline void put_zeros(Text *out, size_t bytes)
{
    while (bytes--)
        text_add_char(out, 0);
}

static inline void put_floats(Text *out, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        put_unsigned(out, bits, sizeof bits);
    }
}

static inline void put_words(Text *out, const int32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_unsigned(out, (uint32_t)values[i], sizeof *values);
}

#define PUT_FLOATS(out, ...) \
    put_floats(out, (float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))
#define PUT_WORDS(out, ...) \
    put_words(out, (int32_t[]){__VA_ARGS__}, COUNT_OF(((int32_t[]){__VA_ARGS__})))
