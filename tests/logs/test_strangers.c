// Logs that were not written for snag: with less than it expects, or arranged otherwise.
#include "tests/support/transcript.h"

#define STAMP "L 03/01/2026 - 10:00:00: "
#define ADA "\"Ada<3><BOT><Red>\" "
#define STUCK(duration) STAMP ADA "stuck (position \"1 2 3\") (duration \"" duration "\")\n"

static Transcript at_rate(const char *log, double rate)
{
    Error error;
    LogDialects *dialects = log_dialects_new(NULL, NULL, &error);
    dialects->rate = rate;
    Transcript result =
        transcript_of_file(scratch_file("test.log", log), (LogOptions){.dialects = dialects});
    log_dialects_free(dialects);
    return result;
}

TEST(a_log_may_lack_a_name_or_an_axis)
{
    static const LogCase cases[] = {
        {"flat, with an extra column", "time,id,pos_x,pos_y,radius\n1.5,7,4,3,0.3\n",
         "match native\n1.5 7 4,3,0 radius=0.3\n", NULL},
        {"flat, on x and z", "t,bot,x,z\n1.5,7,4,3\n", "match native up=y\n1.5 7 4,0,3\n", NULL},
        {"what may be a height", "t,bot,x,y,height\n1.5,7,4,3,2\n",
         "match native\n1.5 7 4,3,0 height=2\n", "--column z=height"},
        {"one agent, with a state",
         "t,x,y,z,state\n0.5,1,0,5,run\n1,2,0,5,hop\n1.5,3,0,5,run\n2,4,0,5,hop\n",
         "match native\n0.5 bot 1,0,5 state=run\n1 bot 2,0,5 state=hop\n1.5 bot 3,0,5 state=run\n2 "
         "bot 4,0,5 state=hop\n",
         NULL},
        {"names under an unknown heading", "t,who,x,y\n0.5,A,1,0\n0.5,B,90,0\n1,A,2,0\n1,B,91,0\n",
         NULL, "--column bot=who"},
        {"usual names", "time,user_id,map_id,TAR_X,TAR_Y,TAR_Z\n1.5,u7,4,1,2,3\n",
         "match native map=4\n1.5 u7 1,2,3\n", NULL},
        {"the only position", "t,username,heroX,heroY,vel_x,vel_y\n1.5,Jo,1,2,3,4\n",
         "match native\n1.5 Jo 1,2,0 vel_x=3 vel_y=4\n", "'heroX'"},
        {"two that might be it", "t,bot,hero_x,hero_y,boss_x,boss_y\n1,Jo,1,2,3,4\n", NULL,
         "refused"},
        {"cells with their names", "t,bot,x,y,z\n1.5,Jo,X=1,Y=2,Z=3\n",
         "match native\n1.5 Jo 1,2,3\n", NULL},
        {"keys and values",
         "t=1.5 bot=\"Jo B\" X=1 Y=2 Z=3\nt=2, bot=Al, pos=(4, 5, 6), event=stuck\n",
         "match pairs\n1.5 Jo B 1,2,3\n2 Al 4,5,6 stuck\n", NULL},
        {"no x", "t,bot,across,y,z\n1,A,1,2,3\n", NULL, "--column x=NAME"},
        {"a flat vector", "t,bot,pos\n1,A,\"(1.5, 2)\"\n2,A,(3, 4)\n3,A,X=5 Y=6\n",
         "match native\n1 A 1.5,2,0\n2 A 3,4,0\n3 A 5,6,0\n", NULL},
        {"a flat list", "{\"t\":1,\"bot\":\"A\",\"pos\":[1.5,2]}\n", "match jsonl\n1 A 1.5,2,0\n",
         NULL},
        {"a vector that has lost its height", "t,bot,pos\n1,A,X=1 Y=2 Z=3\n2,A,X=5 Y=6\n",
         "match native\n1 A 1,2,3\n", "first line 3"},
        {"NumPy's numbers", "t,bot,pos\n1,A,\"(np.float64(1.5), np.float32(2.0), 3)\"\n",
         "match native\n1 A 1.5,2,3\n", NULL},
        {"Unreal's vectors", "t=1 bot=A Loc=X=1 Y=2 Z=3 Vel=X=4 Y=5 Z=6\n",
         "match pairs\n1 A 1,2,3 vel=X=4 Y=5 Z=6\n", NULL},
        {"Unreal's yaw", "t=1 bot=A X=1 Y=2 Z=3 P=0 Y=90 R=0\n",
         "match pairs\n1 A 1,2,3 rotation=P=0 Y=90 R=0\n", NULL},
        {"a key twice", "t=1 bot=A x=1 y=2 x=7 y=8\n", NULL, "gives 'x' twice"},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(a_log_with_no_clock_needs_a_rate_unless_it_has_only_events)
{
    static const LogCase cases[] = {
        {"events", "bot,event,x,y\nA,stuck,1,2\nB,death,,\n",
         "match native\n0 A (1,2,0) stuck\n1 B - death\n", "no_clock"},
        {"positions", "bot,x,y\nA,1,2\n", NULL, "--rate HZ"},
        {"positions among events", "bot,x,y,event\nA,1,2,\n", NULL, "--rate HZ"},
        {"nothing but positions", "x,y,z\n1,2,3\n", NULL, "--rate HZ"},
    };
    check_log_cases(cases, COUNT_OF(cases));
    assert_string_equal(
        at_rate("bot,x,y,event\nA,1,2,\nB,1,3,\nA,2,2,\nA,,,stuck\nA,3,2,\nB,1,4,\n", 4).text,
        "match native\n0 A 1,2,0\n0 B 1,3,0\n0.25 A 2,2,0\n0.25 A - stuck\n0.5 A 3,2,0\n0.5 B "
        "1,4,0\n");
    assert_string_equal(at_rate("X=1 Y=2 Z=3\nX=2 Y=2 Z=3\n", 2).text,
                        "match pairs\n0 bot 1,2,3\n0.5 bot 2,2,3\n");
    assert_string_equal(at_rate("frame,x,y\n90,1,2\n", 60).text,
                        "match native\n1.5 bot 1,2,0 tick=90\n");
    assert_string_equal(at_rate("t,x,y\n90,1,2\n", 60).text, "match native\n90 bot 1,2,0\n");
}

// Two bots run straight on, `stride` apart at each `step` of the time column.
static const char *running_log(const char *start, int rows, int step, double stride)
{
    Text log = {0};
    text_add(&log, start);
    for (int row = 0; row < 2 * rows; row++)
        text_format(&log, "%d,%c,%g,%d,0\n", row / 2 * step, 'A' + row % 2, stride * (row >> 1),
                    50 + row % 2);
    const char *text = formatted("%s", log.bytes);
    text_free(&log);
    return text;
}

TEST(the_unit_of_time_is_told_from_the_speeds_or_asked_for)
{
    static const struct {
        const char *start;
        int rows, step;
        double stride;
        const char *second_row, *message; // the first is NULL for an error
    } cases[] = {
        {"t,bot,x,y,z\n", 3000, 20, 5, "\n0.02 A", "read as milliseconds"},
        {"# units=m\nt,bot,x,y,z\n", 30, 500, 2, "\n0.5 A", "read as milliseconds"},
        {"t,bot,x,y,z\n", 3000, 1, 4, NULL, "--rate HZ"},
        {"# units=m\nt,bot,x,y,z\n", 3000, 1, 0.07, NULL, "column 't'"},
        {"t,bot,x,y,z\n", 300, 1, 4, "\n1 A", "--rate HZ"},
        {"t,bot,x,y,z\n", 3000, 1, 250, "\n1 A", ""},
        {"t,bot,x,y,z\n", 3000, 5, 900, "\n5 A", ""},
        {"# units=m\nt,bot,x,y,z\n", 3000, 1, 1.2, "\n1 A", ""},
        {"seconds,bot,x,y,z\n", 3000, 1, 4, "\n1 A", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Transcript log = transcript_of_text(
            running_log(cases[i].start, cases[i].rows, cases[i].step, cases[i].stride));
        assert_int_equal(log.read, cases[i].second_row != NULL);
        assert_contains(log.messages, cases[i].message);
        assert_int_equal(!*log.messages, !*cases[i].message);
        if (log.read)
            assert_contains(log.text, cases[i].second_row);
    }
    assert_contains(at_rate(running_log("t,bot,x,y,z\n", 3000, 1, 4), 50).text, "\n59.98 A");
}

// One bot runs at 250 u/s, and is sampled five times a second.
static const char *log_with_clock(double first, double counts_per_second)
{
    const char *log = "t,bot,x,y,z\n";
    for (int row = 0; row <= 100; row++)
        log = formatted("%s%.17g,A,%d,5,0\n", log, first + row * counts_per_second / 5, 50 * row);
    return log;
}

TEST(a_large_count_need_not_be_a_unix_time)
{
    static const struct {
        double first, counts_per_second, rate;
        const char *message;
    } cases[] = {
        {1.7e9, 1, 0, ""},
        {1.7e12, 1e3, 0, ""},
        {1.7e15, 1e6, 0, ""},
        {1.7e18, 1e9, 0, ""},
        {6.384e17, 1e7, 0, ""},
        {1.334e17, 1e7, 0, ""},
        {2e8, 1e3, 0, "as milliseconds"},
        {1e8, 1e6, 1e6, ""},
        {3e14, 1e9, 1e9, ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Transcript log =
            at_rate(log_with_clock(cases[i].first, cases[i].counts_per_second), cases[i].rate);
        const char *start = strchr(log.text, '\n'), *end = strstr(log.text, " A 5000,5,0");
        require(start && end);
        while (end[-1] != '\n')
            end--;
        assert_near(strtod(end, NULL) - strtod(start, NULL), 20, 1e-3);
        assert_contains(log.messages, cases[i].message);
        assert_int_equal(!*log.messages, !*cases[i].message);
    }
    assert_contains(transcript_of_text(log_with_clock(5e8, 1e6)).messages, "microseconds");
    assert_contains(transcript_of_text(log_with_clock(45000.5, 1 / 86400.0)).messages,
                    "durations mean nothing");
    assert_contains(at_rate(log_with_clock(0, 5), 5).messages, "--column tick=t");
    assert_string_equal(transcript_of_text("t,bot,event\n2026.01.31-10.00.59:750,A,e\n"
                                           "2026.01.31-10.01.01:000,A,e\n")
                            .text,
                        "match native\n0 A - e\n1.25 A - e\n");
}

TEST(rare_samples_of_a_loop_say_nothing_of_the_clock)
{
    for (int step = 5; step <= 9; step += 4) {
        const char *log = "t,bot,x,y,z\n";
        for (int row = 0; row < 400; row++)
            log = formatted("%s%d,A,%g,5,0\n", log, row * step, row / 2 % 2 * 30 + row % 2 * 1.5);
        assert_string_equal(transcript_of_text(log).messages, "");
        assert_contains(transcript_of_text(running_log("t,bot,x,y,z\n", 60, step, 2)).text,
                        formatted("\n%d A 2,", step));
    }
    assert_contains(transcript_of_text(running_log("t,bot,x,y,z\n", 900, 8, 2)).text,
                    "\n0.008 A 2,");
}

TEST(json_may_be_one_document)
{
#define FIRST "{\"t\": 1.5, \"bot\": \"A [1]\", \"pos\": {\"x\": 1, \"y\": 2, \"z\": 3}}"
#define SECOND "{\n \"t\": 2,\n \"bot\": \"\\\"}\",\n \"event\": \"stuck\"\n}"
#define RECORDS "1.5 A [1] 1,2,3\n2 \"} - stuck\n"
    static const LogCase cases[] = {
        {"a list", "[" FIRST "," SECOND "]", "match jsonl\n" RECORDS, NULL},
        {"under a key",
         "{\"map\": \"old mill\", \"rows\": [" FIRST ",\n" SECOND "], \"spawn\": 3}\n",
         "match jsonl map=old mill spawn=3\n" RECORDS, NULL},
        {"a record a line",
         "{\n \"meta\": {\"map\": \"mill\", \"tags\": [1, 2], \"mode\": null},\n \"rows\": "
         "[\n" FIRST "\n ]\n}\n",
         "match jsonl map=mill\n1.5 A [1] 1,2,3\n", NULL},
        {"keys that a row might have", "{\"name\":\"n\",\"time\":9,\"events\":[" FIRST "]}",
         "match jsonl name=n time=9\n1.5 A [1] 1,2,3\n", NULL},
        {"as jq prints it", SECOND "\n" SECOND "\n", "match jsonl\n2 \"} - stuck\n2 \"} - stuck\n",
         NULL},
        {"cut short", "[\n" SECOND ",\n{\n\"t\": 3, \"bo", "match jsonl\n2 \"} - stuck\n",
         "first line 7"},
    };
    check_log_cases(cases, COUNT_OF(cases));
    Text log = {0};
    for (int row = 0; log.length < 9 << 20; row++)
        text_format(&log, "%c{\"t\":%d.5,\"bot\":\"A\",\"x\":1,\"y\":2,\"z\":3,\"note\":\"%200d\"}",
                    row ? ',' : '[', row, row);
    Transcript long_line = transcript_of_text(formatted("%s]", log.bytes));
    assert_string_equal(long_line.messages, "");
    assert_in_range(long_line.counts.samples, log.length / 260, log.length / 250);
    text_free(&log);
}

// Enough rows to need the temporary file. The third match begins late, and the first ends early.
TEST(matches_that_take_turns_read_as_if_sorted)
{
    enum { MATCHES = 3, TICKS = 30000 };
    Text mixed = {0}, sorted[MATCHES] = {0};
    for (int row = 0; row < MATCHES * TICKS; row++) {
        int match = row % MATCHES, tick = row / MATCHES;
        if (match == 0 ? tick > TICKS / 2 : match == 2 && tick < TICKS / 3)
            continue;
        const char *event = tick % 97 ? "" : "stuck";
        text_format(&mixed, "%d.5,A,%d,%d,3,%s,m%d\n", tick, 100 * tick, match, event, match);
        text_format(&sorted[match], "%d.5,A,%d,%d,3,%s,m%d\n", tick, 100 * tick, match, event,
                    match);
    }
    const char *header = "# map=yard\nt,bot,x,y,z,event,match\n";
    Transcript log = transcript_of_text(formatted("%s%s", header, mixed.bytes));
    assert_int_equal(log.matches, MATCHES);
    assert_string_equal(log.messages, "");
    require(strcmp(log.text, transcript_of_text(formatted("%s%s%s%s", header, sorted[0].bytes,
                                                          sorted[1].bytes, sorted[2].bytes))
                                 .text) == 0);
    Transcript late = transcript_of_text(
        formatted("%s%s%s0.5,B,1,2,3,,m0\n", header, sorted[0].bytes, sorted[1].bytes));
    assert_contains(late.messages, "match_comes_again");
    text_free(&mixed);
    for (size_t i = 0; i < MATCHES; i++)
        text_free(&sorted[i]);
}

TEST(small_oddities_are_not_misread)
{
    static const LogCase cases[] = {
        {"colour codes",
         "t,bot,event\n1,A,\033[1;31mstuck\033[0m\n2,A,<color=red>Stuck</color>\n3,A,^3Hop^7\n",
         "match native\n1 A - stuck\n2 A - stuck\n3 A - Hop\n", NULL},
        {"a no-break space",
         "# map=old\xc2\xa0mill\nt,bot,event,map\n1,A,e,old mill\n2,A,e,old\xc2\xa0mill\n",
         "match native map=old mill\n1 A - e\n2 A - e\n", NULL},
        {"a quoted name and a bare quote",
         "t,bot,event,detail\n1,\"Jo, Jr\",hit,5\" gun\n2,\"Jo\" B,hit,\n",
         "match native\n1 Jo, Jr - hit detail=5\" gun\n", "first line 3"},
    };
    check_log_cases(cases, COUNT_OF(cases));
    LogCounts counts =
        transcript_of_text(STUCK("2.52") STUCK("2.52") STUCK("2.53") "\033[33m" STUCK("3.53")
                               STAMP ADA "killed \"Bo<4><BOT><Blue>\"\n")
            .counts;
    assert_int_equal(counts.events[EVENT_STUCK], 3);
    assert_int_equal(counts.events[EVENT_DEATH], 1);
    assert_string_equal(
        transcript_with_config("1 A \033[31mstuck\033[0m\n",
                               "[pattern]\nregex = ^(?<t>\\d) (?<bot>\\w) (?<event>\\w+)$")
            .text,
        "match pattern\n1 A - stuck\n");
}

TEST(starter_patterns_leave_out_what_is_doubtful)
{
    static const char *const cases[][2] = {
        {"[01/02/25 10:00:01:250][warn] mob (Imp - 17) lost\n[01/02/25 10:00:01:900][info] mob "
         "(Elf - 12) lost\n",
         "[<t>][<unknown1>] mob (<bot> - <unknown2>) lost"},
        {"10:00:01,250 Imp (1, 2, 3)\n10:00:01,900 Elf (4, 5, 6)\n", "<t> <bot> (<x>, <y>, <z>)"},
        {"[2026.01.31-10.00.01:250]Imp at 1 2 3\n[2026.01.31-10.00.01:900]Elf at 4 5 6\n",
         "[<t>]<bot> at <x> <y> <z>"},
        {"Imp (1, 2e-05, 3)\nElf (4.5E+06, 5, 6)\n", "2 lines: <bot> (<x>, <y>, <z>)"},
        {"Imp at 1.5 2 3\nElf at 4 5 6\n", "<bot> at <x> <y> <z>"},
        {"Imp: 1.5, 2\nElf: 4, 5\n", "<bot>: <unknown1>, <unknown2>\n"},
        {"Imp 0.5 1 2 90\nElf 0.7 4 5 45\n", "; not sure of the time, the position"},
        {"A 0 1 2 3\nB 0 4 5 6\nA 1 1 2 3\nB 1 4 5 6\nA 2 1 2 3\nB 2 4 5 6\nA 3 1 2 3\n"
         "B 3 4 5 6\nA 4 1 2 3\nB 4 4 5 6\n",
         "<bot> <t> <x> <y> <z>"},
        {"7 1.5 2 3\n4 4 5 6\n", "; not sure of the time, the bot, the position"},
        {"Log: X=1 Y=2 Z=3 bot 7 took 3ms\nLog: X=2 Y=2 Z=3 bot 2 took 4ms\n",
         "X=<x> Y=<y> Z=<z> bot <bot> took <unknown1>ms"},
        {"1 Imp vel 0 0 1 at 1 2 3\n2 Elf vel 1 0 0 at 4 5 6\n", "<unknown3> at <x> <y> <z>"},
        {"1 red Imp 1 2 3\n2 blue Elf 4 5 6\n", "; not sure of the bot:"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text advice = {0};
        log_advise(scratch_file("unknown.log", cases[i][0]), &advice);
        assert_contains(text_string(&advice), cases[i][1]);
        if (i < 3)
            assert_contains(
                transcript_with_config(
                    cases[i][0], formatted("%sevent = no_path\n", strstr(advice.bytes, "[pattern")))
                    .text,
                i == 1 ? "\n36001.9 Elf" : "\n0.65 Elf");
        text_free(&advice);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_may_lack_a_name_or_an_axis),
        cmocka_unit_test(a_log_with_no_clock_needs_a_rate_unless_it_has_only_events),
        cmocka_unit_test(the_unit_of_time_is_told_from_the_speeds_or_asked_for),
        cmocka_unit_test(a_large_count_need_not_be_a_unix_time),
        cmocka_unit_test(rare_samples_of_a_loop_say_nothing_of_the_clock),
        cmocka_unit_test(json_may_be_one_document),
        cmocka_unit_test(matches_that_take_turns_read_as_if_sorted),
        cmocka_unit_test(small_oddities_are_not_misread),
        cmocka_unit_test(starter_patterns_leave_out_what_is_doubtful),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
