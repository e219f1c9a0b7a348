// snag replay and snag nav on scenes, as a user runs them.
#include "tests/support/pictures.h"
#include "tests/support/program.h"

#define RIM "$SOURCE/fixtures/scenes/rim.ini"

// The rim, and a second way down from the walkway by a ramp. The link to cut comes last.
static const char TWO_WAYS[] = "[solid ramp]\nbox = 0..600, 100..200, 0..256\nrise = -x\n"
                               "[solid yard]\nbox = -400..800, -100..400, -16..0\n"
                               "[area head]\nspan = 0..60, 40..100\nz = 256\n"
                               "[area ramp]\nspan = 0..600, 100..200\nz = 0..256\nrise = -x\n"
                               "[area foot]\nspan = 600..800, 100..240\nz = 0\n"
                               "[area lane]\nspan = -300..800, 240..400\nz = 0\n"
                               "[area side]\nspan = -300..-100, 80..240\nz = 0\n"
                               "[links]\nlink = walk = head = ramp = foot = lane = side = room\n";

static const char FLOOR[] = "[scene]\nversion = 1\n[solid floor]\nbox = 0..600, 0..200, -16..0\n"
                            "[area floor]\nspan = 0..600, 0..200\nz = 0\n";

static int write_scenes(void **state)
{
    (void)state;
    scratch_file("more.txt", TWO_WAYS);
    scratch_file("floor.ini", FLOOR);
    shell_output("cat " RIM " more.txt > two.ini && grep -v 'walk > room' two.ini > cut.ini");
    return 0;
}

TEST(a_fix_is_an_arm_with_the_same_trials)
{
    json_t *replay = shell_json("snag replay " RIM " --fix steer-on --repeats 2");
    assert_string_equal(string_at(replay, "verdict"), "reproduced");
    assert_near(number_at(replay, "arms.name=stock.outcomes.looped"), 12, 0);
    assert_true(json_is_null(json_at(replay, "arms.name=stock.median_seconds")));
    json_t *fixed = json_at(replay, "arms.name=steer-on");
    assert_near(number_at(fixed, "reached"), 12, 0);
    assert_near(number_at(fixed, "low"), 12 / (12 + 1.96 * 1.96), 0.001); // Wilson, for n of n
    assert_near(number_at(fixed, "fixes.0.acts"), 12, 0);
    assert_string_equal(string_at(fixed, "effect"), "cures");

    replay = shell_json("snag replay " RIM " --base-fix steer-on --fix none --repeats 2");
    assert_string_equal(string_at(replay, "verdict"), "not_reproduced");
    assert_string_equal(string_at(replay, "arms.name=stock.effect"), "harms");
}

TEST(results_follow_the_seed_and_not_the_threads)
{
    static const char COMMAND[] = "snag replay $SOURCE/fixtures/scenes/beam.ini --fix steer-on "
                                  "--repeats 5 --trace --format json";
    const char *one = shell_output("%s --jobs 1", COMMAND);
    assert_string_equal(one, shell_output("%s --jobs 5", COMMAND));
    assert_string_not_equal(one, shell_output("%s --seed 2", COMMAND));
}

TEST(trying_fixes_tells_the_mesh_from_the_follower)
{
    json_t *replay = shell_json("snag replay two.ini --try-fixes --agent recon --repeats 3");
    assert_string_equal(
        string_at(replay, "conclusion"),
        "One fix to the follower cures it: steer-on, or steer-on-off-mesh-only. "
        "A mesh edit cures it: cut link 1 > 2 (trials with trouble 6 -> 0, arrived 0 -> 6 of 6).");
    assert_string_equal(string_at(replay, "arms.name=loop-guard.effect"), "same");
    // It gets free by the stuck jump, which is better than looping, but it was stuck.
    assert_string_equal(string_at(replay, "arms.name=loop-guard-requests-move.effect"), "helps");

    const char *table = shell_output("snag replay two.ini --try-fixes --agent recon --repeats 1 "
                                     "--fix steer-on,loop-guard,usable-path");
    assert_contains(table, "all fixes but steer-on");
    assert_lacks(table, "usable-path");
    assert_contains(table, "Not shown: 2 arms");
    table = shell_output(
        "snag replay two.ini --try-fixes --agent recon --repeats 1 --fix steer-on,usable-path");
    assert_contains(table, "\nonly steer-on "); // though it is also all but a fix that never acted

    replay = shell_json("snag replay two.ini --try-fixes --agent recon --repeats 1");
    assert_contains(string_at(replay, "conclusion"), "Too few trials fail to tell");

    replay = shell_json("snag replay $SOURCE/fixtures/scenes/buried-cover.ini --try-fixes "
                        "--fix buried-goal,steer-on --repeats 2");
    assert_contains(
        string_at(replay, "conclusion"),
        "it needs usable-path and cover-repick (trials with trouble 6 -> 0, arrived 0 -> 6 of 6).");
}

