// One match at a time: episodes, exclusions and ladders, read from `snag export matches`.
#include "tests/support/program.h"
#include "tests/support/scripted.h"
#include "tests/support/sheet.h"

#include <math.h>

typedef struct {
    const char *name, *script, *config;
    const char *expected; // "metric=value" words; an empty value is one that cannot be given
} Case;

static void check_case(const Case *each, const char *options)
{
    scripted_log("case.csv", "map=yard", formatted("bot a; %s", each->script));
    scratch_file("case.ini", each->config);
    Strings expected = {0};
    Text metrics = {0};
    strings_split(&expected, each->expected, ' ');
    ARRAY_EACH(char *, word, expected) {
        *strchr(*word, '=') = '\0';
        if (!strstr(*word, "_of"))
            text_add_item(&metrics, ",", *word);
    }
    Sheet sheet = sheet_parse(shell_output(
        "snag export matches case.csv --config case.ini --metric %s %s", metrics.bytes, options));
    ARRAY_EACH(char *const, metric, expected) {
        const char *wanted = *metric + strlen(*metric) + 1, *got = sheet_text(&sheet, 0, *metric);
        if (strcmp(got, wanted) != 0)
            fail_test("%s: %s is '%s', not '%s'", each->name, *metric, got, wanted);
    }
    sheet_free(&sheet);
    text_free(&metrics);
    strings_free(&expected);
}

static void check_cases(const Case *cases, size_t count, const char *options)
{
    for (size_t i = 0; i < count; i++)
        check_case(&cases[i], options);
}

TEST(events_join_by_time_place_and_life)
{
    static const Case cases[] = {
        {"a run of events", "stuck 3; fail_stuck; fell_off; roam 5", "",
         "stuck=4 episodes=1 silent=0 seconds_stuck=2"},
        {"9.5 s apart", "stuck; roam 9; put 1000 1000 0; stuck", "", "episodes=1"},
        {"10 s apart", "stuck; roam 9.5; put 1000 1000 0; stuck", "", "episodes=2"},
        {"128 u on", "stuck; put 1128 1000 64; stuck", "", "episodes=1"},
        {"measured from the first", "stuck; put 1100 1000 0; stuck; put 1129 1000 0; stuck", "",
         "episodes=2"},
        {"a floor up", "stuck; put 1000 1000 65; stuck", "", "episodes=2"},
        {"another life", "stand 1; stuck; death world; spawn; stand 1; stuck", "", "episodes=2"},
        {"another bot", "stuck; roam 2; bot b; stuck; roam 2", "", "episodes=2"},
        {"no path is not trouble", "no_path 2; roam 2", "", "no_path=2 episodes=0"},
        {"who killed", "death b; spawn; stand 1; death a; spawn; death trigger_hurt", "",
         "deaths=3 kills=1 world_deaths=1"},
    };
    check_cases(cases, COUNT_OF(cases), "");
}

TEST(standing_still_is_found_without_events)
{
    static const Case cases[] = {
        {"2.5 s", "stand 2.5; roam 5", "", "silent=0"},
        {"3 s", "stand 3; roam 5", "", "silent=1 episodes=0 seconds_stuck=3"},
        {"frozen inside confined", "stand 20; roam 5", "", "silent=1 seconds_stuck=20"},
        {"pacing 7.5 s", "pace 7.5; roam 5", "", "silent=0"},
        {"pacing 8 s", "pace 8; roam 5", "", "silent=1"},
        {"a gap in one place", "stand 2; skip 5; stand 2; roam 5", "", "silent=1 seconds_stuck=9"},
        {"a gap with a respawn", "stand 2; skip 5; spawn; stand 2; roam 5", "", "silent=0"},
        {"a gap with a teleport", "stand 2; skip 5; put 1100 1000 0; stand 2; roam 5", "",
         "silent=0"},
        {"a run stretches its episode", "stand 5; stuck; stand 5; roam 5", "",
         "silent=0 episodes=1 seconds_stuck=10"},
        {"two episodes in one run", "stand 2; stuck; stand 12; stuck; stand 2; roam 2", "",
         "episodes=2 seconds_stuck=16"},
        {"samples too sparse to tell", "skip 15; roam 0.5; skip 15; roam 0.5; stuck", "",
         "stuck=1 silent= cells="},
        {"cells", "put 1023 1000 0; put 1024 1000 0; put 1024 1000 500; put -1 1 0; put 1 1 0", "",
         "cells=4"},
    };
    check_cases(cases, COUNT_OF(cases), "");
}

