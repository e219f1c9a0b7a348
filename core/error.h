// Errors and warnings. Library code fills them in; only cli/ prints them, made printable.
// A message names the place and what was found, then a hint: "...found X" HINT "do Y".
#pragma once

#include "core/array.h"

#include <stdbool.h>

#define HINT "\n  hint: "

enum { ERROR_BYTES = 4096 };

typedef struct {
    char text[ERROR_BYTES];
} Error;

// Arguments may point into `error->text`, to add context to an error.
PRINTF_LIKE(2) void error_set(Error *error, const char *format, ...);
PRINTF_LIKE(4)
void error_set_at(Error *error, const char *path, size_t line, const char *format, ...);

// Set the error and yield false: `return FAIL(error, ...)`.
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_AT(...) (error_set_at(__VA_ARGS__), false)

typedef struct {
    const char *code; // a string literal; scripts match on it
    char *text;       // one line, ending with the next step
} Warning;

typedef ARRAY(Warning) Warnings;

// A warning that is already in the list is not added again.
PRINTF_LIKE(3) void warn(Warnings *warnings, const char *code, const char *format, ...);
void warnings_append(Warnings *warnings, const Warnings *more);
void warnings_free(Warnings *warnings);
