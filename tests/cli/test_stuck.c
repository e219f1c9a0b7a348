// Stuck is trying to get somewhere and failing: intent, loops, uneven logs, waits and passes.
#include "tests/support/program.h"
#include "tests/support/scripted.h"
#include "tests/support/sheet.h"

#include <math.h>

#define GOAL(x, y) "set goal_x " #x "; set goal_y " #y "; set goal_z 0; "
#define NO_GOAL "set goal_x -; set goal_y -; set goal_z -; "
#define SQUARE "go 1400 1000 0, go 1400 1400 0, go 1000 1400 0, go 1000 1000 0"
#define TO_AND_FRO "go 1300 1000 0, go 1000 1000 0"

typedef struct {
    const char *name, *script;
    const char *kinds; // of its episodes, in order
} Case;

static void check_kinds(const char *name, const char *log, const char *expected)
{
    shell_output("snag export events %s -o events.csv", log);
    const char *const sources[] = {log, "events.csv"};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        Sheet sheet = sheet_parse(shell_output("snag export episodes %s", sources[i]));
        Text kinds = {0};
        for (size_t row = 0; row < sheet.rows; row++)
            text_add_item(&kinds, " ", sheet_text(&sheet, row, "stillness"));
        if (strcmp(text_string(&kinds), expected) != 0)
            fail_test("%s: %s has '%s', not '%s'", name, sources[i], text_string(&kinds), expected);
        text_free(&kinds);
        sheet_free(&sheet);
    }
}

static void check_cases(const Case *cases, size_t count)
{
    for (const Case *each = cases; each < cases + count; each++) {
        scripted_log("case.csv", "", formatted("bot a; %s", each->script));
        check_kinds(each->name, "case.csv", each->kinds);
    }
}

