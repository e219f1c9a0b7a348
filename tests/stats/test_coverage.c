// How often the default interval holds the true ratio, on simulated counts shaped like real ones.
#include "stats/infer/distribution.h"
#include "stats/infer/interval.h"
#include "stats/infer/sequence.h"
#include "tests/support/testing.h"
#include "tests/support/uniform.h"

#include <math.h>
#include <stdio.h>

enum { REPLICATES = 1500, DRAWS = 500, MOST_PAIRS = 24 };

// A negative binomial count, whose mean a log-normal effect scales alike for both matches of a
// pair.
typedef struct {
    double mean, shape, pair_effect;
    double burst_chance;
} Model;

static const Model MODELS[] = {
    {25, 9, 0.3, 0}, {2.1, 16, 0.65, 0}, {2.1, 0.9, 1.0, 0}, {8, 3, 0.5, 0.04}};
static const double LEAST_BURST = 40, MEAN_BURST = 60;

static double draw_normal(NavRandom *random)
{
    return normal_quantile(random_uniform(random));
}

static double draw_gamma(NavRandom *random, double shape) // Marsaglia and Tsang
{
    if (shape < 1) {
        double boost = pow(random_uniform(random), 1 / shape);
        return draw_gamma(random, shape + 1) * boost;
    }
    for (double d = shape - 1.0 / 3;;) {
        double x = draw_normal(random), v = pow(1 + x / sqrt(9 * d), 3);
        if (v > 0 && log(random_uniform(random)) < x * x / 2 + d - d * v + d * log(v))
            return d * v;
    }
}

static double draw_poisson(NavRandom *random, double mean)
{
    double count = 0, time = -log(random_uniform(random));
    while (time < mean) {
        time -= log(random_uniform(random));
        count++;
    }
    return count;
}

static double draw_count(NavRandom *random, const Model *model, double effect, double ratio)
{
    double count = draw_poisson(random, model->mean * effect * ratio *
                                            draw_gamma(random, model->shape) / model->shape);
    if (random_uniform(random) < model->burst_chance * ratio)
        count += round(LEAST_BURST - (MEAN_BURST - LEAST_BURST) * log(random_uniform(random)));
    return count;
}

static void draw_pair(NavRandom *random, const Model *model, double ratio, double *base,
                      double *change)
{
    double spread = model->pair_effect;
    double effect = exp(spread * draw_normal(random) - spread * spread / 2);
    *base = draw_count(random, model, effect, 1);
    *change = draw_count(random, model, effect, ratio);
}

static bool covers(NavRandom *random, const Model *model, size_t pairs, double ratio, Method method)
{
    double base[MOST_PAIRS], change[MOST_PAIRS];
    for (size_t i = 0; i < pairs; i++)
        draw_pair(random, model, ratio, &base[i], &change[i]);
    IntervalOptions options = interval_defaults();
    options.method = method;
    options.draws = DRAWS;
    options.seed = nav_random_bits(random);
    Interval interval = ratio_interval(
        &(Sample){{base, NULL, .count = pairs}, {change, NULL, .count = pairs}, true, true},
        &options);
    return interval.low <= ratio && ratio <= interval.high;
}

static double percent_covered(const Model *model, size_t pairs, Method method)
{
    static const double ratios[] = {1, 0.6};
    NavRandom random = random_stream(2024, pairs);
    double covered = 0, tried = 0;
    for (size_t i = 0; i < REPLICATES * COUNT_OF(ratios); i++) {
        covered += covers(&random, model, pairs, ratios[i % COUNT_OF(ratios)], method);
        tried++;
    }
    printf("%s covers %.1f %% at %zu pairs\n", METHOD_NAMES[method], 100 * covered / tried, pairs);
    return 100 * covered / tried;
}

TEST(the_default_interval_covers_93_percent_of_every_model_and_98_at_most_of_all)
{
    static const size_t sizes[] = {4, 8, MOST_PAIRS};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        double sum = 0, models = 0;
        for (const Model *model = MODELS; model < MODELS + COUNT_OF(MODELS); model++) {
            double covered = percent_covered(model, sizes[size], METHOD_AUTO);
            assert_true(covered >= 93);
            sum += covered;
            models++;
        }
        assert_true(sum / models <= 98);
    }
}

TEST(the_plain_percentile_interval_does_not_at_4_pairs)
{
    for (const Model *model = MODELS; model < MODELS + COUNT_OF(MODELS); model++)
        assert_true(percent_covered(model, 4, METHOD_PERCENTILE) < 88);
}

enum { RUNS = 1000, LONGEST_RUN = 200 };

// The pairs after which a run that looks at each one first has a verdict; INFINITY if it never has.
static double pairs_to_verdict(NavRandom *random, const Model *model, double ratio)
{
    double base[LONGEST_RUN], change[LONGEST_RUN];
    for (size_t pairs = 1; pairs <= LONGEST_RUN; pairs++) {
        draw_pair(random, model, ratio, &base[pairs - 1], &change[pairs - 1]);
        Sample sample = {{base, NULL, .count = pairs}, {change, NULL, .count = pairs}, true, true};
        IntervalOptions options = interval_defaults();
        options.confidence = 1 - sequence_alpha(pairs, 1 - options.confidence);
        IntervalOptions quick = options; // the default is never narrower, and is far slower
        quick.method = METHOD_JACKKNIFE;
        if (ratio_interval(&sample, &quick).verdict != VERDICT_UNCLEAR &&
            ratio_interval(&sample, &options).verdict != VERDICT_UNCLEAR)
            return (double)pairs;
    }
    return INFINITY;
}

TEST(looking_after_every_pair_errs_in_at_most_5_percent_of_runs)
{
    static const Model models[] = {{20, 1e6, 0, 0}, {20, 4, 0, 0}, {8, 3, 0.5, 0.04}};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        NavRandom random = random_stream(2025, i);
        double erred = 0;
        for (size_t run = 0; run < RUNS; run++)
            erred += isfinite(pairs_to_verdict(&random, &models[i], 1));
        printf("model %zu: %.1f %% of runs get a false verdict\n", i, 100 * erred / RUNS);
        assert_true(erred <= 0.05 * RUNS);
    }
}

TEST(a_run_decides_a_large_change_in_few_pairs)
{
    static const double ratios[] = {0.25, 0.6}, most_pairs[] = {12, 30};
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        NavRandom random = random_stream(2026, i);
        double pairs[RUNS];
        for (size_t run = 0; run < RUNS; run++)
            pairs[run] = pairs_to_verdict(&random, &(Model){20, 4, 0, 0}, ratios[i]);
        printf("x%g is decided in a median of %g pairs\n", ratios[i], median_of(pairs, RUNS));
        assert_true(median_of(pairs, RUNS) <= most_pairs[i]);
    }
}

int main(void)
{
    distributions_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_default_interval_covers_93_percent_of_every_model_and_98_at_most_of_all),
        cmocka_unit_test(looking_after_every_pair_errs_in_at_most_5_percent_of_runs),
        cmocka_unit_test(a_run_decides_a_large_change_in_few_pairs),
        cmocka_unit_test(the_plain_percentile_interval_does_not_at_4_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
