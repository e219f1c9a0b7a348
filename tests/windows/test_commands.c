// What only goes wrong on Windows.
#include "core/files.h"
#include "tests/support/program.h"
#include "tests/support/windows.h"

#define MATCHES THERE "{ test -d 'игры 1' || cp -r \"$SOURCE/fixtures/matches\" 'игры 1'; } && "
#define LOG "'игры 1/master/1.csv'"
#define RIM "\"$SOURCE/fixtures/scenes/rim.ini\""

enum { LOG_SAMPLES = 443 };

static void compile(const char *program, const char *source)
{
    scratch_file("source.c", source);
    shell_output(THERE "$SNAG_WINDOWS_CC -I\"$SNAG_WINDOWS/include\" ../source.c -o %s", program);
}

// Starts a command line that gives `line` to cmd.exe as it stands, which `wine cmd` would not.
static const char *typed(const char *line)
{
    if (!path_exists(scratch_path("мои карты/type-in.exe")))
        compile("type-in.exe", "#include <stdlib.h>\n"
                               "int main(void) { return _wsystem(_wgetenv(L\"LINE\")); }");
    scratch_file("line", line);
    return THERE "LINE=$(<../line) wine type-in.exe";
}

static void assert_is_the_log(json_t *inspected)
{
    assert_int_equal(json_array_size(json_at(inspected, "files")), 1);
    assert_near(number_at(inspected, "files.0.matches.0.samples"), LOG_SAMPLES, 0);
    assert_near(number_at(inspected, "files.0.skipped_lines"), 0, 0);
}

TEST(the_zip_needs_only_the_dlls_of_windows_itself)
{
    assert_string_equal(
        shell_output("cd \"$SNAG_WINDOWS\" && find . -iname '*.exe' -o -iname '*.dll' && "
                     "x86_64-w64-mingw32-objdump -p snag.exe | sed -n 's/.*DLL Name: //p' | sort"),
        "./snag.exe\nADVAPI32.dll\nKERNEL32.dll\nSHELL32.dll\nUSER32.dll\nmsvcrt.dll\n");
    shell_output("cd \"$SNAG_WINDOWS\" && ls README.md docs/tutorial.md include/snag_log.h "
                 "include/navref/follower.h licences/{snag.txt,gsl.txt,GPL-3}");
}

TEST(the_demo_runs_in_a_folder_with_spaces_and_cyrillic)
{
    assert_contains(shell_output(THERE "snag demo -o 'демо 1'"), "Reproduced");
    assert_contains(shell_output(THERE "cat 'демо 1/index.html'"), "<canvas");
    // This command holds quoted paths inside its quoted words.
    json_t *run = json_load_file(scratch_path("мои карты/демо 1/hall/run-1/report.json"), 0, NULL);
    assert_contains(shell_output("%s", typed(string_at(run, "command"))), "The run stopped");
    json_decref(run);
}

TEST(a_report_replaces_the_last_one_and_its_pictures)
{
    // A stand-in that gives back its script, after bytes that a text stream would change.
    compile("gnuplot.exe", "#include <fcntl.h>\n#include <stdio.h>\n"
                           "int main(void) { _setmode(1, _O_BINARY); printf(\"\\r\\n\\x1a\");"
                           "for (int c; (c = getchar()) != EOF;) putchar(c); }");
    const char *report = "snag report 'игры 1\\master\\' -o 'отчёт\\новый\\' --seed";
    shell_output(MATCHES "%s 1 && rm gnuplot.exe", report);
    const char *picture = scratch_path("мои карты/отчёт/новый/map-yard.png");
    assert_contains(file_contents(picture).start, "\r\n\x1aset encoding utf8\n");
    shell_output(MATCHES "%s 2", report);
    assert_contains(shell_output(THERE "cat отчёт/новый/report.json"), "\"seed\": 2");
    assert_false(path_exists(picture));
    assert_refused(shell(MATCHES "snag export events " LOG " -o 'игры 1\\master\\1.CSV'"),
                   "is one of the inputs");
}

