// Tests that use only the order of the matches' rates, and Holm's correction.
#pragma once

#include "stats/infer/sample.h"

typedef struct {
    size_t down, up, ties; // pairs in which the change is lower, higher or the same
    double p;              // exact and two-sided, without the ties
} SignTest;

SignTest sign_test(const Sample *paired);
double sign_test_p(size_t down, size_t up);

typedef struct {
    double u; // of the base arm
    double p; // two-sided; NAN when an arm is empty
    bool exact;
} MannWhitney;

MannWhitney mann_whitney(const double *base, size_t base_count, const double *change,
                         size_t change_count);

// Sets `holds` for each p-value that survives over all `count`. NAN is a test that was not made.
void holm(const double *p, size_t count, double alpha, bool *holds);
