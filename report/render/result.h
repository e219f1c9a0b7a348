// A command's answer in every shape that --format can ask for.
#pragma once

#include "report/render/json.h"

typedef enum { FORMAT_TEXT, FORMAT_MARKDOWN, FORMAT_CSV, FORMAT_JSON, FORMAT_COUNT } Format;

extern const char *const FORMAT_NAMES[FORMAT_COUNT];

typedef struct {
    Document document; // for people
    Table csv;         // the main table, a number a cell
    json_t *json;      // an object, without "schema" and "warnings"
} Result;

Result result_new(void);
void result_free(Result *result);

// Markdown ends with the warnings, since whoever reads a pull request cannot see the terminal.
void result_render(Result *result, Format format, const Warnings *warnings, Text *out);

void document_add_warnings(Document *document, const Warnings *warnings);
