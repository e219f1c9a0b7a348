// Unpacks gzip with ISA-L, for its speed. libarchive also does not test gzip's checksum.
#pragma once

#include "core/byte_source.h"

typedef struct Gunzip Gunzip;

NEVER_NULL Gunzip *gunzip_new(ByteSource packed);
ByteSource gunzip_source(Gunzip *gunzip);
void gunzip_free(Gunzip *gunzip);

#define DAMAGED_ARCHIVE_HINT HINT "copy or pack it again, or unpack what can be saved"
