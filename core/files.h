// Paths, folders, and files small enough to hold whole (meshes and settings, never logs).
#pragma once

#include "core/error.h"
#include "core/text.h"

// Reads all of `path` into the empty `contents`. A file over `limit_bytes` is an error.
bool file_read_all(const char *path, size_t limit_bytes, Text *contents, Error *error);

// Adds `length` bytes from `offset` to `contents`. A file that ends before them is an error.
bool file_read_range(const char *path, size_t offset, size_t length, Text *contents, Error *error);

bool path_is_folder(const char *path);
bool path_is_regular(const char *path);
bool path_exists(const char *path);
bool path_same_file(const char *a, const char *b);

// What follows the last slash.
const char *path_name(const char *path);
bool path_has_ending(const char *path, const char *ending); // such as ".png", in either case

// The caller frees the result.
NEVER_NULL char *path_join(const char *folder, const char *name);
// Likewise: where `name` leads from the folder of `file`, unless it is absolute.
NEVER_NULL char *path_beside(const char *file, const char *name);
// Likewise: the longest start of `path` that exists, such as the archive that holds a member.
NEVER_NULL char *path_existing_part(const char *path);

// Adds the regular files under `folder`, in byte order of their names. Hidden entries are
// passed over; links are followed, and each folder is entered once.
bool folder_list(const char *folder, Strings *files, Warnings *warnings, Error *error);

// Creates `folder` and any missing parents.
bool folder_create(const char *folder, Error *error);
