#include "ingest/logs/io/decode.h"

size_t utf8_encode(unsigned code_point, char *bytes)
{
    static const unsigned lead_bits[] = {0, 0x00, 0xc0, 0xe0, 0xf0};
    size_t length = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3f));
    bytes[0] = (char)(lead_bits[length] | code_point);
    return length;
}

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
    if (!peek_start(&decoder->peek, source, error))
        return false;
    Slice head = {decoder->peek.head, decoder->peek.size};
    decoder->is_big_endian = slice_skip(&head, "\xfe\xff") || alternates_with_zeros(head, 0);
    decoder->is_utf16 =
        decoder->is_big_endian || slice_skip(&head, "\xff\xfe") || alternates_with_zeros(head, 1);
    while (!decoder->is_utf16 && slice_skip(&head, "\xef\xbb\xbf")) {
    }
    decoder->peek.given = decoder->peek.size - head.length;
    decoder->ends_lines_with_cr = head.length > 2 && memchr(head.start, '\r', head.length - 2) &&
                                  !memchr(head.start, '\n', head.length);
    decoder->high_surrogate = 0;
    decoder->undelivered = (Slice){0};
    return true;
}

// Half a pair is written as it stands, which is not UTF-8, but keeps distinct names distinct.
static size_t decode_unit(Decoder *decoder, unsigned unit, char *bytes)
{
    unsigned high = decoder->high_surrogate;
    decoder->high_surrogate = is_surrogate(unit, HIGH_SURROGATES) ? unit : 0;
    if (high && is_surrogate(unit, LOW_SURROGATES))
        return utf8_encode(join_surrogates(high, unit), bytes);
    size_t length = high ? utf8_encode(high, bytes) : 0;
    return length + (decoder->high_surrogate ? 0 : utf8_encode(unit, bytes + length));
}

static bool decode_more(Decoder *decoder, Error *error)
{
    unsigned char units[PEEK_BYTES];
    size_t size, length = 0, high_byte = decoder->is_big_endian ? 0 : 1;
    if (!byte_source_fill(peek_source(&decoder->peek), (char *)units, sizeof units, &size, error))
        return false;
    for (size_t i = 0; i + 1 < size; i += 2)
        length +=
            decode_unit(decoder, (unsigned)units[i + high_byte] << 8 | units[i + 1 - high_byte],
                        decoder->decoded + length);
    decoder->undelivered = (Slice){decoder->decoded, length};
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