TEST(exclusions_remove_only_what_they_cover)
{
    static const Case cases[] = {
        {"a corpse", "roam 2; death b; stand 9; stuck; stand 1; spawn; roam 2; stuck", "",
         "stuck=1 silent=0 deaths=1"},
        {"a corpse, kept", "roam 2; death b; stand 9; roam 2", "[exclude]\ndead = no", "silent=1"},
        {"respawning unlogged", "death b; stand 4; roam 2; stand 4; stuck", "",
         "stuck=1 seconds_stuck=4"},
        {"alive as a spreadsheet writes it",
         "set alive 0.0; stand 6; set alive dead; stand 6; set alive TRUE; roam 1", "", "silent=0"},
        {"trapped as it dies", "stand 1; trapped; death a; stand 2", "", "trapped=1"},
        {"back after a hole", "stand 1; death b; skip 5; stand 1; stuck", "", "stuck=1"},
        {"back higher up", "stand 1; death b; put 1000 1000 900; stuck", "", "stuck=1"},
        {"the alive column", "set alive 0; stand 6; stuck; set alive 1; roam 1; stand 3", "",
         "stuck=0 silent=1"},
        {"the freeze", "match 0 round_start; match 15 round_live; stand 5; stuck; stand 10; roam 5",
         "", "stuck=0 silent=0"},
        {"stuck beyond the freeze", "match 0 round_start; match 15 round_live; stand 19; roam 5",
         "", "silent=1 seconds_stuck=4"},
        {"an unmarked freeze", "stand 15; roam 5", "[exclude]\nfreeze = 15", "silent=0"},
        {"the spawn crowd", "stuck; roam 1; stuck", "[exclude]\nspawn_crowd = yes", "stuck=1"},
        {"which is off by default", "stuck; roam 1; stuck", "", "stuck=2"},
        {"a behaviour", "roam 1; set behavior Camp; stand 9; stuck; death b",
         "[exclude]\nbehaviors = Camp", "stuck=0 silent=0 deaths=1"},
        {"a fight", "engage; stand 1; stuck; roam 9; stuck", "[exclude]\nfights = 5", "stuck=1"},
        {"a region", "stand 4; roam 1; stand 4; put 1000 1000 0; stuck",
         "[region r]\nbox = 1000 1000 0 64\n[exclude]\nregion = r", "stuck=0 silent=1"},
        {"a short wait", "lift; stand 6; roam 2", "[exclude]\nwaits = yes", "silent=0"},
        {"one past the timeout", "lift; stand 8.5; roam 2; train; stand 14; roam 2",
         "[exclude]\nwaits = yes", "silent=1 seconds_stuck=8.5"},
        {"a wait with a logged event", "lift; stand 3; stuck; stand 3; roam 2",
         "[exclude]\nwaits = yes", "stuck=1 seconds_stuck=6"},
        {"only a place", "stand 4; roam 1; stuck; stand 4", "[options]\nwhere = x < 5000",
         "stuck=0 silent=1"},
        {"a state, less the freeze",
         "match 2 round_live; set behavior Hide; stand 5; set behavior Go; roam 1",
         "[metric h]\nwhere = behavior == Hide\ncount = seconds", "h=3.5"},
    };
    check_cases(cases, COUNT_OF(cases), "");
}

static void check_rows(const char *rows, const char *metric, const char *expected)
{
    scratch_file("rows.csv", formatted("t,bot,x,y,z,event,alive\n%s", rows));
    Sheet sheet =
        sheet_parse(shell_output("snag export matches rows.csv --maps "
                                 "\"$SOURCE/fixtures/matches/maps\" --assume-map yard --metric %s",
                                 metric));
    assert_string_equal(sheet_text(&sheet, 0, metric), expected);
    sheet_free(&sheet);
}

