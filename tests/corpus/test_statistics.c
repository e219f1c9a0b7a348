// The statistics against values from SciPy and R.
#include "stats/infer/distribution.h"
#include "stats/infer/interval.h"
#include "stats/infer/ranks.h"
#include "tests/support/program.h"
#include "tests/support/sheet.h"

#include <math.h>

typedef struct {
    const char *file, *metric, *quantity;
    double value, low, high, low_tolerance, high_tolerance;
} Vector;

// JSON has null for what is undefined or unbounded.
static void expect(const Vector *vector, json_t *got, double wanted, double tolerance)
{
    if (isnan(tolerance))
        tolerance = fmax(1e-12, 1e-6 * fabs(wanted));
    if (isfinite(wanted) ? !json_is_number(got) || fabs(json_number_value(got) - wanted) > tolerance
                         : !json_is_null(got))
        fail_test("%s %s %s: got %s, not %.9g", vector->file, vector->metric, vector->quantity,
                  json_dumps(got, JSON_ENCODE_ANY), wanted);
}

static json_t *row_of(const Vector *vector, const char *metric, const char *options)
{
    return json_at(shell_json("snag compare \"$CORPUS/stats/%s.csv\" --metric %s %s", vector->file,
                              metric, options),
                   "rows.0");
}

static void check_interval(const Vector *vector, const char *options, double tighter)
{
    json_t *row = row_of(vector, vector->metric, options);
    expect(vector, json_at(row, string_at(row, "scale")), vector->value, NAN);
    expect(vector, json_at(row, "low"), vector->low, vector->low_tolerance / tighter);
    expect(vector, json_at(row, "high"), vector->high, vector->high_tolerance / tighter);
}

static void check_alone(const Vector *vector)
{
    char *end;
    double first = strtod(vector->metric, &end), second = strtod(end + 1, NULL);
    if (*end == ':') {
        assert_near(sign_test_p((size_t)first, (size_t)second), vector->value,
                    1e-6 * vector->value);
        return;
    }
    Bounds bounds = wilson_bounds(first, second, 0.95);
    assert_near(bounds.low, vector->low, 1e-6 * vector->low);
    assert_near(bounds.high, vector->high, 1e-6 * vector->high);
}

static void check_vector(const Vector *vector)
{
    Slice quantity = slice_of(vector->quantity);
    if (!*vector->file) {
        check_alone(vector);
    } else if (slice_is(quantity, "jackknife_t") || slice_is(quantity, "difference_t")) {
        check_interval(vector, "--method jackknife", 1);
    } else if (slice_skip(&quantity, "wilson_")) {
        json_t *row = row_of(vector, "finished/started", "");
        expect(vector, json_at(row, quantity.start), vector->value, NAN);
        expect(vector, json_at(row, formatted("%s_low", quantity.start)), vector->low, NAN);
        expect(vector, json_at(row, formatted("%s_high", quantity.start)), vector->high, NAN);
    } else if (!isnan(vector->low_tolerance)) {
        check_interval(vector, formatted("--method %s", vector->quantity), 1);
        check_interval(vector, formatted("--method %s --draws 200000", vector->quantity), 4);
    } else {
        const char *key =
            slice_skip(&quantity, "mann_whitney_p") ? "mann_whitney_p" : vector->quantity;
        expect(vector, json_at(row_of(vector, vector->metric, ""), key), vector->value, NAN);
    }
}

TEST(every_reference_value_is_matched)
{
    Sheet sheet = sheet_read(corpus_path("stats/expected.csv"));
    for (size_t i = 0; i < sheet.rows; i++)
        check_vector(
            &(Vector){sheet_text(&sheet, i, "file"), sheet_text(&sheet, i, "metric"),
                      sheet_text(&sheet, i, "quantity"), sheet_number(&sheet, i, "scipy_value"),
                      sheet_number(&sheet, i, "scipy_low"), sheet_number(&sheet, i, "scipy_high"),
                      sheet_number(&sheet, i, "tol_low"), sheet_number(&sheet, i, "tol_high")});
    assert_true(sheet.rows > 60);
    sheet_free(&sheet);
}

TEST(a_table_by_map_has_totals_and_a_pooled_line)
{
    const char *text = shell_output("snag compare \"$CORPUS/stats/maps28.csv\" --by map");
    assert_contains(text, "29 -> 44");
    assert_contains(text, "fell_off 509 -> 343, x0.67 [");
    assert_lacks(text, " *");
}

TEST(three_tapes_against_three_are_enough_for_a_fiftyfold_fall)
{
    assert_contains(
        shell_output("snag compare \"$CORPUS/stats/lip3.csv\" --show values --format markdown"),
        "| stalls | 211.0 | 4.3 | x0.021 [0.0066, 0.064] | lower | 220 213 200 -> 6 2 5 |");
}

int main(void)
{
    skip_without_corpus();
    distributions_init();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reference_value_is_matched),
        cmocka_unit_test(a_table_by_map_has_totals_and_a_pooled_line),
        cmocka_unit_test(three_tapes_against_three_are_enough_for_a_fiftyfold_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