TEST(another_mesh_is_an_arm)
{
    json_t *replay = shell_json("snag replay two.ini --vs-nav cut.ini --repeats 1");
    assert_string_equal(string_at(replay, "arms.1.name"), "mesh cut.ini");
    assert_near(number_at(replay, "arms.0.reached"), 0, 0);
    assert_near(number_at(replay, "arms.1.reached"), 6, 0);
}

TEST(an_edit_is_an_arm_like_the_mesh_that_it_would_write)
{
    json_t *replay =
        shell_json("snag nav edit two.ini --edit 'cut 1 > 2' -o written.ini >/dev/null && "
                   "snag replay two.ini --vs-nav written.ini --vs-edit 'cut 1>2' --repeats 1");
    assert_string_equal(string_at(replay, "arms.2.name"), "cut 1 > 2");
    assert_near(number_at(replay, "arms.2.reached"), 6, 0);
    assert_string_equal(string_at(replay, "arms.1.label"), "stock on written.ini");
    json_object_set(json_at(replay, "arms.2"), "name", json_at(replay, "arms.1.name"));
    json_object_set(json_at(replay, "arms.2"), "label", json_at(replay, "arms.1.label"));
    assert_true(json_equal(json_at(replay, "arms.1"), json_at(replay, "arms.2")));
    assert_refused(shell("snag replay two.ini --vs-edit 'cut 1 > 99'"), "--vs-edit:1: cut 1 > 99");
    assert_refused(shell(": >none.txt; snag replay two.ini --vs-edits none.txt"), "no edit");
}

TEST(a_trace_tells_a_loop_once)
{
    json_t *decisions =
        json_at(shell_json("snag replay " RIM " --repeats 1 --trace"), "trace.0.decisions");
    assert_int_equal(json_array_size(decisions), 4);
    assert_contains(string_at(decisions, "1.text"), "drop waypoint into area 2, at -32,0,256");
    assert_contains(string_at(decisions, "2.text"), "fell_off");
    assert_near(number_at(decisions, "2.times"), 20 / 0.105, 2);
}

TEST(hotspots_finds_the_rim_from_positions_alone)
{
    shell_output("snag replay " RIM " --repeats 1 --log logs");
    assert_string_equal(shell_output("cat logs/stock/* | cut -d, -f6 | grep -v '^#' | sort -u"),
                        "\nevent\nfell_off\nmatch_end\nspawn\n");
    shell_output("mkdir bare && for log in logs/stock/*; do "
                 "cut -d, -f1-5 $log | grep -v ',,,' > bare/${log##*/}; done");
    json_t *spots = json_at(shell_json("snag hotspots bare"), "maps.map=rim.spots");
    assert_int_equal(json_array_size(spots), 1);
    assert_near(number_at(spots, "0.silent"), 6, 0);
    assert_near(number_at(spots, "0.x"), -32, 16);
    assert_near(number_at(spots, "0.z"), 164, 1);
    assert_refused(shell("snag replay " RIM " --log logs"), "already holds files");
}

TEST(a_saved_scene_replays_alike)
{
    static const char ARMS[] = "--fix steer-on --format csv";
    scratch_file("big.ini", "[agent big]\nlike = support\nwidth = 34\n");
    const char *whole = shell_output("snag replay two.ini --config big.ini --agent big,recon "
                                     "--repeats 2 --save saved.ini %s",
                                     ARMS);
    assert_string_equal(whole, shell_output("snag replay saved.ini %s", ARMS));
    assert_refused(shell("snag replay two.ini --repeats 1 --save two.ini"), "two.ini");
}

TEST(a_plot_is_drawn)
{
    skip_without_gnuplot();
    shell_output("snag replay " RIM " --repeats 1 --fix steer-on --plot rim.svg");
    assert_contains(file_contents(scratch_path("rim.svg")).start, "stock: 3 in trouble");
}

