// The files that a mapper packed into a Source map, which are a ZIP archive in one of its lumps.
#pragma once

#include "core/names.h"
#include "ingest/maps/source/lumps.h"

typedef struct {
    Names keys;           // as game_file_key gives them
    ARRAY(Text) contents; // by the key's id
} PackedFiles;

// Unpacks the files whose keys are `wanted` into the zeroed `files`. Free them in either case: on
// failure they are those that came before the damage.
bool pak_lump_unpack(const Vbsp *map, bool (*wanted)(const char *key), PackedFiles *files,
                     Error *error);
void packed_files_free(PackedFiles *files);
