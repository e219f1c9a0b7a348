// When a replay says "reproduced", what it blames, and what an effect costs. All logs are invented.
#include "study/replay/arm.h"
#include "study/simulate/simulation.h"
#include "tests/support/program.h"

// A hall with two lanes. The mesh does not know of the crate that closes the southern one.
#define FLOOR "[scene]\nversion = 1\n[solid floor]\nbox = -1000..1000, -200..200, -16..0\n"
#define AREAS \
    "[area 1]\nspan = -1000..0, -200..200\nz = 0\n[area 2]\nspan = 0..1000, -200..200\nz = 0\n"
#define WEST_END "[area 1]\nspan = -1000..20, -200..200\nz = 0\n"
#define EAST "800,-60,0"
#define DECK "[area 2]\nspan = -100..1000, -200..200\nz = 200\n"
#define LINKS "[links]\nlink = 1 = 2\n"
#define CRATE \
    "[solid crate]\nbox = 16..80, -200..0, 0..300\n[solid rail]\nbox = -900..80, -8..8, 0..300\n"
#define HALL FLOOR CRATE AREAS LINKS
#define REPLAY_HALL \
    "snag replay hall.csv --nav hall.ini --world hall.ini --agent recon --spot 0,-60,0"

// Each bot walks east at 200 u/s. Those that fail stop at x = 0, and report `event` there.
static void write_log(const char *name, int failing, int clean, int failing_lane, const char *event,
                      const char *goal)
{
    Text log = {0};
    text_format(&log, "# map=hall\nt,bot,x,y,z,hp,event%s\n", goal ? ",goal_x,goal_y,goal_z" : "");
    for (int bot = 0; bot < failing + clean; bot++) {
        bool fails = bot < failing;
        int lane = fails ? failing_lane : 50;
        for (int step = 0; step <= 12; step++) {
            bool is_held = fails && step >= 6;
            text_format(&log, "%g,bot%d,%d,%d,0,%d,%s", 10 * bot + step / 2.0, bot,
                        is_held ? 0 : 100 * step - 600, lane, is_held ? 50 : 100,
                        step == 0              ? "spawn"
                        : is_held && step == 8 ? event
                                               : "");
            if (goal)
                text_format(&log, ",%s", fails ? goal : "800,50,0");
            text_add(&log, "\n");
        }
        text_format(&log, "%g,bot%d,,,,,death%s\n", 10 * bot + 6.5, bot, goal ? ",,," : "");
    }
    scratch_file(name, text_string(&log));
    text_free(&log);
}

TEST(the_simulated_rate_is_for_all_passes_and_the_solid_is_named)
{
    scratch_file("hall.ini", HALL);
    write_log("hall.csv", 30, 90, -60, "stuck", EAST);
    json_t *replay = shell_json(REPLAY_HALL " --repeats 1");
    assert_string_equal(string_at(replay, "verdict"), "reproduced");
    assert_contains(string_at(replay, "reason"), "up against the solid 'crate'");
    assert_near(number_at(replay, "passes"), 120, 0);
    assert_near(number_at(replay, "logged_rate"), 0.25, 1e-9);
    // Half of the trials are from failed passes, and a quarter of the passes are.
    assert_near(number_at(replay, "arms.0.troubled") / number_at(replay, "arms.0.trials"), 0.5,
                0.05);
    assert_near(number_at(replay, "simulated_rate"), 0.25, 0.03);
}

// The logged bots that got by died just beyond the crate, before a simulated one is seen to be
// stuck.
TEST(trouble_that_the_rate_leaves_out_is_accounted_for)
{
    scratch_file("hall.ini", FLOOR "[solid crate]\nbox = 16..80, -200..200, 0..300\n" AREAS LINKS);
    write_log("whole.csv", 6, 6, -60, "stuck", EAST);
    shell_output("awk -F, -v OFS=, '$4 == 50 && $3 > 100 {if ($3 > 200) next; $3 = 110; "
                 "$7 = \"death\"; $1 -= 0.4} 1' whole.csv > hall.csv");
    const char *text = shell_output(REPLAY_HALL " --repeats 1");
    assert_contains(text, "0 of 6 repeats of a clean pass");
    assert_contains(text, "The tables count 6 more as trouble");
    assert_lacks(shell_output("cp whole.csv hall.csv && " REPLAY_HALL " --repeats 1"),
                 "The tables count");
}

