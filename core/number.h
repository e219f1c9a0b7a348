// Decimal numbers in text, whatever the locale.
#pragma once

#include "core/text.h"

#include <stdint.h>

// The whole of `text` as a finite number, such as -207.5 or 1e3; the value is strtod's.
bool number_parse(Slice text, double *value);

enum { EXACT_POWERS_OF_TEN = 23 }; // that a double holds

extern const double POWERS_OF_TEN[EXACT_POWERS_OF_TEN];

// `digits` over ten to the power `decimals`, rounded as strtod would. False where only strtod can
// tell.
bool number_from_digits(uint64_t digits, size_t decimals, double *value);

// Exactly `count` numbers, separated by commas or blanks: "200,-900,24".
bool number_parse_list(Slice text, double *values, size_t count);

// Adds the fewest digits that read back as the same float.
void number_write(float value, Text *text);
