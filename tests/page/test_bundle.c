// A report's folder: what it opens with, and what it does with much data. All logs are made up.
#include "tests/support/pictures.h"
#include "tests/support/program.h"

// For a report that needs no figures.
#define WITHOUT_GNUPLOT "program=$(command -v snag) && PATH= \"$program\" "

// A match in which one bot is stuck once at each of `places`.
static void add_match(Text *log, const char *map, int match, int places)
{
    for (int place = 0; place < places; place++)
        text_format(log, "%s,%d,%d,Ada,%d,0,0,stuck\n", map, match, 60 * place, 1000 * place);
}

static void write_log(const char *name, const char *map, int matches, int places)
{
    Text log = {0};
    text_add(&log, "# source=simulated\nmap,match,t,bot,x,y,z,event\n");
    for (int match = 0; match < matches; match++)
        add_match(&log, map, match, places + match % 2);
    scratch_file(name, log.bytes);
    text_free(&log);
}

static const char *contents(const char *name)
{
    return file_contents(scratch_path(name)).start;
}

TEST(a_failed_gate_and_a_doubt_come_before_the_verdict)
{
    write_log("old/yard.csv", "yard", 9, 2);
    write_log("old/dock.csv", "dock", 3, 2);
    write_log("new/yard.csv", "yard", 6, 5);
    Run run = shell(WITHOUT_GNUPLOT "report old --vs new --gate 'total(stuck)==0' -o gated");
    assert_int_equal(run.status, 1);
    json_t *report = shell_json(WITHOUT_GNUPLOT "report old --vs new -o plain");
    require(warning_in(report, "map_in_one_arm"));
    const char *markdown = contents("gated/report.md");
    assert_contains(markdown, "simulated\n\n> [!WARNING]\n> Failed the gate: total(stuck)==0.\n\n"
                              "> [!WARNING]\n> ");
    assert_true(strstr(markdown, warning_in(report, "map_in_one_arm")) < strstr(markdown, "\n- "));
}

TEST(the_heading_counts_the_arms_in_the_order_that_it_names_them)
{
    write_log("nine.csv", "yard", 9, 2);
    write_log("six.csv", "yard", 6, 5);
    assert_contains(shell_output(WITHOUT_GNUPLOT "report nine.csv --vs six.csv -o counted"),
                    "change against base: 6 against 9 matches");
}

TEST(a_report_of_piped_logs_says_that_its_commands_lack_them)
{
    write_log("piped.csv", "yard", 2, 2);
    shell_output("{ " WITHOUT_GNUPLOT "report - -o piped; } <piped.csv");
    assert_contains(contents("piped/report.md"), "Logs came from a pipe.");
    shell_output(WITHOUT_GNUPLOT "report piped.csv -o piped");
    assert_lacks(contents("piped/report.md"), "a pipe");
}

TEST(a_reused_folder_loses_snags_old_figures_and_no_others)
{
    write_log("yard.csv", "yard", 2, 2);
    write_log("dock.csv", "dock", 2, 2);
    shell_output(WITHOUT_GNUPLOT "report yard.csv -o reused");
    scratch_file("reused/map-yard.png", "an old figure");
    scratch_file("reused/ratios.svg", "another");
    scratch_file("reused/map-sketch.png", "the user's own");
    shell_output(WITHOUT_GNUPLOT "report dock.csv -o reused");
    assert_string_equal(shell_output("ls reused"),
                        "index.html\nmap-sketch.png\nreport.json\nreport.md\n");
}

TEST(with_many_maps_the_worst_keep_their_tables)
{
    enum { MAPS = 300, WORST = 217, GITHUB_LIMIT = 65536 };
    Text log = {0};
    text_add(&log, "# source=simulated\nmap,match,t,bot,x,y,z,event\n");
    for (int map = 0; map < MAPS; map++)
        add_match(&log, formatted("level_%d", map), map, map == WORST ? 12 : 3 + map % 4);
    scratch_file("many.csv", log.bytes);
    text_free(&log);
    shell_output(WITHOUT_GNUPLOT "report many.csv -o many");
    const char *markdown = contents("many/report.md");
    assert_in_range(strlen(markdown), GITHUB_LIMIT * 3 / 4, GITHUB_LIMIT);
    assert_contains(markdown, "### Hotspots\n\n<details><summary>level_217: 12 episodes");
    assert_contains(markdown, "| level_217 |");
    assert_lacks(markdown, "<summary>level_0:");
    assert_lacks(markdown, "| level_0 |");
    assert_contains(markdown, " of 300 maps; report.json has the rest");
}

TEST(the_page_and_the_figure_stay_small_however_far_the_bots_went)
{
    enum { SIDE = 300, CUBE = 64, LARGEST_FIGURE = 2000000, LARGEST_PAGE = 150000 };

    Text log = {0};
    text_add(&log, "# map=plain\n# source=simulated\nt,bot,x,y,z\n");
    for (int step = 0; step < SIDE * SIDE; step++)
        text_format(&log, "%g,Ada,%d,%d,%d\n", step / 4.0, step % SIDE * CUBE, step / SIDE * CUBE,
                    step % 7 * CUBE);
    scratch_file("plain.csv", log.bytes);
    text_free(&log);
    shell_output(WITHOUT_GNUPLOT "report plain.csv -o plain");
    assert_contains(contents("plain/index.html"), "\"visits\":[{\"size\":256.0,");
    assert_true(strlen(contents("plain/index.html")) < LARGEST_PAGE);
    skip_without_gnuplot();
    shell_output("snag hotspots plain.csv --plot plain.svg");
    assert_contains(contents("plain.svg"), "<image ");
    assert_true(strlen(contents("plain.svg")) < LARGEST_FIGURE);
}

TEST(a_figure_has_its_walls_and_hides_the_home_folder)
{
    skip_without_gnuplot();
    shell_output(
        "mkdir was is && cp \"$SOURCE/fixtures/scenes/fence.ini\" was && cp was/* is && "
        "HOME=$PWD snag nav diff \"$PWD/was/fence.ini\" \"$PWD/is/fence.ini\" --plot diff.svg");
    assert_contains(contents("diff.svg"), "~/was/fence.ini");
    assert_contains(contents("diff.svg"), "rgb( 48,  52,  59)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_gate_and_a_doubt_come_before_the_verdict),
        cmocka_unit_test(the_heading_counts_the_arms_in_the_order_that_it_names_them),
        cmocka_unit_test(a_report_of_piped_logs_says_that_its_commands_lack_them),
        cmocka_unit_test(a_reused_folder_loses_snags_old_figures_and_no_others),
        cmocka_unit_test(with_many_maps_the_worst_keep_their_tables),
        cmocka_unit_test(the_page_and_the_figure_stay_small_however_far_the_bots_went),
        cmocka_unit_test(a_figure_has_its_walls_and_hides_the_home_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