TEST(without_tracks_a_bot_is_dead_only_where_the_log_shows_it)
{
    check_rows("0,a,,,,spawn,\n5,a,,,,death,\n30,a,,,,stuck,\n60,a,,,,stuck,\n", "stuck", "2");
    check_rows("5,a,,,,death,\n7,a,,,,stuck,\n9,a,,,,spawn,\n30,a,,,,stuck,\n", "stuck", "1");
    check_rows("5,a,10,5,0,death,0\n6,a,10,5,0,stuck,0\n30,a,10,5,0,stuck,1\n", "stuck", "1");
}

TEST(a_round_that_every_bot_reports_ends_once)
{
    scripted_log("ends.csv", "",
                 "bot a; roam 5; round_end capture; bot b; roam 5; round_end capture");
    assert_contains(shell_output("snag export matches ends.csv --metric outcomes"), ",1,1\n");
}

TEST(a_free_fall_past_a_ladder_is_no_descent)
{
    Text rows = {0};
    for (int tick = -20; tick < 150; tick++) {
        double seconds = tick / 66.0;
        text_format(&rows, "%g,a,1000,%d,%g,,\n", 1 + seconds, tick < 0 ? 940 : 880,
                    tick < 0 ? 200 : fmax(0, 200 - 400 * seconds * seconds));
    }
    check_rows(rows.bytes, "ladder_mounts", "0");
    text_free(&rows);
}

#define FOOT "go 1000 884 0; "
#define UP "put 1000 884 60; put 1000 884 160; put 1000 940 200; "
#define HOP "put 1000 884 60; put 1000 884 0; "

TEST(climbs_are_measured_from_positions_alone)
{
    static const Case cases[] = {
        {"walking past", FOOT "go 1400 884 0", "", "ladder_mounts=0"},
        {"up", FOOT UP "stand 1", "", "climbs_up=1 climbs_up_of=1 climbs_down=0 climbs_down_of=0"},
        {"up and straight off", FOOT UP "put 1100 800 0; stand 1", "",
         "climbs_up=0 climbs_up_of=1"},
        {"down", FOOT UP "stand 1; put 1000 884 160; put 1000 884 60; put 1000 850 0; stand 1", "",
         "climbs_down=1 back_on_top=0"},
        {"back on top", FOOT UP "stand 1; put 1000 884 160; put 1000 940 200; stand 1", "",
         "climbs_down=0 back_on_top=1"},
        {"falling past", "put 1000 940 200; put 1000 884 30; put 1000 884 0; stand 1", "",
         "ladder_mounts=0"},
        {"four mounts", FOOT HOP HOP HOP HOP "roam 2", "", "ladder_mounts=4 bounce_loops=0"},
        {"five mounts", FOOT HOP HOP HOP HOP HOP "roam 2", "", "ladder_mounts=5 bounce_loops=1"},
        {"held", FOOT "stand 10; stuck; roam 2; stand 10; stuck", "", "held=1 stuck_near_ladder=1"},
        {"a fall", FOOT UP "stand 2.5; death world", "", "ladder_falls=1"},
        {"killed on it", FOOT "put 1000 884 100; death world", "",
         "ladder_mounts=1 ladder_falls=1"},
        {"a later fall", FOOT UP "stand 3.5; death world", "", "ladder_falls=0"},
        {"brushed, by move", FOOT "set move ladder; stand 1.5; set move walk; roam 2", "",
         "unwanted_ladder=1.5 ladder_mounts=1"},
        {"meant, by behaviour",
         FOOT "set behavior LadderClimb; set move ladder; stand 1.5; set move walk; roam 2", "",
         "unwanted_ladder=0"},
        {"by events", FOOT "ladder_mount; stand 1; ladder_dismount; roam 2", "",
         "ladder_mounts=1 climbs_up=0"},
    };
    check_cases(cases, COUNT_OF(cases), "--maps \"$SOURCE/fixtures/matches/maps\"");
    check_case(&(Case){"no mesh", FOOT UP, "", "ladder_mounts= held= stuck_near_ladder="}, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_join_by_time_place_and_life),
        cmocka_unit_test(standing_still_is_found_without_events),
        cmocka_unit_test(exclusions_remove_only_what_they_cover),
        cmocka_unit_test(without_tracks_a_bot_is_dead_only_where_the_log_shows_it),
        cmocka_unit_test(a_round_that_every_bot_reports_ends_once),
        cmocka_unit_test(a_free_fall_past_a_ladder_is_no_descent),
        cmocka_unit_test(climbs_are_measured_from_positions_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
