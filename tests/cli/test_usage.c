#include "tests/support/pictures.h"
#include "tests/support/program.h"
#include "tests/support/scripted.h"

static void make_inputs(void)
{
    scripted_log("a/1.csv", "map=yard", "bot a; set behavior Camp; stuck; roam 5");
    scripted_log("b/1.csv", "map=yard", "bot a; roam 5");
    scripted_log("dock.csv", "map=dock", "bot a; roam 5");
    scripted_log("sim.csv", "map=yard source=simulated", "bot a; roam 5");
    scratch_bytes("picture.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
    scratch_bytes("cut.nav", "\xce\xfa\xed\xfe\x10\0\0\0\0\0", 10);
    scratch_file("table.csv", "arm,pair,map,n\nbase,1,m,1\nchange,1,m,2\n");
    shell_output("mkdir -p empty");
}

TEST(bad_usage_or_input_ends_with_2_and_a_mend)
{
    static const char *const cases[][2] = {
        {"", "a command is missing\n  hint: use one of: run, report, compare,"},
        {"check a.nav --vs b.nav", "did you mean '--vs-nav'?"},
        {"check a.nav b.nav --vs-nav c.nav", "this is for one mesh"},
        {"report cut.nav --vs cut.nav -o out", "cut.nav: this is a mesh, not a log"},
        {"hotspot a", "did you mean 'hotspots'?"},
        {"hotspots a --tpo 3", "did you mean '--top'?"},
        {"hotspots a --to 3", "unknown option '--to'"},
        {"hotspots a --top", "--top needs a value"},
        {"hotspots a --top -1", "whole number"},
        {"hotspots a --format xml", "use one of: text, markdown, csv, json"},
        {"hotspots a --plot map.pdf", ".svg or .png"},
        {"hotspots", "no logs are named"},
        {"hotspots missing", "missing"},
        {"hotspots empty", "empty: no logs here"},
        {"hotspots picture.png", "picture.png"},
        {"hotspots table.csv", "no events or positions"},
        {"hotspots a --nav cut.nav", "cut.nav"},
        {"hotspots a --map yrad", "did you mean 'yard'?"},
        {"inspect cut.nav", "cut.nav"},
        {"inspect picture.png", "picture.png"},
        {"inspect empty", "the folder is empty"},
        {"compare a", "only one arm"},
        {"compare a --vs", "the second arm is missing"},
        {"compare --vs a", "the first arm is missing"},
        {"compare a --vs empty", "empty: no logs here"},
        {"compare a --vs dock.csv", "the arms share no map"},
        {"compare a --vs sim.csv", "is simulated"},
        {"compare a b --metric stcuk", "did you mean 'stuck'?"},
        {"compare a b --by clas", "no log has a column or fact 'clas'"},
        {"compare a b --gate 'ratio(stuck)'", "is not a gate"},
        {"compare a b --gate 'ratoi(stuck)<1'", "did you mean 'ratio()'?"},
        {"compare table.csv --per minute", "table.csv:2"},
        {"compare --null a b", "needs 6 matches"},
        {"report a", "no folder to write to"},
        {"report a -o table.csv", "cannot create the folder"},
        {"export events a -o a/1.csv", "is one of the inputs"},
    };
    make_inputs();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(shell("snag %s", cases[i][0]), cases[i][1]);
}

TEST(one_output_cannot_replace_another)
{
#define YARD " $SOURCE/fixtures/check/yard.ini "
    assert_refused(shell("snag nav edit" YARD "--console twice -o ./twice"),
                   "--console and --output would both write ./twice");
    shell_output("test ! -e twice && echo old > kept.svg && mkdir apart");
    assert_refused(shell("snag check" YARD "--plot kept.svg --page apart/../kept.svg"),
                   "both write");
    assert_string_equal(shell_output("cat kept.svg"), "old\n");
    shell_output("snag replay $SOURCE/fixtures/scenes/ladder-plain.ini --repeats 1 --plot new.svg "
                 "--save apart/new.svg");
}

TEST(a_behaviour_with_blanks_is_excluded_however_it_is_written)
{
    static const char *const forms[] = {"Wait For Lift", "\"Wait For Lift\"",
                                        "Camp, Wait For Lift ; why", "\"Wait For Lift\", Camp"};
    scratch_file(
        "waits.csv",
        "t,bot,x,y,z,event,behavior\n1,a,1,2,3,stuck,Wait For Lift\n2,b,9,2,3,stuck,Run\n");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        scratch_file("s.ini", formatted("[exclude]\nbehaviors = %s", forms[i]));
        assert_near(
            number_at(shell_json("snag hotspots waits.csv --config s.ini"), "maps.0.episodes"), 1,
            0);
    }
}