TEST(a_file_that_is_open_or_read_only_leaves_the_old_report_whole)
{
    shell_output(MATCHES "snag report 'игры 1/master' -o open && cp -r open kept");
    assert_refused(shell("%s", typed("snag report \"игры 1/branch\" -o open <open\\report.md")),
                   "another program has it open");
    assert_refused(shell(THERE "chmod a-w open/report.md && snag report 'игры 1/branch' -o open"),
                   "it is read-only");
    shell_output(THERE "diff -r open kept");
}

TEST(wildcards_take_what_a_shell_would)
{
    json_t *both =
        shell_json(MATCHES "snag compare 'ИГРЫ*\\mas*\\?.csv' --vs 'игры 1/branch/*.csv'");
    assert_near(number_at(both, "pairs"), 8, 0);
    // The short name of the second ends in .CSV too.
    assert_is_the_log(shell_json(MATCHES
                                 "mkdir wild && cp " LOG " wild/first-match.csv && cp " LOG
                                 " wild/second-match.csv_old && snag inspect 'wild/*.csv'"));
    assert_refused(shell(THERE "snag inspect 'wild/*.log'"), "wild/*.log");
    const char *spots = "snag hotspots 'игры 1/master' --map yard --nav";
    assert_string_equal(shell_output(THERE "%s 'игры 1\\maps\\y*.ini'", spots),
                        shell_output(THERE "%s 'игры 1/maps/yard.ini'", spots));
    assert_refused(shell(THERE "%s 'игры 1/maps/*.ini'", spots), "fits 2");
}

TEST(wildcards_take_the_files_that_dir_lists)
{
    compile("hide.exe", "#include <windows.h>\n"
                        "int main(int count, char **words) { return !SetFileAttributesA(words[1], "
                        "FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM); }");
    shell_output(MATCHES "mkdir shown && cp " LOG " shown/no-ending && "
                         "gzip </dev/null >shown/Thumbs.db && wine hide.exe shown/Thumbs.db");
    assert_is_the_log(shell_json(THERE "snag inspect 'shown\\*.*'"));
    assert_string_equal(shell(THERE "snag inspect shown").messages, "");
}

TEST(a_printed_wildcard_takes_no_file_of_another_case)
{
    shell_output(MATCHES "mkdir cased && for n in 1 2 3 4 5; do cp 'игры 1'/master/$n.csv "
                         "cased/игра$n.csv; done && cp 'игры 1/master/6.csv' cased/ИГРА6.csv && "
                         "snag report cased/игра[1-5].csv -o five");
    json_t *said = json_load_file(scratch_path("мои карты/five/report.json"), 0, NULL);
    shell_output("%s && cmp five/report.md snag-report/report.md",
                 typed(string_at(said, "command")));
    json_decref(said);
}

TEST(a_drive_with_no_backslash_means_its_current_folder)
{
    const char *there = THERE "mkdir -p \"$WINEPREFIX/drive_c/here\" && top=$PWD && "
                              "cd \"$WINEPREFIX/drive_c/here\" &&";
    shell_output(MATCHES "true");
    assert_is_the_log(shell_json("%s cp \"$top\"/" LOG " . && snag inspect 'C:?.csv'", there));
    shell_output("%s snag report 1.csv -o C: && test -s report.md", there);
}

TEST(habits_of_cmd_are_understood)
{
    assert_string_equal(shell_output("snag report '/?'"), shell_output("snag report --help"));
    shell_output(MATCHES "true");
    assert_refused(shell("%s", typed("snag inspect 'игры 1\\master'")), "Change each ' to \"");
    assert_lacks(shell(THERE "snag hotspots " LOG " --where \"bot != 'Ada'\"").messages, "cmd.exe");
}

TEST(either_slash_gives_the_same_result)
{
    shell_output(THERE "for arm in old new; do for day in mon tue; do mkdir -p $arm/$day && "
                       "for match in 1 2 3; do printf 'time,bot,x,y,z\\n1,Ada,%%s,0,0\\n' "
                       "$((++x)) >$arm/$day/$match.csv; done; done; done");
    json_t *slashes = shell_json(THERE "snag compare old --vs new/*/*.csv");
    assert_near(number_at(slashes, "pairs"), 6, 0);
    json_t *mixed = shell_json(THERE "snag compare 'old\\' --vs 'new\\*\\*.csv'");
    assert_true(json_equal(mixed, slashes));
}

