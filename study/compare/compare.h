// Did the change help? The measurement table, whole and broken down.
#pragma once

#include "study/compare/row_metrics.h"
#include "study/gates/gate.h"

typedef struct {
    RowOptions row;
    Strings metrics;            // empty for the usual ones
    const char *metrics_origin; // where they were written
    const Gates *gates;         // their metrics count as named; may be NULL
    const char *until;          // a metric that is added; may be NULL
    const char *by;             // a fact, or what the plan groups by; may be NULL
    bool sets_scale;            // `scale` replaces each metric's own, except for k of n
    Scale scale;
    size_t looks; // how often the user means to look as matches come in; at least 1
} CompareOptions;

typedef struct {
    char *name;
    size_t matches[ARM_COUNT];
    Rows rows; // one for each metric
} Group;

typedef struct {
    char *key;
    ARRAY(Group) groups;
} Breakdown;

typedef struct {
    const Dataset *dataset;
    RowOptions options; // with the confidence that each look needs
    double confidence;  // over all the looks
    size_t looks;
    bool allows_stopping; // the matches come from a run that could stop on its results
    bool metrics_named;   // by the user, so each is shown even when it has nothing to say
    RowMetrics metrics;
    Rows rows;
    const Row *until; // among them, or NULL
    Row unfinished;
    char *shortfall;             // why the change may only look better; or NULL
    ARRAY(Breakdown) breakdowns; // --by, and the waves when there are several
} Comparison;

CompareOptions compare_defaults(void);

// With one arm it describes that arm. Adds to the dataset's warnings. Free the result either way.
bool compare_run(Dataset *dataset, const CompareOptions *options, Comparison *comparison,
                 Error *error);

// What to call its intervals. Those that allow for stopping hold their level over the whole run.
double comparison_stated_confidence(const Comparison *comparison);

void comparison_free(Comparison *comparison);