TEST(a_slip_in_snag_ini_gets_its_line_and_a_suggestion)
{
    static const char *const cases[][2] = {
        {"\n[metrc m]", "s.ini:2: unknown section 'metrc'\n  hint: did you mean 'metric'?"},
        {"[metric m]\nwher = t > 1", "s.ini:2: unknown key 'wher'\n  hint: did you mean 'where'?"},
        {"[metric m]\nwhere = event == stuk",
         "s.ini:2: no log has the event 'stuk'\n  hint: did you mean 'stuck'?"},
        {"[metric m]\nwhere = behavoir == Camp",
         "s.ini:2: no log has a column or fact 'behavoir'\n  hint: did you mean 'behavior'?"},
        {"[metric m]\nwhere = t > 1\ncount = episode",
         "s.ini:3: unknown way of counting 'episode'\n  hint: did you mean 'episodes'?"},
        {"[metric m]\nwhere = t > 1\ngap = 2", "s.ini:3: 'gap' means nothing when counting events"},
        {"[metric m]\nwhere = in rmap\n[region ramp]\nbox = 1 2 3 4",
         "s.ini:2: unknown region 'rmap'\n  hint: did you mean 'ramp'?"},
        {"[region r]\nbox = 1 2 3", "s.ini:2: 'box' holds '1 2 3'"},
        {"[exclude]\nfreeze = soon", "yes or no, or a number of seconds"},
        {"[options]\nmetrc = stuck",
         "s.ini:2: unknown key 'metrc'\n  hint: did you mean 'metric'?"},
        {"[options]\nmetric = kils", "s.ini:2: these matches have no metric or event 'kils'"},
    };
    make_inputs();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("s.ini", cases[i][0]);
        assert_refused(shell("snag compare a b --config s.ini"), cases[i][1]);
    }
    scratch_file("s.ini", "[exclude]\nbehaviors = Capm");
    assert_contains(
        warning_in(shell_json("snag compare a b --config s.ini"), "never_occurs"),
        "s.ini:2: behavior 'Capm' occurs in no log; if that is a slip, did you mean 'Camp'?");
}

TEST(the_command_line_replaces_snag_ini)
{
    make_inputs();
    scratch_file("here/snag.ini", "[options]\nmetric = kills\n");
    assert_string_equal(string_at(shell_json("cd here && snag compare ../a ../b"), "rows.0.metric"),
                        "kills");
    assert_int_equal(
        count_at(shell_json("cd here && snag compare ../a ../b --metric stuck"), "rows"), 1);
}

TEST(every_command_has_help_with_examples)
{
    Strings commands = {0};
    strings_split(
        &commands,
        shell_output("snag --help | sed -n '/^Commands:/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'"), '\n');
    assert_true(commands.count >= 5);
    ARRAY_EACH(char *const, command, commands)
        assert_contains(strstr(shell_output("snag %s --help", *command), "Examples:"),
                        formatted("  snag %s", *command));
    strings_free(&commands);
    assert_contains(shell_output("snag --version"), "snag 0.");
}

TEST(a_report_has_its_figures)
{
    skip_without_gnuplot();
    make_inputs();
    shell_output("snag report a --vs b -o out");
    assert_contains(file_contents(scratch_path("out/report.md")).start, "(map-yard.png)");
    assert_contains(file_contents(scratch_path("out/map-yard.svg")).start, "1000 1000 0");
    assert_memory_equal(file_contents(scratch_path("out/ratios.png")).start, "\x89PNG", 4);
}

TEST(a_report_without_figures_says_why)
{
    make_inputs();
    Run run = shell("PATH=/nowhere '%s' report a --vs b -o bare", snag_program());
    assert_int_equal(run.status, 0);
    assert_contains(run.messages, "gnuplot was not found");
    const char *report = file_contents(scratch_path("bare/report.md")).start;
    assert_contains(report, "`setpos 1000 1000 0`");
    assert_lacks(report, ".png");
}

TEST(a_report_of_many_maps_fits_a_github_comment)
{
    Text script = {0};
    text_add(&script, "bot a");
    for (int i = 0; i < 12; i++)
        text_format(&script, "; put %d 0 0; stuck", 500 * i + 500);
    for (int map = 0; map < 120; map++)
        scripted_log(formatted("many/%d.csv", map), formatted("map=a_map_with_a_long_name_%d", map),
                     script.bytes);
    text_free(&script);
    shell_output("PATH=/nowhere '%s' report many -o big", snag_program());
    Slice report = file_contents(scratch_path("big/report.md"));
    assert_in_range(report.length, 30000, 65536);
    assert_contains(report.start, "a_map_with_a_long_name_119@");
    assert_contains(report.start, "report.json has the rest");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_usage_or_input_ends_with_2_and_a_mend),
        cmocka_unit_test(one_output_cannot_replace_another),
        cmocka_unit_test(a_behaviour_with_blanks_is_excluded_however_it_is_written),
        cmocka_unit_test(a_slip_in_snag_ini_gets_its_line_and_a_suggestion),
        cmocka_unit_test(the_command_line_replaces_snag_ini),
        cmocka_unit_test(every_command_has_help_with_examples),
        cmocka_unit_test(a_report_has_its_figures),
        cmocka_unit_test(a_report_without_figures_says_why),
        cmocka_unit_test(a_report_of_many_maps_fits_a_github_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
