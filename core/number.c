#include "core/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXACT_DIGITS = 15, LONGEST_NUMBER_BYTES = 400 };

static bool parse_with_strtod(Slice text, double *value)
{
    char copy[LONGEST_NUMBER_BYTES + 1];
    if (text.length > LONGEST_NUMBER_BYTES)
        return false;
    memcpy(copy, text.start, text.length);
    copy[text.length] = '\0';
    // strtod alone would also take hexadecimal, "inf" and leading blanks.
    if (strspn(copy, "0123456789+-.eE") != text.length)
        return false;
    char *end;
    *value = strtod(copy, &end);
    return end == copy + text.length && isfinite(*value);
}

// Up to 15 digits and a power of ten are both exact doubles, so one division rounds correctly.
bool number_parse(Slice text, double *value)
{
    static const double powers[EXACT_DIGITS + 1] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (!text.length)
        return false;
    bool negative = text.start[0] == '-', after_point = false;
    int64_t mantissa = 0;
    size_t digits = 0, decimals = 0;
    for (size_t at = negative; at < text.length; at++) {
        char byte = text.start[at];
        if (byte >= '0' && byte <= '9' && digits < EXACT_DIGITS) {
            mantissa = mantissa * 10 + (byte - '0');
            digits++;
            decimals += after_point;
        } else if (byte == '.' && !after_point) {
            after_point = true;
        } else {
            return parse_with_strtod(text, value);
        }
    }
    double magnitude = (double)mantissa / powers[decimals];
    *value = negative ? -magnitude : magnitude;
    return digits > 0;
}

bool number_parse_list(Slice text, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text = slice_trim(text);
        if (i > 0 && slice_skip(&text, ","))
            text = slice_trim(text);
        size_t length = 0;
        while (length < text.length && text.start[length] != ',' && !is_blank(text.start[length]))
            length++;
        if (!number_parse((Slice){text.start, length}, &values[i]))
            return false;
        text = (Slice){text.start + length, text.length - length};
    }
    return slice_trim(text).length == 0;
}

void number_write(float value, Text *text)
{
    char digits[32];
    double read = 0;
    for (int precision = 7; precision <= 9; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value == 0 ? 0 : value);
        if (number_parse(slice_of(digits), &read) && (float)read == value)
            break;
    }
    text_add(text, digits);
}
