// Allocation that cannot fail: running out of memory ends the program with a message and status 2.
// Readers therefore check a count against their input before it sizes an allocation.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define NEVER_NULL __attribute__((returns_nonnull))

// Every result is released with free().
NEVER_NULL void *mem_zeroed(size_t count, size_t item_size);
NEVER_NULL void *mem_resize(void *block, size_t count, size_t item_size);
NEVER_NULL void *mem_copy(const void *items, size_t count, size_t item_size);
NEVER_NULL char *mem_string(const char *text);
NEVER_NULL char *mem_substring(const char *text, size_t length);
NEVER_NULL PRINTF_LIKE(1) char *mem_format(const char *format, ...);

// For a library call that reports it has no memory.
_Noreturn void mem_exhausted(void);
