// A CSV of expected values, without quoting, read apart from the product's own CSV code.
#pragma once

#include "core/array.h"
#include "navref/vec.h"

typedef struct {
    Strings header;
    Strings cells;
    size_t rows;
} Sheet;

Sheet sheet_read(const char *path);
Sheet sheet_parse(const char *text);
const char *sheet_text(const Sheet *sheet, size_t row, const char *column);
double sheet_number(const Sheet *sheet, size_t row, const char *column); // NAN when empty
NavVec sheet_point(const Sheet *sheet, size_t row, const char *prefix);  // of PREFIXx, y and z
void sheet_free(Sheet *sheet);
