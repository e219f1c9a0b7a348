#include "report/render/numbers.h"
#include "study/level/place.h"

enum { MOST_DECIMALS = 6 };

// Enough to show two digits of a small number.
static int decimals_for(double value, int least)
{
    int decimals = least;
    while (value != 0 && decimals < MOST_DECIMALS && fabs(value) * pow(10, decimals) < 9.5)
        decimals++;
    return decimals;
}

void write_mean(Text *out, double value)
{
    if (isnan(value))
        text_add(out, "-");
    else
        text_format(out, "%.*f", value != 0 && fabs(value) < 0.95 ? 2 : 1, value);
}

void write_total(Text *out, double value)
{
    if (value == floor(value))
        text_format(out, "%.0f", value);
    else
        write_mean(out, value);
}

// A bound that decides the verdict is never rounded onto "no change".
static void write_ratio(Text *out, double ratio, bool decides)
{
    int decimals = ratio >= 100 ? 0 : ratio >= 10 ? 1 : decimals_for(ratio, 2);
    while (decides && decimals < MOST_DECIMALS && fabs(ratio - 1) * pow(10, decimals) <= 0.5)
        decimals++;
    if (isinf(ratio) || ratio == 0)
        text_add(out, ratio == 0 ? "0" : "inf");
    else
        text_format(out, "%.*f", decimals, ratio);
}

static void write_shift(Text *out, double shift, int decimals, bool decides)
{
    while (decides && decimals < MOST_DECIMALS && fabs(shift) * pow(10, decimals) <= 0.5)
        decimals++;
    double steps = pow(10, decimals);
    text_format(out, "%+.*f", decimals, round(shift * steps) / steps + 0.0);
}

static void write_value(Text *out, double value, Scale scale, int decimals, bool decides)
{
    if (scale == SCALE_RATIO)
        write_ratio(out, value, decides);
    else
        write_shift(out, scale == SCALE_SHARE ? 100 * value : value,
                    scale == SCALE_SHARE ? 0 : decimals, decides);
}

static int shift_decimals(double largest)
{
    return largest < 0.5 ? decimals_for(largest, 1) : 1;
}

static void write_center(Text *out, double estimate, Scale scale, int decimals)
{
    if (!isfinite(estimate)) {
        text_add(out, isnan(estimate) ? "-" : "up from 0");
        return;
    }
    text_add(out, scale == SCALE_RATIO ? "x" : "");
    write_value(out, estimate, scale, decimals, false);
    text_add(out, scale == SCALE_SHARE ? " points" : "");
}

void write_estimate(Text *out, double estimate, Scale scale)
{
    write_center(out, estimate, scale, shift_decimals(fabs(estimate)));
}

void write_interval(Text *out, const Interval *interval, Scale scale)
{
    int decimals = shift_decimals(
        fmax(fabs(interval->estimate), fmax(fabs(interval->low), fabs(interval->high))));
    write_center(out, interval->estimate, scale, decimals);
    if (isnan(interval->low) || interval->kind == INTERVAL_BOTH_ZERO)
        return;
    bool is_open = scale == SCALE_RATIO && isinf(interval->high);
    text_add(out, is_open ? " [x" : " [");
    write_value(out, interval->low, scale, decimals, interval->verdict == VERDICT_HIGHER);
    if (is_open) {
        text_add(out, " or more]");
        return;
    }
    text_add(out, ", ");
    write_value(out, interval->high, scale, decimals, interval->verdict == VERDICT_LOWER);
    text_add(out, "]");
}

void write_share(Text *out, double part, double whole, Bounds bounds)
{
    text_format(out, "%g of %g", part, whole);
    if (!(whole > 0))
        return;
    text_format(out, " (%.0f %%", 100 * part / whole);
    if (!isnan(bounds.low))
        text_format(out, " [%.0f, %.0f]", 100 * bounds.low, 100 * bounds.high);
    text_add(out, ")");
}

void write_p(Text *out, double p)
{
    if (isnan(p))
        text_add(out, "-");
    else if (p < 0.001)
        text_add(out, "p < 0.001");
    else
        text_format(out, "p = %.*f", p < 0.095 ? 3 : 2, p);
}

void write_confidence(Text *out, double confidence)
{
    text_format(out, "%.4g %%", 100 * confidence);
}

void write_length(Text *out, float length, const Frame *frame)
{
    text_format(out, "%.*f %s", frame_decimals(frame), frame_length_out(frame, length),
                frame_unit(frame));
}

void table_mean(Table *table, double value)
{
    Text cell = {0};
    write_mean(&cell, value);
    table_cell_take(table, &cell);
}

void table_interval(Table *table, const Interval *interval, Scale scale)
{
    Text cell = {0};
    write_interval(&cell, interval, scale);
    table_cell_take(table, &cell);
}

void table_place(Table *table, const Frame *frame, NavVec inner)
{
    char *place = place_text(frame, inner);
    table_cell(table, "%s", place);
    free(place);
}
