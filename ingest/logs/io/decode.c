#include "ingest/logs/io/decode.h"

#include "core/text_lines.h"

bool looks_like_text(Slice head)
{
    enum { LEAST_BYTES_PER_CONTROL = 20 };
    size_t length = head.length < PEEK_BYTES ? head.length : PEEK_BYTES, controls = 0;
    for (size_t i = 0; i < length; i++)
        controls += (unsigned char)head.start[i] < ' ' && !is_blank(head.start[i]) &&
                    head.start[i] != '\033';
    return controls * LEAST_BYTES_PER_CONTROL < length;
}

// Without a byte-order mark, UTF-16 shows as ASCII with a zero beside each byte.
static bool alternates_with_zeros(Slice head, size_t first_zero)
{
    enum { TESTED_BYTES = 16 };
    for (size_t i = 0; i < TESTED_BYTES; i++) {
        if (i == head.length || (head.start[i] == 0) != (i % 2 == first_zero))
            return false;
    }
    return true;
}

bool decoder_start(Decoder *decoder, ByteSource source, Error *error)
{
    *decoder = (Decoder){0};
    if (!peek_start(&decoder->peek, source, error))
        return false;
    Slice head = {decoder->peek.head, decoder->peek.size};
    bool is_big_endian = slice_skip(&head, "\xfe\xff") || alternates_with_zeros(head, 0);
    decoder->order = is_big_endian ? OS_BIG_ENDIAN : OS_LITTLE_ENDIAN;
    decoder->is_utf16 =
        is_big_endian || slice_skip(&head, "\xff\xfe") || alternates_with_zeros(head, 1);
    while (!decoder->is_utf16 && slice_skip(&head, BYTE_ORDER_MARK)) {
    }
    decoder->peek.given = decoder->peek.size - head.length;
    decoder->ends_lines_with_cr = head.length > 2 && memchr(head.start, '\r', head.length - 2) &&
                                  !memchr(head.start, '\n', head.length);
    return true;
}

static bool decode_more(Decoder *decoder, Error *error)
{
    for (size_t got = 1; got && !decoder->undelivered.length;) {
        if (!byte_source_fill(peek_source(&decoder->peek), decoder->encoded + decoder->left_over,
                              sizeof decoder->encoded - decoder->left_over, &got, error))
            return false;
        size_t size = decoder->left_over + got, used = size;
        size_t length = os_utf16_to_utf8(decoder->order, decoder->encoded, &used, decoder->decoded);
        if (length == SIZE_MAX)
            return FAIL(error,
                        "is UTF-16, which this system cannot convert" HINT "save it as UTF-8");
        decoder->undelivered = (Slice){decoder->decoded, length};
        decoder->left_over = size - used;
        memmove(decoder->encoded, decoder->encoded + used, decoder->left_over);
    }
    return true;
}

static bool read_decoded(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    Decoder *decoder = context;
    if (decoder->is_utf16 && !decoder->undelivered.length && !decode_more(decoder, error))
        return false;
    ByteSource text = decoder->is_utf16 ? byte_source_of_slice(&decoder->undelivered)
                                        : peek_source(&decoder->peek);
    if (!text.read(text.context, buffer, capacity, size, error))
        return false;
    for (size_t i = 0; decoder->ends_lines_with_cr && i < *size; i++) {
        if (buffer[i] == '\r')
            buffer[i] = '\n';
    }
    return true;
}

ByteSource decoder_source(Decoder *decoder)
{
    return (ByteSource){decoder, read_decoded};
}
