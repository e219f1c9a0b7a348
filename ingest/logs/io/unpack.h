// Streams the plain files out of any nest of compression and archives. Nothing is written to disk.
#pragma once

#include "core/byte_source.h"

typedef struct {
    const char *path; // the file's own, or "archive/member"
    bool in_archive;
    const char *refusal; // set for what cannot hold a log, such as an archive without files
    ByteSource bytes;    // otherwise; need not be read to its end
} PlainFile;

typedef bool PlainFileVisitor(void *context, const PlainFile *file, Error *error);

// Visits each plain file in `source`, which may itself be one.
bool unpack_source(const char *path, ByteSource source, PlainFileVisitor *visit, void *context,
                   Error *error);

// The same for a file, or standard input for "-".
bool unpack_file(const char *path, PlainFileVisitor *visit, void *context, Error *error);