TEST(another_kind_of_failure_is_not_the_logged_one)
{
    scratch_file("hall.ini", FLOOR WEST_END DECK);
    write_log("hall.csv", 6, 6, -60, "stuck", "0,-60,200");
    json_t *replay = shell_json(REPLAY_HALL " --repeats 1");
    assert_string_equal(string_at(replay, "verdict"), "cannot_tell");
    assert_contains(string_at(replay, "reason"), "the logged bots were stuck");
    assert_contains(string_at(replay, "reason"), "had no path");

    write_log("hall.csv", 6, 6, -60, "trapped", "0,-60,200");
    replay = shell_json(REPLAY_HALL " --repeats 1");
    assert_string_equal(string_at(replay, "verdict"), "reproduced");
    assert_contains(string_at(replay, "reason"), "island of area 1 to its goal in area 2");
}

TEST(trouble_at_a_solid_near_by_is_not_the_logged_one)
{
    scratch_file("hall.ini", FLOOR AREAS LINKS "[solid wall]\nbox = 130..138, -200..200, 0..300\n");
    write_log("hall.csv", 4, 0, -60, "stuck", EAST);
    json_t *replay = shell_json(REPLAY_HALL " --repeats 1 --seconds 10");
    assert_string_equal(string_at(replay, "verdict"), "cannot_tell");
    assert_contains(string_at(replay, "reason"), "no logged bot was stuck within");
    assert_lacks(string_at(replay, "reason"), "is crossing"); // the link is 114 u behind it
}

TEST(a_world_that_lacks_the_logged_floor_cannot_clear_a_spot)
{
    scratch_file("hall.ini",
                 "[scene]\nversion = 1\n[solid floor]\nbox = -1000..1000, -200..200, -116..-100\n"
                 "[area 1]\nspan = -1000..1000, -200..200\nz = -100\n");
    write_log("hall.csv", 4, 0, -60, "stuck", "800,-60,-100");
    json_t *replay = shell_json(REPLAY_HALL " --repeats 1");
    assert_string_equal(string_at(replay, "verdict"), "cannot_tell");
    assert_contains(string_at(replay, "reason"), "where this world has no floor");
}

TEST(no_path_to_a_guessed_goal_shows_nothing)
{
    scratch_file("hall.ini", FLOOR WEST_END DECK);
    write_log("hall.csv", 6, 6, -60, "trapped", NULL);
    json_t *replay = shell_json(REPLAY_HALL " --repeats 1");
    assert_string_equal(string_at(replay, "verdict"), "cannot_tell");
    assert_contains(string_at(replay, "reason"), "had no path");
}

TEST(a_common_failure_that_does_not_reproduce_names_what_is_lacking)
{
    scratch_file("hall.ini", FLOOR AREAS LINKS);
    write_log("hall.csv", 10, 2, -60, "stuck", EAST);
    json_t *replay = shell_json(REPLAY_HALL " --repeats 1");
    assert_string_equal(string_at(replay, "verdict"), "not_reproduced");
    assert_contains(string_at(replay, "reason"),
                    "In 10 of 10 failed passes the bot had just been hurt");
    assert_lacks(string_at(replay, "reason"), "rare");
}

