// snag fix on a real Source map, as a mapper runs it before a pull request.
#include "tests/support/program.h"

TEST(the_edited_mesh_has_less_trouble_and_passes_nav_diff)
{
    const char *mesh = corpus_path("source/pairs/gg_awp_angular.nav");
    const char *world = corpus_path("source/pairs/gg_awp_angular.bsp");
    json_t *fix = shell_json("snag fix --nav '%s' --world '%s' -o out --seed 7", mesh, world);
    assert_string_equal(string_at(fix, "verdict"), "better");
    assert_true(number_at(fix, "after.troubled") <= 0.6 * number_at(fix, "before.troubled"));
    assert_true(number_at(fix, "after.arrived") >= number_at(fix, "before.arrived"));
    shell_output("snag nav diff '%s' out/gg_awp_angular.nav --world '%s' --gate new_errors==0 "
                 "--gate reach_lost==0",
                 mesh, world);
    shell_output("snag nav edit '%s' --edits out/edits.txt -o again.nav && "
                 "cmp again.nav out/gg_awp_angular.nav",
                 mesh);
    const char *report = file_contents(scratch_path("out/report.md")).start;
    assert_lacks(report, "NOT MADE");
    assert_lacks(report, "Link what should stay joined");
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_edited_mesh_has_less_trouble_and_passes_nav_diff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
