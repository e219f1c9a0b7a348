#include "core/byte_source.h"

#include <errno.h>
#include <unistd.h>

static bool read_descriptor(void *context, char *buffer, size_t capacity, size_t *size,
                            Error *error)
{
    ssize_t got;
    do
        got = read(*(int *)context, buffer, capacity);
    while (got < 0 && errno == EINTR);
    if (got < 0)
        return FAIL(error, "cannot be read: %s" HINT "check the file and the disk that it is on",
                    strerror(errno));
    *size = (size_t)got;
    return true;
}

ByteSource byte_source_of_descriptor(int *descriptor)
{
    return (ByteSource){descriptor, read_descriptor};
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
