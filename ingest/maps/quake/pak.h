// Quake's PAK archives. A map in one is named as if the archive were a folder:
// id1/pak1.pak/maps/dm4.bsp. Only the directory and that map are read.
#pragma once

#include "core/error.h"
#include "core/text.h"

// Whether `path` is an archive, or a name inside one.
bool pak_holds(const char *path);

// The path of that archive, which the caller frees; else NULL.
char *pak_archive_of(const char *path);

// Reads a map into the empty `contents`. The archive's own path will do when it holds only one.
bool pak_read_map(const char *path, Text *contents, Error *error);

// Adds the path of each map in an archive; nothing for any other file, or a damaged archive.
void pak_list_maps(const char *archive, Strings *paths);
