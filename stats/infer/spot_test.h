// Which spots differ between two arms, allowing for having looked at all of them: a permutation
// test on the largest statistic over every measure of every spot.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A map's matches are consecutive: its base arm, then its change arm, pairs in the same order.
typedef struct {
    size_t first_match, base_count, change_count;
} SpotStratum;

typedef struct {
    size_t match;
    double value; // on a scale where 1 is about one episode's worth
} SpotCell;

typedef struct {
    size_t stratum;
    const SpotCell *cells; // only the matches whose value is not 0, each once, in order
    size_t cell_count;
} SpotMeasure;

typedef struct {
    const SpotStratum *strata;
    size_t stratum_count;
    const SpotMeasure *measures;
    size_t measure_count;
    bool paired;
    uint64_t seed;
} SpotTest;

// Writes one p-value for each measure.
void spot_test_run(const SpotTest *test, double *p);

// The least p-value that a spot of this map could get with so few matches.
double spot_test_least_p(const SpotStratum *stratum, bool paired);
