// Every link in the README and docs/ leads to a file, and to a heading in it if it names one.
#include "core/files.h"
#include "tests/support/program.h"

#include <ctype.h>

// As GitHub makes it: lower case, with '-' for a space and no other punctuation.
static bool is_anchor_of(Slice anchor, Slice heading)
{
    Text made = {0};
    for (size_t i = 0; i < heading.length; i++) {
        unsigned char byte = (unsigned char)heading.start[i];
        if (isalnum(byte) || strchr(" -_", byte))
            text_add_char(&made, (char)(byte == ' ' ? '-' : tolower(byte)));
    }
    bool same = slice_is(anchor, text_string(&made));
    text_free(&made);
    return same;
}

static bool has_heading(const char *page, Slice anchor)
{
    for (Slice rest = file_contents(page); rest.length;) {
        Slice line = slice_cut(&rest, '\n'), marks = slice_cut(&line, ' ');
        if (slice_skip(&marks, "#") && is_anchor_of(anchor, line))
            return true;
    }
    return false;
}

static bool leads_somewhere(const char *page, Slice link)
{
    if (slice_skip(&link, "https://") || slice_skip(&link, "http://"))
        return true;
    Slice file = slice_cut(&link, '#');
    char *target = path_beside(page, file.length ? formatted("%.*s", (int)file.length, file.start)
                                                 : path_name(page));
    bool found = path_exists(target) && (!link.length || has_heading(target, link));
    free(target);
    return found;
}

TEST(every_link_in_the_manual_leads_somewhere)
{
    Strings pages = {0};
    Warnings warnings = {0};
    Error error;
    assert_ok(folder_list(source_path("docs"), &pages, &warnings, &error), error);
    strings_add(&pages, source_path("README.md"));
    size_t links = 0;
    ARRAY_EACH(char *const, page, pages) {
        if (!slice_ends_with(slice_of(*page), ".md"))
            continue;
        for (const char *at = file_contents(*page).start; (at = strstr(at, "](")); links++) {
            at += strlen("](");
            Slice rest = slice_of(at), link = slice_cut(&rest, ')');
            if (!leads_somewhere(*page, link))
                fail_test("%s: the link to %.*s is broken", *page, (int)link.length, link.start);
        }
    }
    strings_free(&pages);
    warnings_free(&warnings);
    assert_true(links > 100);
}

TEST(a_missing_file_or_heading_is_a_broken_link)
{
    static const struct {
        const char *link;
        bool works;
    } cases[] = {{"page.md", true},     {"page.md#a-nav-file", true},
                 {"#a-nav-file", true}, {"page.md#a-nav", false},
                 {"#words", false},     {"absent.md", false}};
    const char *page = scratch_file("page.md", "## A `.nav` file\nPlain words\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (leads_somewhere(page, slice_of(cases[i].link)) != cases[i].works)
            fail_test("%s was judged wrongly", cases[i].link);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_in_the_manual_leads_somewhere),
        cmocka_unit_test(a_missing_file_or_heading_is_a_broken_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
