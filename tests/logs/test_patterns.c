#include "tests/support/transcript.h"

#define GAME_LOG                                                                                  \
    "Loaded level yard\n[00:01.5] Ada at (1.5, 2, 3)\n[00:01.5] Bo at (4, -5, 6)\nGC took 3 ms\n" \
    "[00:02.0] Ada: NavBlocked\n[00:02.5] Bo: Jumped\nBo fell\n"

#define PATTERNS                                                                        \
    "[pattern level]\nregex = ^Loaded level (?<map>\\S+)\n"                             \
    "[pattern place]\nregex = ^\\[(?<time>.+?)\\] (?<bot>\\w+) at (?<position>.*)\n"    \
    "[pattern event]\nregex = ^\\[(?<time>.+?)\\] (?<bot>\\w+): (?<event>\\w+)\n"       \
    "[pattern fall]\nregex = ^(?<bot>\\w+) fell$\nevent = fell_off\n[events]\nstuck = " \
    "NavBlocked\n"

TEST(patterns_describe_a_log)
{
    Transcript log = transcript_with_config(GAME_LOG, PATTERNS);
    assert_string_equal(log.text, "match pattern map=yard\n1.5 Ada 1.5,2,3\n1.5 Bo 4,-5,6\n2 Ada - "
                                  "stuck\n2.5 Bo - Jumped\n2.5 Bo - fell_off\n");
    assert_contains(log.messages, "first line 4, where no pattern matches");
    assert_string_equal(
        transcript_with_config(GAME_LOG, PATTERNS "[pattern rest]\nregex = .\nignore = yes")
            .messages,
        "");
}

TEST(patterns_leave_other_formats_alone)
{
    assert_string_equal(transcript_with_config("t,bot,event\n1,Ada,e\n", PATTERNS).text,
                        "match native\n1 Ada - e\n");
}

TEST(events_that_no_pattern_gives_are_unlogged)
{
    Transcript log = transcript_with_config(
        "1 Ada\n", "[pattern]\nregex = (?<t>\\d+) (?<bot>\\w+)\nevent = OnStuck");
    assert_true(log.unlogged_events & 1U << EVENT_DEATH);
    assert_false(log.unlogged_events & 1U << EVENT_STUCK);
}

TEST(mistakes_name_their_line)
{
    static const char *const cases[][2] = {
        {"[pattern]\nevent = stuck", "snag.ini:1: this pattern has no 'regex'"},
        {"[pattern]\nregex = (?<t>\\d+",
         "snag.ini:2: at character 9 of the pattern: missing closing"},
        {"[pattern]\nregex = \\d+", "snag.ini:2: this pattern takes nothing"},
        {"[pattern]\nregex = (?<t>.) (?<event>.)", "no pattern gives 'bot'"},
        {"[pattern]\nregex = (?<t>.)\nevnt = stuck", "snag.ini:3: snag has no column 'evnt'"},
        {"[pattern]\nregex = a\nregex = b", "snag.ini:3: 'regex' is already set"},
        {"[pattern]\nregex = ^(?<t>(a+)+)(?<bot>b|c)(?<event>.)",
         ":1: the pattern at snag.ini:2 takes too long"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            transcript_with_config("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!bc\n", cases[i][0])
                .messages,
            cases[i][1]);
}

static const char *advice_for(const char *log)
{
    Text advice = {0};
    log_advise(scratch_file("unknown.log", log), &advice);
    const char *text = formatted("%s", text_string(&advice));
    text_free(&advice);
    return text;
}

TEST(the_starter_patterns_read_the_log)
{
    const char *advice = advice_for(GAME_LOG);
    assert_contains(advice, "; 2 lines: [<t>] <bot> at (<x>, <y>, <z>)\n");
    assert_string_equal(
        transcript_with_config(GAME_LOG, advice).text,
        "match pattern\n1.5 Ada 1.5,2,3\n1.5 Bo 4,-5,6\n2 Ada - NavBlocked\n2.5 Bo - Jumped\n");
}

TEST(advice_lists_unplaced_columns)
{
    assert_contains(
        advice_for("Zeit;Name;Ort\n1;Ada;2\n"),
        "Columns that snag knows: Name (as bot)\nColumns that it could not place: Zeit, Ort\n");
    assert_contains(advice_for("{\"at\":1,\"who\":{\"tag\":\"Ada\"}}\n"),
                    "Keys that it could not place: at, who.tag\n");
    assert_contains(advice_for("1,Ada,1,2,3,\n2,Ada,1,2,3,\n"),
                    "needs a first line that names its columns");
    assert_string_equal(advice_for("\x89PNG\r\n\x1a\n\1\1\1"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_describe_a_log),
        cmocka_unit_test(patterns_leave_other_formats_alone),
        cmocka_unit_test(events_that_no_pattern_gives_are_unlogged),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(the_starter_patterns_read_the_log),
        cmocka_unit_test(advice_lists_unplaced_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
