// What goes into the page, as far as it can be judged without a browser.
#include "report/page/html.h"
#include "report/page/shapes.h"
#include "tests/support/program.h"

// Worked out from the rule in shapes.h: tag 1, 2 points, (0, 16, -1), (0, -16, 124), tag -1, 0.
TEST(shapes_are_packed_as_steps)
{
    Shapes shapes = {0};
    shapes_add(&shapes, 1, (NavVec[]){{0, 16, -1}, {0.4f, 0, 122.6f}}, 2);
    shapes_add(&shapes, 0, NULL, 0);
    json_t *packed = shapes_take(&shapes);
    assert_string_equal(json_string_value(packed), "CC"
                                                   "AgBD"
                                                   "AhB4H"
                                                   "DA");
    json_decref(packed);
}

TEST(a_document_cannot_carry_markup)
{
    Document document = {0};
    document_add(&document, BLOCK_FOLD, "<b>");
    document_add(&document, BLOCK_ITEM, "a & \"b\"");
    document_image(&document, "left out", "map.png");
    document_add(&document, BLOCK_FOLD_END, "%s", "");
    Text html = {0};
    render_html(&document, &html);
    assert_string_equal(html.bytes, "<details><summary>&#60;b&#62;</summary>\n"
                                    "<ul>\n<li>a &#38; &#34;b&#34;</li>\n</ul>\n\n</details>\n");
    text_free(&html);
    document_free(&document);
}

TEST(bots_that_go_everywhere_do_not_swell_the_page)
{
    enum { SIDE = 300, CUBE = 64 };
    Text log = {0};
    text_add(&log, "# map=plain\n# source=simulated\nt,bot,x,y,z\n");
    for (int step = 0; step < SIDE * SIDE; step++)
        text_format(&log, "%g,Ada,%d,%d,0\n", step / 4.0, step % SIDE * CUBE, step / SIDE * CUBE);
    scratch_file("plain.csv", log.bytes);
    text_free(&log);
    shell_output("program=$(command -v snag) && PATH= \"$program\" report plain.csv -o plain");
    Slice page = file_contents(scratch_path("plain/index.html"));
    assert_contains(page.start, "\"visits\":[{\"size\":256.0,");
    assert_true(page.length < 150000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_packed_as_steps),
        cmocka_unit_test(a_document_cannot_carry_markup),
        cmocka_unit_test(bots_that_go_everywhere_do_not_swell_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
