#include "core/names.h"
#include "core/number.h"
#include "core/suggest.h"
#include "tests/support/testing.h"

TEST(foreign_bytes_become_printable)
{
    static const char *const cases[][2] = {
        {"Joe Rogan", "Joe Rogan"},
        {"caf\xc3\xa9 \xf0\x9f\x99\x82", "caf\xc3\xa9 \xf0\x9f\x99\x82"},
        {"\x1b[2J\n", "\\x1b[2J\\x0a"},
        {"caf\xe9", "caf\\xe9"},
        {"\xc0\xaf", "\\xc0\\xaf"},
        {"\xc2\x9b", "\\xc2\\x9b"},
        {"\xed\xa0\x80", "\\xed\\xa0\\x80"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *printable = text_printable(slice_of(cases[i][0]));
        assert_string_equal(printable, cases[i][1]);
        free(printable);
    }
}

TEST(numbers_equal_strtod)
{
    static const char *const numbers[] = {"0",  "-207.5", "0.1", "123456789012345",     ".5",
                                          "5.", "+3",     "1e3", "0.30000000000000004", "-1E-2"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        double value = 0;
        assert_true(number_parse(slice_of(numbers[i]), &value));
        assert_near(value, strtod(numbers[i], NULL), 0);
    }
}

TEST(other_text_is_not_a_number)
{
    static const char *const others[] = {"",    "-",   ".",    "1.2.3", "1,5",
                                         "nan", "inf", "0x10", "1e999", " 1"};
    double values[3];
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (number_parse(slice_of(others[i]), values))
            fail_test("'%s' was read as a number", others[i]);
    }
    assert_true(number_parse_list(slice_of(" 1, -2 3.5"), values, 3));
    assert_near(values[2], 3.5, 0);
    assert_false(number_parse_list(slice_of("1,,2"), values, 2));
    assert_false(number_parse_list(slice_of("1,2,3"), values, 2));
}

TEST(names_keep_their_ids_as_the_table_grows)
{
    Names names = {0};
    assert_int_equal(names_find(&names, slice_of("0")), NO_NAME);
    for (uint32_t i = 0; i < 500; i++)
        assert_int_equal(names_intern(&names, slice_of(formatted("%u", i))), i);
    assert_int_equal(names_intern(&names, slice_of("17")), 17);
    assert_string_equal(names_text(&names, 499), "499");
    assert_int_equal(names_find(&names, slice_of("500")), NO_NAME);
    names_free(&names);
}

TEST(a_slip_gets_the_nearest_name_and_a_stranger_gets_the_list)
{
    static const char *const cases[][2] = {{"stcuk", "did you mean 'stuck'?"},
                                           {"banana", "use one of: kills, stuck"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Suggestion suggestion = {.typed = cases[i][0]};
        suggest_offer(&suggestion, "kills");
        suggest_offer(&suggestion, "stuck");
        assert_string_equal(suggest_advice(&suggestion), cases[i][1]);
        suggest_free(&suggestion);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(foreign_bytes_become_printable),
        cmocka_unit_test(numbers_equal_strtod),
        cmocka_unit_test(other_text_is_not_a_number),
        cmocka_unit_test(names_keep_their_ids_as_the_table_grows),
        cmocka_unit_test(a_slip_gets_the_nearest_name_and_a_stranger_gets_the_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
