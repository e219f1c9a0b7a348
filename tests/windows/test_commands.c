// What only goes wrong on Windows. scripts/test-windows runs these with snag.exe as `snag`, and
// the Linux program as $SNAG_LINUX.
#include "core/files.h"
#include "tests/support/program.h"

#define THERE "mkdir -p 'мои карты' && cd 'мои карты' && "
#define MATCHES THERE "{ test -d 'игры 1' || cp -r \"$SOURCE/fixtures/matches\" 'игры 1'; } && "

// Recorded play is arithmetic alone. Simulation also takes sines, which C libraries round apart.
static void assert_same_as_linux(const char *setup, const char *arguments, const char *key)
{
    json_t *here = shell_json("%s snag %s", setup, arguments);
    json_t *there = shell_json("%s \"$SNAG_LINUX\" %s", setup, arguments);
    if (!json_equal(json_at(here, key), json_at(there, key)))
        fail_test("`snag %s` gives other %s than on Linux", arguments, key);
}

TEST(the_demo_runs_in_a_folder_with_spaces_and_cyrillic)
{
    assert_contains(shell_output(THERE "snag demo -o 'демо 1'"), "Reproduced");
    assert_contains(shell_output(THERE "cat 'демо 1/index.html'"), "<canvas");
}

TEST(tables_spots_and_findings_are_those_of_linux)
{
    const char *arms = "'игры 1/master' --vs 'игры 1/branch' --maps 'игры 1/maps'";
    assert_same_as_linux(MATCHES, formatted("compare %s", arms), "rows");
    assert_same_as_linux(MATCHES, formatted("hotspots %s", arms), "maps");
    assert_same_as_linux(MATCHES, "check 'игры 1/maps/yard.ini'", "findings");
}

TEST(a_report_replaces_the_last_one)
{
    for (int time = 1; time <= 2; time++)
        shell_output(MATCHES "snag report 'игры 1\\master\\' -o 'отчёт\\новый\\' --seed %d", time);
    assert_contains(shell_output(THERE "cat отчёт/новый/report.json"), "\"seed\": 2");
    assert_refused(
        shell(MATCHES "snag export events 'игры 1/master/1.csv' -o 'игры 1\\master\\1.CSV'"),
        "is one of the inputs");
}

TEST(wildcards_and_packed_standard_input_are_read)
{
    json_t *both =
        shell_json(MATCHES "snag compare 'игры*\\mas*\\?.csv' --vs 'игры 1/branch/*.csv'");
    assert_near(number_at(both, "pairs"), 8, 0);
    json_t *piped = shell_json(MATCHES "gzip <'игры 1/master/1.csv' | snag inspect -");
    assert_near(number_at(piped, "files.0.matches.0.samples"), 443, 0);
    json_t *wide = shell_json(MATCHES "iconv -t UTF-16 'игры 1/master/1.csv' | snag inspect -");
    assert_true(json_equal(json_at(piped, "files.0.matches"), json_at(wide, "files.0.matches")));
}

TEST(a_run_quotes_for_cmd_and_ends_a_hung_match)
{
    json_t *run = shell_json(
        MATCHES
        "cp 'игры 1/master/1.csv' 'a & b 1.csv' && cp 'игры 1/master/2.csv' 'a & b 2.csv' && "
        "snag run --base 'type \"{map} {seed}.csv\"' --map 'a & b' --pairs 2 --timeout 20 "
        "--change 'type \"{map} {seed}.csv\" >{log} & if {seed}==2 ping -n 600 127.0.0.1' -o 'бег "
        "1'");
    assert_near(number_at(run, "arms.0.unfinished"), 0, 0);
    assert_near(number_at(run, "arms.1.unfinished"), 1, 0);
    assert_true(path_exists(scratch_path("мои карты/бег 1/change/0002.hung.log")));
}

int main(void)
{
    if (!getenv("SNAG_LINUX"))
        skip_program("scripts/test-windows runs these");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_runs_in_a_folder_with_spaces_and_cyrillic),
        cmocka_unit_test(tables_spots_and_findings_are_those_of_linux),
        cmocka_unit_test(a_report_replaces_the_last_one),
        cmocka_unit_test(wildcards_and_packed_standard_input_are_read),
        cmocka_unit_test(a_run_quotes_for_cmd_and_ends_a_hung_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
