#include "tests/support/transcript.h"

#define ROW "{\"t\":1.5,\"bot\":\"Ada\",\"x\":1,\"y\":2,\"z\":3}\n"
#define CLEAN "match jsonl\n1.5 Ada 1,2,3\n"

TEST(json_lines_have_the_keys_of_csv)
{
    static const LogCase cases[] = {
        {"keys come and go",
         ROW "{\"event\":\"death\",\"bot\":\"Ada\",\"t\":2,\"detail\":\"world\",\"x\":null}\n"
             "{\"t\":3,\"event\":\"round_end\"}\n",
         CLEAN "2 Ada - death detail=world\n3 * - round_end\n", NULL},
        {"facts", "# arm=base\n{\"map\":\"yard\",\"seed\":7}\n" ROW,
         "match jsonl arm=base map=yard seed=7\n1.5 Ada 1,2,3\n", NULL},
        {"a nested position",
         "{\"time\":1.5,\"agent\":{\"name\":\"Ada\"},\"pos\":{\"x\":1,\"y\":2,\"z\":3}}\n", CLEAN,
         NULL},
        {"a list for the position",
         " { \"t\" : \"1.5\", \"bot\": \"Ada\", \"position\": [1, 2.0, 3e0] }\r\n", CLEAN, NULL},
        {"a list of objects", "[\n{\"t\":1.5,\"bot\":\"Ada\",\"x\":1,\"y\":2,\"z\":3},\n]\n", CLEAN,
         NULL},
        {"escapes",
         "{\"t\":1,\"bot\":\"\\\"\\u00e9\\ud83e\\udd16\\\\\xff\",\"event\":\"e\",\"alive\":false}",
         "match jsonl\n1 \"\xc3\xa9\xf0\x9f\xa4\x96\\\xff - e alive=false\n", NULL},
        {"NaN", ROW "{\"t\":2,\"bot\":\"Ada\",\"x\":NaN,\"y\":-Infinity,\"z\":3}\n",
         CLEAN "2 Ada -\n", "placeholder_positions"},
        {"torn", ROW "{\"t\":2,\"bot\":\"Ada\",\"x\":1,\"y\":2,\"z\":3\n{\"t\":2,\"bot\":\"A\\",
         CLEAN, "skipped 2 "},
        {"an unknown key for time", "{\"at\":1,\"bot\":\"Ada\",\"x\":1,\"y\":2,\"z\":3}\n", NULL,
         "could not place 'at'"},
        {"a list of other things", "[\n {\n \"t\": 1\n }\n]\n", NULL, "refused"},
        {"other JSON", "{\"nodes\":[[1,2,3]],\"links\":[]}\n", NULL, "refused"},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(a_late_key_is_a_field_and_takes_no_role)
{
    Text log = {0};
    for (int row = 0; row < 600; row++)
        text_format(&log, "{\"t\":%d,\"id\":7,\"event\":\"e\"}\n", row);
    text_add(&log, "{\"t\":600,\"id\":7,\"event\":\"pickup\",\"name\":\"ammo\"}\n");
    assert_contains(transcript_of_text(log.bytes).text, "599 7 - e\n600 7 - pickup name=ammo\n");
    text_free(&log);
}

TEST(events_under_another_key_are_never_zero)
{
    static const LogCase cases[] = {
        {"type",
         "{\"t\":1.5,\"bot\":\"Ada\",\"pos\":[1,2,3],\"type\":\"sample\"}\n{\"t\":2,\"bot\":"
         "\"Ada\",\"type\":\"stuck\"}\n",
         CLEAN "2 Ada - stuck\n", NULL},
        {"a heading",
         "{\"type\":\"meta\",\"map\":\"yard\"}\n{\"t\":1,\"bot\":\"Ada\",\"type\":\"stuck\"}\n",
         "match jsonl map=yard\n1 Ada - stuck\n", NULL},
        {"a list",
         "{\"t\":1.5,\"bot\":\"Ada\",\"pos\":[1,2,3],\"events\":[]}\n{\"t\":2,\"bot\":\"Ada\","
         "\"events\":[\"stuck\"]}\n",
         CLEAN "2 Ada - stuck\n", NULL},
        {"a payload",
         "{\"ts\":1.5,\"event\":\"pos\",\"data\":{\"bot\":\"Ada\",\"x\":1,\"y\":2,\"z\":3}}\n",
         CLEAN, NULL},
        {"inside the bot",
         "{\"t\":1.5,\"event\":null,\"bot\":{\"id\":\"Ada\",\"pos\":{\"x\":1,\"y\":2,\"z\":3}}}\n",
         CLEAN, NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
    Transcript unknown = transcript_of_text(ROW "{\"t\":2,\"bot\":\"Ada\",\"what\":\"stuck\"}\n");
    assert_contains(unknown.messages, "--column event=what");
    assert_true(unknown.unlogged_events & 1U << EVENT_STUCK);
    assert_int_equal(transcript_of_text(ROW).unlogged_events, 0);
#define TYPED "{\"t\":1,\"bot\":\"Ada\",\"pos\":[1,2,3],\"type\":\"sample\"}\n"
    assert_contains(transcript_of_text(
                        TYPED "{\"t\":2,\"bot\":\"Ada\",\"type\":\"event\",\"name\":\"stuck\"}\n")
                        .messages,
                    "--column event=name");
    Text late = {0};
    for (int row = 0; row < 600; row++)
        text_add(&late, TYPED);
    text_add(&late, "{\"t\":2,\"bot\":\"Ada\",\"type\":\"event\",\"event\":\"stuck\"}\n");
    assert_contains(transcript_of_text(late.bytes).text, "2 Ada - stuck type=event\n");
    text_free(&late);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_lines_have_the_keys_of_csv),
        cmocka_unit_test(a_late_key_is_a_field_and_takes_no_role),
        cmocka_unit_test(events_under_another_key_are_never_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
