#include "stats/infer/distribution.h"
#include "stats/infer/interval.h"
#include "stats/infer/power.h"
#include "stats/infer/ranks.h"
#include "tests/support/testing.h"

#include <math.h>

#define ARM(...)                                                            \
    {                                                                       \
        (const double[]){__VA_ARGS__}, NULL,                                \
            .count = sizeof((const double[]){__VA_ARGS__}) / sizeof(double) \
    }

static const double Z = 1.959963985;

static Interval ratio_by(Method method, Sample sample)
{
    IntervalOptions options = interval_defaults();
    options.method = method;
    return ratio_interval(&sample, &options);
}

TEST(thin_data_is_an_answer_and_not_a_verdict)
{
    const struct {
        const char *name;
        Sample sample;
        IntervalKind kind;
    } cases[] = {
        {"two pairs", {ARM(90, 80), ARM(1, 2), true, true}, INTERVAL_TOO_FEW},
        {"two in one arm", {ARM(90, 80, 70), ARM(1, 2), false, true}, INTERVAL_TOO_FEW},
        {"nothing in either", {ARM(0, 0, 0), ARM(0, 0, 0), true, true}, INTERVAL_BOTH_ZERO},
        {"one burst gone", {ARM(0, 50, 0), ARM(0, 0, 0), true, true}, INTERVAL_ONE_ZERO},
        {"seconds in one match", {ARM(4.5, 9, 3), ARM(0, 0.5, 0), true, false}, INTERVAL_SPARSE},
        {"seconds in proportion",
         {ARM(1.1, 2.2, 3.3), ARM(3.3, 6.6, 9.9), true, false},
         INTERVAL_NO_SPREAD},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (Method method = METHOD_AUTO; method <= METHOD_JACKKNIFE; method++) {
            Interval interval = ratio_by(method, cases[i].sample);
            if (interval.kind != cases[i].kind || interval.verdict != VERDICT_UNCLEAR)
                fail_test("%s by %s: kind %d, verdict %d", cases[i].name, METHOD_NAMES[method],
                          interval.kind, interval.verdict);
        }
    }
}

TEST(equal_pairs_get_counting_noise_by_every_method)
{
    for (Method method = METHOD_AUTO; method <= METHOD_JACKKNIFE; method++) {
        Interval interval = ratio_by(method, (Sample){ARM(1, 2, 3, 4, 5, 6, 7, 22),
                                                      ARM(1, 2, 3, 4, 5, 6, 7, 22), true, true});
        assert_near(interval.high, exp(Z * sqrt(2.0 / 50)), 1e-8);
        assert_near(interval.low * interval.high, 1, 1e-12);
    }
}

TEST(auto_takes_the_bootstrap_only_where_it_holds)
{
    Sample sample = {ARM(5, 9, 4, 7, 6, 8, 5, 9), ARM(3, 4, 5, 2, 6, 0, 0, 0), true, true};
    assert_int_equal(ratio_by(METHOD_AUTO, sample).method, METHOD_EXPANDED);
    sample.paired = false;
    assert_int_equal(ratio_by(METHOD_AUTO, sample).method, METHOD_JACKKNIFE);
    assert_int_equal(ratio_by(METHOD_AUTO, (Sample){ARM(5, 9, 4, 7, 6, 8, 5),
                                                    ARM(3, 4, 5, 2, 6, 1, 1), true, true})
                         .method,
                     METHOD_JACKKNIFE);
    assert_int_equal(ratio_by(METHOD_AUTO, (Sample){ARM(5, 9, 4, 7, 6, 8, 5, 9),
                                                    ARM(3, 4, 5, 2, 0, 0, 0, 0), true, true})
                         .method,
                     METHOD_JACKKNIFE);
}

