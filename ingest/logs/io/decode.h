// Gives a text file as the readers expect it: UTF-16 as UTF-8, no byte-order mark, and LF where
// lines end in CR alone. Any other bytes pass unchanged.
#pragma once

#include "core/byte_source.h"
#include "core/os.h"

typedef struct {
    Peek peek;
    bool is_utf16, ends_lines_with_cr;
    OsByteOrder order;
    char encoded[PEEK_BYTES], decoded[2 * PEEK_BYTES];
    size_t left_over; // in `encoded`: the start of a character that the next read ends
    Slice undelivered;
} Decoder;

bool decoder_start(Decoder *decoder, ByteSource source, Error *error);
ByteSource decoder_source(Decoder *decoder);

// Whether decoded bytes look like text, and not a picture or a mesh.
bool looks_like_text(Slice head);
