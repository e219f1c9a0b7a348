// What the files of the Windows half share.
#pragma once

#include "core/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// The caller frees each of these.
wchar_t *windows_wide(const char *text);
char *windows_narrow(const wchar_t *text);
char *windows_full_path(const char *path);

// Sets errno from the last error, and gives false.
bool windows_fail(void);

HANDLE windows_handle(FILE *stream);