TEST(one_failure_in_many_is_not_enough)
{
    static const struct {
        int clean_starts;
        const char *verdict;
    } CASES[] = {{1, "reproduced"}, {20, "cannot_tell"}, {99, "not_reproduced"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Text scene = {0};
        text_add(&scene, HALL "[start south]\nat = -200, -60, 0\ngoal = 300, -60, 0\n");
        for (int start = 0; start < CASES[i].clean_starts; start++)
            text_format(&scene, "[start n%d]\nat = -200, 100, 0\ngoal = 300, 100, 0\n", start);
        scratch_file("starts.ini", text_string(&scene));
        text_free(&scene);
        json_t *replay = shell_json("snag replay starts.ini --agent recon --repeats 1");
        assert_near(number_at(replay, "arms.0.troubled"), 1, 0);
        assert_string_equal(string_at(replay, "verdict"), CASES[i].verdict);
    }
}

TEST(a_start_outside_the_map_is_refused)
{
    scratch_file("hall.ini", HALL);
    assert_refused(shell("snag replay hall.ini --from 15000,0,0 --to 0,100,0"),
                   "outside the map, 14000 u");
}

TEST(report_replays_a_spot_on_the_mesh_of_the_arm_that_has_it)
{
    scratch_file("hall.ini", HALL);
    scratch_file(
        "mended.ini", FLOOR CRATE
        "[area 1]\nspan = -1000..-950, -200..200\nz = 0\n"
        "[area 2]\nspan = -950..0, -200..-20\nz = 0\n[area 3]\nspan = -950..100, 20..200\nz = 0\n"
        "[area 4]\nspan = 100..1000, -200..200\nz = 0\n[links]\nlink = 2 = 1 = 3 = 4\n");
    write_log("good.csv", 0, 12, -60, "", EAST);
    write_log("bad.csv", 2, 1, -60, "stuck", EAST);
    shell_output(
        "snag report good.csv --vs bad.csv --nav mended.ini --vs-nav hall.ini --world hall.ini "
        "--agent recon --base-fix steer-on -o out");
    json_t *report = json_load_file(scratch_path("out/report.json"), 0, NULL);
    assert_string_equal(string_at(report, "replays.0.verdict"), "reproduced");
    assert_near(number_at(report, "replays.0.passes"), 3, 0);
    assert_string_equal(string_at(report, "replays.0.arms.0.name"), "steer-on");
    json_t *again = shell_json("%s", string_at(report, "replays.0.command"));
    assert_string_equal(string_at(again, "verdict"), "reproduced");
    json_t *runs[] = {json_at(report, "replays.0"), again};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        size_t index, found = 0;
        json_t *arm;
        json_array_foreach(json_at(runs[i], "arms"), index, arm)
            found += strcmp(string_at(arm, "name"), "mesh mended.ini") == 0 &&
                     number_at(arm, "reached") == number_at(arm, "trials");
        assert_int_equal(found, 1);
    }
    json_decref(report);
}

TEST(the_command_for_arms_in_one_folder_picks_the_arm)
{
    scratch_file("hall.ini", HALL);
    write_log("good.csv", 0, 12, -60, "", EAST);
    write_log("bad.csv", 2, 1, -60, "stuck", EAST);
    shell_output("mkdir both && (echo '# arm=base'; cat good.csv) > both/a.csv && (echo '# arm=my "
                 "fix'; cat bad.csv) > both/b.csv");
    shell_output("snag report both --nav hall.ini --world hall.ini --agent recon -o out");
    json_t *report = json_load_file(scratch_path("out/report.json"), 0, NULL);
    assert_near(number_at(shell_json("%s", string_at(report, "replays.0.command")), "passes"), 3,
                0);
    json_decref(report);
}

