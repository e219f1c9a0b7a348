// Intervals that stay valid however often they are looked at, so that a run may stop on them.
#pragma once

#include <stddef.h>

enum { SEQUENCE_LEAST_PAIRS = 5 }; // with fewer, no result is clear at 95 %

// The error rate at which to judge the first `pairs` pairs, so that the chance of ever erring, at
// any number of pairs, is at most `alpha`.
double sequence_alpha(size_t pairs, double alpha);