TEST(a_scene_that_is_written_elsewhere_still_finds_its_world)
{
    scratch_file("мои карты/мир/floor.obj", "v 0 0 0\nv 99 0 0\nv 0 99 0\nf 1 2 3\n");
    scratch_file("мои карты/scenes/a.ini",
                 "[scene]\r\nversion = 1\r\nworld = ..\\мир\\floor.obj\r\n"
                 "[area 1]\r\nspan = 0..9, 0..9\r\nz = 0\r\n"
                 "[area 2]\r\nspan = 9..19, 0..9\r\nz = 0\r\n[links]\r\nlink = 1 > 2, +x\r\n");
    const char *edit = "snag nav edit 'scenes\\a.ini' --edit 'cut 1 > 2' -o";
    assert_contains(shell_output(THERE "%s b.ini && cat b.ini", edit), "world = \"мир/floor.obj\"");
    assert_contains(shell_output(THERE "%s 'C:\\b.ini' && snag check 'C:\\b.ini'", edit),
                    "against the world");
}

TEST(a_backslash_before_a_closing_quote_is_explained)
{
    shell_output(MATCHES "true");
    assert_refused(shell("%s", typed("snag report \"игры 1\\master\\\" -o out")),
                   "leave out the backslash at its end: \"игры 1\\master\"");
    assert_refused(shell("%s", typed("snag report \"игры 1\\master\" -o \"my out\\\"")),
                   "leave out the backslash at its end: \"my out\"");
}

TEST(members_of_an_archive_keep_their_names)
{
    shell_output(MATCHES "cp " LOG " матч.csv && cp 'игры 1/master/2.csv' öde.csv");
    static const char *const FORMATS[] = {"gnutar", "pax", "zip"};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const char *said = shell_output(
            THERE "cmake -E tar cf packed --format=%s матч.csv öde.csv && snag inspect packed",
            FORMATS[i]);
        assert_contains(said, "packed/матч.csv");
        assert_contains(said, "packed/öde.csv");
    }
}

TEST(standard_input_is_binary_and_lines_may_end_as_on_windows)
{
    static const char *const SAVED[] = {"gzip", "iconv -t UTF-16", "sed 's/$/\\r/'"};
    for (size_t i = 0; i < COUNT_OF(SAVED); i++)
        assert_is_the_log(shell_json(MATCHES "%s <" LOG " | snag inspect -", SAVED[i]));
    assert_lacks(shell_output(MATCHES "snag export events " LOG), "\r");
}

TEST(a_reader_that_stops_early_is_not_taken_for_a_full_disk)
{
    Run run = shell(MATCHES "snag export events 'игры 1/master' --vs 'игры 1/branch' | true");
    assert_contains(run.messages, "standard output was closed");
}

TEST(a_path_may_be_long_or_on_a_share)
{
    const char *deep = formatted("%0120d/%0120d/%0120d", 1, 2, 3);
    shell_output(MATCHES "mkdir -p %s && cp " LOG " %s", deep, deep);
    assert_is_the_log(shell_json(THERE "snag inspect '%s/*.csv'", deep));
    shell_output(THERE "snag report %s -o %s/new/out && test -s %s/new/out/report.md", deep, deep,
                 deep);
    shell_output(THERE "snag report " LOG " -o '\\\\?\\C:\\new\\out' && "
                       "test -s \"$WINEPREFIX/drive_c/new/out/report.md\"");
    shell_output(MATCHES "mkdir -p \"$WINEPREFIX/dosdevices/unc/server\" share && "
                         "ln -sfn \"$PWD/share\" \"$WINEPREFIX/dosdevices/unc/server\" && "
                         "snag report " LOG " -o '\\\\server\\share\\new\\out' && "
                         "test -s share/new/out/report.md");
}

TEST(users_names_make_no_file_name_that_windows_forbids)
{
    scratch_file("мои карты/odd.ini", "[agent CON]\nlike = recon\n[agent a:b?]\nlike = recon\n"
                                      "[agent con]\nlike = support\n");
    shell_output(THERE "snag replay " RIM " --config odd.ini --vs-agent 'CON,a:b?,con' --repeats 1 "
                       "--seconds 2 --log odd");
    assert_string_equal(shell_output(THERE "ls odd"),
                        "agent_CON\nagent_a_b_\nagent_con.4\nstock\n");
    assert_refused(shell(MATCHES "snag report " LOG " -o CON"), "CON");
    assert_string_equal(shell_output(MATCHES "snag export events " LOG " -o NUL"), "");
}

