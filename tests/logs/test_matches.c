// Where matches begin, the order of records, and placeholder positions.
#include "tests/support/transcript.h"

#define HEADER "t,bot,event\n"
#define PLACED "t,bot,x,y,z,event\n"
#define MATCH "match native\n"

TEST(a_file_may_hold_several_matches)
{
    static const LogCase cases[] = {
        {"a map line", "# map=a\n# arm=base\n" HEADER "1,A,e\n# map=b\n2,A,e\n",
         "match native arm=base map=a\n1 A - e\nmatch native arm=base map=b\n2 A - e\n", NULL},
        {"a match column", "t,bot,event,match,spawn\n1,A,e,m1,4\n2,A,e,,\n3,A,e,m2,\n",
         "match native match=m1 spawn=4\n1 A - e\n2 A - e\nmatch native match=m2\n3 A - e\n", NULL},
        {"arms of one pair", "t,bot,event,arm,pair\n1,A,e,base,1\n1,A,e,change,1\n",
         "match native arm=base pair=1\n1 A - e\nmatch native arm=change pair=1\n1 A - e\n", NULL},
        {"joined logs", "# arm=base\n" HEADER "1,A,e\n# spawn=2\nbot;t;event;team\nA;1;e;red\n",
         "match native arm=base\n1 A - e\nmatch native spawn=2\n1 A - e team=red\n", NULL},
        {"joined logs without facts", HEADER "0,A,e\n1,A,e\n\xef\xbb\xbf" HEADER "0,A,e\n",
         MATCH "0 A - e\n1 A - e\n" MATCH "0 A - e\n", NULL},
        {"a header on each page", HEADER "1,A,e\n" HEADER "1.5,A,e\n", MATCH "1 A - e\n1.5 A - e\n",
         NULL},
        {"time restarts", HEADER "0,A,e\n9,A,e\n0,A,e\n",
         MATCH "0 A - e\n9 A - e\n" MATCH "0 A - e\n", "first on line 4"},
        {"time restarts with other bots", HEADER "0,A,e\n0,B,e\n9,A,e\n0,C,e\n",
         MATCH "0 A - e\n0 B - e\n9 A - e\n" MATCH "0 C - e\n", "time_restarts"},
        {"a map comes round again", "t,bot,event,map\n0,A,e,a\n60,A,e,b\n120,A,e,a\n",
         "match native map=a\n0 A - e\nmatch native map=b\n60 A - e\nmatch native map=a\n120 A - "
         "e\n",
         NULL},
        {"a fact that varies", "t,bot,event,mode\n1,A,e,x\n2,A,e,y\n",
         "match native mode=x\n1 A - e\n2 A - e\n", "varying_fact"},
        {"a bot that rejoins", HEADER "0,A,e\n50,B,e\n90,A,spawn\n",
         MATCH "0 A - e\n50 B - e\n90 A - spawn\n", NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(matches_may_take_turns_only_by_a_match_column)
{
    assert_string_equal(transcript_of_text("t,bot,event,match\n0,A,e,1\n0,A,e,2\n30,A,e,1\n").text,
                        "match native match=1\n0 A - e\n30 A - e\nmatch native match=2\n0 A - e\n");
    assert_contains(
        transcript_of_text("t,bot,event,arm\n0,A,e,base\n0,A,e,change\n0.5,A,e,base\n").messages,
        ":4: this row goes back to a match");
}

TEST(each_bot_is_put_in_order_of_time)
{
    static const LogCase cases[] = {
        {"grouped by bot", HEADER "0,A,e\n9,A,e\n0,B,e\n9,B,e\n",
         MATCH "0 A - e\n9 A - e\n0 B - e\n9 B - e\n", NULL},
        {"slightly out of order", HEADER "2,A,b\n1,A,a\n3,A,d\n3,B,e\n2.5,A,c\n",
         MATCH "1 A - a\n2 A - b\n2.5 A - c\n3 A - d\n3 B - e\n", NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
    Transcript backwards = transcript_of_text(HEADER "40,A,e\n30,A,e\n20,A,e\n10,A,e\n0,A,e\n");
    assert_false(backwards.read);
    assert_contains(backwards.messages, "sort the rows by time");
}

TEST(order_is_mended_across_blocks_with_the_fields_kept)
{
    Text shuffled = {0}, sorted = {0};
    text_add(&shuffled, "t,bot,x,y,z,note\n");
    text_add(&sorted, "t,bot,x,y,z,note\n");
    for (int row = 0; row < 40000; row++) {
        text_format(&shuffled, "%d.1e-2,A,%d,2,3,n%d\n", row ^ 7, row ^ 7, row ^ 7);
        text_format(&sorted, "%d.1e-2,A,%d,2,3,n%d\n", row, row, row);
    }
    Transcript mended = transcript_of_text(shuffled.bytes);
    assert_int_equal(mended.counts.samples, 40000);
    require(strcmp(mended.text, transcript_of_text(sorted.bytes).text) == 0);
    text_free(&shuffled);
    text_free(&sorted);
}

TEST(a_row_too_late_to_place_is_told)
{
    Text log = {0};
    text_add(&log, PLACED);
    for (int row = 0; row < 3000; row++)
        text_format(&log, "%de-4,A,1,2,3,\n", row);
    text_add(&log, "0.01,A,4,5,6,\n0.01,A,4,5,6,stuck\n");
    Transcript late = transcript_of_text(log.bytes);
    assert_int_equal(late.counts.samples, 3000);
    assert_contains(late.text, "0.2999 A (4,5,6) stuck\n");
    assert_contains(late.messages, "first line 3002, where its time, 0.01 s, comes too long after");
    text_free(&log);
}

TEST(placeholders_are_not_positions)
{
    static const LogCase cases[] = {
        {"while dead", PLACED "1,A,900,5,6,\n2,A,0,0,0,stuck\n3,A,0.0,-0,0,\n",
         MATCH "1 A 900,5,6\n2 A - stuck\n3 A -\n",
         "left out 2 positions such as 0,0,0 or NaN, first on line 3"},
        {"before the spawn", PLACED "1,A,0,0,0,\n2,A,0,0,0,\n3,A,50,5,6,\n",
         MATCH "1 A -\n2 A -\n3 A 50,5,6\n", "left out 2"},
        {"far away or no number",
         PLACED "1,A,nan,NaN,-nan,\n2,A,9999,9999,9999,\n3,A,3.4e38,0,1,\n4,A,1,inf,1,\n",
         MATCH "1 A -\n2 A -\n3 A -\n4 A -\n", "left out 4"},
        {"walked to the origin", PLACED "1,A,40,0,0,\n1.5,A,0,0,0,\n2,A,0,0,0,stuck\n",
         MATCH "1 A 40,0,0\n1.5 A 0,0,0\n2 A 0,0,0 stuck\n", NULL},
        {"walked from the origin", PLACED "0,A,0,0,0,\n0.5,A,100,0,0,\n",
         MATCH "0 A 0,0,0\n0.5 A 100,0,0\n", NULL},
        {"too far in metres", "# units=m\n" PLACED "1,A,40,0,0,\n1.5,A,0,0,0,\n",
         "match native units=m\n1 A 40,0,0\n1.5 A -\n", "left out 1"},
        {"near, but not at walking pace", PLACED "1,A,90,0,0,\n1.1,A,0,0,0,\n1.6,A,0,0,0,\n",
         MATCH "1 A 90,0,0\n1.1 A -\n1.6 A -\n", "left out 2"},
        {"simulated", "# source=simulated\n" PLACED "1,A,0,0,0,\n",
         "match native source=simulated\n1 A 0,0,0\n", NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(facts_tell_where_sparse_matches_part)
{
    static const LogCase cases[] = {
        {"another spawn", "spawn,t,bot,event\n1,5,A,e\n1,9,B,e\n1,50,A,e\n2,20,B,e\n",
         "match native spawn=1\n5 A - e\n9 B - e\n50 A - e\nmatch native spawn=2\n20 B - e\n",
         NULL},
        {"a spawn for each bot", "spawn,t,bot,event\n1,5,A,e\n1,50,A,e\n2,5,B,e\n",
         "match native spawn=1\n5 A - e\n50 A - e\n5 B - e\n", "varying_fact"},
        {"matches sorted by bot", "match,t,bot,event\n1,5,A,e\n2,5,A,e\n1,1,B,e\n",
         "match native match=1\n5 A - e\n1 B - e\nmatch native match=2\n5 A - e\n", NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_may_hold_several_matches),
        cmocka_unit_test(matches_may_take_turns_only_by_a_match_column),
        cmocka_unit_test(each_bot_is_put_in_order_of_time),
        cmocka_unit_test(order_is_mended_across_blocks_with_the_fields_kept),
        cmocka_unit_test(a_row_too_late_to_place_is_told),
        cmocka_unit_test(placeholders_are_not_positions),
        cmocka_unit_test(facts_tell_where_sparse_matches_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
