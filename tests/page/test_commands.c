// Every command that a report prints must run, and give what the report says.
#include "core/files.h"
#include "tests/support/program.h"
#include "tests/support/scripted.h"

// The scratch folder stands for the user's home, and holds the demo's simulated logs. No figures
// are drawn, to save time.
#define AT_HOME "export HOME=\"$PWD\" PATH=\"$PWD/bin:$PATH\"; "
#define LOGS "\"$HOME/my logs\""

#define FENCE "\"$SOURCE/fixtures/scenes/fence.ini\""

static int make_logs(void **state)
{
    (void)state;
    shell_output("mkdir bin && ln -s /bin/false bin/gnuplot");
    shell_output(AT_HOME
                 "snag demo -o 'my logs' --format json && cd 'my logs' && mkdir both && "
                 "for arm in stock fixed; do for log in $arm/*; do "
                 "{ echo \"# arm=$arm\"; grep -v '^# *arm=' $log; } >both/$arm-${log#*/}; "
                 "done; done && cp maps/demo_yard.ini other.ini && echo '# a copy' >>other.ini");
    return 0;
}

static json_t *report_in(const char *folder)
{
    json_t *report = json_load_file(scratch_path(formatted("%s/report.json", folder)), 0, NULL);
    require(report);
    return report;
}

// Made by hand, the edit must do what its arm did.
static void assert_edit_holds(json_t *replay)
{
    json_t *arms = json_at(replay, "arms"), *said = json_array_get(arms, json_array_size(arms) - 1);
    const char *edited =
        string_at(shell_json(AT_HOME "%s", string_at(replay, "edit_command")), "path");
    const char *command = string_at(replay, "command");
    json_t *got = shell_json(AT_HOME "%.*s --vs-nav %s",
                             (int)(strstr(command, " --try-fixes") - command), command, edited);
    assert_near(number_at(got, "arms.1.troubled"), number_at(said, "troubled"), 0);
    assert_true(number_at(got, "arms.1.troubled") < number_at(got, "arms.0.troubled"));
}

static void assert_same_at(json_t *said, json_t *got, const char *key, const char *command)
{
    if (!json_equal(json_at(said, key), json_at(got, key)))
        fail_test("'%s' is not the report's after: %s", key, command);
}

// Gives report.md.
static const char *assert_commands_hold(const char *command, const char *again_in)
{
    static const char *const REPLAYED[] = {"spot",       "verdict", "reason",
                                           "conclusion", "edits",   "arms"};
    shell_output(AT_HOME "%s -o made", command);
    json_t *report = report_in("made"), *replay;
    const char *markdown = formatted("%s", file_contents(scratch_path("made/report.md")).start);
    assert_lacks(markdown, scratch_path("my logs"));
    assert_lacks(file_contents(scratch_path("made/index.html")).start, scratch_path("my logs"));
    size_t i;
    require(json_array_size(json_at(report, "replays")));
    json_array_foreach(json_at(report, "replays"), i, replay) {
        const char *printed = string_at(replay, "command");
        json_t *got = shell_json(AT_HOME "%s", printed);
        for (size_t key = 0; key < COUNT_OF(REPLAYED); key++)
            assert_same_at(replay, got, REPLAYED[key], printed);
    }
    const char *again = string_at(report, "command");
    assert_contains(markdown, formatted("\n    %s\n", again));
    shell_output(AT_HOME "%s", again);
    assert_string_equal(file_contents(scratch_path(formatted("%s/report.md", again_in))).start,
                        markdown);
    json_decref(report);
    shell_output("rm -rf made snag-report");
    return markdown;
}

TEST(a_shells_pattern_comes_back_and_the_home_folder_does_not)
{
    const char *markdown = assert_commands_hold("snag report " LOGS "/stock/*.csv --vs " LOGS
                                                "/fixed/*.csv --maps " LOGS "/maps --seed 5",
                                                "snag-report");
    assert_contains(markdown, "snag replay ~/'my logs/stock/match-'*.csv --vs ~/");
    assert_contains(markdown, " give up"); // one of the cures only makes bots leave the goal
}

TEST(some_of_a_folders_files_are_all_named)
{
    const char *markdown = assert_commands_hold(
        "snag report " LOGS "/stock/match-0[2-8].csv --maps " LOGS "/maps --top 1", "snag-report");
    assert_contains(markdown, "match-08.csv");
}

TEST(the_second_arms_mesh_and_the_choice_of_events_are_kept)
{
    const char *markdown = assert_commands_hold(
        "snag report " LOGS "/fixed --vs " LOGS "/stock --nav " LOGS "/maps/demo_yard.ini "
        "--world " LOGS "/maps/demo_yard.ini --vs-nav " LOGS "/other.ini --events fell_off "
        "--map demo_yard --top 1",
        "snag-report");
    assert_contains(markdown, "| stock on demo_yard.ini |");
}

