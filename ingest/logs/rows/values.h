// Numbers, times, positions and truths as people and spreadsheets write them.
#pragma once

#include "core/number.h"

// What a file's cells have shown about its decimal mark. Zeroed, they have shown nothing.
typedef struct {
    size_t points, commas; // cells that make sense only with that mark
    bool doubts_point;     // a lone "1.234" could be thousands, as in a file of semicolons
} Notation;

void notation_observe(Notation *notation, Slice cell);

typedef enum {
    VALUE_READ,
    VALUE_MISSING,   // empty, NA, NaN, inf, null and the like
    VALUE_AMBIGUOUS, // 1,234 in a file that does not show its decimal mark
    VALUE_BAD,
} ValueStatus;

#define AMBIGUOUS_NUMBER_ADVICE                                     \
    "in which the mark may be a decimal one or may group thousands" \
    "\n  hint: save the numbers without thousands separators, and with a decimal point"

ValueStatus value_number(Slice cell, const Notation *notation, double *value);

// For a cell apart from its file: false too when its mark could mean either.
static inline bool value_lone_number(Slice cell, double *value)
{
    return cell.length &&
           (number_parse(cell, value) || value_number(cell, &(Notation){0}, value) == VALUE_READ);
}

// Three numbers: "1 2 3", "(1, 2, 3)", "[1;2;3]", "X=1 Y=2 Z=3", "Vector3(1, 2, 3)".
// If it `may_be_flat`, also two that are seen to be whole, "(1, 2)" or "X=1 Y=2", with NAN for z.
ValueStatus value_vector(Slice cell, const Notation *notation, bool may_be_flat, double axes[3]);

#define SECONDS_PER_DAY 86400.0

// Seconds in "1:02.5" or "13:01:02.500", or since 1970 when a date comes first. A date has its
// year first or last; in the second case it is read as month/day if it can be, or day.month.
bool value_clock(Slice cell, double *seconds);

// Trims blanks, no-break spaces among them.
Slice value_trim(Slice cell);

bool value_equals(Slice cell, const char *plain);

bool value_is_true(Slice cell);
bool value_is_false(Slice cell);