TEST(an_output_whose_name_windows_would_misread_is_refused)
{
    static const char *const NAMES[][2] = {
        {"why?.csv", "cannot hold"},
        {"run 12:30.csv", "cannot hold"},
        {"out \\a.csv", "end with a space"},
        {"aux.csv", "a device"},
    };
    scratch_file("мои карты/why1.csv", "mine");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        assert_refused(shell(MATCHES "snag export events " LOG " -o '%s'", NAMES[i][0]),
                       NAMES[i][1]);
    assert_string_equal(shell_output(THERE "cat why1.csv"), "mine");
}

TEST(printed_commands_run_in_cmd)
{
    shell_output(THERE "odd='a & (b) ^, 5%%' && snag replay " RIM " --repeats 2 --log \"$odd\" && "
                       "cp " RIM
                       " \"$odd\" && snag report \"$odd\"/stock/*.csv --maps \"$odd\\\\\" "
                       "--gate 'total(stuck)<=1000' --top 1 -o said");
    json_t *said = json_load_file(scratch_path("мои карты/said/report.json"), 0, NULL);
    shell_output("%s && cmp said/report.md snag-report/report.md",
                 typed(string_at(said, "command")));
    const char *replay = formatted("%s --format json", string_at(said, "replays.0.command"));
    assert_contains(shell_output("%s", typed(replay)), string_at(said, "replays.0.spot"));
    json_decref(said);

    const char *example = shell_output("snag compare --help | grep -e '  snag.*--gate'");
    shell_output(MATCHES "cp -r 'игры 1/master' before && cp -r 'игры 1/branch' after");
    assert_contains(shell("%s", typed(formatted("%.*s", (int)strlen(example) - 1, example))).output,
                    "ratio(stuck)<=1.1");
}

TEST(a_printed_command_keeps_the_quote_marks_inside_a_word)
{
    const char *labels = "--labels '\"a & b\" c,d \"5% (e)\"'";
    shell_output(MATCHES "snag report 'игры 1/master' --vs 'игры 1/branch' %s -o marks", labels);
    json_t *said = json_load_file(scratch_path("мои карты/marks/report.json"), 0, NULL);
    shell_output("%s && cmp marks/report.md snag-report/report.md",
                 typed(string_at(said, "command")));
    json_decref(said);
}

TEST(a_report_hides_the_home_folder_however_it_is_typed)
{
    shell_output(MATCHES
                 "for home in \"$WINEPREFIX\"/drive_c/users/*; do test \"${home##*/}\" = Public || "
                 "break; done && "
                 "cp " LOG
                 " \"$home/a b.csv\" && snag report \"c:/USERS/${home##*/}/a b.csv\" -o home");
    json_t *said = json_load_file(scratch_path("мои карты/home/report.json"), 0, NULL);
    assert_contains(string_at(said, "command"), "snag report \"%USERPROFILE%/a b.csv\"");
    shell_output("%s", typed(string_at(said, "command")));
    json_decref(said);
}

TEST(the_example_plug_in_works_as_a_dll)
{
    shell_output(THERE "$SNAG_WINDOWS_CC -shared -I\"$SNAG_WINDOWS/include\" "
                       "\"$SNAG_WINDOWS/examples/follower/step_off.c\" -o 'шаг 1.dll'");
    json_t *result = shell_json(THERE "snag replay " RIM " --vs-follower 'шаг 1.dll'");
    assert_string_equal(string_at(result, "arms.1.effect"), "cures");
}

TEST(a_game_that_logs_twice_keeps_both_logs)
{
    compile("game.exe",
            "#include <snag_log.h>\n"
            "int main(void) { SnagLog log; snag_log_open_new(&log, \"logs/match\");"
            "snag_log_sample(&log, 1, \"Ada\", 1, 2, 3); return !snag_log_close(&log); }");
    assert_string_equal(
        shell_output(THERE "mkdir logs && wine game.exe && wine game.exe && ls logs"),
        "match_0001.csv\nmatch_0002.csv\n");
}

