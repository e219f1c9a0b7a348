// Runs every ```console block of the README, docs/ and planted.md, in a copy of fixtures/, and
// holds the output to what the page shows. "..." stands for any lines; warnings may be left off
// the end.
#include "core/files.h"
#include "navref/detour/problem.h"
#include "tests/support/program.h"

typedef struct {
    const char *page, *folder, *command;
    Strings expected;
    size_t commands_run;
} Example;

static Strings lines_of(const char *text)
{
    Strings lines = {0};
    for (Slice rest = slice_of(text); rest.length;) {
        Slice line = slice_cut(&rest, '\n');
        ARRAY_PUSH(lines, mem_substring(line.start, line.length));
    }
    return lines;
}

static bool lines_fit(const Strings *expected, size_t want, const Strings *actual, size_t got)
{
    if (want == expected->count) {
        while (got < actual->count &&
               strncmp(actual->items[got], "warning: ", strlen("warning: ")) == 0)
            got++;
        return got == actual->count;
    }
    if (strcmp(expected->items[want], "...") == 0)
        return lines_fit(expected, want + 1, actual, got) ||
               (got < actual->count && lines_fit(expected, want, actual, got + 1));
    return got < actual->count && strcmp(expected->items[want], actual->items[got]) == 0 &&
           lines_fit(expected, want + 1, actual, got + 1);
}

static void run_example(Example *example)
{
    const char *command = example->command;
    if (command && strncmp(command, "cd ", strlen("cd ")) == 0) {
        example->folder = formatted("%s/%s", example->folder, command + strlen("cd "));
    } else if (command) {
        Run run = shell("cd '%s' && { %s\n}", example->folder, command);
        const char *output = formatted("%s%s", run.output, run.messages);
        Strings actual = lines_of(output);
        bool shows_error = strstr(run.messages, "snag: ") &&
                           strings_find(&example->expected, "...") == example->expected.count;
        if ((run.status != 0 && !shows_error) || !lines_fit(&example->expected, 0, &actual, 0))
            fail_test("%s: `%s` ended with %d and printed:\n%s", example->page, command, run.status,
                      output);
        strings_free(&actual);
        example->commands_run++;
    }
    example->command = NULL;
    strings_free(&example->expected);
}

static size_t run_page(const char *path)
{
    Example example = {path, .folder = path_name(path)};
    shell_output("mkdir '%s' && cp -r \"$SOURCE/fixtures\" '%s'", example.folder, example.folder);
    Strings lines = lines_of(file_contents(path).start);
    bool inside = false;
    ARRAY_EACH(char *const, each, lines) {
        const char *line = *each;
        if (strncmp(line, "```", 3) == 0) {
            run_example(&example);
            inside = strcmp(line, "```console") == 0;
        } else if (inside && strncmp(line, "$ ", 2) == 0) {
            run_example(&example);
            example.command = line + 2;
        } else if (example.command && example.command[strlen(example.command) - 1] == '\\') {
            example.command = formatted("%s\n%s", example.command, line);
        } else if (inside) {
            strings_add(&example.expected, line);
        }
    }
    strings_free(&lines);
    return example.commands_run;
}

static Strings list_pages(void)
{
    Strings files = {0}, pages = {0};
    Warnings warnings = {0};
    Error error;
    assert_ok(folder_list(source_path("docs"), &files, &warnings, &error), error);
    strings_add(&files, source_path("README.md"));
    strings_add(&files, source_path("tests/docs/planted.md"));
    ARRAY_EACH(char *const, file, files) {
        if (nav_recast_missing() && strcmp(path_name(*file), "detour.md") == 0)
            print_message("Skipped %s: snag was built without Recast\n", *file);
        else if (strstr(*file, ".md") && path_exists(*file))
            strings_add(&pages, *file);
    }
    strings_free(&files);
    warnings_free(&warnings);
    return pages;
}

TEST(the_manual_shows_what_the_commands_print)
{
    Strings pages = list_pages();
    size_t commands = 0;
    ARRAY_EACH(char *const, page, pages)
        commands += run_page(*page);
    strings_free(&pages);
    assert_true(commands > 20);
}

TEST(a_changed_figure_or_a_missing_line_does_not_fit)
{
    static const struct {
        const char *shown;
        bool fits;
    } cases[] = {{"a\nb\nc", true}, {"a\n...", true}, {"...\nc", true},
                 {"a\nc", false},   {"a\nb", false},  {"...\nd", false}};
    Strings actual = lines_of("a\nb\nc\nwarning: w");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Strings expected = lines_of(cases[i].shown);
        assert_int_equal(lines_fit(&expected, 0, &actual, 0), cases[i].fits);
        strings_free(&expected);
    }
    strings_free(&actual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_shows_what_the_commands_print),
        cmocka_unit_test(a_changed_figure_or_a_missing_line_does_not_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
