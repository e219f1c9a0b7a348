// `snag run` against a stand-in game.
#include "tests/support/program.h"

#define GAME "\"$SOURCE/tests/run/game\""
#define PLAY(mean) "\\\"$SOURCE/tests/run/game\\\" {seed} " #mean

// Each test has a folder of its own, since the game notes there which seeds it played.
static const char *run_in(const char *folder, const char *base, const char *change,
                          const char *options)
{
    return formatted("mkdir -p %s && cd %s && snag run --base \"%s\" --change \"%s\" -o out %s",
                     folder, folder, base, change, options);
}

static const char *played(const char *folder, int mean)
{
    return shell_output("sort -n %s/played-%d.txt | tr '\\n' ' '", folder, mean);
}

TEST(it_supplies_arm_pair_and_map_and_report_reads_the_folder)
{
    json_t *run = shell_json("%s", run_in("plain", PLAY(20) " {map}", PLAY(10) " {map}",
                                          "--map yard,dock --pairs 6 --seed 11"));
    assert_string_equal(string_at(run, "stopped"), "pairs");
    assert_string_equal(string_at(run, "paired_by"), "pair");
    assert_near(number_at(run, "pairs"), 6, 0);
    assert_near(number_at(run, "maps.map=dock.episodes"), 90, 12);
    assert_string_equal(played("plain", 20), "11 12 13 14 15 16 ");
    json_t *later = shell_json("snag report plain/out -o plain/later");
    assert_true(json_equal(json_at(run, "rows"), json_at(later, "rows")));
    assert_null(warning_in(later, "skipped_file"));
    assert_contains(shell_output("snag export matches plain/out/change --metric stuck"),
                    "change,2,dock,");
}

TEST(it_stops_for_a_clear_change_at_the_same_pair_for_any_jobs)
{
    const char *until = "--until stuck --metric stuck --jobs";
    json_t *one = shell_json("%s 1", run_in("one", PLAY(20), PLAY(13), until));
    json_t *many = shell_json("%s 7", run_in("many", PLAY(20), PLAY(13), until));
    assert_string_equal(string_at(one, "stopped"), "changed");
    assert_string_equal(string_at(one, "claims.0"), "stuck");
    assert_in_range(number_at(one, "pairs"), 6, 20);
    assert_true(json_equal(json_at(one, "rows"), json_at(many, "rows")));

    // The folder's intervals allow for the stopping wherever it is read, and a copy's do not.
    json_t *later = shell_json("snag compare many/out --metric stuck");
    json_t *copy = shell_json("cp -r many/out/base many/out/change many && "
                              "snag compare many/base --vs many/change --metric stuck");
    assert_true(json_equal(json_at(one, "rows"), json_at(later, "rows")));
    assert_true(number_at(copy, "rows.0.high") < number_at(one, "rows.0.high") - 0.05);
    assert_contains(shell_output("snag hotspots many/out"), "because the run could stop early");
    assert_contains(shell_output("snag hotspots many/base --vs many/change"), "at most 5 %.");
}

