#include "report/figure/forest.h"

#include "report/compare/comparison.h"
#include "report/matches/sources.h"
#include "report/render/numbers.h"

// In pixels.
enum { WIDTH = 960, ROW_HEIGHT = 32, TOP = 64, BOTTOM = 64, LEFT = 230, RIGHT = 270, MARGIN = 16 };

static const double LEAST_REACH = 2, MOST_REACH = 64; // the axis runs from 1 / reach to reach
static const double BREATHING_ROOM = 1.1;

static double reach_of(const Rows *rows)
{
    double reach = LEAST_REACH;
    ARRAY_EACH(const Row, row, *rows) {
        const double values[] = {row->interval.estimate, row->interval.low, row->interval.high};
        for (size_t i = 0; row_has_ratio(row) && i < COUNT_OF(values); i++) {
            if (isfinite(values[i]) && values[i] > 0)
                reach = fmax(reach, fmax(values[i], 1 / values[i]));
        }
    }
    return fmin(reach, MOST_REACH) * BREATHING_ROOM;
}

static void add_axis(Text *script, double reach)
{
    int step = reach > 20 ? 2 : 1; // in doublings
    text_add(script, "set logscale x\nset xtics nomirror out ('x1' 1");
    for (int power = step; (1 << power) <= reach; power += step)
        text_format(script, ", 'x%d' %d, 'x%.2g' %g", 1 << power, 1 << power, 1.0 / (1 << power),
                    1.0 / (1 << power));
    text_add(script, ")\nunset mxtics\nunset ytics\nunset key\nset border 1 linecolor rgb "
                     "'#888888'\nset grid xtics linetype 1 linecolor rgb '#e6e6e6'\n"
                     "set arrow from 1, graph 0 to 1, graph 1 nohead linecolor rgb '#444444'\n");
}

// An end beyond the axis gets an arrow; a clear verdict gets a filled mark as well as a colour.
static void add_row(Text *script, Text *points, const Row *row, size_t line, double reach)
{
    static const char *const colours[] = {[VERDICT_UNCLEAR] = COLOUR_PLAIN,
                                          [VERDICT_LOWER] = COLOUR_GOOD,
                                          [VERDICT_HIGHER] = COLOUR_BAD};
    const Interval *interval = &row->interval;
    const char *colour = colours[interval->verdict];
    double low = fmax(interval->low, 1 / reach), high = fmin(interval->high, reach);
    bool cut_low = interval->low < low;
    bool cut_high = interval->high > high;
    if (!isnan(interval->low) && low < high)
        text_format(script,
                    "set arrow from %g, %zu to %g, %zu %s size screen 0.01, 25 linewidth 2.5 "
                    "linecolor rgb '%s'\n",
                    low, line, high, line,
                    cut_low && cut_high ? "heads"
                    : cut_low           ? "backhead"
                    : cut_high          ? "head"
                                        : "nohead",
                    colour);
    double at = fmin(fmax(interval->estimate, 1 / reach), reach);
    text_format(points,
                ", '+' every ::0::0 using (%g):(%zu) with points pointtype 7 pointsize 1.7 "
                "linecolor rgb '%s'",
                at, line, colour);
    if (interval->verdict == VERDICT_UNCLEAR)
        text_format(points,
                    ", '+' every ::0::0 using (%g):(%zu) with points pointtype 7 pointsize 1.0 "
                    "linecolor rgb '#ffffff'",
                    at, line);
}

static void add_words(Figure *figure, const Comparison *comparison)
{
    const Dataset *dataset = comparison->dataset;
    Text text = {0};
    double y = TOP + ROW_HEIGHT / 2.0;
    ARRAY_EACH(const Row, row, comparison->rows) {
        if (!row_has_ratio(row))
            continue;
        text_clear(&text);
        write_interval(&text, &row->interval, SCALE_RATIO);
        text_format(
            &text, "  %s",
            row->interval.verdict == VERDICT_UNCLEAR ? "" : VERDICT_NAMES[row->interval.verdict]);
        figure_write(figure, LEFT - MARGIN, y, TEXT_RIGHT, ",10", row->metric->label);
        figure_write(figure, WIDTH - RIGHT + MARGIN, y, TEXT_LEFT, ",10", text.bytes);
        y += ROW_HEIGHT;
    }
    text_clear(&text);
    text_format(&text, "Ratio of %s to %s, per %s, with ", dataset->labels[ARM_CHANGE],
                dataset->labels[ARM_BASE], PER_NAMES[comparison->options.per]);
    write_confidence(&text, comparison_stated_confidence(comparison));
    text_add(&text, " intervals");
    figure_write(figure, MARGIN, MARGIN + 4, TEXT_LEFT, ",13", text.bytes);
    text_clear(&text);
    write_sources(&text, dataset);
    figure_write(figure, MARGIN, 2.6 * MARGIN, TEXT_LEFT, ",9", text.bytes);
    text_free(&text);
    double middle = (LEFT + WIDTH - RIGHT) / 2.0;
    figure_write(figure, middle - MARGIN, figure->height - MARGIN, TEXT_RIGHT, ",9",
                 "\xe2\x86\x90 fewer");
    figure_write(figure, middle + MARGIN, figure->height - MARGIN, TEXT_LEFT, ",9",
                 "more \xe2\x86\x92");
}

bool forest_figure(const Comparison *comparison, Figure *figure)
{
    int lines = 0;
    ARRAY_EACH(const Row, row, comparison->rows)
        lines += row_has_ratio(row);
    if (!lines)
        return false;
    *figure = (Figure){WIDTH, .height = TOP + lines * ROW_HEIGHT + BOTTOM};
    double reach = reach_of(&comparison->rows);
    figure_place(figure, (Panel){LEFT, TOP, WIDTH - LEFT - RIGHT, (double)lines * ROW_HEIGHT});
    add_axis(&figure->script, reach);
    Text points = {0};
    size_t line = 0;
    ARRAY_EACH(const Row, row, comparison->rows) {
        if (row_has_ratio(row))
            add_row(&figure->script, &points, row, line++, reach);
    }
    text_format(&figure->script, "plot [%g:%g][%g:-0.5] NaN%s\n", 1 / reach, reach, lines - 0.5,
                text_string(&points));
    text_free(&points);
    add_words(figure, comparison);
    return true;
}
