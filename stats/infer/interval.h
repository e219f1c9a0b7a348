// How far a metric moved between two arms. docs/statistics.md gives the formulas.
#pragma once

#include "stats/infer/sample.h"

#include <stdint.h>

enum { LEAST_MATCHES = 3 }; // in each arm, for any interval

typedef enum {
    METHOD_AUTO,
    METHOD_PERCENTILE,
    METHOD_EXPANDED,
    METHOD_BCA,
    METHOD_JACKKNIFE,
    METHOD_T, // for differences
    METHOD_NONE,
} Method;

extern const char *const METHOD_NAMES[METHOD_NONE + 1];

typedef struct {
    Method method;     // METHOD_AUTO to METHOD_JACKKNIFE
    double confidence; // in (0, 1)
    size_t draws;      // for the bootstraps
    uint64_t seed;
} IntervalOptions;

typedef enum {
    INTERVAL_OK,
    INTERVAL_TOO_FEW,   // under LEAST_MATCHES
    INTERVAL_BOTH_ZERO, // which is no evidence that nothing changed
    INTERVAL_ONE_ZERO,  // the bound rests on the other arm's count
    INTERVAL_SPARSE,    // not a count, and an arm has it in one match at most
    INTERVAL_NO_SPREAD, // not a count, and the matches agree exactly
    INTERVAL_WITHHELD,  // the matches that are left are no fair sample
} IntervalKind;

typedef enum { VERDICT_UNCLEAR, VERDICT_LOWER, VERDICT_HIGHER } Verdict;

extern const char *const VERDICT_NAMES[VERDICT_HIGHER + 1];

typedef struct {
    IntervalKind kind;
    Method method;
    double estimate;      // NAN when undefined; a ratio may be INFINITY
    double low, high;     // NAN when there is no interval; `high` may be INFINITY
    double p;             // two-sided, from the jackknife whatever the method; NAN without one
    Verdict verdict;      // from `low` and `high`; without spread, from `p`
    size_t dropped_draws; // resamples of 0/0
} Interval;

IntervalOptions interval_defaults(void);

Interval no_interval(IntervalKind kind, double estimate);

// rate(change) / rate(base), for values that are not negative. Thin data is an answer: see `kind`.
Interval ratio_interval(const Sample *sample, const IntervalOptions *options);

// rate(change) - rate(base): paired or Welch's t when there are no exposures.
Interval difference_interval(const Sample *sample, double confidence);

// The same for k of n, where the exposures are n. Never narrower than independent trials allow.
Interval share_interval(const Sample *sample, double confidence);

// A p-value fit for a correction over many rows, which reaches far into the tail, where bursts make
// the interval's own too small. `interval` is the sample's. NAN when there is none.
double cautious_p(const Sample *sample, const Interval *interval);

typedef struct {
    double low, high;
} Bounds;

// For `successes` of independent `trials`; NAN bounds when there are no trials.
Bounds wilson_bounds(double successes, double trials, double confidence);