TEST(a_run_quotes_for_cmd_and_ends_a_hung_match)
{
    json_t *run = shell_json(
        MATCHES
        "map='a & (b) ^ %%OS%%' && cp " LOG " \"$map-1.csv\" && "
        "cp 'игры 1/master/2.csv' \"$map-2.csv\" && "
        "snag run --base 'snag export events \"{map}-{seed}.csv\"' --map \"$map\" --pairs 2 "
        "--change 'snag export events {map}-{seed}.csv -o {seed}.tmp & "
        "copy {seed}.tmp {log} & if {seed}==2 ping -n 600 127.0.0.1' --timeout 15 -o run");
    assert_near(number_at(run, "arms.0.unfinished"), 0, 0);
    assert_near(number_at(run, "arms.1.unfinished"), 1, 0);
    assert_true(path_exists(scratch_path("мои карты/run/change/0002.hung.log")));
}

// Wine turns the signal into Ctrl-C. Without job control, a background command would be deaf to it.
TEST(ctrl_c_ends_the_games_and_the_same_command_goes_on)
{
    const char *game = "'type \"игры 1\\master\\{seed}.csv\" & if {seed}==2 if not exist go "
                       "(echo >{arm}.waits & ping -n 601 127.0.0.1)'";
    const char *run =
        formatted("snag run --base %s --change %s --pairs 2 --jobs 2 -o 'бег 1'", game, game);
    Run first =
        shell(MATCHES "set -m && { { %s; } & } && for try in {1..600}; do test -e base.waits "
                      "-a -e change.waits && break; sleep 0.1; done; kill -INT -$!; wait $!",
              run);
    assert_int_not_equal(first.status, 0);
    assert_contains(first.messages, "keeps the 2 matches");
    assert_string_equal(shell("grep -lsxz '60[1]' /proc/*/cmdline").output, "");
    assert_near(number_at(shell_json(THERE "touch go && %s", run), "pairs"), 2, 0);
}

int main(void)
{
    skip_without_wine();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_zip_needs_only_the_dlls_of_windows_itself),
        cmocka_unit_test(the_demo_runs_in_a_folder_with_spaces_and_cyrillic),
        cmocka_unit_test(a_report_replaces_the_last_one_and_its_pictures),
        cmocka_unit_test(a_file_that_is_open_or_read_only_leaves_the_old_report_whole),
        cmocka_unit_test(wildcards_take_what_a_shell_would),
        cmocka_unit_test(wildcards_take_the_files_that_dir_lists),
        cmocka_unit_test(a_printed_wildcard_takes_no_file_of_another_case),
        cmocka_unit_test(a_drive_with_no_backslash_means_its_current_folder),
        cmocka_unit_test(habits_of_cmd_are_understood),
        cmocka_unit_test(either_slash_gives_the_same_result),
        cmocka_unit_test(a_scene_that_is_written_elsewhere_still_finds_its_world),
        cmocka_unit_test(members_of_an_archive_keep_their_names),
        cmocka_unit_test(a_backslash_before_a_closing_quote_is_explained),
        cmocka_unit_test(standard_input_is_binary_and_lines_may_end_as_on_windows),
        cmocka_unit_test(a_reader_that_stops_early_is_not_taken_for_a_full_disk),
        cmocka_unit_test(a_path_may_be_long_or_on_a_share),
        cmocka_unit_test(users_names_make_no_file_name_that_windows_forbids),
        cmocka_unit_test(an_output_whose_name_windows_would_misread_is_refused),
        cmocka_unit_test(printed_commands_run_in_cmd),
        cmocka_unit_test(a_printed_command_keeps_the_quote_marks_inside_a_word),
        cmocka_unit_test(a_report_hides_the_home_folder_however_it_is_typed),
        cmocka_unit_test(the_example_plug_in_works_as_a_dll),
        cmocka_unit_test(a_game_that_logs_twice_keeps_both_logs),
        cmocka_unit_test(a_run_quotes_for_cmd_and_ends_a_hung_match),
        cmocka_unit_test(ctrl_c_ends_the_games_and_the_same_command_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
