#include "ingest/logs/rows/values.h"

#include "core/memory.h"
#include "core/number.h"
#include "core/scan.h"

#include <math.h>
#include <stdlib.h>

#define MINUS_SIGN "\xe2\x88\x92"
#define APOSTROPHE "\xe2\x80\x99"

enum { LONGEST_NUMBER_BYTES = 64, GROUP_DIGITS = 3 };

Slice value_trim(Slice cell)
{
    do
        cell = slice_trim(cell);
    while (slice_skip(&cell, NO_BREAK_SPACE) || scan_drop_suffix(&cell, NO_BREAK_SPACE));
    return cell;
}

bool value_equals(Slice cell, const char *plain)
{
    char *own = copy_with_plain_spaces(cell);
    bool equal = strcmp(own, plain) == 0;
    free(own);
    return equal;
}

static bool is_missing(Slice cell)
{
    return !cell.length ||
           scan_is_one_of(cell,
                          "na n/a #n/a <na> nan -nan +nan nan(ind) -nan(ind) 1.#qnan -1.#ind "
                          "1.#inf -1.#inf inf -inf +inf infinity -infinity null none nil - -- "
                          "\xe2\x80\x93 \xe2\x80\x94");
}

bool value_is_true(Slice cell)
{
    return scan_is_one_of(cell, "1 1.0 true yes y t");
}

bool value_is_false(Slice cell)
{
    return scan_is_one_of(cell, "0 0.0 false no n f");
}

static bool take_group_mark(Slice *rest, char decimal_mark)
{
    return slice_skip(rest, decimal_mark == '.' ? "," : ".") || slice_skip(rest, " ") ||
           slice_skip(rest, "'") || slice_skip(rest, NO_BREAK_SPACE) ||
           slice_skip(rest, NARROW_SPACE) || slice_skip(rest, APOSTROPHE);
}

// Reads the cell as a number with this decimal mark, whose thousands may be grouped.
static bool parse_with_mark(Slice cell, char decimal_mark, double *value)
{
    char plain[LONGEST_NUMBER_BYTES];
    size_t length = 0;
    if (!cell.length || cell.length > sizeof plain)
        return false;
    if (slice_skip(&cell, "-") || slice_skip(&cell, MINUS_SIGN))
        plain[length++] = '-';
    else
        slice_skip(&cell, "+");
    Slice digits = scan_digits(&cell);
    bool may_group = digits.length && digits.length <= GROUP_DIGITS && digits.start[0] != '0';
    for (;;) {
        memcpy(plain + length, digits.start, digits.length);
        length += digits.length;
        if (!may_group || !take_group_mark(&cell, decimal_mark))
            break;
        digits = scan_digits(&cell);
        if (digits.length != GROUP_DIGITS)
            return false;
    }
    for (size_t i = 0; i < cell.length; i++) {
        if (cell.start[i] == '.' && decimal_mark != '.')
            return false;
        plain[length++] = (char)(cell.start[i] == decimal_mark ? '.' : cell.start[i]);
    }
    return number_parse((Slice){plain, length}, value);
}

void notation_observe(Notation *notation, Slice cell)
{
    double value;
    Slice after_digits = cell = value_trim(cell);
    scan_digits(&after_digits);
    if (!after_digits.length)
        return;
    bool with_point = parse_with_mark(cell, '.', &value);
    bool with_comma = parse_with_mark(cell, ',', &value);
    notation->points += with_point && !with_comma;
    notation->commas += with_comma && !with_point;
}

ValueStatus value_number(Slice cell, const Notation *notation, double *value)
{
    bool trusts_point =
        notation->points > notation->commas || (!notation->commas && !notation->doubts_point);
    if (trusts_point && number_parse(cell, value))
        return VALUE_READ;
    cell = value_trim(cell);
    double comma_value;
    bool with_point = parse_with_mark(cell, '.', value);
    bool with_comma = parse_with_mark(cell, ',', &comma_value);
    if (!with_point && !with_comma)
        return is_missing(cell) ? VALUE_MISSING : VALUE_BAD;
    if (!with_comma || (with_point && *value == comma_value))
        return VALUE_READ;
    if (!with_point || notation->commas > notation->points) {
        *value = comma_value;
        return VALUE_READ;
    }
    bool plain = number_parse(cell, &comma_value);
    return notation->points > notation->commas || (plain && trusts_point) ? VALUE_READ
                                                                          : VALUE_AMBIGUOUS;
}