TEST(auto_is_never_narrower_than_counting_noise)
{
    Sample sample = {ARM(5, 5, 5, 5, 5, 5, 5, 5), ARM(4, 4, 4, 4, 4, 4, 4, 5), true, true};
    assert_int_equal(ratio_by(METHOD_EXPANDED, sample).verdict, VERDICT_LOWER);
    Interval interval = ratio_by(METHOD_AUTO, sample);
    assert_near(interval.high, 33.0 / 40 * exp(Z * sqrt(1.0 / 40 + 1.0 / 33)), 1e-8);
    assert_int_equal(interval.verdict, VERDICT_UNCLEAR);
}

TEST(a_draw_of_x_over_0_is_unbounded_and_0_over_0_is_dropped)
{
    Interval interval =
        ratio_by(METHOD_PERCENTILE, (Sample){ARM(3, 0, 0, 0), ARM(1, 2, 0, 0), true, true});
    assert_true(isinf(interval.high));
    assert_near(interval.low, 1.0 / 3, 1e-12);
    assert_near((double)interval.dropped_draws, 4000.0 / 16,
                60); // all four picks from the last two
}

TEST(exposure_turns_counts_into_rates)
{
    Sample sample = {ARM(10, 20, 30), ARM(20, 40, 60), false, true};
    sample.base.exposures = (const double[]){1, 2, 3};
    sample.change.exposures = (const double[]){2, 4, 6};
    Interval interval = ratio_by(METHOD_AUTO, sample);
    assert_near(interval.estimate, 1, 1e-12);
    assert_near(interval.high, exp(Z * sqrt(1.0 / 60 + 1.0 / 120)), 1e-8);
}

TEST(a_paired_difference_is_students_t)
{
    // The differences 1, 2, 3, 6 have mean 3 and variance 14/3; t(0.975, 3) is 3.182446305.
    Interval interval =
        difference_interval(&(Sample){ARM(10, 20, 30, 40), ARM(11, 22, 33, 46), true, true}, 0.95);
    assert_near(interval.low, 3 - 3.182446305 * sqrt(14.0 / 3 / 4), 1e-7);
    assert_int_equal(interval.verdict, VERDICT_UNCLEAR);
}

TEST(climbs_in_one_match_do_not_count_as_independent)
{
    Sample sample = {ARM(5, 5, 5, 5), ARM(5, 5, 5, 400), true, true};
    sample.base.exposures = (const double[]){10, 10, 10, 10};
    sample.change.exposures = (const double[]){10, 10, 10, 400};
    assert_true(wilson_bounds(415, 430, 0.95).low > wilson_bounds(20, 40, 0.95).high);
    assert_int_equal(share_interval(&sample, 0.95).verdict, VERDICT_UNCLEAR);
}

TEST(seconds_that_rise_from_nothing_have_a_lower_bound)
{
    // Eight like matches weigh as eight events do against none: 1 / (0.025^(-1/8) - 1).
    Sample sample = {ARM(0, 0, 0, 0, 0, 0, 0, 0), ARM(61, 61, 61, 61, 61, 61, 61, 61), true, false};
    Interval interval = ratio_by(METHOD_AUTO, sample);
    assert_near(interval.low, 1 / (pow(0.025, -1.0 / 8) - 1), 1e-6);
    assert_true(isinf(interval.high));
    sample.base.values = (const double[]){0, 0, 2.5, 0, 0, 0, 0, 0};
    assert_int_equal(ratio_by(METHOD_AUTO, sample).verdict, VERDICT_HIGHER);
    sample.change.values = (const double[]){0, 0, 0, 0, 0, 0, 0, 500};
    assert_int_equal(ratio_by(METHOD_AUTO, sample).verdict, VERDICT_UNCLEAR);
}

TEST(matches_that_agree_exactly_are_judged_by_their_signs)
{
    Interval interval = ratio_by(METHOD_AUTO, (Sample){ARM(10, 10, 10, 10, 10, 10),
                                                       ARM(60, 60, 60, 60, 60, 60), true, false});
    assert_int_equal(interval.kind, INTERVAL_NO_SPREAD);
    assert_near(interval.p, 2.0 / 64, 1e-12);
    assert_int_equal(interval.verdict, VERDICT_HIGHER);
}

