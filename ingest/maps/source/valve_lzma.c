#include "ingest/maps/source/valve_lzma.h"

#include "ingest/maps/map_input.h"

#include <lzma.h>

enum { LARGEST_UNPACKED_BYTES = 256 << 20, PROPERTY_BYTES = 5 };

bool valve_lzma_recognise(Slice bytes)
{
    return slice_skip(&bytes, "LZMA");
}

// The stream has no end marker, so a full output is success.
static bool decode(const uint8_t *properties, lzma_stream *stream)
{
    lzma_filter filters[] = {{.id = LZMA_FILTER_LZMA1}, {.id = LZMA_VLI_UNKNOWN}};
    if (lzma_properties_decode(filters, NULL, properties, PROPERTY_BYTES) != LZMA_OK)
        return false;
    lzma_options_lzma *options = filters[0].options;
    if (options->dict_size > stream->avail_out) // more would only waste memory
        options->dict_size = (uint32_t)stream->avail_out;
    lzma_ret status = lzma_raw_decoder(stream, filters);
    while (status == LZMA_OK && stream->avail_out)
        status = lzma_code(stream, LZMA_RUN);
    bool whole = !stream->avail_out;
    lzma_end(stream);
    free(options);
    return whole;
}

char *valve_lzma_unpack(Slice wrapped, size_t *length)
{
    if (!slice_skip(&wrapped, "LZMA"))
        return NULL;
    Cursor cursor = cursor_over(wrapped);
    uint32_t unpacked_bytes = cursor_u32(&cursor), packed_bytes = cursor_u32(&cursor);
    const uint8_t *properties = cursor_take(&cursor, PROPERTY_BYTES);
    const uint8_t *packed = cursor_take(&cursor, packed_bytes);
    if (cursor.failed || unpacked_bytes > LARGEST_UNPACKED_BYTES)
        return NULL;

    char *unpacked = mem_zeroed((size_t)unpacked_bytes + 1, 1);
    lzma_stream stream = {.next_in = packed,
                          .avail_in = packed_bytes,
                          .next_out = (uint8_t *)unpacked,
                          .avail_out = unpacked_bytes};
    if (!decode(properties, &stream)) {
        free(unpacked);
        return NULL;
    }
    *length = unpacked_bytes;
    return unpacked;
}
