// The fast forms of the detectors, held to their plain definitions on seeded data.
#include "stats/infer/spot_test.h"
#include "stats/peaks.h"
#include "stats/reduce/stillness.h"
#include "stats/visits.h"
#include "tests/support/testing.h"
#include "tests/support/uniform.h"

typedef ARRAY(StillRun) Runs;

static float draw_between(NavRandom *random, float low, float high)
{
    return low + (high - low) * (float)random_uniform(random);
}

static void plain_runs(const TrackPoint *track, size_t count, float radius, double seconds,
                       Runs *runs)
{
    for (size_t anchor = 0; anchor < count;) {
        size_t last = anchor;
        while (last + 1 < count &&
               nav_distance_across(track[last + 1].position, track[anchor].position) <= radius &&
               fabsf(track[last + 1].position.z - track[anchor].position.z) <= 64)
            last++;
        bool lasts = track[last].time - track[anchor].time >= seconds;
        if (lasts)
            ARRAY_PUSH(*runs, (StillRun){.start = track[anchor].time, .end = track[last].time});
        anchor = lasts ? last + 1 : anchor + 1;
    }
}

static void expect_same_runs(const TrackPoint *track, size_t count)
{
    Runs plain[DETECTOR_COUNT] = {0};
    plain_runs(track, count, 16, FROZEN_SECONDS, &plain[0]);
    plain_runs(track, count, 128, CONFINED_SECONDS, &plain[1]);
    StillnessTracker tracker = {0};
    size_t seen[DETECTOR_COUNT] = {0};
    for (size_t i = 0; i <= count; i++) {
        StillRun ended[DETECTOR_COUNT];
        size_t ends = i < count ? stillness_add(&tracker, track[i].time, track[i].position, ended)
                                : stillness_break(&tracker, ended);
        for (const StillRun *run = ended; run < ended + ends; run++) {
            size_t kind = run->kind != STILL_FROZEN;
            require(seen[kind] < plain[kind].count);
            assert_near(run->start, plain[kind].items[seen[kind]].start, 0);
            assert_near(run->end, plain[kind].items[seen[kind]++].end, 0);
        }
    }
    for (size_t kind = 0; kind < DETECTOR_COUNT; kind++) {
        assert_true(plain[kind].count > 5);
        assert_int_equal(seen[kind], plain[kind].count);
        ARRAY_FREE(plain[kind]);
    }
    stillness_free(&tracker);
}

TEST(stillness_finds_the_runs_of_the_plain_rule)
{
    static const float speeds[] = {0, 6, 30, 120, 900};
    static const double periods[] = {0.5, 1.0 / 64};
    enum { SECONDS = 900 };
    NavRandom random = random_stream(7, 0);
    for (size_t i = 0; i < COUNT_OF(periods); i++) {
        size_t count = (size_t)(SECONDS / periods[i]);
        TrackPoint *track = mem_zeroed(count, sizeof *track);
        NavVec velocity = {0};
        float speed = 0;
        for (size_t j = 1; j < count; j++) {
            if (random_uniform(&random) < periods[i] / 7)
                speed = speeds[nav_random_below(&random, COUNT_OF(speeds))];
            if (random_uniform(&random) < 2 * periods[i])
                velocity =
                    nav_scale((NavVec){draw_between(&random, -1, 1), draw_between(&random, -1, 1),
                                       draw_between(&random, -0.5f, 0.5f)},
                              speed);
            track[j] = (TrackPoint){(double)j * periods[i],
                                    nav_along(track[j - 1].position, velocity, (float)periods[i])};
        }
        expect_same_runs(track, count);
        free(track);
    }
}

