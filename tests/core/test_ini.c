#include "core/ini.h"
#include "tests/support/testing.h"

TEST(sections_keep_names_lines_and_semicolons)
{
    const char *long_value = formatted("%05000d", 7);
    const char *text =
        formatted("\xef\xbb\xbf; note\r\n[Metric  My name] ; why\r\n  Where = a ; b\r\n"
                  "long=%s\r\n[empty]\r\n",
                  long_value);
    Ini ini;
    Error error;
    assert_ok(ini_from_text("s.ini", slice_of(text), &ini, &error), error);
    require(ini.sections.count == 2);
    const IniSection *section = &ini.sections.items[0];
    assert_string_equal(section->kind, "metric");
    assert_string_equal(section->name, "My name");
    assert_string_equal(ini_find(section, "where")->value, "a");
    assert_string_equal(ini_find(section, "where")->verbatim, "a ; b");
    assert_int_equal(ini_find(section, "where")->line, 3);
    assert_string_equal(ini_find(section, "long")->value, long_value);
    ini_free(&ini);
}

TEST(a_value_loses_its_comment_and_its_outer_quotes)
{
    static const char *const cases[][2] = {
        {"10 ; seconds", "10"},
        {"10\t# seconds", "10"},
        {"; none", ""},
        {"a;b#c", "a;b#c"},
        {"master,PR #12", "master,PR #12"},
        {"\"a b\" ; why", "a b"},
        {"detail == \"a ; b\" # why", "detail == \"a ; b\""},
        {"\"a\",\"b\"", "\"a\",\"b\""},
        {"Ada's ; Cy's too", "Ada's"},
        {"\"", "\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ini ini;
        Error error;
        assert_ok(
            ini_from_text("s.ini", slice_of(formatted("[a]\nkey = %s", cases[i][0])), &ini, &error),
            error);
        assert_string_equal(ini_find(ini.sections.items, "key")->value, cases[i][1]);
        ini_free(&ini);
    }
}

TEST(mistakes_name_their_line)
{
    static const char *const cases[][2] = {
        {"a = 1", "s.ini:1: this line comes before any section"},
        {"[a\n", "s.ini:1: this is not a section header"},
        {"[a]\n\nwords", "s.ini:3: this line has no '='"},
        {"[a]\nraduis = 1", "s.ini:2: unknown key 'raduis'\n  hint: did you mean 'radius'?"},
        {"[a]\nbox=1\nbox=2\nradius=1\nradius=2", "s.ini:5: 'radius' is already set on line 4"},
        {"[a]\nradius = 1,5", "s.ini:2: 'radius' holds '1,5'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ini ini;
        Error error;
        double radius;
        assert_false(
            ini_from_text("s.ini", slice_of(cases[i][0]), &ini, &error) &&
            ini_check_keys(ini.sections.items, (const char *[]){"radius", "box+", NULL}, &error) &&
            ini_numbers(ini.sections.items, "radius", &radius, 1, &error));
        assert_contains(error.text, cases[i][1]);
        ini_free(&ini);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_keep_names_lines_and_semicolons),
        cmocka_unit_test(a_value_loses_its_comment_and_its_outer_quotes),
        cmocka_unit_test(mistakes_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