static Slice inside_brackets(Slice cell)
{
    static const char *const pairs[][2] = {
        {"(", ")"}, {"[", "]"}, {"{", "}"}, {"<", ">"}, {"'", "'"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Slice inside = cell, type_name;
        if (scan_drop_suffix(&inside, pairs[i][1]) && scan_until(&inside, pairs[i][0], &type_name))
            return slice_trim(inside);
    }
    return cell;
}

ValueStatus value_vector(Slice cell, const Notation *notation, bool may_be_flat, double axes[3])
{
    Slice whole = value_trim(cell);
    cell = inside_brackets(whole);
    may_be_flat &= cell.length < whole.length || scan_holds(cell, "=");
    if (is_missing(cell))
        return VALUE_MISSING;
    // Where blanks or semicolons part the numbers, a comma inside one is its decimal mark.
    const char *separators = scan_holds(cell, " ") || scan_holds(cell, ";") ? " ;" : ",";
    Notation own = {.points = !notation->commas, .commas = notation->commas};
    ValueStatus status = VALUE_READ;
    for (size_t axis = 0; axis < 3; axis++) {
        if (axis == 2 && !cell.length && may_be_flat) {
            axes[axis] = NAN;
            break;
        }
        size_t length = 0;
        while (length < cell.length && !is_any_of(cell.start[length], separators))
            length++;
        Slice number = {cell.start, length};
        cell = scan_after(cell, length + (length < cell.length));
        scan_spaces(&cell);
        scan_drop_suffix(&number, ",");
        if (number.length > 2 && lower_case(number.start[0]) == "xyz"[axis] &&
            (number.start[1] == '=' || number.start[1] == ':'))
            number = scan_after(number, 2);
        if (number_parse(number, &axes[axis]) ||
            number_parse(inside_brackets(number), &axes[axis]) || // as in np.float64(1.5)
            parse_with_mark(number, ',', &axes[axis]))
            continue;
        if (!number.length || value_number(number, &own, &axes[axis]) != VALUE_MISSING)
            return VALUE_BAD;
        status = VALUE_MISSING;
    }
    return cell.length ? VALUE_BAD : status;
}

static bool take_whole(Slice *text, size_t most_digits, long *value)
{
    Slice digits = scan_digits(text);
    *value = 0;
    for (size_t i = 0; i < digits.length && i < most_digits; i++)
        *value = *value * 10 + (digits.start[i] - '0');
    return digits.length && digits.length <= most_digits;
}

// Counts years from March, so that a leap day is the last of its year.
static long days_since_1970(long year, long month, long day)
{
    enum { DAYS_BEFORE_1970 = 719468 };
    year -= month <= 2;
    long day_of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    return year * 365 + year / 4 - year / 100 + year / 400 + day_of_year - DAYS_BEFORE_1970;
}

static bool take_date(Slice *text, long *days)
{
    long first, second, third;
    if (!take_whole(text, 4, &first) || !text->length)
        return false;
    const char mark[] = {text->start[0], '\0'};
    if (!is_any_of(mark[0], "-/.") || !slice_skip(text, mark) || !take_whole(text, 2, &second) ||
        !slice_skip(text, mark) || !take_whole(text, 4, &third))
        return false;
    bool year_first = first > 31, day_first = !year_first && (mark[0] == '.' || first > 12);
    long year = year_first ? first : third < 100 ? third + 2000 : third;
    long month = year_first || day_first ? second : first;
    long day = year_first ? third : day_first ? first : second;
    *days = days_since_1970(year, month, day);
    return month >= 1 && month <= 12 && day >= 1 && day <= 31 &&
           (slice_skip(text, " - ") || slice_skip(text, ", ") || slice_skip(text, "T") ||
            slice_skip(text, " ") || slice_skip(text, "-"));
}

// Takes "Z", "UTC", "+01:00" or nothing, as seconds east of Greenwich.
static bool take_zone(Slice *text, long *seconds)
{
    *seconds = 0;
    scan_spaces(text);
    bool west = slice_skip(text, "-");
    if (!west && !slice_skip(text, "+"))
        return slice_skip(text, "Z") || slice_skip(text, "UTC") || !text->length;
    size_t length = text->length;
    long hours, minutes = 0;
    if (!take_whole(text, 4, &hours))
        return false;
    if (length - text->length == 4) {
        minutes = hours % 100;
        hours /= 100;
    } else if (slice_skip(text, ":") && !take_whole(text, 2, &minutes)) {
        return false;
    }
    *seconds = (hours * 60 + minutes) * (west ? -60 : 60);
    return true;
}

bool value_clock(Slice cell, double *seconds)
{
    cell = value_trim(cell);
    Slice after_date = cell;
    long days = 0, parts[3], zone;
    bool dated = take_date(&after_date, &days);
    if (dated)
        cell = after_date;
    // Unreal writes 2026.01.31-10.00.01:250.
    const char *mark = dated && cell.length > 2 && cell.start[2] == '.' ? "." : ":";
    size_t count = 0;
    do {
        if (!take_whole(&cell, count ? 2 : 6, &parts[count]) || (count && parts[count] > 60))
            return false;
    } while (++count < 3 && slice_skip(&cell, mark));
    double fraction = 0, scale = 1;
    if (slice_skip(&cell, ".") || slice_skip(&cell, ",") || slice_skip(&cell, ":")) {
        Slice digits = scan_digits(&cell);
        for (size_t i = 0; i < digits.length && i < 9; i++) {
            fraction = fraction * 10 + (digits.start[i] - '0');
            scale *= 10;
        }
    }
    scan_spaces(&cell);
    bool twelve_hour = scan_is_one_of(cell, "am pm");
    if (twelve_hour) {
        parts[0] = parts[0] % 12 + (lower_case(cell.start[0]) == 'p' ? 12 : 0);
        cell.length = 0;
    }
    if (count < 2 || !take_zone(&cell, &zone) || cell.length)
        return false;
    double whole = (double)parts[0] * 60 + (double)parts[1];
    if (count == 3 || dated || twelve_hour)
        whole = whole * 60 + (double)(count == 3 ? parts[2] : 0);
    whole += (dated ? (double)days * SECONDS_PER_DAY : 0) - (double)zone;
    *seconds = (whole * scale + fraction) / scale;
    return true;
}