TEST(arms_that_facts_mark_and_watched_spots_and_settings_are_kept)
{
    scratch_file("set.ini", "[options]\nbase_fix = drop-rim\nrepeats = 3\n");
    assert_commands_hold("snag report " LOGS "/both --maps " LOGS "/maps --config set.ini "
                         "--watch demo_yard@-200,350,0 --rank seconds --top 2 --rate 10 "
                         "--axes x,y,z",
                         "snag-report");
}

TEST(a_runs_report_leads_to_the_logs_that_it_played)
{
    assert_commands_hold(
        "snag run --base \"grep -v '^# *arm=' '$HOME/my logs/stock/'match-0{seed}.csv\" "
        "--change \"grep -v '^# *arm=' '$HOME/my logs/fixed/'match-0{seed}.csv\" "
        "--pairs 4 --map demo_yard --maps " LOGS "/maps --top 1",
        "made");
}

TEST(a_proposed_edit_can_be_made_with_the_command_beside_it)
{
    shell_output("cp " FENCE " 'my logs'/fence.ini && snag replay " FENCE
                 " --from -300,-130,0 --to 100,-130,0 "
                 "--agent recon --repeats 4 --log held");
    json_t *replay = json_at(
        shell_json(AT_HOME "snag report held --nav " LOGS "/fence.ini --agent recon -o fenced"),
        "replays.0");
    assert_contains(string_at(replay, "edit_command"),
                    "snag nav edit ~/'my logs/fence.ini' --edit 'cut ");
    assert_contains(file_contents(scratch_path("fenced/report.md")).start,
                    string_at(replay, "edit_command"));
    assert_edit_holds(replay);
}

TEST(a_simulated_spots_command_has_the_checks_options_and_shows_its_trouble)
{
    shell_output("cp " FENCE " 'my logs'/checked.ini");
    json_t *spot = json_at(shell_json(AT_HOME "snag check " LOGS "/checked.ini --world " LOGS
                                              "/checked.ini --simulate "
                                              "--agent recon,support --matches 0 --repeats 2 "
                                              "--seed 3 --base-fix steer-on --page checked.html"),
                           "findings.0");
    const char *command = string_at(spot, "replay_command");
    assert_contains(command,
                    "snag replay ~/'my logs/checked.ini' --seed 3 --base-fix steer-on --from ");
    assert_string_equal(string_at(shell_json(AT_HOME "%s", command), "verdict"), "reproduced");
    const char *page = file_contents(scratch_path("checked.html")).start;
    assert_contains(page, command);
    assert_lacks(page, scratch_path("my logs"));
}

// The only floor there is a prop, whose shape comes from --game.
TEST(the_games_folder_is_kept)
{
    if (!path_is_folder(corpus_path("props/game"))) {
        print_message("Skipped: %s needs the corpus\n", __func__);
        skip();
    }
    shell_output("ln -s '%s' 'my logs'/game", corpus_path("props/game"));
    scratch_file("platform.ini",
                 "[scene]\nversion = 1\n[area top]\nspan = 980..1120, -1120..-960\nz = -62.7\n");
    scripted_log("stuck.csv", "map=rc_pyramid source=simulated",
                 "bot a; put 1000 -980 -62; set goal_x 1100; set goal_y -1100; set goal_z -62; "
                 "stand 1; go 1050 -1040 -62; stuck 5; go 1100 -1100 -62");
    const char *markdown =
        assert_commands_hold("snag report stuck.csv --nav platform.ini --world " LOGS
                             "/game/maps/rc_pyramid.bsp --game " LOGS "/game",
                             "snag-report");
    assert_contains(markdown, " --game ~/'my logs/game' --spot ");
    assert_contains(markdown, "Not reproduced");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shells_pattern_comes_back_and_the_home_folder_does_not),
        cmocka_unit_test(some_of_a_folders_files_are_all_named),
        cmocka_unit_test(the_second_arms_mesh_and_the_choice_of_events_are_kept),
        cmocka_unit_test(arms_that_facts_mark_and_watched_spots_and_settings_are_kept),
        cmocka_unit_test(a_runs_report_leads_to_the_logs_that_it_played),
        cmocka_unit_test(a_proposed_edit_can_be_made_with_the_command_beside_it),
        cmocka_unit_test(a_simulated_spots_command_has_the_checks_options_and_shows_its_trouble),
        cmocka_unit_test(the_games_folder_is_kept),
    };
    return cmocka_run_group_tests(tests, make_logs, NULL);
}