TEST(a_bot_with_nowhere_to_go_is_waiting)
{
    static const Case cases[] = {
        {"at its goal", GOAL(2000, 1000) "go 1960 1000 0; stand 20", ""},
        {"short of it", GOAL(2000, 1000) "go 1900 1000 0; stand 20", "frozen"},
        {"on the floor below", GOAL(2000, 1000) "go 2000 1000 -100; stand 20", "frozen"},
        {"given another", GOAL(1000, 1000) "stand 9; " GOAL(3000, 1000) "stand 9", "frozen"},
        {"its goal is done", GOAL(2000, 1000) "go 1900 1000 0; " NO_GOAL "stand 20", ""},
        {"its goal is lost", GOAL(2000, 1000) "go 1500 1000 0; " NO_GOAL "stand 20", "frozen"},
        {"arrived", "go 2000 1000 0; arrived; stand 20; roam 5", ""},
        {"then set off", "go 2000 1000 0; arrived; stand 9; set_off; stand 9", "frozen"},
        {"then walked on", "go 2000 1000 0; arrived; stand 9; go 2100 1000 0; stand 9", "frozen"},
        {"says it is stuck", GOAL(1000, 1000) "stand 2; stuck; stand 9", "frozen"},
        {"no health", "set health 50; roam 2; set health 0; stand 9; set health 9; roam 2", ""},
        {"of a hundred", "set hp 5/100; roam 2; set hp 0/100; stand 9", ""},
        {"half a point", "set hp 5; roam 2; set hp 0.5; stand 9", "frozen"},
        {"dead by its state", "set state Dead; stand 9; set state seek; roam 2; stand 5", "frozen"},
        {"Source's life state", "set life_state 0; roam 2; set life_state 2; stand 9", ""},
        {"a numbered state", "set state 2; stand 9", "frozen"},
        {"health unknown", "set health 0; stand 9", "frozen"},
        {"each freeze",
         "2 x set is_freeze_period True, stand 9, set is_freeze_period False, roam 3", ""},
        {"beyond the freeze", "set frozen 1; stand 9; set frozen 0; stand 5", "frozen"},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(a_bot_that_keeps_moving_can_be_stuck)
{
    static const Case cases[] = {
        {"round a square", "6 x " SQUARE "; roam 5", "circling"},
        {"once round", "1 x " SQUARE "; roam 5", ""},
        {"run-ups", "9 x " TO_AND_FRO, "shuttling"},
        {"a long beat", "9 x go 2000 1000 0, go 1000 1000 0", ""},
        {"up and down", "9 x go 1000 1000 200, go 1000 1000 0", "bouncing"},
        {"a patrol", "9 x go 1300 1000 0, arrived, go 1000 1000 0, arrived", ""},
        {"a patrol by goals",
         "set goal_y 1000; 9 x set goal_x 1200, go 1200 1000 0, set goal_x 1000, go 1000 1000 0",
         ""},
        {"a race", "6 x lap, " SQUARE, ""},
        {"a fight", "9 x attack, " TO_AND_FRO, ""},
        {"strafing as it shoots", "9 x shot, pace 2", ""},
        {"a shot while it is stuck", "pace 10; shot; pace 10", "pacing"},
        {"never nearer", GOAL(9000, 1000) "9 x go 1000 2500 0, go 1000 1000 0", "wandering"},
        {"0, 0, 0 for no goal", GOAL(0, 0) "9 x go 1000 2500 0, go 1000 1000 0", ""},
        {"the long way round",
         GOAL(1300, 1000) "go 1000 9000 0; go 1300 9000 0; go 1300 1000 0; stand 1", ""},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(uneven_rows_give_the_same_episodes)
{
    static const Case cases[] = {
        {"rows only on movement", "go 2000 1000 0; skip 20; go 3000 1000 0", "frozen"},
        {"and then for good", "go 2000 1000 0; skip 9; go 3000 1000 0; bot b; roam 60",
         "frozen frozen"},
        {"a bot that leaves", "go 2000 1000 0; bot b; roam 60", ""},
        {"dropped rows", "pace 5; skip 1.5; pace 5; skip 1; pace 5; roam 3", "pacing"},
        {"rows dropped in a loop",
         "4 x " SQUARE "; skip 4; put 1400 1400 0; go 1000 1400 0; go 1000 1000 0; 4 x " SQUARE,
         "circling"},
        {"10 s apart", "3 x skip 9.5, roam 0.5; 3 x skip 9.5, stand 0.5", "frozen"},
        {"a death in the gap", "go 2000 1000 0; death; skip 20; go 3000 1000 0", ""},
    };
    check_cases(cases, COUNT_OF(cases));
}

TEST(a_dense_log_of_movement_alone_can_end_a_trip_at_its_goal)
{
    Text rows = {0};
    text_add(&rows, "t,bot,x,y,z,goal_x,goal_y,goal_z\n");
    for (int tick = 0; tick <= 40; tick++) {
        bool has_waited = tick > 20;
        text_format(&rows, "%g,a,%d,0,0,%d,0,0\n", tick * 0.1 + has_waited * 20, tick * 40,
                    has_waited ? 3000 : 850);
    }
    scratch_file("dense.csv", rows.bytes);
    text_free(&rows);
    assert_near(
        number_at(shell_json("snag hotspots dense.csv"), "excluded.rule=waiting at a goal.silent"),
        1, 0);
    check_kinds("at its goal", "dense.csv", "");
}

TEST(a_slow_bot_can_wander)
{
    Text rows = {0};
    text_add(&rows, "t,bot,x,y,z,goal_x,goal_y,goal_z\n");
    enum { SPEED = 24, BEAT = 800, SECONDS = 300 }; // so it is confined at each turn
    for (int t = 0; t <= SECONDS; t++)
        text_format(&rows, "%d,a,5,%d,0,9000,400,0\n", t, abs(t * SPEED % (2 * BEAT) - BEAT));
    scratch_file("slow.csv", rows.bytes);
    text_free(&rows);
    check_kinds("slow", "slow.csv", "wandering");
    assert_near(number_at(shell_json("snag hotspots slow.csv"), "maps.0.spots.0.seconds"), SECONDS,
                5);
}

TEST(a_bot_at_its_own_slow_pace_is_not_stuck)
{
    static const struct {
        const char *name;
        int first_speed, speed, beat; // u/s for 5 s, and after; u before it turns back
        const char *kinds;
    } cases[] = {
        {"a stroll", 10, 10, 9000, ""},
        {"with turns", 15, 15, 700, ""},
        {"a runner that creeps", 200, 10, 9000,
         "confined confined confined confined confined confined confined confined confined"},
        {"slowly to and fro", 10, 10, 60, "confined"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text rows = {0};
        text_add(&rows, "seconds,bot,x,y,z\n");
        for (int t = 0, gone = 0, beat = cases[i].beat; t <= 120; t++) {
            text_format(&rows, "%d,a,5,%d,0\n", t, abs(gone % (2 * beat) - beat));
            gone += t < 5 ? cases[i].first_speed : cases[i].speed;
        }
        scratch_file("pace.csv", rows.bytes);
        text_free(&rows);
        check_kinds(cases[i].name, "pace.csv", cases[i].kinds);
    }
}

#define VICTIM "bot victim; go 1000 3000 0; stand 12; roam 100; "
#define GUARD "bot guard; 40 x " TO_AND_FRO "; "
#define KEEPER "bot keeper; stand 120; "

// Four matches in the folder. Each has VICTIM's fault.
static void write_arm(const char *folder, const char *script)
{
    for (int i = 0; i < 4; i++)
        scripted_log(formatted("%s/%d.csv", folder, i), "map=m", formatted(VICTIM "%s", script));
}

// A bot that stops so many times for so long, `apart` u from each stop to the next.
static const char *stopper(int lane, int stops, int seconds, int apart)
{
    const char *script = formatted("bot s%d; ", lane);
    for (int i = 1; i <= stops; i++)
        script =
            formatted("%sgo %d %d 0; stand %d; ", script, 1000 + i * apart, -1000 * lane, seconds);
    return script;
}

static void expect_only_the_victim(const char *folder, const char *reason)
{
    json_t *result = shell_json("snag hotspots %s", folder);
    assert_near(number_at(result, "maps.0.episodes"), 4, 0);
    assert_string_equal(string_at(result, "maps.0.waits.0.reason"), reason);
    Sheet sheet = sheet_parse(shell_output("snag export matches %s", folder));
    assert_near(sheet_number(&sheet, 0, "silent"), 1, 0);
    assert_near(sheet_number(&sheet, 0, "seconds_stuck"), 13, 1);
    sheet_free(&sheet);

    // Its line for snag.ini takes the wait's episodes out, and no others.
    scratch_file("all.ini", "[exclude]\nwaits = no\n");
    scratch_file("line.ini", formatted("[exclude]\nwaits = no\n%s\n",
                                       string_at(result, "maps.0.waits.0.exclude")));
    assert_near(
        number_at(shell_json("snag hotspots %s --config all.ini", folder), "maps.0.episodes") -
            number_at(shell_json("snag hotspots %s --config line.ini", folder), "maps.0.episodes"),
        number_at(result, "maps.0.waits.0.episodes"), 0);
}

TEST(standing_that_looks_deliberate_is_listed_apart)
{
    write_arm("shop", KEEPER);
    expect_only_the_victim("shop", "never_moves");
    write_arm("beat", GUARD);
    expect_only_the_victim("beat", "patrols");
    write_arm("snipe", stopper(1, 5, 20, 500));
    expect_only_the_victim("snipe", "stands_often");
    for (int i = 0; i < 4; i++)
        scripted_log(formatted("fight/%d.csv", i), "map=m",
                     formatted(VICTIM "%s", stopper(i + 1, 9, 3, 2000)));
    expect_only_the_victim("fight", "short_stops");
}

static void expect_no_waits(const char *paths)
{
    if (json_array_size(json_at(shell_json("snag hotspots %s", paths), "maps.0.waits")))
        fail_test("%s", shell_output("snag hotspots %s", paths));
}

TEST(when_in_doubt_standing_is_a_fault)
{
    write_arm("with", KEEPER);
    write_arm("without", "");
    expect_no_waits("without --vs with");
    expect_no_waits("without with/0.csv");
    write_arm("guarded", GUARD);
    expect_no_waits("without --vs guarded");
    expect_no_waits("guarded/0.csv");
    write_arm("caught", "bot guard; put 1000 2000 0; go 1000 1000 0; 40 x " TO_AND_FRO);
    expect_no_waits("caught");
    write_arm("snipers", stopper(1, 5, 20, 500));
    expect_no_waits("without --vs snipers");
    write_arm("logged", "bot keeper; stand 60; stuck; stand 60");
    expect_no_waits("logged");
    write_arm("aimed", "bot keeper; " GOAL(5000, 1000) "stand 120");
    expect_no_waits("aimed");
    write_arm("for_good", formatted("%sstand 200", stopper(1, 5, 4, 500)));
    expect_no_waits("for_good");
    write_arm("same_places", stopper(1, 20, 3, 2000));
    expect_no_waits("same_places");
    scripted_log("nobody_moves.csv", "", KEEPER "bot b; put 3000 0 0; stand 120");
    expect_no_waits("nobody_moves.csv");
}

TEST(bots_that_stop_setting_off_are_a_change)
{
    for (int i = 0; i < 6; i++) {
        const char *arrival = "bot a; go 2000 1000 0; arrived";
        scripted_log(formatted("goes_on/%d.csv", i), "",
                     formatted("%s; stand %d; roam 90", arrival, 4 + i));
        scripted_log(formatted("stays/%d.csv", i), "", formatted("%s; stand %d", arrival, 94 + i));
    }
    assert_string_equal(string_at(shell_json("snag compare goes_on --vs stays"),
                                  "rows.metric=seconds_waiting.verdict"),
                        "higher");
}

#define BUSY_TRIP "go 3000 1000 0, go 1000 1000 0"

TEST(spots_rank_by_episodes_time_or_rate)
{
    scripted_log("rates.csv", "map=m",
                 "bot a; 20 x " BUSY_TRIP "; 5 x go 2000 1000 0, stand 4, " BUSY_TRIP
                 "; bot b; 4 x go 1000 3000 0, stand 4, go 1000 1500 0"
                 "; bot c; go 1000 -900 0; 12 x go 1300 -900 0, go 1000 -900 0");
    shell_output("snag export events rates.csv -o rate_events.csv");
    static const struct {
        const char *rank;
        double failed, passes;
    } firsts[] = {{"episodes", 5, 50}, {"rate", 4, 4}, {"seconds", 1, 1}};
    for (size_t i = 0; i < 2 * COUNT_OF(firsts); i++) {
        json_t *spot =
            json_at(shell_json("snag hotspots %s --rank %s",
                               i % 2 ? "rate_events.csv" : "rates.csv", firsts[i / 2].rank),
                    "maps.0.spots.0");
        assert_near(number_at(spot, "failed_passes"), firsts[i / 2].failed, 0);
        assert_near(number_at(spot, "passes"), firsts[i / 2].passes, 0);
    }
    shell_output("grep -v snag_passes rate_events.csv >old_events.csv");
    assert_true(
        json_is_null(json_at(shell_json("snag hotspots old_events.csv"), "maps.0.spots.0.passes")));
    scripted_log("newer.csv", "map=m", "bot a; roam 500");
    assert_non_null(
        warning_in(shell_json("snag hotspots old_events.csv --vs newer.csv"), "older_exports"));
}

TEST(a_loop_through_a_spot_belongs_to_it)
{
    write_arm("stands", "");
    scripted_log("loops.csv", "map=m",
                 "bot a; 6 x go 1000 3000 0, go 1300 3000 0, go 1300 3300 0, go 1000 3300 0");
    json_t *result = shell_json("snag hotspots stands loops.csv");
    assert_near(number_at(result, "maps.0.spot_count"), 1, 0);
    assert_near(number_at(result, "maps.0.spots.0.kinds.circling"), 1, 0);
}

TEST(a_metric_on_the_frozen_or_the_dead_keeps_its_time)
{
    // Of 30 s, 7 are marked, 10 come before and 13 after.
    static const struct {
        const char *column, *before, *marked, *after, *where;
        double seconds;
    } cases[] = {
        {"frozen", "0", "1", "0", "frozen == 1", 7},
        {"state", "seek", "dead", "seek", "state == dead", 7},
        {"state", "seek", "dead", "flee", "state != seek", 13},
        {"alive", "true", "false", "true", "alive == false", 7},
        {"life_state", "0", "2", "0", "life_state != 0", 7},
        {"hp", "90", "0", "20", "hp <= 0", 7},
        {"hp", "90", "0", "20", "hp < 25", 13},
        {"hp", "90", "0", "20", "bot == deadeye", 23},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text log = {0};
        text_format(&log, "t,bot,x,y,z,%s\n", cases[i].column);
        for (int t = 0; t < 30; t++)
            text_format(&log, "%d,deadeye,%d,5,0,%s\n", t, 200 * t,
                        t < 10   ? cases[i].before
                        : t < 17 ? cases[i].marked
                                 : cases[i].after);
        scratch_file("own/a.csv", text_string(&log));
        text_free(&log);
        scratch_file("own/snag.ini",
                     formatted("[metric time]\nwhere = %s\ncount = seconds\n[metric twin]\nwhere = "
                               "%s\ncount = bouts\n",
                               cases[i].where, cases[i].where));
        Sheet sheet = sheet_parse(shell_output("cd own && snag export matches a.csv"));
        if (fabs(sheet_number(&sheet, 0, "time") - cases[i].seconds) > 0.01)
            fail_test("%s: %g s", cases[i].where, sheet_number(&sheet, 0, "time"));
        sheet_free(&sheet);
    }
}

TEST(a_long_patrol_past_a_spot_is_no_part_of_it)
{
    // Its beat is centred on the spot, or ends there; and it begins on the beat, or walks to it.
    static const char *const BEATS[] = {
        "put 800 3000 0; 30 x go 1200 3000 0, go 800 3000 0",
        "30 x go 1000 3000 0, go 1400 3000 0",
    };
    write_arm("passed", "");
    for (size_t i = 0; i < COUNT_OF(BEATS); i++) {
        scripted_log("patrol.csv", "map=m", formatted("bot guard; %s", BEATS[i]));
        json_t *result = shell_json("snag hotspots passed patrol.csv");
        assert_near(number_at(result, "maps.0.spots.0.episodes"), 4, 0);
        assert_string_equal(string_at(result, "maps.0.spots.0.examples.0.bot"), "victim");
        assert_true(json_is_false(json_at(result, "maps.0.spots.0.may_patrol")));
        assert_true(json_is_true(json_at(result, "maps.0.spots.1.may_patrol")));
        assert_contains(shell_output("snag hotspots passed patrol.csv"), "healthy patrol: 'guard'");
    }
    scripted_log("patrol.csv", "map=m", formatted("bot guard; " GOAL(5000, 1000) "%s", BEATS[1]));
    assert_near(number_at(shell_json("snag hotspots passed patrol.csv"), "maps.0.spot_count"), 1,
                0);
}

TEST(a_bot_that_may_go_by_two_names_is_pointed_out)
{
    static const char *const CASES[][2] = {
        {"Ada", NULL},
        {" Ada ", NULL},
        {"ADA", "'Ada' and 'ADA'"},
        {"Ada.", "names.csv:12: 'Ada.'"},
        {"\xef\xbc\xa1"
         "da",
         "names.csv:12: "},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *rows = "t,bot,x,y,z\n";
        for (int t = 0; t < 30; t++)
            rows = formatted("%s%d,%s,%d,5,0\n", rows, t, t == 10 ? CASES[i][0] : "Ada", 200 * t);
        scratch_file("names.csv", formatted("%s29,latecomer,7,7,0\n", rows));
        const char *warning = warning_in(shell_json("snag hotspots names.csv"), "respelt_name");
        if (CASES[i][1])
            assert_contains(warning, CASES[i][1]);
        else
            assert_null(warning);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_with_nowhere_to_go_is_waiting),
        cmocka_unit_test(a_bot_that_keeps_moving_can_be_stuck),
        cmocka_unit_test(uneven_rows_give_the_same_episodes),
        cmocka_unit_test(a_dense_log_of_movement_alone_can_end_a_trip_at_its_goal),
        cmocka_unit_test(a_slow_bot_can_wander),
        cmocka_unit_test(standing_that_looks_deliberate_is_listed_apart),
        cmocka_unit_test(when_in_doubt_standing_is_a_fault),
        cmocka_unit_test(bots_that_stop_setting_off_are_a_change),
        cmocka_unit_test(spots_rank_by_episodes_time_or_rate),
        cmocka_unit_test(a_metric_on_the_frozen_or_the_dead_keeps_its_time),
        cmocka_unit_test(a_loop_through_a_spot_belongs_to_it),
        cmocka_unit_test(a_bot_at_its_own_slow_pace_is_not_stuck),
        cmocka_unit_test(a_long_patrol_past_a_spot_is_no_part_of_it),
        cmocka_unit_test(a_bot_that_may_go_by_two_names_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
