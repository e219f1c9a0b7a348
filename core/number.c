#include "core/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_DIGITS = 18, LONGEST_NUMBER_BYTES = 400 };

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

const double POWERS_OF_TEN[EXACT_POWERS_OF_TEN] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

// Exact digits over an exact power of ten round correctly in one division. In a wider type they are
// rounded twice, which goes wrong only when the first result lies midway between two doubles.
bool number_from_digits(uint64_t digits, size_t decimals, double *value)
{
    if (decimals >= EXACT_POWERS_OF_TEN || digits > INT64_MAX)
        return false;
    if (digits < 1ULL << DBL_MANT_DIG) {
        *value = (double)(int64_t)digits / POWERS_OF_TEN[decimals];
        return true;
    }
    long double wide = (long double)(int64_t)digits / POWERS_OF_TEN[decimals];
    *value = (double)wide;
    long double mirrored = 2 * wide - *value;
    return LDBL_MANT_DIG >= 64 && (wide == *value || (double)mirrored != mirrored);
}

bool number_parse(Slice text, double *value)
{
    if (!text.length)
        return false;
    bool negative = text.start[0] == '-', after_point = false;
    uint64_t mantissa = 0;
    size_t digits = 0, decimals = 0;
    for (size_t at = negative; at < text.length; at++) {
        char byte = text.start[at];
        if (byte >= '0' && byte <= '9' && digits < MOST_DIGITS) {
            mantissa = mantissa * 10 + (uint64_t)(byte - '0');
            digits++;
            decimals += after_point;
        } else if (byte == '.' && !after_point) {
            after_point = true;
        } else {
            return parse_with_strtod(text, value);
        }
    }
    double magnitude;
    if (!number_from_digits(mantissa, decimals, &magnitude))
        return parse_with_strtod(text, value);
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