TEST(each_reason_to_stop_has_its_name_and_exit_status)
{
    static const struct {
        const char *change, *options, *stopped;
        int status;
    } cases[] = {
        {PLAY(20), "--until stuck", "ruled_out", 0},
        {PLAY(21), "--until stuck --detect 0.99 --pairs 7", "pairs", 0},
        {PLAY(40), "--gate 'ratio(stuck)<=1.1'", "gate_failed", 1},
        {PLAY(10), "--gate 'ratio(stuck)<=1.1'", "gates_passed", 0},
        {PLAY(10), "--gate 'total(stuck)<=1000' --pairs 9", "pairs", 0},
        {PLAY(10), "--gate 'total(stuck)<=20'", "gate_failed", 1},
        {PLAY(5) "; exit 3", "--gate 'ratio(stuck)<=1.1'", "unfinished", 1},
        {PLAY(5) "; exit \\$(({seed} % 2))", "--until stuck --gate 'ratio(stuck)<=1.1'",
         "unfinished", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = shell("%s --format json", run_in(formatted("reason%zu", i), PLAY(20),
                                                   cases[i].change, cases[i].options));
        if (run.status != cases[i].status ||
            !strstr(run.output, formatted("\"stopped\": \"%s\"", cases[i].stopped)))
            fail_test("case %zu ended with %d: %s%.60s", i, run.status, run.messages,
                      strstr(run.output, "\"stopped\""));
    }
}

TEST(a_crash_a_hang_and_a_flood_are_unfinished_and_are_not_played_again)
{
    const char *command =
        run_in("faults", PLAY(20),
               PLAY(10) "; case {seed} in 2) echo out of memory >&2; kill -SEGV \\$\\$;; "
                        "3) trap '' TERM; timeout 600 sleep 600 & echo \\$! >pid; wait;; "
                        "4) yes;; 5) head -c 900000 /dev/zero >&2;; esac",
               "--pairs 8 --timeout 3 --output-limit 1 --jobs 3");
    for (int time = 0; time < 2; time++) {
        json_t *run = shell_json("%s", command);
        assert_near(number_at(run, "arms.0.unfinished"), 0, 0);
        assert_near(number_at(run, "arms.1.unfinished"), 3, 0);
        assert_string_equal(played("faults", 10), "1 2 3 4 5 6 7 8 ");
    }
    assert_contains(shell_output("cat faults/out/errors/change-0002.txt"), "139.\nout of memory\n");
    assert_contains(shell_output("cat faults/out/errors/change-0003.txt"), "stopped after 3 s");
    assert_contains(shell_output("cat faults/out/errors/change-0004.txt"), "writing over 1 MiB");
    assert_int_not_equal(shell("grep -qs ') [RS] ' /proc/$(cat faults/pid)/stat").status, 0);
}

TEST(a_wrapper_that_hides_a_crash_does_not_end_the_run)
{
    json_t *run =
        shell_json("%s", run_in("hidden", PLAY(20),
                                "test {seed} = 3 && echo t,bot,x,y,z || " PLAY(10), "--pairs 6"));
    assert_near(number_at(run, "arms.1.unfinished"), 1, 0);
    assert_near(number_at(run, "pairs"), 5, 0);
    run = shell_json("%s", run_in("torn", PLAY(20),
                                  "case {seed} in 1) echo t,bot,x,y,z; echo 0.1,A,3;; "
                                  "4) echo t,bot,x,y,z; printf 0.1,A,3,4;; *) " PLAY(10) ";; esac",
                                  "--pairs 8"));
    assert_near(number_at(run, "arms.1.unfinished"), 2, 0);
    assert_near(number_at(run, "pairs"), 6, 0);
}

TEST(a_map_name_reaches_the_game_as_it_stands)
{
    const char *name = "a b'; touch HIT; \"$(touch HIT)`touch HIT` \\ * {seed} &";
    scratch_file("odd/name", name);
    scratch_file("odd/snag.ini",
                 "[options]\npairs = 1\n"
                 "base = printf %s {map} >1; printf %s '{map}' >2; " GAME " {seed} 5\n"
                 "change = printf %s \"{map}\" >3; printf %s \"$(printf %s {map})\" >4; "
                 "cd / && echo ${seed}t,bot,x,y,z >{log} && echo {slot},{arm},0,0,0 >>{log}\n"
                 "[log]\n");
    shell_output("cd odd && export SOURCE && { snag run --map \"$(cat name)\" -o 'o u$t' -j 1 2>&1 "
                 "|| test -e 4; }");
    for (int way = 1; way <= 4; way++)
        assert_string_equal(shell_output("cat odd/%d", way), name);
    assert_string_equal(shell_output("cat 'odd/o u$t/change/0001.log'"),
                        "t,bot,x,y,z\n0,change,0,0,0\n");
    assert_int_not_equal(shell("test -e odd/HIT").status, 0);
}

TEST(ctrl_c_ends_the_servers_and_the_same_command_goes_on)
{
    const char *game =
        "if test {seed} = 3 -a ! -e go; then sleep 600 & echo \\$! >pid-{arm}; wait; fi; ";
    const char *command = run_in("stop", formatted("%s" PLAY(20), game),
                                 formatted("%s" PLAY(10), game), "--pairs 5 --jobs 2");
    // Without job control, a shell makes its background commands deaf to Ctrl-C.
    scratch_file("interrupt.sh", formatted("set -m; { %s; } & "
                                           "until test -s stop/pid-base -a -s stop/pid-change; do "
                                           "sleep 0.05; done; kill -INT -$!; wait $!",
                                           command));
    Run first = shell("export SOURCE; bash interrupt.sh; flock stop/out/.playing/lock true");
    assert_int_not_equal(
        shell(
            "grep -qs ') [RS] ' /proc/$(cat stop/pid-base)/stat /proc/$(cat stop/pid-change)/stat")
            .status,
        0);
    assert_contains(first.messages, "interrupted; out keeps the 4 matches");
    assert_string_equal(shell_output("ls stop/out/base"), "0001.log\n0002.log\n");

    assert_near(number_at(shell_json("touch stop/go && %s", command), "pairs"), 5, 0);
    assert_string_equal(played("stop", 20), "1 2 3 4 5 ");
    assert_string_equal(played("stop", 10), "1 2 3 4 5 ");
}

TEST(a_folder_takes_only_the_run_that_it_holds)
{
    shell_output("%s", run_in("held", PLAY(20), PLAY(10), "--pairs 6"));
    assert_refused(shell("%s", run_in("held", PLAY(20), PLAY(11), "--pairs 6")),
                   "a different --change");
    assert_refused(shell("%s", run_in("held", PLAY(20), PLAY(10), "--seed 2")),
                   "a different --seed");
    assert_refused(shell("flock held/out/.playing/lock bash -c '%s'",
                         "snag run --base a --change b -o held/out"),
                   "another `snag run`");
    assert_contains(shell_output("%s", run_in("held", PLAY(20), PLAY(10), "--pairs 7")),
                    "wherever the run stops");
    assert_string_equal(played("held", 10), "1 2 3 4 5 6 7 ");
    scratch_file("foreign/out/base/mine.csv", "");
    assert_refused(shell("%s", run_in("foreign", PLAY(20), PLAY(10), "")), "did not play");
}

TEST(a_command_that_cannot_play_stops_the_run_with_what_it_printed)
{
    static const char *const cases[][2] = {
        {"./no-such-game {seed}", "not found"},
        {"echo unknown option; exit 2", "status 2.\n  | unknown option"},
        {"true", "status 0."},
        {"echo Welcome to the server", "kept as out/errors/change-0001.log"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(shell("%s", run_in("broken", PLAY(20), cases[i][0], "--jobs 1")),
                       cases[i][1]);
    assert_near(
        number_at(shell_json("%s", run_in("broken", PLAY(20), PLAY(10), "--pairs 4")), "pairs"), 4,
        0);
    assert_string_equal(played("broken", 20), "1 2 3 4 ");
    assert_refused(shell("%s", run_in("typo", PLAY(20), PLAY(10), "--until stukc -j 1")),
                   "'stuck'");
    assert_string_equal(played("typo", 20), "1 2 3 4 5 ");
    assert_refused(shell("%s", run_in("typo", "a {map}", "b", "")), "no map is named");
}

TEST(a_game_that_ignores_its_seed_gets_no_verdict)
{
    json_t *run =
        shell_json("%s", run_in("same", "\\\"$SOURCE/tests/run/game\\\" 1 20",
                                "\\\"$SOURCE/tests/run/game\\\" 1 5", "--until stuck --pairs 9"));
    assert_string_equal(string_at(run, "stopped"), "pairs");
    assert_non_null(warning_in(run, "duplicate_logs"));
    assert_int_equal(count_at(run, "claims"), 0);
}

TEST(the_folder_keeps_the_metrics_that_were_named_at_the_start)
{
    static const char *const NAMINGS[] = {"--until stuck", "--gate 'ratio(stuck)<=1'"};
    for (size_t i = 0; i < COUNT_OF(NAMINGS); i++) {
        const char *folder = formatted("named%zu", i);
        json_t *run = shell_json("%s", run_in(folder, PLAY(20), PLAY(13), NAMINGS[i]));
        json_t *later = shell_json("snag report %s/out -o %s/later", folder, folder);
        assert_string_equal(string_at(run, "claims.0"), "stuck");
        assert_true(json_equal(json_at(run, "claims"), json_at(later, "claims")));
        assert_true(json_equal(json_at(run, "rows"), json_at(later, "rows")));
    }

    // An earlier snag kept no names, and then the row is too weak to be stated.
    json_t *plan = json_load_file(scratch_path("named0/out/snag-run.json"), 0, NULL);
    require(json_object_del(plan, "named") == 0);
    require(json_dump_file(plan, scratch_path("named0/out/snag-run.json"), 0) == 0);
    json_decref(plan);
    assert_int_equal(count_at(shell_json("snag report named0/out -o named0/later"), "claims"), 0);
    assert_contains(shell_output("head -8 named0/later/report.md"), "may be luck");
}

TEST(a_metric_that_is_named_on_resuming_must_pass_the_stricter_test)
{
    json_t *early = shell_json("%s", run_in("early", PLAY(20), PLAY(13), "--until stuck"));
    shell_output("%s", run_in("late", PLAY(20), PLAY(13), "--pairs 3"));
    json_t *late = shell_json("%s", run_in("late", PLAY(20), PLAY(13), "--until stuck"));
    assert_null(warning_in(early, "named_late"));
    assert_non_null(warning_in(late, "named_late"));
    assert_true(number_at(late, "pairs") > number_at(early, "pairs"));
    assert_true(json_equal(json_at(late, "claims"),
                           json_at(shell_json("snag report late/out -o late/later"), "claims")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_supplies_arm_pair_and_map_and_report_reads_the_folder),
        cmocka_unit_test(it_stops_for_a_clear_change_at_the_same_pair_for_any_jobs),
        cmocka_unit_test(each_reason_to_stop_has_its_name_and_exit_status),
        cmocka_unit_test(a_crash_a_hang_and_a_flood_are_unfinished_and_are_not_played_again),
        cmocka_unit_test(a_wrapper_that_hides_a_crash_does_not_end_the_run),
        cmocka_unit_test(a_map_name_reaches_the_game_as_it_stands),
        cmocka_unit_test(ctrl_c_ends_the_servers_and_the_same_command_goes_on),
        cmocka_unit_test(a_folder_takes_only_the_run_that_it_holds),
        cmocka_unit_test(a_command_that_cannot_play_stops_the_run_with_what_it_printed),
        cmocka_unit_test(a_game_that_ignores_its_seed_gets_no_verdict),
        cmocka_unit_test(the_folder_keeps_the_metrics_that_were_named_at_the_start),
        cmocka_unit_test(a_metric_that_is_named_on_resuming_must_pass_the_stricter_test),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
