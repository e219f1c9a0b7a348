#include "stats/infer/ranks.h"

#include "core/array.h"
#include "stats/infer/distribution.h"

#include <math.h>

enum { LARGEST_EXACT_ARM = 50 };

double sign_test_p(size_t down, size_t up)
{
    return down + up ? fmin(1, 2 * fair_coin_at_most(down < up ? down : up, down + up)) : 1;
}

SignTest sign_test(const Sample *paired)
{
    SignTest test = {0};
    for (size_t i = 0; i < paired->base.count; i++) {
        // Cross-multiplied, so that a pair with no exposure is a tie.
        double base = paired->base.values[i] * arm_exposure_at(&paired->change, i);
        double change = paired->change.values[i] * arm_exposure_at(&paired->base, i);
        test.down += change < base;
        test.up += change > base;
        test.ties += change == base;
    }
    test.p = sign_test_p(test.down, test.up);
    return test;
}

typedef struct {
    double value;
    size_t index;
} Ranked;

static int by_value(const void *a, const void *b)
{
    return COMPARE(((const Ranked *)a)->value, ((const Ranked *)b)->value);
}

// The chance that U is at most `u` without ties. The ways to reach each U are the coefficients
// of a Gaussian binomial, built one factor at a time.
static double exact_lower_tail(size_t m, size_t n, size_t u)
{
    double *chance = mem_zeroed(u + 1, sizeof *chance);
    chance[0] = 1;
    for (size_t i = 1; i <= m; i++) {
        for (size_t k = u; k >= n + i; k--)
            chance[k] -= chance[k - n - i];
        for (size_t k = i; k <= u; k++)
            chance[k] += chance[k - i];
        for (size_t k = 0; k <= u; k++)
            chance[k] *= (double)i / (double)(n + i);
    }
    double tail = 0;
    for (size_t k = 0; k <= u; k++)
        tail += chance[k];
    free(chance);
    return tail;
}

MannWhitney mann_whitney(const double *base, size_t base_count, const double *change,
                         size_t change_count)
{
    if (!base_count || !change_count)
        return (MannWhitney){NAN, NAN, false};
    size_t count = base_count + change_count;
    Ranked *all = mem_zeroed(count, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = (Ranked){i < base_count ? base[i] : change[i - base_count], i};
    array_sort(all, count, sizeof *all, by_value);

    double base_ranks = 0, tie_cubes = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t from_base = 0;
        for (; end < count && all[end].value == all[first].value; end++)
            from_base += all[end].index < base_count;
        double tied = (double)(end - first);
        base_ranks += (double)from_base * (double)(first + end + 1) / 2;
        tie_cubes += tied * tied * tied - tied;
    }
    free(all);

    double m = (double)base_count, n = (double)change_count;
    MannWhitney test = {.u = base_ranks - m * (m + 1) / 2};
    double smaller = fmin(test.u, m * n - test.u);
    test.exact =
        tie_cubes == 0 && base_count <= LARGEST_EXACT_ARM && change_count <= LARGEST_EXACT_ARM;
    if (test.exact) {
        test.p = fmin(1, 2 * exact_lower_tail(base_count, change_count, (size_t)smaller));
    } else {
        double variance = m * n / 12 * (m + n + 1 - tie_cubes / ((m + n) * (m + n - 1)));
        double distance = fmax(0, m * n / 2 - smaller - 0.5);
        test.p = variance > 0 ? normal_two_sided_p(distance / sqrt(variance)) : 1;
    }
    return test;
}

void holm(const double *p, size_t count, double alpha, bool *holds)
{
    ARRAY(Ranked) tests = {0};
    for (size_t i = 0; i < count; i++) {
        holds[i] = false;
        if (!isnan(p[i]))
            ARRAY_PUSH(tests, (Ranked){p[i], i});
    }
    ARRAY_SORT(tests, by_value);
    for (size_t i = 0; i < tests.count; i++) {
        if (tests.items[i].value * (double)(tests.count - i) > alpha)
            break;
        holds[tests.items[i].index] = true;
    }
    ARRAY_FREE(tests);
}
