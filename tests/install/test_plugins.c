// Follower plug-ins, compiled as a user would, and the options that make arms of them.
#include "tests/support/program.h"

#define RIM "\"$SOURCE/fixtures/scenes/rim.ini\""

// A floor 20 m by 10 m, y up, with a crate that its mesh lacks.
static void write_yard(void)
{
    scratch_file("yard.obj", "g navmesh\nv 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n");
    scratch_file("yard.ini", "[scene]\nversion = 1\nmesh = yard.obj\n"
                             "[solid floor]\nbox = -1..21, -1..0, -1..11\n"
                             "[solid crate]\nbox = 9..10, 0..2, 4..6\n"
                             "[agent slow]\nlike = crowd\nspeed = 1\navoidance = 0\n"
                             "[agent fast]\nlike = crowd\nspeed = 7\n"
                             "[start a]\nat = 2,0,5\ngoal = 18,0,5\n");
}

static void compile(const char *source)
{
    scratch_file("p.c", formatted("#include <navref/follower.h>\n#include <math.h>\n"
                                  "#include <stdio.h>\n#include <string.h>\n%s\n",
                                  source));
    shell_output("\"${SNAG_WINDOWS_CC:-$CC}\" -std=c99 -shared -fPIC -fvisibility=hidden "
                 "-I\"$SOURCE\" p.c -o p.so");
}

static void compile_think(const char *stock, const char *body)
{
    compile(
        formatted("static void think(const NavrefHost *host, const NavrefBot *bot, "
                  "NavrefCommand *command) { %s }\n"
                  "static const NavrefFollower F = {NAVREF_FOLLOWER_VERSION, \"%s\", 8, think};\n"
                  "const NavrefFollower *navref_follower(void) { return &F; }",
                  body, stock));
}

