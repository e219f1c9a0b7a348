#include "stats/infer/sequence.h"

#include "stats/infer/distribution.h"

#include <math.h>

// Of the normal prior on the effect, in standard deviations of a pair. Any value is valid; this one
// is quickest for the changes that 5 to 50 pairs can show.
static const double PRIOR_PRECISION = 1;

static const double LEAST_ALPHA = 1e-6; // stands in for 0, where an interval has no bounds

// The t statistic's likelihood ratio, mixed over effects, is a martingale when nothing changed. By
// Ville's inequality it ever reaches 1 / alpha with a chance of at most alpha. This solves for the
// t at which it does.
double sequence_alpha(size_t pairs, double alpha)
{
    double n = (double)pairs, shrink = PRIOR_PRECISION / (n + PRIOR_PRECISION);
    double needed = pow(alpha * alpha * shrink, -1 / n);
    if (pairs < 2 || needed * shrink >= 1)
        return LEAST_ALPHA;
    double t = sqrt((n - 1) * (needed - 1) / (1 - needed * shrink));
    return fmax(t_two_sided_p(t, n - 1), LEAST_ALPHA);
}
