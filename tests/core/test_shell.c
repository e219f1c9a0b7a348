#include "core/shell.h"
#include "tests/support/testing.h"

TEST(a_value_is_quoted_for_its_shell_and_its_place)
{
    static const struct {
        OsShell shell;
        const char *before, *value, *quoted;
    } cases[] = {
        {OS_SHELL_POSIX, "", "dm4@1,2,3", "dm4@1,2,3"},
        {OS_SHELL_POSIX, "", "it's $5", "'it'\\''s $5'"},
        {OS_SHELL_POSIX, "a '\"", "it's", "it'\\''s"},
        {OS_SHELL_POSIX, "a \"'", "$5", "\"'$5'\""},
        {OS_SHELL_POSIX, "a \"$(b ", "$5", "'$5'"},
        {OS_SHELL_POSIX, "a \\\"", "", "''"},
        {OS_SHELL_CMD, "", "runs\\base", "runs\\base"},
        {OS_SHELL_CMD, "", "ratio(stuck)<=1.1", "\"ratio(stuck)<=1.1\""},
        {OS_SHELL_CMD, "", "my maps\\", "\"my maps\\\\\""},
        {OS_SHELL_CMD, "", "a\\\" & b", "\"a\\\\\"\\^\"\" & b\""},
        {OS_SHELL_CMD, "", "\"a & b\" & c", "\"\\\"a ^& b\\\" & c\""},
        {OS_SHELL_NONE, "", "a\" & b", "\"a\\\" & b\""},
        {OS_SHELL_CMD, "", "%PATH%", "\"%%cd:~,%PATH%%cd:~,%\""},
        {OS_SHELL_CMD, "it's \"", "a & b", "a & b"},
        {OS_SHELL_CMD, "\"", "runs\\", "runs\\\\"},
        {OS_SHELL_CMD, "^\"", "a & b", "\"a & b\""},
        {OS_SHELL_NONE, "", "5 %", "\"5 %\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ShellNesting nesting = {0};
        for (const char *at = cases[i].before; *at;)
            at += shell_follow(&nesting, at, cases[i].shell);
        Text line = {0};
        shell_add_value(&line, cases[i].value, &nesting, cases[i].shell);
        assert_string_equal(text_string(&line), cases[i].quoted);
        text_free(&line);
        ARRAY_FREE(nesting);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_quoted_for_its_shell_and_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
