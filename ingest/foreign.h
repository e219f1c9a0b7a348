// Formats that snag does not read, but knows by name.
#pragma once

#include "core/slice.h"

// What the file that begins with `head` is, with a hint; the caller frees it. NULL for any other.
char *foreign_refusal(Slice head, const char *path);