TEST(what_holds_the_bot_is_what_is_blamed)
{
    static const struct {
        const char *scene, *goal, *blamed;
    } CASES[] = {
        {FLOOR WEST_END
         "[area 2]\nspan = 22..300, -200..200\nz = 200\n"
         "[solid house]\nbox = 22..300, -200..200, 0..200\n"
         "[solid rungs]\nbox = 20..22, -16..16, 0..200\nkind = ladder\n"
         "[solid slab]\nbox = -60..20, -99..99, 110..120\n"
         "[ladder 1]\nbottom = 20, 0, 0\ntop = 20, 0, 200\nnormal = -x\nfoot = 1\nahead = 2\n",
         "200,0,200", "up against the solid 'slab'"},
        {FLOOR AREAS LINKS "[solid lava]\nbox = 20..700, -200..200, 0..40\nkind = hurt\n", EAST,
         "in 'lava', which hurts"},
        {FLOOR AREAS LINKS, "200,0,300", "its goal at 200,0,300 is off the mesh"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        scratch_file("held.ini", CASES[i].scene);
        json_t *replay =
            shell_json("snag replay held.ini --from -200,0,0 --to %s --agent support --repeats 4",
                       CASES[i].goal);
        assert_contains(string_at(replay, "reason"), CASES[i].blamed);
    }
}

// A letter for each trial: arrived, Troubled and arrived, Stuck or staLLed at the spot, failed
// elsewhere, gave up, or cut short.
static ReplayArm arm_of(const char *trials)
{
    ReplayArm arm = {0};
    for (const char *letter = trials; *letter; letter++) {
        Attempt attempt = {.outcome = strchr("aT", *letter) ? NAV_REACHED
                                      : *letter == 'g'      ? NAV_GAVE_UP
                                      : *letter == 'L'      ? NAV_STALLED
                                      : *letter == 'c'      ? NAV_OUT_OF_TIME
                                                            : NAV_STUCK,
                           .troubled = strchr("TSL", *letter),
                           .cut_short = *letter == 'c'};
        arm.troubled += attempt.troubled;
        arm.outcomes[attempt.outcome]++;
        ARRAY_PUSH(arm.attempts, attempt);
    }
    return arm;
}

TEST(an_effect_counts_trouble_and_arrivals_apart)
{
    static const struct {
        const char *before, *after, *effect;
        size_t lost_arrivals;
    } CASES[] = {
        {"SSSSSSSSSS", "aaaaaaaaaa", "cures", 0},   {"SSSSSSSSSS", "aaaaaaaSSS", "helps", 0},
        {"SSSSSSSSSS", "TTTTTTTTTT", "helps", 0},   {"SSSSSSSSSS", "SSSSSSffff", "unclear", 0},
        {"SSSSSSSSSS", "SSffffffff", "moves", 0},   {"TTTTTTTTTT", "ffffffffff", "moves", 10},
        {"aaaaaaaaaa", "ffffffffaa", "harms", 8},   {"SSTTaaffaa", "SSTTaaffaa", "same", 0},
        {"TTTTTTTTTT", "aaaaaaafff", "unclear", 3}, {"TTTTTTTTTT", "gggggggggg", "moves", 10},
        {"aaaaaaaaaa", "gggggggggg", "harms", 10},  {"SSSSSSSSSS", "cccccccccc", "unclear", 0},
        {"aaaaaaaaaa", "cccccccccc", "harms", 10},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        ReplayArm base = arm_of(CASES[i].before), arm = arm_of(CASES[i].after);
        replay_arm_compare(&arm, &base);
        assert_string_equal(effect_name(arm.effect), CASES[i].effect);
        assert_int_equal(arm.lost_arrivals, CASES[i].lost_arrivals);
        replay_arm_free(&base);
        replay_arm_free(&arm);
    }
}

TEST(an_arm_that_helps_says_which_bad_endings_rose)
{
    ReplayArm base = arm_of("SSLLLLLLLLLL"), arm = arm_of("SSSaaaaaaaaa");
    replay_arm_compare(&arm, &base);
    assert_int_equal(arm.effect, EFFECT_HELPS);
    Text losses = {0};
    replay_arm_write_losses(&losses, &arm, &base);
    assert_string_equal(text_string(&losses), ", 1 more end stuck");
    text_free(&losses);
    replay_arm_free(&base);
    replay_arm_free(&arm);
}

TEST(a_ladder_that_gets_clearly_worse_misses_its_marks)
{
    CrossingResult good = {.bots = 24, .arrived = 24, .climbs = 25, .finished = 24};
    CrossingResult bad = good, noisy = good;
    bad.climbs = 36;
    bad.metrics[LADDER_STUCK] = 17;
    noisy.climbs = 27;
    noisy.metrics[LADDER_STUCK] = 2;
    for (PassMark mark = MARK_RATE; mark <= MARK_STUCK; mark++) {
        assert_true(ladder_row_misses(&(LadderRow){.arms = {&good, &bad}}, mark));
        assert_false(ladder_row_misses(&(LadderRow){.arms = {&bad, &good}}, mark));
        assert_false(ladder_row_misses(&(LadderRow){.arms = {&good, &noisy}}, mark));
    }
}

TEST(a_ladder_without_its_map_counts_the_bots_that_fell)
{
    shell_output("sed '/^.solid/,/^$/d' $SOURCE/fixtures/scenes/ladder-catwalk.ini > bare.ini");
    json_t *up =
        json_at(shell_json("snag check bare.ini --simulate"), "ladders.direction=up.arms.0");
    assert_true(number_at(up, "fell_between_areas") > 0);
    assert_near(number_at(up, "bots") + number_at(up, "fell_between_areas"), 12, 0);
    assert_contains(shell_output("snag check bare.ini --simulate"),
                    formatted("%g/12", number_at(up, "arrived")));
}

TEST(trouble_only_where_the_bot_was_held_gives_no_rate_of_zero)
{
    scratch_file("hall.ini", HALL);
    Text log = {0};
    text_add(&log, "# map=hall\nt,bot,x,y,z,event,goal_x,goal_y,goal_z\n");
    for (int step = 0; step < 12; step++)
        text_format(&log, "%d,bot,%d,%d,0,%s," EAST "\n", step, step < 6 ? 100 * step - 600 : 0,
                    step < 6 ? 50 : -60, step == 9 ? "stuck" : "");
    scratch_file("hall.csv", text_string(&log));
    text_free(&log);
    json_t *replay = shell_json(REPLAY_HALL " --repeats 1");
    assert_string_equal(string_at(replay, "verdict"), "reproduced");
    assert_near(number_at(replay, "failed_passes"), 1, 0);
    assert_true(json_is_null(json_at(replay, "simulated_rate")));
}

TEST(a_ladder_that_the_mesh_lacks_is_blamed)
{
    shell_output(
        "sed '/^.ladder/,/^$/d' \"$SOURCE/fixtures/scenes/ladder-walk-past.ini\" > lacks.ini");
    assert_contains(string_at(shell_json("snag replay lacks.ini --repeats 2"), "reason"),
                    "on a ladder of the map that the mesh lacks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_simulated_rate_is_for_all_passes_and_the_solid_is_named),
        cmocka_unit_test(trouble_that_the_rate_leaves_out_is_accounted_for),
        cmocka_unit_test(an_arm_that_helps_says_which_bad_endings_rose),
        cmocka_unit_test(another_kind_of_failure_is_not_the_logged_one),
        cmocka_unit_test(trouble_at_a_solid_near_by_is_not_the_logged_one),
        cmocka_unit_test(a_world_that_lacks_the_logged_floor_cannot_clear_a_spot),
        cmocka_unit_test(no_path_to_a_guessed_goal_shows_nothing),
        cmocka_unit_test(a_common_failure_that_does_not_reproduce_names_what_is_lacking),
        cmocka_unit_test(one_failure_in_many_is_not_enough),
        cmocka_unit_test(a_start_outside_the_map_is_refused),
        cmocka_unit_test(report_replays_a_spot_on_the_mesh_of_the_arm_that_has_it),
        cmocka_unit_test(the_command_for_arms_in_one_folder_picks_the_arm),
        cmocka_unit_test(what_holds_the_bot_is_what_is_blamed),
        cmocka_unit_test(an_effect_counts_trouble_and_arrivals_apart),
        cmocka_unit_test(a_ladder_that_gets_clearly_worse_misses_its_marks),
        cmocka_unit_test(a_ladder_without_its_map_counts_the_bots_that_fell),
        cmocka_unit_test(trouble_only_where_the_bot_was_held_gives_no_rate_of_zero),
        cmocka_unit_test(a_ladder_that_the_mesh_lacks_is_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
