// Bytes that can be read once, in order: a file, a pipe, a member of an archive.
#pragma once

#include "core/error.h"
#include "core/slice.h"

#include <stdio.h>

typedef struct {
    void *context;
    // Gives at least one byte unless the source has ended. The error says why, but not where.
    bool (*read)(void *context, char *buffer, size_t capacity, size_t *size, Error *error);
} ByteSource;

// Both borrow their argument, and use it up as they are read.
ByteSource byte_source_of_stream(FILE *stream);
ByteSource byte_source_of_slice(Slice *bytes);

// Reads until the buffer is full or the source ends.
bool byte_source_fill(ByteSource source, char *buffer, size_t capacity, size_t *size, Error *error);

enum { PEEK_BYTES = 4096 };

// Shows the start of a source without using it up.
typedef struct {
    ByteSource rest;
    char head[PEEK_BYTES];
    size_t size, given;
} Peek;

bool peek_start(Peek *peek, ByteSource source, Error *error);

// The head from `given` on, then the rest.
ByteSource peek_source(Peek *peek);
