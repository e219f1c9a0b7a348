// Valve's VPK archives: a directory file, with numbered files beside it that hold the data.
#pragma once

#include "ingest/maps/map_input.h"

typedef struct {
    char *name; // as stored, such as "models/crate.phy"
    uint32_t crc, offset, length;
    uint16_t archive;
    Slice preload; // the first bytes of the file
} VpkEntry;

typedef struct {
    char *path;
    uint32_t version;
    size_t data_start; // of what the directory file itself holds
    Text tree;
    ARRAY(VpkEntry) entries;
} Vpk;

bool vpk_recognise(Slice head);

// Reads only the directory. Close it whether or not this succeeds.
bool vpk_open(const char *path, Vpk *vpk, Error *error);
void vpk_close(Vpk *vpk);

// Reads an entry into the empty `contents`, and tests its checksum. Safe on any thread.
bool vpk_read(const Vpk *vpk, const VpkEntry *entry, size_t limit_bytes, Text *contents,
              Error *error);
