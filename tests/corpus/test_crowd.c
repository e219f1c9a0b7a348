// Spots against a Detour game's own record of its stalls. Its agents wait at their goals.
#include "tests/support/program.h"
#include "tests/support/sheet.h"

#include <math.h>

enum { MATCHES = 6, MOST_SPOTS = 100 };

static const double ACROSS = 3.25, HEIGHT = 2.5; // m from a spot to its stalls

static bool is_at(json_t *spot, double x, double y, double z)
{
    return hypot(number_at(spot, "x") - x, number_at(spot, "z") - z) <= ACROSS &&
           fabs(number_at(spot, "y") - y) <= HEIGHT;
}

// Gives each stall to the first spot that is near it. Returns how many there are.
static double share_out_stalls(json_t *spots, double *stalls)
{
    double total = 0;
    for (int match = 1; match <= MATCHES; match++) {
        Sheet sheet = sheet_read(corpus_path(formatted("crowd/base/stalls/m%d.csv", match)));
        for (size_t row = 0; row < sheet.rows; row++) {
            size_t i = 0;
            while (i < json_array_size(spots) &&
                   !is_at(json_array_get(spots, i), sheet_number(&sheet, row, "x"),
                          sheet_number(&sheet, row, "y"), sheet_number(&sheet, row, "z")))
                i++;
            stalls[i]++;
            total++;
        }
        sheet_free(&sheet);
    }
    return total;
}

static void check_spots(const char *logs)
{
    json_t *spots = json_at(shell_json("snag hotspots \"$CORPUS/crowd/base/%s\" --top 0", logs),
                            "maps.0.spots");
    size_t count = json_array_size(spots);
    require(count < MOST_SPOTS);
    double stalls[MOST_SPOTS] = {0}, total = share_out_stalls(spots, stalls);
    double true_spots = 0, covered = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_true = 2 * stalls[i] >= number_at(json_array_get(spots, i), "episodes");
        true_spots += is_true;
        covered += is_true ? stalls[i] : 0;
    }
    assert_true(true_spots >= 0.8 * (double)count);
    assert_true(covered >= 0.95 * total);
    assert_true(is_at(json_array_get(spots, 0), 0, 10.2, -10));  // the door
    assert_true(is_at(json_array_get(spots, 1), 19.7, 12, -58)); // the crate
    assert_true(is_at(json_array_get(spots, 2), -10, 0.2, 0));   // the shore nearest the island
}

TEST(the_spots_are_the_real_stalls)
{
    check_spots("plain");
    check_spots("goals");
    assert_true(number_at(shell_json("snag hotspots \"$CORPUS/crowd/no-faults/plain\""),
                          "maps.0.spot_count") <= 15);
}

TEST(a_wider_door_is_measured_as_the_game_counts_it)
{
    json_t *row = json_at(shell_json("cd \"$CORPUS/crowd\" && snag compare base/plain --vs "
                                     "wide-door/plain --metric silent"),
                          "rows.0");
    assert_string_equal(string_at(row, "verdict"), "lower");
    assert_true(number_at(row, "low") < 0.59 && 0.59 < number_at(row, "high"));
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spots_are_the_real_stalls),
        cmocka_unit_test(a_wider_door_is_measured_as_the_game_counts_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
