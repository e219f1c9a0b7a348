// A growable string. A zeroed Text is empty and ready to use.
#pragma once

#include "core/memory.h"
#include "core/slice.h"

#include <stdarg.h>

typedef struct {
    char *bytes; // ended by NUL; NULL until something is added
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_slice(Text *text, Slice slice);
void text_add_char(Text *text, char byte);
PRINTF_LIKE(2) void text_format(Text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_vformat(Text *text, const char *format,
                                                        va_list arguments);

// Makes room, so that adding this many more bytes does not move the text.
void text_reserve(Text *text, size_t more);

// Adds `separator` first unless the text is empty.
void text_add_item(Text *text, const char *separator, const char *item);

// Adds foreign bytes as valid UTF-8 that cannot steer a terminal: each control character
// (newlines too) and each byte that is not UTF-8 becomes \xNN, so distinct names stay distinct.
void text_add_printable(Text *text, Slice foreign);

// The same as a new string, which the caller frees.
NEVER_NULL char *text_printable(Slice foreign);

NEVER_NULL const char *text_string(const Text *text);

// Hands the string to the caller, who frees it, and leaves the text empty.
NEVER_NULL char *text_take(Text *text);

void text_clear(Text *text);
void text_free(Text *text);

// "" for one, else "s".
const char *plural(size_t count);
