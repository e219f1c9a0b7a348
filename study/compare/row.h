// One row of the measurement table: a metric in each arm, and how far it moved.
#pragma once

#include "stats/infer/interval.h"
#include "stats/infer/power.h"
#include "stats/infer/ranks.h"
#include "stats/metric.h"
#include "study/matches/dataset.h"

#define MINUTE 60.0 // s

typedef enum { PER_MATCH, PER_MINUTE, PER_BOT_MINUTE, PER_COUNT } Per;

extern const char *const PER_NAMES[PER_COUNT];

typedef struct {
    char *name, *label;
    char *numerator, *denominator; // measures; `denominator` is NULL unless the name is "k/n"
    Scale scale;
    bool counted; // counts of events, which have counting noise
    bool adds_up;
    bool signed_values; // so it has no ratio
    bool named;         // by the user, one by one and before the result was known
} RowMetric;

typedef struct {
    IntervalOptions interval;
    Per per;
    double detect; // the ratio for which to say how many matches are needed
} RowOptions;

typedef struct {
    MatchList matches;       // those that can give the metric
    ARRAY(double) values;    // by match
    ARRAY(double) exposures; // 1, minutes or n
    ARRAY(double) rates;     // value over exposure, for the matches that have any
    double mean;             // a rate, or for k of n a share; weighted when the map mixes differ
    double total, of;
    double median, largest;
    Bounds wilson; // for k of n
} RowArm;

// What the result leans on most, and what is left without it.
typedef struct {
    const char *kind; // "pair", "match", "bot" or "map"; NULL when nothing carries the result
    char *name;
    double share; // of the metric's total over both arms
    Interval without;
} Carrier;

typedef struct {
    const RowMetric *metric;
    RowArm arms[ARM_COUNT];
    bool paired, reweighted;
    Interval interval;
    SignTest signs; // when paired
    MannWhitney ranks;
    Power power;
    double largest_share; // of the total that one pair or match holds
    double top_bots;      // what the three bots with most hold, each within one match; else NAN
    Carrier carrier;
    double cautious_p;
    bool holds;        // its verdict survives Holm's correction over its table
    bool is_lead;      // it nearly does
    bool follows_play; // it has no verdict, since the arms' unequal play explains the shift
    bool claimed;      // the summary states it
} Row;

typedef ARRAY(Row) Rows;

// `group` is one of --by's, or NULL. With one arm only that arm's figures are set.
Row row_measure(const RowMetric *metric, const Arms *arms, const char *group,
                const RowOptions *options);

// The unfinished matches, of all that were played.
Row row_of_losses(const Dataset *dataset);

// Sets `holds` and `is_lead` over all these rows together.
void rows_correct(Row *const *rows, size_t count, double alpha);

// The interval for the row's values as they now stand, which may have been edited.
Interval row_interval(Row *row, const RowOptions *options);

static inline bool row_is_empty(const Row *row)
{
    return !row->arms[ARM_BASE].matches.count;
}

void row_free(Row *row);
void rows_free(Rows *rows);