TEST(a_small_arm_is_no_steadier_than_a_large_one)
{
    // The base's variance is 1800 / 5 = 360, so three matches have 120 and six have 60.
    Sample sample = {ARM(20, 20, 20, 20, -10, 50), ARM(10, 10, 10), false, false};
    double degrees = 180.0 * 180 / (60.0 * 60 / 5 + 120.0 * 120 / 2);
    assert_near(difference_interval(&sample, 0.95).high,
                -10 + t_quantile(0.975, degrees) * sqrt(180), 1e-7);
}

TEST(the_gap_between_maps_is_not_noise)
{
    // On each map and in each arm the variance is 1, so the difference has 4 * 3 / 36.
    Sample sample = {ARM(9, 10, 11, 99, 100, 101), ARM(6, 7, 8, 96, 97, 98), false, false};
    assert_int_equal(difference_interval(&sample, 0.95).verdict, VERDICT_UNCLEAR);
    sample.base.map_ends = sample.change.map_ends = (const size_t[]){3, 6};
    assert_near(difference_interval(&sample, 0.95).high, -3 + t_quantile(0.975, 8) * sqrt(1.0 / 3),
                1e-7);
}

TEST(holm_stops_at_the_first_failure)
{
    const double p[] = {0.04, 0.012, NAN, 0.03, 0.016};
    bool holds[COUNT_OF(p)];
    holm(p, COUNT_OF(p), 0.05, holds);
    assert_memory_equal(holds, ((bool[]){false, true, false, false, true}), sizeof holds);
}

TEST(mann_whitney_is_exact_without_ties)
{
    // U = 2, which 4 of the 126 ways to split nine ranks reach or beat.
    MannWhitney test =
        mann_whitney((const double[]){1, 2, 3, 6}, 4, (const double[]){4, 5, 7, 8, 9}, 5);
    assert_true(test.exact);
    assert_near(test.u, 2, 0);
    assert_near(test.p, 8.0 / 126, 1e-12);
}

TEST(the_pairs_needed_are_the_fewest_that_reach_the_ratio)
{
    // Counting noise alone: s2 = 4 * (2/40) * (1 + 1/0.6) / 2.
    Power power =
        ratio_power(&(Sample){ARM(10, 10, 10, 10), ARM(10, 10, 10, 10), true, true}, 0.6, 0.95);
    double s2 = 0.2 * (1 + 1 / 0.6) / 2;
    for (size_t n = power.needed - 1; n <= power.needed; n++) {
        double reach = (t_quantile(0.975, (double)n - 1) + t_quantile(0.8, (double)n - 1)) *
                       sqrt(s2 / (double)n);
        assert_int_equal(reach <= -log(0.6), n == power.needed);
    }
    assert_int_equal(power.needed, 11);
}

int main(void)
{
    distributions_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thin_data_is_an_answer_and_not_a_verdict),
        cmocka_unit_test(equal_pairs_get_counting_noise_by_every_method),
        cmocka_unit_test(auto_takes_the_bootstrap_only_where_it_holds),
        cmocka_unit_test(auto_is_never_narrower_than_counting_noise),
        cmocka_unit_test(a_draw_of_x_over_0_is_unbounded_and_0_over_0_is_dropped),
        cmocka_unit_test(exposure_turns_counts_into_rates),
        cmocka_unit_test(a_paired_difference_is_students_t),
        cmocka_unit_test(climbs_in_one_match_do_not_count_as_independent),
        cmocka_unit_test(seconds_that_rise_from_nothing_have_a_lower_bound),
        cmocka_unit_test(matches_that_agree_exactly_are_judged_by_their_signs),
        cmocka_unit_test(a_small_arm_is_no_steadier_than_a_large_one),
        cmocka_unit_test(the_gap_between_maps_is_not_noise),
        cmocka_unit_test(holm_stops_at_the_first_failure),
        cmocka_unit_test(mann_whitney_is_exact_without_ties),
        cmocka_unit_test(the_pairs_needed_are_the_fewest_that_reach_the_ratio),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
