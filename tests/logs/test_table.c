#include "tests/support/transcript.h"

#define CLEAN                                                                                     \
    "match table arm=base map=yard pair=1 stuck:1200 kills:2.5\nmatch table arm=change map=yard " \
    "pair=1 stuck:3 kills:nan\n"

TEST(tables_are_read_as_spreadsheets_save_them)
{
    static const LogCase cases[] = {
        {"clean", "arm,pair,map,stuck,kills\nbase,1,yard,1200,2.5\nchange,1,yard,3,\n", CLEAN,
         NULL},
        {"German",
         "Results;;;;\n\nArm;Pair;Map;Stuck;Kills;\nbase;1;yard;1.200;2,5;\nchange;1;yard;3;#N/"
         "A;\n;;;;;\n",
         CLEAN, NULL},
        {"thousands", "arm,pair,map,stuck,kills\nbase,1,yard,\"1,200\",2.5\nchange,1,yard,3,NA\n",
         CLEAN, NULL},
        {"a fact above", "# map=yard\narm,pair,stuck,kills\nbase,1,1200,2.5\nchange,1,3,-\n", CLEAN,
         NULL},
        {"joined",
         "arm,pair,map,stuck,kills\nbase,1,yard,1200,2.5\nmap,arm,pair,stuck,kills\nyard,change,1,"
         "3,\n",
         CLEAN, NULL},
        {"facts of joined tables", "# map=a\n# seed=4\narm,n\nbase,1\n# map=b\narm,n\nbase,2\n",
         "match table arm=base map=a seed=4 n:1\nmatch table arm=base map=b seed=4 n:2\n", NULL},
        {"a row of totals",
         "arm,pair,map,stuck,kills\nbase,1,yard,1200,2.5\nchange,1,yard,3,\nTotal,2,,1203,2.5\n",
         CLEAN, "it sums up other rows"},
        {"words are facts", "arm,outcome,file,Seconds Stuck,won\nbase,fell,7,1,50%\n",
         "match table arm=base file=7 outcome=fell seconds_stuck:1 won:0.5\n", NULL},
        {"an export without arms", "arm,pair,map,file,snag_format,n\n,,yard,a.log,argus,4\n",
         "match table file=a.log map=yard snag_format=argus n:4\n", NULL},
        {"a row of units", "arm,n\n,-\nbase,1\n", "match table arm=base n:1\n", "it has no values"},
        {"no arm", "map,stuck\nyard,4\n", "match table map=yard stuck:4\n", NULL},
        {"metrics named like a log's columns", "arm,seconds,bots,events\nbase,60,4,9\n",
         "match table arm=base seconds:60 bots:4 events:9\n", NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(doubtful_cells_are_errors)
{
    static const LogCase cases[] = {
        {"a slip", "arm,stuck\nbase,1O\nbase,2\n", NULL,
         ":2: column 'stuck' holds '1O', which is not a number"},
        {"comma", "arm,stuck\nbase,\"1,200\"\nbase,2\n", NULL, "holds '1,200', in which the mark"},
        {"point among semicolons", "arm;stuck\nbase;1.200\nbase;2\n", NULL,
         "holds '1.200', in which the mark"},
        {"a column twice", "arm,stuck,Stuck\nbase,1,2\n", NULL, "two columns are named 'stuck'"},
        {"no numbers", "arm,note\nbase,fine\n", NULL, "no column of this table holds numbers"},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(a_row_is_a_whole_match)
{
    static const LogCase cases[] = {
        {"numbers that name a match", "arm,seed,run,stuck\nbase,7,1,3\n",
         "match table arm=base run=1 seed=7 stuck:3\n", NULL},
        {"one arm's table", "run,stuck\n1,3\n", "match table run=1 stuck:3\n", NULL},
        {"an arm's mean", "arm,pair,map,n\nbase,1,yard,3\nbase,Mean,yard,3\n",
         "match table arm=base map=yard pair=1 n:3\n", "it sums up other rows"},
        {"a bot for each match", "arm,match,bot,n\nbase,1,Ada,3\nbase,2,Bo,4\n",
         "match table arm=base bot=Ada match=1 n:3\nmatch table arm=base bot=Bo match=2 n:4\n",
         NULL},
        {"joined tables", "arm,match,n\nbase,1,3\narm,match,n\nbase,1,4\n",
         "match table arm=base match=1 n:3\nmatch table arm=base match=1 n:4\n", NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
    static const char *const parts[][2] = {
        {"arm,run,bot,stuck\nbase,1,Ada,3\nbase,1,Bo,4\n",
         ":3: this row and line 2 are of one match, with another 'bot'"},
        {"arm,metric,value\nbase,stuck,3\nbase,kills,4\n", "with another 'metric'"},
        {"arm,match,class,stuck\nbase,1,recon,3\nbase,1,support,4\n", "both of match '1'"},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Transcript table = transcript_of_text(parts[i][0]);
        assert_false(table.read);
        assert_contains(table.messages, parts[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_are_read_as_spreadsheets_save_them),
        cmocka_unit_test(doubtful_cells_are_errors),
        cmocka_unit_test(a_row_is_a_whole_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