TEST(a_plug_in_that_only_runs_the_stock_follower_changes_no_track)
{
    write_yard();
    static const char *const CASES[][2] = {
        {"nextbot", RIM " --base-fix steer-on"},
        {"nextbot", "\"$SOURCE/fixtures/scenes/ladder-crowd.ini\" --repeats 2"},
        {"walker", "yard.ini --from 2,0,1 --to 18,0,7"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        compile_think(CASES[i][0], "host->run_stock(bot, command);");
        shell_output("rm -rf a b && snag replay %s --follower %s --log a && "
                     "snag replay %s --follower p.so --log b && diff -r a b",
                     CASES[i][1], CASES[i][0], CASES[i][1]);
    }
}

TEST(a_plug_in_works_in_the_games_own_axes_and_units)
{
    write_yard();
    compile_think("walker",
                  "if (!bot->must_replan) return;"
                  "NavrefPoint eye = {2, 1, 5}, far = {18, 1, 5}, beyond = {23, 0, 5};"
                  "NavrefTrace line = host->trace_line(bot, eye, far);"
                  "NavrefTrace body = host->trace_body(bot, eye, far);"
                  "NavrefWaypoint points[1];"
                  "NavrefPath path = host->plan(bot, eye, far, points, 1);"
                  "char text[200];"
                  "sprintf(text, \"up %.0f goal %.0f %s %.2f %.2f %.0f near %.1f path %d %.0f "
                  "speed %.1f radius %.1f\", bot->up.y, bot->goal.x, line.solid, line.end.x, "
                  "body.end.x, line.normal.x, host->nearest(bot, beyond).distance, "
                  "(int)path.point_count, path.length, host->setting(bot, \"speed\"), "
                  "host->setting(bot, \"radius\"));"
                  "host->narrate(bot, text, &far);"
                  "host->event(bot, \"my-event\");");
    const char *output = shell_output("snag replay yard.ini --follower p.so --trace --log logs "
                                      "--format json && cat logs/*/trial-00001.csv");
    assert_contains(output, "up 1 goal 18 crate 9.00 8.65 -1 near 3.0 path 2 16 speed 3.5 "
                            "radius 0.5 18");
    assert_contains(output, ",my-event,");
}

TEST(a_plug_in_that_steers_round_the_crate_is_an_arm_that_cures)
{
    write_yard();
    compile_think("walker",
                  "host->run_stock(bot, command);"
                  "if (host->trace_body(bot, bot->position, bot->goal).fraction < 0.99f &&"
                  "    bot->position.x > 7) command->velocity = (NavrefPoint){0, 0, 3};");
    const char *command = "snag replay yard.ini --follower walker --vs-follower p.so";
    json_t *result = shell_json("%s", command);
    assert_contains(string_at(result, "reason"), "'crate'");
    assert_string_equal(string_at(result, "arms.1.name"), "follower p.so");
    assert_string_equal(string_at(result, "arms.1.effect"), "cures");
    assert_string_equal(shell_output("%s --jobs 1", command), shell_output("%s --jobs 3", command));
}

TEST(a_plug_in_that_nudges_the_stock_view_still_turns_and_one_that_sets_it_is_obeyed)
{
    compile_think("nextbot", "host->run_stock(bot, command); command->yaw += 0.001f;");
    json_t *result = shell_json("snag replay \"$SOURCE/fixtures/scenes/ladder-plain.ini\" "
                                "--repeats 2 --follower p.so");
    assert_near(number_at(result, "arms.0.outcomes.reached"), 6, 0);
    compile_think("nextbot", "if (!bot->must_replan && command->yaw != 30) command->pitch = NAN;"
                             "else host->run_stock(bot, command), command->yaw = 30;");
    shell_output("snag replay " RIM " --repeats 1 --seconds 3 --follower p.so");
}

TEST(a_plug_in_cannot_claim_a_goal_that_is_far_off)
{
    compile_think("nextbot", "command->arrived = 1;");
    json_t *result = shell_json("snag replay " RIM " --follower p.so");
    assert_near(number_at(result, "arms.0.outcomes.reached"), 0, 0);
    assert_near(number_at(result, "arms.0.outcomes.stalled"), 48, 0);
}

TEST(each_other_agent_is_a_paired_arm)
{
    write_yard();
    json_t *result = shell_json("snag replay yard.ini --follower walker --from 2,0,1 --to 18,0,1 "
                                "--vs-agent slow,fast");
    assert_near(number_at(result, "arms.0.median_seconds"), 15 / 3.5, 0.1);
    assert_near(number_at(result, "arms.name=agent slow.median_seconds"), 15, 0.2);
    assert_near(number_at(result, "arms.name=agent fast.median_seconds"), 15 / 7.0, 0.1);
    assert_refused(shell("snag replay yard.ini --follower walker --vs-agent slw"), "slow");
}

TEST(check_takes_a_follower_or_an_agent_as_its_second_arm)
{
    compile_think("nextbot", "");
    json_t *result = shell_json("snag check " RIM " --simulate --matches 0 --vs-follower p.so");
    assert_string_equal(string_at(result, "arms.0.name"), "nextbot");
    assert_string_equal(string_at(result, "arms.1.name"), "p.so");
    result = shell_json("snag check " RIM " --simulate --matches 0 --agent recon "
                        "--vs-agent support");
    assert_string_equal(string_at(result, "arms.1.name"), "support");
    assert_refused(shell("snag check " RIM " --simulate --vs-agent support"), "name as many");
    assert_refused(shell("snag check " RIM " --follower p.so"), "add --simulate");
}

TEST(fix_plays_another_follower_in_the_same_matches)
{
    compile_think("nextbot", "host->run_stock(bot, command);");
    const char *command = "rm -rf out && snag fix \"$SOURCE/fixtures/scenes/beam.ini\" --agent "
                          "recon -o out --vs-follower p.so";
    json_t *result = shell_json("%s", command);
    double before = number_at(result, "arms.0.seconds_stuck.base");
    assert_near(number_at(result, "arms.0.seconds_stuck.change"), before, 0);
    compile_think("nextbot", "");
    assert_true(number_at(shell_json("%s", command), "arms.0.seconds_stuck.change") > before + 10);
}

TEST(a_library_that_is_no_plug_in_of_this_version_is_refused)
{
#define GIVES(...)                                                                \
    "static void t(const NavrefHost *h, const NavrefBot *b, NavrefCommand *c) {}" \
    "static const NavrefFollower F = {" #__VA_ARGS__ "};"                         \
    "const NavrefFollower *navref_follower(void) { return &F; }"
    static const char *const CASES[][2] = {
        {GIVES(2, "nextbot", 0, t), "is of version 2, and snag takes version 1"},
        {"int other;", "has no function navref_follower()"},
        {"const NavrefFollower *navref_follower(void) { return 0; }", "returned NULL"},
        {GIVES(1, "argus", 0, t), "cannot build on the follower 'argus'"},
        {GIVES(1, 0, 0, t), "cannot build on the follower ''"},
        {GIVES(1, "nextbot", 0, 0), "think is NULL"},
        {GIVES(1, "nextbot", -1, t), "lower its memory_bytes"},
        {GIVES(1, "walker", 0, t), "p.so on the walker follower cannot run on this mesh"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        compile(CASES[i][0]);
        assert_refused(shell("snag replay " RIM " --follower p.so"), CASES[i][1]);
    }
    assert_refused(shell("snag replay " RIM " --follower p.c"), "cannot be loaded as a plug-in");
    assert_refused(shell("snag replay " RIM " --vs-follower walkr"), "walker");
}

TEST(a_plug_in_that_breaks_a_rule_is_told_which_and_where)
{
    write_yard();
    static const char *const CASES[][2] = {
        {"command->velocity.x = NAN;", "p.so: the follower returned a velocity that is NaN"},
        {"command->velocity.y = 1e30f;", "for the bot 'a' at "},
        {"command->yaw = INFINITY;", "a yaw or a pitch"},
        {"host->nearest(bot, (NavrefPoint){NAN, 0, 0});", "a position that is NaN"},
        {"host->run_stock(bot, command); host->run_stock(bot, command);", "twice"},
        {"host->event(bot, \"a,b\");", "named an event"},
        {"host->event(bot, \"match_end\");", "named an event"},
        {"host->setting(bot, \"sped\");", "asked for a setting"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        compile_think("walker", CASES[i][0]);
        assert_refused(shell("snag replay yard.ini --follower walker --vs-follower p.so"),
                       CASES[i][1]);
    }
    compile_think("nextbot", "if (bot->seconds > 100) command->velocity.x = NAN;");
    assert_refused(shell("snag check " RIM " --simulate --follower p.so"), "NaN");
}

TEST(no_file_can_make_snag_load_a_library)
{
    compile("__attribute__((constructor)) static void mark(void) { fopen(\"loaded\", \"w\"); }");
    shell_output("printf '[options]\\nfollower = ./p.so\\n' >own.ini && "
                 "sed 's|^version = 1|&\\nfollower = ./p.so|' " RIM " >scene.ini");
    assert_refused(shell("snag replay " RIM " --config own.ini"), "follower");
    assert_refused(shell("snag replay scene.ini"), "follower");
    shell_output("test ! -e loaded && ! snag replay " RIM " --follower p.so && test -e loaded");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plug_in_that_only_runs_the_stock_follower_changes_no_track),
        cmocka_unit_test(a_plug_in_works_in_the_games_own_axes_and_units),
        cmocka_unit_test(a_plug_in_that_steers_round_the_crate_is_an_arm_that_cures),
        cmocka_unit_test(
            a_plug_in_that_nudges_the_stock_view_still_turns_and_one_that_sets_it_is_obeyed),
        cmocka_unit_test(a_plug_in_cannot_claim_a_goal_that_is_far_off),
        cmocka_unit_test(each_other_agent_is_a_paired_arm),
        cmocka_unit_test(check_takes_a_follower_or_an_agent_as_its_second_arm),
        cmocka_unit_test(fix_plays_another_follower_in_the_same_matches),
        cmocka_unit_test(a_library_that_is_no_plug_in_of_this_version_is_refused),
        cmocka_unit_test(a_plug_in_that_breaks_a_rule_is_told_which_and_where),
        cmocka_unit_test(no_file_can_make_snag_load_a_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
