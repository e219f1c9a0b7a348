#include "ingest/logs/io/gunzip.h"

#include <zlib.h>

enum { INPUT_BYTES = 16 << 10, GZIP_WINDOW_BITS = MAX_WBITS + 16, LARGEST_STEP_BYTES = 1 << 30 };

struct Gunzip {
    ByteSource packed;
    z_stream stream;
    bool between_members; // gzip files joined end to end are one file
    char input[INPUT_BYTES];
};

Gunzip *gunzip_new(ByteSource packed)
{
    Gunzip *gunzip = mem_zeroed(1, sizeof *gunzip);
    gunzip->packed = packed;
    if (inflateInit2(&gunzip->stream, GZIP_WINDOW_BITS) != Z_OK)
        mem_exhausted();
    return gunzip;
}

static bool refill(Gunzip *gunzip, Error *error)
{
    size_t got;
    if (!gunzip->packed.read(gunzip->packed.context, gunzip->input, INPUT_BYTES, &got, error))
        return false;
    gunzip->stream.next_in = (Bytef *)gunzip->input;
    gunzip->stream.avail_in = (uInt)got;
    return got || gunzip->between_members ||
           FAIL(error, "the gzip data is cut short" DAMAGED_ARCHIVE_MEND);
}

static bool read_unpacked(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    Gunzip *gunzip = context;
    z_stream *stream = &gunzip->stream;
    uInt room = capacity < LARGEST_STEP_BYTES ? (uInt)capacity : LARGEST_STEP_BYTES;
    stream->next_out = (Bytef *)buffer;
    stream->avail_out = room;
    while (stream->avail_out == room) {
        if (!stream->avail_in && !refill(gunzip, error))
            return false;
        if (!stream->avail_in)
            break;
        if (gunzip->between_members && *stream->next_in == 0) { // tar pads what it packs
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        int status = inflate(stream, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            mem_exhausted();
        if (status != Z_OK && status != Z_STREAM_END)
            return FAIL(error, "the gzip data is damaged: %s" DAMAGED_ARCHIVE_MEND,
                        stream->msg ? stream->msg : zError(status));
        gunzip->between_members = status == Z_STREAM_END;
        if (gunzip->between_members)
            inflateReset(stream);
    }
    *size = room - stream->avail_out;
    return true;
}

ByteSource gunzip_source(Gunzip *gunzip)
{
    return (ByteSource){gunzip, read_unpacked};
}

void gunzip_free(Gunzip *gunzip)
{
    inflateEnd(&gunzip->stream);
    free(gunzip);
}
