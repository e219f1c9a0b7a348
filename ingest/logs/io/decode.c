#include "ingest/logs/io/decode.h"

#include <errno.h>
#include <stdint.h>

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
    const char *utf16 = slice_skip(&head, "\xfe\xff") || alternates_with_zeros(head, 0) ? "UTF-16BE"
                        : slice_skip(&head, "\xff\xfe") || alternates_with_zeros(head, 1)
                            ? "UTF-16LE"
                            : NULL;
    while (!utf16 && slice_skip(&head, "\xef\xbb\xbf")) {
    }
    decoder->peek.given = decoder->peek.size - head.length;
    decoder->ends_lines_with_cr = head.length > 2 && memchr(head.start, '\r', head.length - 2) &&
                                  !memchr(head.start, '\n', head.length);
    if (!utf16)
        return true;
    // A game that cuts a name short can leave half of a surrogate pair.
    decoder->converter = iconv_open("UTF-8//IGNORE", utf16);
    decoder->is_utf16 = (intptr_t)decoder->converter != -1;
    return decoder->is_utf16 ||
           FAIL(error, "is %s, which this system cannot convert: %s" HINT "save it as UTF-8", utf16,
                strerror(errno));
}

void decoder_end(Decoder *decoder)
{
    if (decoder->is_utf16)
        iconv_close(decoder->converter);
}

static bool decode_more(Decoder *decoder, Error *error)
{
    char *out = decoder->decoded;
    for (size_t got = 1; got && out == decoder->decoded;) {
        char *in = decoder->encoded;
        if (!byte_source_fill(peek_source(&decoder->peek), in + decoder->left_over,
                              sizeof decoder->encoded - decoder->left_over, &got, error))
            return false;
        size_t room = sizeof decoder->decoded;
        decoder->left_over += got;
        iconv(decoder->converter, &in, &decoder->left_over, &out, &room);
        memmove(decoder->encoded, in, decoder->left_over);
    }
    decoder->undelivered = (Slice){decoder->decoded, (size_t)(out - decoder->decoded)};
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
