#include "stats/infer/distribution.h"

#include "core/memory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

void distributions_init(void)
{
    gsl_set_error_handler_off();
}

double normal_below(double z)
{
    return gsl_cdf_ugaussian_P(z);
}

double normal_quantile(double probability)
{
    return gsl_cdf_ugaussian_Pinv(probability);
}

double normal_two_sided_p(double z)
{
    return 2 * gsl_cdf_ugaussian_Q(fabs(z));
}

double t_quantile(double probability, double degrees)
{
    return gsl_cdf_tdist_Pinv(probability, degrees);
}

double t_two_sided_p(double t, double degrees)
{
    return 2 * gsl_cdf_tdist_Q(fabs(t), degrees);
}

double f_quantile(double probability, double degrees_above, double degrees_below)
{
    return gsl_cdf_fdist_Pinv(probability, degrees_above, degrees_below);
}

double f_above(double f, double degrees_above, double degrees_below)
{
    return gsl_cdf_fdist_Q(f, degrees_above, degrees_below);
}

double poisson_at_least(size_t count, double mean)
{
    return count ? gsl_cdf_gamma_P(mean, (double)count, 1) : 1;
}

double fair_coin_at_most(size_t heads, size_t tosses)
{
    return gsl_cdf_binomial_P((unsigned)heads, 0.5, (unsigned)tosses);
}

double binomial_p(size_t heads, size_t tosses, double chance)
{
    double at_most = gsl_cdf_binomial_P((unsigned)heads, chance, (unsigned)tosses),
           at_least = gsl_cdf_binomial_P((unsigned)(tosses - heads), 1 - chance, (unsigned)tosses);
    return fmin(1, 2 * fmin(at_most, at_least));
}

double quantile_of(double *values, size_t count, double probability)
{
    if (!count)
        return NAN;
    double place = probability * (double)(count - 1);
    size_t index = (size_t)place;
    double fraction = place - (double)index;
    double below = gsl_stats_select(values, 1, count, index);
    if (fraction == 0)
        return below;
    // Selecting leaves the larger values after `index`.
    double above = gsl_stats_min(values + index + 1, 1, count - index - 1);
    if (isinf(above))
        return probability < 0.5 ? below : above;
    return below + fraction * (above - below);
}

double median_of(const double *values, size_t count)
{
    double *scratch = mem_copy(values, count, sizeof *values);
    double median = quantile_of(scratch, count, 0.5);
    free(scratch);
    return median;
}