static int weight(Voxel a, Voxel b)
{
    int across = (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    return across <= 64 && abs(a.z - b.z) <= 3 ? 65 - across : 0;
}

static Voxel plain_best(const Voxel *voxels, const bool *claimed, size_t count)
{
    Voxel best = {0};
    int best_score = 0;
    for (size_t i = 0; i < count; i++) {
        int score = 0;
        for (size_t j = 0; j < count && !claimed[i]; j++)
            score += claimed[j] ? 0 : weight(voxels[i], voxels[j]);
        if (score > best_score || (score == best_score && voxel_key(voxels[i]) < voxel_key(best))) {
            best = voxels[i];
            best_score = score;
        }
    }
    return best;
}

TEST(peaks_are_those_of_the_plain_rule)
{
    enum { COUNT = 300 };
    NavVec points[COUNT];
    Voxel voxels[COUNT];
    bool claimed[COUNT] = {0};
    uint32_t labels[COUNT];
    NavRandom random = random_stream(11, 0);
    for (size_t i = 0; i < COUNT; i++) {
        points[i] = (NavVec){draw_between(&random, -500, 500), draw_between(&random, -300, 300),
                             draw_between(&random, -140, 140)};
        if (i % 5 == 4)
            points[i] = points[i / 2];
        voxels[i] = (Voxel){(int)floorf(points[i].x / 16), (int)floorf(points[i].y / 16),
                            (int)floorf(points[i].z / 16)};
    }
    Peaks peaks = peaks_find(points, COUNT, labels);
    for (uint32_t peak = 0; peak < peaks.count; peak++) {
        Voxel best = plain_best(voxels, claimed, COUNT);
        assert_near(nav_distance(peaks.items[peak], voxel_center(best, 16)), 0, 0);
        for (size_t i = 0; i < COUNT; i++) {
            bool claims = !claimed[i] && weight(best, voxels[i]);
            assert_int_equal(labels[i] == peak, claims);
            claimed[i] |= claims;
        }
    }
    assert_true(peaks.count > 20);
    ARRAY_FREE(peaks);
}

enum { MATCHES = 10, SPOTS = 3 };

static const size_t EPISODES[SPOTS][MATCHES] = {
    {4, 2, 3, 5, 1, 0, 0, 1, 0, 0}, {1, 0, 2, 0, 1, 0, 3, 1, 1, 2}, {0, 0, 0, 0, 0, 0, 0, 0, 9, 0}};

// Bit i of `in_change` puts match i in the second arm.
static double plain_statistic(const size_t *episodes, unsigned in_change, bool paired)
{
    double sums[2] = {0}, sizes[2] = {0}, squares = 0, pair_squares = 0;
    for (size_t i = 0; i < MATCHES; i++) {
        sums[in_change >> i & 1] += sqrt((double)episodes[i]);
        sizes[in_change >> i & 1]++;
        squares += (double)episodes[i];
        size_t partner = i + MATCHES / 2;
        if (partner < MATCHES)
            pair_squares += pow(sqrt((double)episodes[partner]) - sqrt((double)episodes[i]), 2);
    }
    if (paired)
        return fabs(sums[1] - sums[0]) / sqrt(pair_squares + 2);
    double deviations = squares - pow(sums[0] + sums[1], 2) / MATCHES;
    return fabs(sums[1] / sizes[1] - sums[0] / sizes[0]) /
           sqrt((deviations + 1) / (MATCHES - 1) * (1 / sizes[0] + 1 / sizes[1]));
}

static double plain_p(size_t spot, size_t base_count, bool paired)
{
    unsigned all = (1U << MATCHES) - 1, observed = all >> base_count << base_count,
             half = all >> MATCHES / 2;
    double reached = 0, patterns = 0;
    for (unsigned pattern = 0; pattern <= all; pattern++) {
        if (paired ? ((pattern ^ pattern >> MATCHES / 2) & half) != half
                   : __builtin_popcount(pattern) != __builtin_popcount(observed))
            continue;
        double largest = 0;
        for (size_t other = 0; other < SPOTS; other++)
            largest = fmax(largest, plain_statistic(EPISODES[other], pattern, paired));
        reached += largest >= plain_statistic(EPISODES[spot], observed, paired) - 1e-9;
        patterns++;
    }
    return reached / patterns;
}

TEST(spot_p_values_are_those_of_listing_every_pattern)
{
    static const struct {
        size_t base_count;
        bool paired;
    } designs[] = {{5, true}, {5, false}, {4, false}};
    SpotCell cells[SPOTS][MATCHES];
    SpotMeasure counts[SPOTS] = {0};
    for (size_t spot = 0; spot < SPOTS; spot++) {
        counts[spot].cells = cells[spot];
        for (size_t i = 0; i < MATCHES; i++) {
            if (EPISODES[spot][i])
                cells[spot][counts[spot].cell_count++] =
                    (SpotCell){i, sqrt((double)EPISODES[spot][i])};
        }
    }
    for (size_t i = 0; i < COUNT_OF(designs); i++) {
        double p[SPOTS];
        SpotStratum stratum = {0, designs[i].base_count, MATCHES - designs[i].base_count};
        spot_test_run(&(SpotTest){&stratum, 1, counts, SPOTS, designs[i].paired, 1}, p);
        for (size_t spot = 0; spot < SPOTS; spot++)
            assert_near(p[spot], plain_p(spot, designs[i].base_count, designs[i].paired), 1e-12);
    }
}

TEST(visits_survive_packing)
{
    static const Voxel cubes[] = {
        {-3, 9, 0}, {-3, 9, 1}, {-3, -900, -2}, {VOXEL_REACH, -VOXEL_REACH, 7}};
    VisitCounter before = {0}, after = {0};
    for (size_t i = 0; i < COUNT_OF(cubes); i++)
        visit_counter_add(&before, voxel_key(cubes[i]), 123400 * (i + 1));
    char *packed = visits_pack(&before);
    visits_unpack(packed, &after);
    assert_int_equal(after.count, COUNT_OF(cubes));
    assert_int_equal(visits_cells(packed), 3);
    assert_near(visits_seconds_near(&after, voxel_center(cubes[2], VISIT_SIZE), 10, 10), 370.2,
                1e-9);
    free(packed);
    visit_counter_free(&before);
    visit_counter_free(&after);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stillness_finds_the_runs_of_the_plain_rule),
        cmocka_unit_test(peaks_are_those_of_the_plain_rule),
        cmocka_unit_test(spot_p_values_are_those_of_listing_every_pattern),
        cmocka_unit_test(visits_survive_packing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
