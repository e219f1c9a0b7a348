// Replays from logs, and the demo, which makes the logs.
#include "tests/support/program.h"

#include <math.h>

#define RIM_SPOT "--spot demo_yard@-48,600,170"
#define QUICK " --maps demo/maps " RIM_SPOT " --repeats 1"

static json_t *report;

static int run_demo(void **state)
{
    (void)state;
    report = shell_json("snag demo -o demo");
    shell_output("mkdir some && cp demo/stock/match-0[1-4].csv some");
    return 0;
}

static json_t *replay_near(double z)
{
    size_t index;
    json_t *spot;
    json_array_foreach(json_at(report, "maps.0.spots"), index, spot)
        if (fabs(number_at(spot, "z") - z) < 48)
            return json_at(report, formatted("replays.spot=%s", string_at(spot, "id")));
    fail_test("there is no spot at the height %g", z);
}

TEST(the_demo_finds_both_defects_and_their_cures)
{
    assert_near(number_at(report, "pairs"), 10, 0);
    assert_string_equal(string_at(report, "rows.metric=fell_off.verdict"), "lower");
    assert_contains(string_at(replay_near(164), "conclusion"), "cures it: steer-on");
    assert_contains(string_at(replay_near(0), "conclusion"), "usable-path and cover-repick");
    assert_true(json_is_null(json_at(replay_near(164), "tracks.0.arm")));
    assert_contains(file_contents(scratch_path("demo/report.md")).start,
                    "Replays of the top spots");
}

TEST(without_logged_goals_the_bots_that_got_by_give_them)
{
    shell_output(
        "mkdir plain && for log in some/*; do cut -d, -f1-6 $log > plain/${log##*/}; done");
    json_t *replay = shell_json("snag replay plain --agent assault --fix steer-on" QUICK);
    assert_string_equal(string_at(replay, "verdict"), "reproduced");
    assert_contains(string_at(replay, "starts"), "where a bot that got past went next");
    assert_near(number_at(replay, "arms.1.troubled"), 0, 0);
}

TEST(logs_in_an_archive_are_read_again)
{
    shell_output("tar czf some.tgz some");
    assert_string_equal(shell_output("snag replay some.tgz" QUICK),
                        shell_output("snag replay some" QUICK));
}

TEST(a_saved_spot_replays_alone)
{
    json_t *first = shell_json("snag replay some --save spot.ini" QUICK);
    json_t *again = shell_json("snag replay spot.ini");
    assert_string_equal(string_at(shell_json("snag replay spot.ini --repeats 8"), "verdict"),
                        "reproduced");
    assert_true(json_equal(json_at(first, "arms.0.outcomes"), json_at(again, "arms.0.outcomes")));
}

TEST(a_spot_that_the_map_does_not_cause_is_not_reproduced)
{
    Text log = {0};
    text_add(&log, "# map=demo_yard\nt,bot,x,y,z\n");
    for (int t = 0; t < 40; t++)
        text_format(&log, "%g,Ada,%d,350,0\n", t / 2.0, t < 8 ? -600 + 50 * t : -200);
    scratch_file("idle.csv", text_string(&log));
    text_free(&log);
    static const char COMMAND[] = "snag replay idle.csv --spot demo_yard@-200,350,0 --repeats 1";

    json_t *replay = shell_json("%s --maps demo/maps", COMMAND);
    assert_string_equal(string_at(replay, "verdict"), "cannot_tell");
    assert_contains(string_at(replay, "reason"), "there is no goal");

    replay = shell_json("%s --maps demo/maps --to 300,350,0", COMMAND);
    assert_string_equal(string_at(replay, "verdict"), "not_reproduced");

    shell_output("(cat demo/maps/*; printf '[solid bin]\\nkind = prop\\n"
                 "box = -180..-170, 340..350, 0..10\\n') > prop.ini");
    replay = shell_json("%s --nav prop.ini --world prop.ini --to 300,350,0", COMMAND);
    assert_string_equal(string_at(replay, "verdict"), "cannot_tell");
    assert_contains(string_at(replay, "reason"), "the shape of the prop 'bin'");
}

TEST(what_cannot_be_replayed_says_why)
{
    assert_contains(string_at(shell_json("cat some/match-01.csv | snag replay -" QUICK), "reason"),
                    "cannot be read a second time");
    assert_refused(shell("snag replay some " RIM_SPOT), "there is no mesh for demo_yard");
    assert_refused(shell("snag replay some --spot demo_yrad@0,0,0"), "did you mean 'demo_yard'?");
    assert_refused(shell("snag replay some --spot 1,2"), "MAP@X,Y,Z");
    assert_refused(shell("snag replay \"$SOURCE/fixtures/matches/master\" --spot 1,2,3"),
                   "MAP@X,Y,Z");
    assert_refused(shell("snag replay some --spot 1,2,3"), "there is no mesh for demo_yard");
    json_t *far =
        shell_json("snag replay some --maps demo/maps --spot Demo_Yard@0,2000,0 --repeats 1");
    assert_non_null(warning_in(far, "far_spot"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_finds_both_defects_and_their_cures),
        cmocka_unit_test(without_logged_goals_the_bots_that_got_by_give_them),
        cmocka_unit_test(logs_in_an_archive_are_read_again),
        cmocka_unit_test(a_saved_spot_replays_alone),
        cmocka_unit_test(a_spot_that_the_map_does_not_cause_is_not_reproduced),
        cmocka_unit_test(what_cannot_be_replayed_says_why),
    };
    return cmocka_run_group_tests(tests, run_demo, NULL);
}
