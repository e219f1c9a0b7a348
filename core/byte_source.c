#include "core/byte_source.h"

#include <errno.h>

static bool read_stream(void *stream, char *buffer, size_t capacity, size_t *size, Error *error)
{
    *size = fread(buffer, 1, capacity, stream);
    return !ferror(stream) ||
           FAIL(error, "cannot be read: %s" HINT "check the file and the disk that it is on",
                strerror(errno));
}

ByteSource byte_source_of_stream(FILE *stream)
{
    return (ByteSource){stream, read_stream};
}

static bool read_slice(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    (void)error;
    Slice *rest = context;
    *size = rest->length < capacity ? rest->length : capacity;
    if (*size) {
        memcpy(buffer, rest->start, *size);
        *rest = (Slice){rest->start + *size, rest->length - *size};
    }
    return true;
}

ByteSource byte_source_of_slice(Slice *bytes)
{
    return (ByteSource){bytes, read_slice};
}

bool byte_source_fill(ByteSource source, char *buffer, size_t capacity, size_t *size, Error *error)
{
    *size = 0;
    for (size_t got = 1; got && *size < capacity; *size += got) {
        if (!source.read(source.context, buffer + *size, capacity - *size, &got, error))
            return false;
    }
    return true;
}

bool peek_start(Peek *peek, ByteSource source, Error *error)
{
    peek->rest = source;
    peek->given = 0;
    return byte_source_fill(source, peek->head, PEEK_BYTES, &peek->size, error);
}

static bool read_peeked(void *context, char *buffer, size_t capacity, size_t *size, Error *error)
{
    Peek *peek = context;
    if (peek->given == PEEK_BYTES)
        return peek->rest.read(peek->rest.context, buffer, capacity, size, error);
    Slice head = {peek->head + peek->given, peek->size - peek->given};
    read_slice(&head, buffer, capacity, size, error);
    peek->given += *size;
    return true;
}

ByteSource peek_source(Peek *peek)
{
    return (ByteSource){peek, read_peeked};
}