TEST(what_is_not_simulated_is_said)
{
    static const char *const CASES[][3] = {
        {"", "not_reproduced", "none of 3 trials failed"},
        {"[solid gate]\nbox = 300..308, 0..200, 0..100\nkind = door", "cannot_tell", "door 'gate'"},
        {"[solid pond]\nbox = 300..400, 0..200, 0..9\nkind = water", "not_reproduced", "none of 3"},
        {"[solid lift]\nbox = 300..400, 0..200, 0..9\nkind = mover", "cannot_tell", "mover 'lift'"},
        {"[solid wall]\nbox = 300..308, 0..200, 0..300", "reproduced",
         "ended stuck. One such was at 28"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        scratch_file("case.ini", formatted("%s%s\n", FLOOR, CASES[i][0]));
        json_t *replay =
            shell_json("snag replay case.ini --from 50,99,0 --to 550,99,0 --repeats 1");
        assert_string_equal(string_at(replay, "verdict"), CASES[i][1]);
        assert_contains(string_at(replay, "reason"), CASES[i][2]);
    }
    json_t *replay = shell_json("snag replay floor.ini --from 50,99,0 --to 550,99,0 --seconds 1");
    assert_string_equal(string_at(replay, "verdict"), "cannot_tell");
    assert_contains(string_at(replay, "reason"), "raise --seconds");
    replay = shell_json("snag replay floor.ini --from 50,990,0 --to 550,99,0 --repeats 1");
    assert_contains(warning_in(replay, "far_from_mesh"), "--from is 790 u from");

    shell_output("grep -v '^.solid\\|^box' floor.ini > no-solids.ini");
    replay = shell_json("snag replay --nav no-solids.ini --from 50,99,0 --to 550,99,0");
    assert_string_equal(string_at(replay, "verdict"), "cannot_tell");
    assert_contains(string_at(replay, "reason"), "approximated from the mesh");
}

TEST(mistakes_are_refused_with_a_mend)
{
    static const char *const CASES[][2] = {
        {"replay", "nothing to replay"},
        {"replay " RIM " --from 150,0,100 --to -200,0,0",
         "the agent 'recon' cannot start at 150,0,100: it is inside 'walkway'"},
        {"replay " RIM " --from 60,0,256", "--from is given without --to"},
        {"replay " RIM " --fix steeron", "did you mean 'steer-on'?"},
        {"replay " RIM " --agent tank", "there is no agent 'tank'"},
        {"replay " RIM " --repeats 100000", "the limit is 200000"},
        {"replay " RIM " --nav floor.ini", "--vs-nav"},
        {"replay " RIM " --plot rim.gif", ".svg or .png"},
        {"replay floor.ini", "no start with a goal"},
        {"replay more.txt", "add --spot"},
        {"replay missing.ini", "missing.ini"},
        {"replay --from 1,2,3 --to 4,5,6", "there is no mesh"},
        {"nav path floor.ini --from 1,2,3", "both --from and --to"},
        {"nav nearest floor.ini --at 1,2", "is not a position"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(shell("snag %s", CASES[i][0]), CASES[i][1]);
}

TEST(every_fix_is_explained)
{
    json_t *list = shell_json("snag replay --list-fixes");
    assert_contains(string_at(list, "fixes.name=loop-guard-requests-move.text"), "not in the game");
    assert_string_equal(string_at(list, "fixes.name=cover-repick.set"), "buried-goal");
}

TEST(nav_answers_paths_and_nearest_areas)
{
    json_t *path = shell_json("snag nav path " RIM " --from 68,0,256 --to -200,0,0");
    assert_string_equal(string_at(path, "status"), "complete");
    assert_near(number_at(path, "length"), 100 + 256 + 168, 0.1);
    assert_near(number_at(path, "waypoints.kind=drop.x"), -32, 0);
    assert_near(number_at(path, "points.2.2"), 0, 0.1);
    assert_string_equal(
        string_at(shell_json("snag nav path " RIM " --from -200,0,0 --to 68,0,256"), "status"),
        "partial");
    assert_string_equal(
        string_at(shell_json("snag nav path " RIM " --from 900,0,0 --to 68,0,256"), "status"),
        "none");

    assert_string_equal(shell_output("snag nav nearest " RIM " --at -100,120,30"),
                        "Area 2, at -100,80,0, 50 u away.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fix_is_an_arm_with_the_same_trials),
        cmocka_unit_test(results_follow_the_seed_and_not_the_threads),
        cmocka_unit_test(trying_fixes_tells_the_mesh_from_the_follower),
        cmocka_unit_test(another_mesh_is_an_arm),
        cmocka_unit_test(an_edit_is_an_arm_like_the_mesh_that_it_would_write),
        cmocka_unit_test(a_trace_tells_a_loop_once),
        cmocka_unit_test(hotspots_finds_the_rim_from_positions_alone),
        cmocka_unit_test(a_saved_scene_replays_alike),
        cmocka_unit_test(a_plot_is_drawn),
        cmocka_unit_test(what_is_not_simulated_is_said),
        cmocka_unit_test(mistakes_are_refused_with_a_mend),
        cmocka_unit_test(every_fix_is_explained),
        cmocka_unit_test(nav_answers_paths_and_nearest_areas),
    };
    return cmocka_run_group_tests(tests, write_scenes, NULL);
}
