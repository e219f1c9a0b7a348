// The models of a Source game, loose or in VPKs, found as the game finds them. Like the game's own
// search paths, they are one list for the whole process.
//
// The places are listed beforehand, and a name from a map is only ever looked up in that list. So
// no name, in a map or in an archive, can lead to any other file.
#pragma once

#include "core/error.h"
#include "core/text.h"

// Adds a place to search, after the earlier ones: a folder with a gameinfo.txt, that file, any
// other folder that holds models/ or VPKs, or one VPK. Call it before any thread reads a map.
bool game_files_add(const char *path, Warnings *warnings, Error *error);
bool game_files_are_given(void);
void game_files_clear(void);

// A file's name as the game compares it: in lower case, with single slashes. The caller frees it.
char *game_file_key(Slice name);

// Whether a key is that of a .mdl or a .phy.
bool game_file_is_model(const char *key);

// Reads a model's file into the empty `contents`. `*path` then says where it is, and the caller
// frees it. Finding none is not an error: `*path` is NULL.
bool game_files_read(const char *key, Text *contents, char **path, Error *error);
