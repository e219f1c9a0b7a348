// Gives a text file as the readers expect it: UTF-16 as UTF-8, no byte-order mark, and LF where
// lines end in CR alone. Any other bytes pass unchanged.
#pragma once

#include "core/byte_source.h"

typedef struct {
    Peek peek;
    bool is_utf16, is_big_endian, ends_lines_with_cr;
    unsigned high_surrogate; // waiting for its other half, or 0
    char decoded[2 * PEEK_BYTES];
    Slice undelivered;
} Decoder;

bool decoder_start(Decoder *decoder, ByteSource source, Error *error);
ByteSource decoder_source(Decoder *decoder);

// Whether decoded bytes look like text, and not a picture or a mesh.
bool looks_like_text(Slice head);

enum {
    LONGEST_UTF8_BYTES = 4,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10
};

static inline bool is_surrogate(unsigned unit, unsigned half)
{
    return unit >> SURROGATE_BITS == half >> SURROGATE_BITS;
}

static inline unsigned join_surrogates(unsigned high, unsigned low)
{
    return 0x10000 + ((high - HIGH_SURROGATES) << SURROGATE_BITS) + (low - LOW_SURROGATES);
}

// Writes a code point, and gives the number of bytes.
size_t utf8_encode(unsigned code_point, char *bytes);
