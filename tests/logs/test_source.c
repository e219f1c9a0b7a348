// The lines here are made up, in the shapes of a Source server's own.
#include "tests/support/transcript.h"

#define AT(second) "L 03/04/2026 - 10:00:" second ": "
#define ADA "\"Ada<3><BOT><Blue>\" "
#define STUCK "stuck (position \"1.50 2.00 3.00\") (duration \"2.52\") "
#define GOAL AT("00") "   path_goal ( \"4.00 5.00 6.00\" )\n"
#define STUCK_RECORD "match source\n0 Ada (1.5,2,3) stuck team=Blue duration=2.52"
#define GOAL_FIELDS " goal_x=4.00 goal_y=5.00 goal_z=6.00\n"

TEST(the_stuck_line_is_read_in_every_form)
{
    static const LogCase cases[] = {
        {"goal on the line", AT("00") ADA STUCK GOAL, STUCK_RECORD GOAL_FIELDS, NULL},
        {"goal on the next", AT("00") ADA STUCK "\r\n" GOAL, STUCK_RECORD GOAL_FIELDS, NULL},
        {"no path", AT("00") ADA STUCK AT("00") "   path_goal ( \"NULL\" )\n", STUCK_RECORD "\n",
         NULL},
        {"no team, and brackets in the name", AT("00") "\"<A>\" <1><12><BOT>\" " STUCK,
         "match source\n0 <A>\" <1> (1.5,2,3) stuck duration=2.52\n", NULL},
        {"a number for the team", AT("00") "\"Ada<3><BOT><193>\" " STUCK,
         "match source\n0 Ada (1.5,2,3) stuck duration=2.52\n", NULL},
        {"torn",
         AT("00") ADA STUCK "\n" AT("01") ADA "stuck (position \"1.5\n" AT("01") "\"Ad\nL 03/04/20",
         STUCK_RECORD "\n", "skipped 3 "},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(deaths_rounds_and_maps_are_read)
{
    static const LogCase cases[] = {
        {"a round",
         // clang-format off
         AT("00") "Loading map \"yard\"\n"
         AT("01") "Started map \"yard\" (CRC \"1\")\n"
         AT("02") "World triggered \"Round_Start\"\n"
         AT("02") ADA "changed role to \"scout\"\n"
         AT("03") ADA "position_report (position \"7 8 9\")\n"
         AT("04") "\"Bo<4><[U:1:5]><Red>\" killed " ADA "with \"bat\" "
                  "(attacker_position \"1 1 2\") (victim_position \"4 5 6\")\n"
         AT("05") ADA "changed name to \"Eve\"\n"
         AT("06") "\"Eve<3><BOT><Blue>\" committed suicide with \"world\"\n"
         AT("07") "World triggered \"Round_Win\" (winner \"Red\")\n"
         AT("08") "World triggered \"Game_Over\"\n"
         AT("08") "World triggered \"Game_Over\"\n"
         AT("09") "Loading map \"next\"\n"
         AT("09") "Log file closed\n",
         // clang-format on
         "match source map=yard\n1 * - round_start\n2 Ada 7,8,9 team=Blue class=scout\n3 Ada "
         "(4,5,6) death detail=Bo team=Blue class=scout weapon=bat\n"
         "5 Ada - death detail=world team=Blue class=scout weapon=world\n6 * - round_end "
         "detail=Red\n7 * - match_end\nhumans Bo\n",
         NULL},
        {"positions in brackets",
         AT("00") ADA "[1 2 3] killed \"Cy<5><BOT><Red>\" [4 5 6] with \"ak\"\n",
         "match source\n0 Cy (4,5,6) death detail=Ada team=Red weapon=ak\n", NULL},
        {"two maps",
         AT("00") "Loading map \"a\"\n" AT("01") ADA
         "entered the game\n" AT("02") "Loading map \"b\"\n" AT("03") ADA "entered the game\n",
         "match source map=a\nmatch source map=b\n", NULL},
        {"nobody plays", AT("00") "Log file started (file \"x\")\n" AT("01") "Log file closed\n",
         NULL, "nobody plays"},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(chat_and_addresses_go_nowhere)
{
    Transcript log = transcript_of_text(
        AT("00") "\"Bo<4><STEAM_0:1:77><>\" connected, address \"192.0.2.1:27005\"\n" AT(
            "00") "\"Bo<4><STEAM_0:1:77><Red>\" say \"secret " AT("00") ADA STUCK
        "\"\n" AT("00") "\"Bo<4><STEAM_0:1:77><Red>\" killed \"secret<9><STEAM_0:1:77\n" AT("00")
            ADA STUCK);
    assert_string_equal(log.text, STUCK_RECORD "\n");
    assert_contains(log.messages, "skipped 1 ");
    assert_lacks(log.messages, "secret");
    assert_lacks(log.messages, "STEAM");
}

TEST(nb_debug_lines_give_each_event_once)
{
    static const LogCase cases[] = {
        {"stuck",
         "10.00: player(#7)::  STARTING Seek\n12.50: player(#7) STUCK at position( 1.00, 2.00, "
         "3.00 )\n"
         "12.50: player(#7):: Main/Seek received EVENT OnStuck\n12.50: player(#7):: Main received "
         "EVENT OnStuck\n"
         "13.00: player(#7):: Seek caused Seek to SUSPEND_FOR Climb  (START again)\n13.50: "
         "player(#7) STILL STUCK\n",
         "match source\n12.5 player(#7) (1,2,3) stuck behavior=Seek\n13.5 player(#7) (1,2,3) stuck "
         "behavior=Climb\n",
         NULL},
        {"failures",
         "New round start here!\nPathFollower: OnMoveToFailure( FAIL_FELL_OFF )\n20.00: "
         "ClearStuckStatus: player(#7) Fell off path\n"
         "PathFollower: OnMoveToFailure( FAIL_STUCK ) because forward and left are "
         "ZERO\nplayer(#7): Starting ladder climb (up), length 96.0\n",
         "match source\n0 * - round_start\n20 player(#7) - fell_off\n20 * - fail_stuck\n20 "
         "player(#7) - ladder_started\n",
         NULL},
        {"beside the log's own line",
         "0.00: player(#7) STUCK at position( 1.00, 2.00, 3.00 )\n" AT("00") ADA STUCK
         "\n1.00: player(#7) STILL STUCK\n",
         STUCK_RECORD "\n", NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(what_a_log_cannot_hold_is_marked)
{
    uint32_t stock = transcript_of_text(AT("00") ADA "entered the game\n").unlogged_events;
    assert_true(stock & 1U << EVENT_FELL_OFF);
    assert_false(stock & (1U << EVENT_STUCK | 1U << EVENT_DEATH));
    uint32_t debug = transcript_of_text("PathFollower: OnMoveToSuccess\n").unlogged_events;
    assert_false(debug & 1U << EVENT_FELL_OFF);
    assert_true(debug & 1U << EVENT_DEATH);
}

TEST(a_time_stamp_may_come_before_a_line)
{
    const char *line = "L 03/01/2026 - 10:00:00: \"Ada<3><BOT><Red>\" stuck (position \"1 2";
    Transcript log = transcript_of_text(
        formatted("2026-03-01T10:00:00.1Z %s 3\")\n[10:00:00] %s 4\")\n12345678: %s 5\")\n", line,
                  line, line));
    assert_int_equal(log.counts.events[EVENT_STUCK], 2); // the third is a player's chat
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stuck_line_is_read_in_every_form),
        cmocka_unit_test(deaths_rounds_and_maps_are_read),
        cmocka_unit_test(chat_and_addresses_go_nowhere),
        cmocka_unit_test(nb_debug_lines_give_each_event_once),
        cmocka_unit_test(what_a_log_cannot_hold_is_marked),
        cmocka_unit_test(a_time_stamp_may_come_before_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
