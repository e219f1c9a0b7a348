// The distributions that the methods need: the only door to GSL.
#pragma once

#include <stddef.h>

// Call once, before any thread starts: GSL's own error handler aborts.
void distributions_init(void);

double normal_below(double z);
double normal_quantile(double probability);
double normal_two_sided_p(double z);
double t_quantile(double probability, double degrees);
double t_two_sided_p(double t, double degrees);
double f_quantile(double probability, double degrees_above, double degrees_below);
double f_above(double f, double degrees_above, double degrees_below);

// The chance of at most `heads` in `tosses` of a fair coin.
double fair_coin_at_most(size_t heads, size_t tosses);

double poisson_at_least(size_t count, double mean);

// Two-sided, for `heads` in `tosses` of a coin with that `chance` of heads.
double binomial_p(size_t heads, size_t tosses, double chance);

// Linear between neighbours, but never toward an infinite one. Reorders `values`, which hold no
// NaN. NAN when there are none.
double quantile_of(double *values, size_t count, double probability);

// Leaves `values` alone.
double median_of(const double *values, size_t count);
