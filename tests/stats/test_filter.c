#include "stats/filter/filter.h"
#include "tests/support/testing.h"

enum { MOST_COLUMNS = 16 };

static const char *const STATE[][2] = {{"detail", "world"}, {"behavior", "Seek Weapon"},
                                       {"hp", "25.0"},      {"goal_x", "5"},
                                       {"goal_y", "6"},     {"goal_z", "7"}};

// Judges a death of Ada at (100, 200, 30) on dm4, two seconds after a jump.
static Truth judge(const char *text, bool placed)
{
    Scope scope;
    Error error;
    scope_init(&scope);
    assert_ok(filter_define_region("pit=sphere(100,200,0,31)", "--region", &scope, &error), error);
    Filter *filter = filter_parse(text, "--where", &scope, &error);
    assert_ok(filter, error);
    Slice facts[MOST_COLUMNS] = {0}, fields[MOST_COLUMNS] = {0};
    bool logged[MOST_COLUMNS] = {0};
    for (size_t i = 0; i < COUNT_OF(STATE); i++) {
        uint32_t column = names_intern(&scope.columns, slice_of(STATE[i][0]));
        fields[column] = slice_of(STATE[i][1]);
        logged[column] = true;
    }
    facts[names_intern(&scope.columns, slice_of("map"))] = slice_of("dm4");
    Moment moment = {"death", "Ada",
                     50,      20,
                     0,       placed ? &(NavVec){100, 200, 30} : NULL,
                     fields,  (const double[]){48}};
    Truth truth = filter_judge(
        filter, &(Setting){&scope, "dm4", {0}, NULL, facts, logged, .world = NULL}, &moment);
    filter_free(filter);
    scope_free(&scope);
    return truth;
}

TEST(each_kind_of_test_tells_yes_from_no)
{
    static const char *const cases[][2] = {
        {"event == stuck,death", "event == stuck"},
        {"event != stuck", "event != stuck,death"},
        {"cause = world", "cause == player"},
        {"BOT == ada", "bot == Ad"},
        {"behaviour == 'seek weapon'", "behavior == seek"},
        {"behavior ~ weap", "behavior ~ ladder"},
        {"hp == 25", "hp < 25"},
        {"hp <= 25 and hp >= 25", "hp > 25"},
        {"map == dm4", "map == dm2"},
        {"round_time > 15 and t < 51", "round_time > 20"},
        {"z >= 30 and x == 100", "y < 200"},
        {"in pit", "not in pit"},
        {"in box(0,100,0, 100,200,30)", "in box(0,100,0, 100,200,29)"},
        {"box(0, 200, 30, 200)", "box(0, 200, 30, 199)"},
        {"goal in sphere(5,6,7,1)", "goal in pit"},
        {"after(jump, 2)", "after(jump, 1.9)"},
        {"t < 1 and t < 2 or t > 3", "t < 1 and (t < 2 or t > 3)"},
        {"not t < 1 and t > 2", "not (t < 1 or t > 2)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (judge(cases[i][0], true) != TRUTH_YES || judge(cases[i][1], true) != TRUTH_NO)
            fail_test("'%s' should hold and '%s' should not", cases[i][0], cases[i][1]);
    }
}

TEST(an_event_without_a_position_is_neither_in_nor_out)
{
    assert_int_equal(judge("in pit", false), TRUTH_UNKNOWN);
    assert_int_equal(judge("not in pit", false), TRUTH_UNKNOWN);
    assert_int_equal(judge("in pit or event == death", false), TRUTH_YES);
    assert_int_equal(judge("in pit and event == stuck", false), TRUTH_NO);
}

TEST(mistakes_say_where_and_what_to_write)
{
    const char *const cases[][2] = {
        {"", "expected a test at the end"},
        {"stuck", "expected a comparison"},
        {"event ==", "expected a value"},
        {"t > 5s", "expected a number at '5s'"},
        {"event == stuck && t > 1", "join tests with 'and' or 'or'"},
        {"(t > 1", "close the bracket"},
        {"bot == 'Ada", "a quote is not closed"},
        {"in box(1,2,3)", "a box is a centre and a side"},
        {"in sphere(1,2,3,4", "expected a number at the end"},
        {"in ramp", "unknown region 'ramp'"},
        {"after(jump)", "after(jump, 3)"},
        {"((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((",
         "too long or too deep"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scope scope;
        Error error;
        scope_init(&scope);
        assert_null(filter_parse(cases[i][0], "snag.ini:7", &scope, &error));
        assert_contains(error.text, "snag.ini:7: ");
        assert_contains(error.text, cases[i][1]);
        scope_free(&scope);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_test_tells_yes_from_no),
        cmocka_unit_test(an_event_without_a_position_is_neither_in_nor_out),
        cmocka_unit_test(mistakes_say_where_and_what_to_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
