#include "tests/support/transcript.h"

#define HEADER "t,bot,x,y,z,event\n"
#define ROWS "1.5,Ada,-1408.25,920.5,16,\n2,Ada,-1400,920.5,16,stuck\n"
#define RECORDS "1.5 Ada -1408.25,920.5,16\n2 Ada -1400,920.5,16 stuck\n"
#define CLEAN "match native\n" RECORDS

TEST(the_native_log_is_read)
{
    static const LogCase cases[] = {
        {"clean", HEADER ROWS, CLEAN, NULL},
        {"facts, fields and events without a place",
         "# map=yard\n# spawn=3\nt,bot,x,y,z,event,detail,Goal X,My "
         "Mood\n1,Ada,1,2,3,,,5,calm\n2,Ada,,,,death,world,,\n2,,,,,round_end,,,\n",
         "match native map=yard spawn=3\n1 Ada 1,2,3 goal_x=5 my_mood=calm\n2 Ada - death "
         "detail=world\n2 * - round_end\n",
         NULL},
        {"no positions", "t,bot,event\n1,Ada,OnStuck\n2,Ada,FAIL_FELL_OFF\n3,Ada,Jump\n",
         "match native\n1 Ada - stuck\n2 Ada - fell_off\n3 Ada - Jump\n", NULL},
        {"ticks", "# Tick_Rate=64\ntick,bot,x,y,z\n96,Ada,1,2,3\n",
         "match native tickrate=64\n1.5 Ada 1,2,3 tick=96\n", NULL},
        {"humans", "t,bot,x,y,z,human\n1,Ada,1,2,3,0\n1,Bo,1,2,3,1\n",
         "match native\n1 Ada 1,2,3\n1 Bo 1,2,3\nhumans Bo\n", NULL},
        {"one bot in a flat world", "t,x,y\n1,5,6\n", "match native\n1 bot 5,6,0\n", NULL},
        {"several facts on a line",
         "# map=yard spawn=3\n# note=a = b\n# Mode: ctf\n# Warning: prose\n" HEADER ROWS
         "# winner=Red\n",
         "match native map=yard mode=ctf note=a = b spawn=3 winner=Red\n" RECORDS, NULL},
        {"odd names", HEADER "1,\"a,\"\"b\"\"\",1,2,3,\n1,5\" gun,1,2,3,\n1,Z\xf6\xe9,1,2,3,\n",
         "match native\n1 a,\"b\" 1,2,3\n1 5\" gun 1,2,3\n1 Z\xf6\xe9 1,2,3\n", NULL},
        {"a name like a comment", "bot,t,x,y,z\n#7,1,1,2,3\n# Ada,2,1,2,3\n",
         "match native\n1 #7 1,2,3\n", NULL},
        {"a cell of two lines", "t,bot,event,detail\n1,Ada,note,\"a\n2,b\"\n",
         "match native\n1 Ada - note detail=a\\x0a2,b\n", NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(csv_is_read_as_people_save_it)
{
    static const LogCase cases[] = {
        {"BOM and CRLF",
         "\xef\xbb\xbf\"t\",bot,x,y,z,event\r\n1.5,Ada,-1408.25,920.5,16,\r\n2,Ada,-1400,920.5,16,"
         "stuck\r\n",
         CLEAN, NULL},
        {"CR alone", "t,bot,x,y,z,event\r1.5,Ada,-1408.25,920.5,16,\r2,Ada,-1400,920.5,16,stuck\r",
         CLEAN, NULL},
        {"no last newline", HEADER "1.5,Ada,-1408.25,920.5,16,\n2,Ada,-1400,920.5,16,stuck", CLEAN,
         NULL},
        {"semicolons and decimal commas",
         "sep=;\nt;bot;x;y;z;event\n1,500;Ada;-1.408,25;920,5;16;\n2;Ada;-1.400;920,5;16;stuck\n",
         CLEAN, NULL},
        {"quoted decimal commas",
         HEADER "\"1,5\",Ada,\"-1408,25\",\"920,5\",16,\n2,Ada,-1400,\"920,5\",16,stuck\n", CLEAN,
         NULL},
        {"thousands",
         HEADER "1.5,Ada,\"-1,408.25\",920.5,16,\n2,Ada,\"\xe2\x88\x92"
                "1,400\",9.205e2,+16,stuck\n",
         CLEAN, NULL},
        {"tabs",
         "t\tbot\tx\ty\tz\tevent\n1.5\tAda\t-1408.25\t920.5\t16\t\n2\tAda\t-1400\t920."
         "5\t16\tstuck\n",
         CLEAN, NULL},
        {"title, blank rows and padding",
         "Bot log, night 3,,,,\n,,,,,\n\n T , Bot ,X,Y,Z,EVENT,,\n1.5, Ada ,-1408.25, "
         "920.5,16,,,\n,,,,,,,\n2,Ada,-1400,920.5,16, Stuck ,,\n",
         CLEAN, NULL},
        {"aliases in another order",
         ",Agent,pos_z,PosY,Position X,Event Name,Time "
         "(s)\n0,Ada,16,920.5,-1408.25,NA,1.5\n1,Ada,16,920.5,-1400,stuck,2\n",
         CLEAN, NULL},
        {"one column of positions",
         "timestamp,name,pos,event\n1.5,Ada,-1408.25 920.5 16,\n2,Ada,\"(-1400, 920.5, "
         "16)\",stuck\n",
         CLEAN, NULL},
        {"Unreal's vectors",
         "t,bot,location,event\n1.5,Ada,X=-1408.25 Y=920.5 "
         "Z=16,\n2,Ada,\"[-1400,920.5,16]\",stuck\n",
         CLEAN, NULL},
        {"milliseconds",
         "time_ms,bot,x,y,z,event\n1500,Ada,-1408.25,920.5,16,\n2000,Ada,-1400,920.5,16,stuck\n",
         CLEAN, NULL},
        {"clock times",
         HEADER "00:00:01.500,Ada,-1408.25,920.5,16,\n0:02,Ada,-1400,920.5,16,stuck\n", CLEAN,
         NULL},
        {"empty last cells left out",
         HEADER "1.5,Ada,-1408.25,920.5,16\n2,Ada,-1400,920.5,16,stuck\n", CLEAN, NULL},
        {"NumPy's header", "# " HEADER ROWS, CLEAN, NULL},
        {"facts through a spreadsheet",
         "# map=yard;;;;\n\"# note=a;b\";;;;\nt;bot;x;y;z\n1;Ada;1;2;3\n",
         "match native map=yard note=a;b\n1 Ada 1,2,3\n", NULL},
        {"metres in the heading", "t,bot,x (m),y (m),z (m)\n1,Ada,1,2,3\n",
         "match native units=m\n1 Ada 1,2,3\n", NULL},
        {"dates", "t,bot,event\n2026-02-28T23:59:59.75Z,Ada,a\n2026-03-01 01:00:00.5+01:00,Ada,b\n",
         "match native\n0 Ada - a\n0.75 Ada - b\n", NULL},
        {"milliseconds since 1970", "t,bot,event\n1790000000100,Ada,a\n1790000000350,Ada,b\n",
         "match native\n0 Ada - a\n0.25 Ada - b\n", NULL},
        {"midnight", "t,bot,event\n11:59:59 PM,Ada,a\n00:00:01,Ada,b\n",
         "match native\n86399 Ada - a\n86401 Ada - b\n", NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(utf16_is_read_in_either_order)
{
    const char *ascii = HEADER ROWS "3,@@,1,2,3,\n";
    for (size_t variant = 0; variant < 4; variant++) {
        bool big_endian = variant & 1, marked = variant & 2;
        Text bytes = {0};
        unsigned halves[] = {0xd83e, 0xdd16}, *half = halves;
        for (const char *at = ascii - marked; at < ascii || *at; at++) {
            unsigned unit = at < ascii ? 0xfeff : *at == '@' ? *half++ : (unsigned)*at;
            text_add_char(&bytes, (char)(big_endian ? unit >> 8 : unit));
            text_add_char(&bytes, (char)(big_endian ? unit : unit >> 8));
        }
        assert_string_equal(transcript_of_bytes((Slice){bytes.bytes, bytes.length}).text,
                            CLEAN "3 \xf0\x9f\xa4\x96 1,2,3\n");
        text_free(&bytes);
    }
}

// The name is long enough to cross the end of a read at each of its bytes in turn.
TEST(utf16_survives_the_end_of_a_read_and_half_a_pair)
{
    for (int padding = 0; padding < 4; padding++) {
        Text narrow = {0}, wide = {0}, expected = {0};
        text_format(&narrow, HEADER "#%*s\n", padding, "");
        for (int row = 1; row <= 400; row++)
            text_format(&narrow, "%d,<><><><><><>?,1,2,3,\n", row);
        text_add(&wide, "\xff\xfe");
        for (const char *at = narrow.bytes; *at; at++) {
            unsigned unit = *at == '<' || *at == '?' ? 0xd83e : *at == '>' ? 0xdd16 : (unsigned)*at;
            text_add_slice(&wide, (Slice){(char[]){(char)unit, (char)(unit >> 8)}, 2});
            if (*at == '<')
                text_add(&expected, "\xf0\x9f\xa4\x96");
            else if (*at != '>' && *at != '?')
                text_add_char(&expected, *at);
        }
        assert_string_equal(transcript_of_bytes((Slice){wide.bytes, wide.length}).text,
                            transcript_of_bytes(slice_of(expected.bytes)).text);
        text_free(&narrow);
        text_free(&wide);
        text_free(&expected);
    }
}

TEST(torn_lines_are_skipped_and_told)
{
    static const LogCase cases[] = {
        {"cut short", HEADER ROWS "3,Ada,-14", CLEAN,
         "skipped 1 torn or foreign line, first line 4, where it has 3 cells"},
        {"cut in the last number", HEADER ROWS "3,Ada,1,2,1", CLEAN, "first line 4"},
        {"cut in the event", HEADER ROWS "3,Ada,1,2,3,fell_o", CLEAN, "ends inside the name"},
        {"two lines glued", HEADER "1,Ada,1,21.2,Bo,1,2,3,\n" ROWS, CLEAN, "first line 2"},
        {"cut in a quote", HEADER "1,\"Ad\n" ROWS, CLEAN, "line 2, where its quotes"},
        {"cut in a quote, with another later",
         HEADER "1,\"Ad\n1.5,Ada,-1408.25,920.5,16,\n2,\"Ada\",-1400,920.5,16,stuck\n", CLEAN,
         "skipped 1 "},
        {"console text", HEADER "Server is hibernating\n" ROWS, CLEAN, "it has 1 cell "},
        {"not a number", HEADER ROWS "3,Ada,1,2x,3,\n", CLEAN, "column 'y' holds '2x'"},
        {"half a position", HEADER ROWS "3,Ada,1,,3,\n", CLEAN, "a part of its position"},
        {"no time", HEADER ROWS "nan,Ada,1,2,3,\n", CLEAN, "which is not a time"},
    };
    check_log_cases(cases, COUNT_OF(cases));
    Transcript strict = transcript_of_file(scratch_file("torn.csv", HEADER ROWS "3,A"),
                                           (LogOptions){.strict = true});
    assert_false(strict.read);
    assert_contains(strict.messages, "torn.csv:4: this line cannot be read: it has 2 cells");
}

TEST(what_cannot_be_read_names_its_cause)
{
    static const LogCase cases[] = {
        {"empty", "", NULL, "refused"},
        {"prose", "These are the logs of the night.\n", NULL, "refused"},
        {"a manual", "# Logs\n```\n" HEADER ROWS "```\n", NULL, "refused"},
        {"header only", HEADER, NULL, "holds no samples or events"},
        {"nothing usable", HEADER "x,Ada,1,2,3,\n", NULL, ":2: no line of this log can be read"},
        {"unknown time", "when,bot,x,y,z,event\n" ROWS, NULL,
         "could not place 'when'\n  hint: say which it is with --column t=NAME"},
        {"one axis", "t,bot,x,north,height,event\n" ROWS, NULL, "no column 'y'"},
        {"a column twice", "t,bot,x,y,z,x\n1,Ada,1,2,3,4\n", NULL, "two columns are named 'x'"},
        {"ticks without a rate", "tick,bot,x,y,z\n1,Ada,1,2,3\n", NULL, "# tickrate="},
        {"thousands or decimals", HEADER "1,Ada,\"1,408\",2,3,\n", NULL,
         ":2: column 'x' holds '1,408', in which the mark"},
        {"unmarked milliseconds", "t,bot,x,y\n0,A,1,2\n500,A,1,2\n1000,A,1,2\n1500,A,1,2\n",
         "match native\n0 A 1,2,0\n500 A 1,2,0\n1000 A 1,2,0\n1500 A 1,2,0\n", "--column t_ms=t"},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(a_log_without_an_event_column_has_no_zero_counts)
{
    assert_true(transcript_of_text("t,bot,x,y,z\n1,Ada,1,2,3\n").unlogged_events &
                1U << EVENT_STUCK);
    assert_int_equal(transcript_of_text(HEADER ROWS).unlogged_events, 0);
}

TEST(columns_and_events_can_be_renamed)
{
    Transcript log = transcript_with_config(
        "when,name,who,x,height,y,what\n1500,n,Ada,1,3,2,NavBlocked\n1600,n,Ada,1,3,2,idle\n",
        "[columns]\nt_ms = When\nbot = who\nz = height\nevent = what\n[events]\nstuck = "
        "navblocked, Other\nnone = idle");
    assert_string_equal(log.text,
                        "match native\n1.5 Ada 1,2,3 stuck name=n\n1.6 Ada 1,2,3 name=n\n");
    assert_string_equal(
        transcript_with_config(HEADER "1,Ada,1,2,3,\n", "[columns]\ny = z\nz = y").text,
        "match native\n1 Ada 1,3,2\n");
    assert_contains(transcript_with_config("", "[columns]\nevnt = what").messages,
                    "snag.ini:2: snag has no column 'evnt'\n  hint: did you mean 'event'?");
}

static Transcript many_rows(const char *(*row_of)(int row))
{
    Text log = {0};
    text_add(&log, HEADER);
    for (int row = 0; row < 200; row++)
        text_add(&log, row_of(row));
    Transcript transcript = transcript_of_text(log.bytes);
    text_free(&log);
    return transcript;
}

static const char *two_bots_of_one_name(int row)
{
    return formatted("%d,Enemy,%d,5,6,\n", row / 2, row % 2 * 1000);
}

static const char *one_bot_on_a_coarse_clock(int row)
{
    return formatted("%d,Ada,%d,5,6,\n", row / 10, row * 30);
}

static const char *numbered_row(int row)
{
    return formatted("%d,%d,4,5,6,\n", row, row);
}

static const char *negatives_in_brackets(int row)
{
    return formatted("%d,Ada,%s,5,6,\n", row, row % 4 ? "(12.5)" : "12.5");
}

TEST(a_misread_column_is_not_passed_over)
{
    assert_contains(many_rows(two_bots_of_one_name).messages, "in two places at once 100 times");
    assert_string_equal(many_rows(one_bot_on_a_coarse_clock).messages, "");
    assert_contains(many_rows(numbered_row).messages, "gives each row another");
    Transcript accounts = many_rows(negatives_in_brackets);
    assert_false(accounts.read);
    assert_contains(accounts.messages, ":3: most rows of this log cannot be read");
}

TEST(settings_give_the_facts_that_a_log_leaves_out)
{
    const char *config = "[log]\ntickrate = 64\nunits = meters\n";
    assert_string_equal(transcript_with_config("tick,bot,x,y,z\n96,Ada,1,2,3\n", config).text,
                        "match native tickrate=64 units=meters\n1.5 Ada 1,2,3 tick=96\n");
    assert_string_equal(
        transcript_with_config("# tickrate=32 units=u\ntick,bot,x,y,z\n96,Ada,1,2,3\n", config)
            .text,
        "match native tickrate=32 units=u\n3 Ada 1,2,3 tick=96\n");
    assert_contains(transcript_with_config("", "[log]\nup = x").messages,
                    "snag.ini:2: 'up' is 'x'\n  hint: write up=z or up=y");
}

TEST(rows_printed_without_a_csv_library_keep_their_events)
{
#define DETAILED                                                                                  \
    "t,bot,x,y,z,event,detail\n1.5,Ada,-1408.25,920.5,16,,\n1.6,Bo,1,2,3,,\n1.7,Bo,1,2,3,,\n1.8," \
    "Bo,1,2,3,,\n"
#define BEFORE "match native\n1.5 Ada -1408.25,920.5,16\n1.6 Bo 1,2,3\n1.7 Bo 1,2,3\n1.8 Bo 1,2,3\n"
    static const LogCase cases[] = {
        {"no detail after an event", DETAILED "2,Ada,1,2,3,stuck\n", BEFORE "2 Ada 1,2,3 stuck\n",
         NULL},
        {"torn inside the event", DETAILED "2,Ada,1,2,3,stu\n", BEFORE, "it has 6 cells"},
        {"no position after an event", "t,bot,event,x,y,z\n1,Ada,,1,2,3\n2,Ada,jump\n",
         "match native\n1 Ada 1,2,3\n2 Ada - jump\n", NULL},
        {"commas in a detail", DETAILED "2,Ada,1,2,3,stuck,door, shut\n",
         BEFORE "2 Ada 1,2,3 stuck detail=door, shut\n", NULL},
        {"glued inside a detail", DETAILED "2,Ada,1,2,3,death,wor2,Bo,1,2,3,death,Ada\n", BEFORE,
         "it has 13 cells"},
        {"a bare vector",
         "t,bot,position,event\n1.5,Ada,(-1408.25, 920.5, 16),\n2,Ada,(-1400, 920.5, 16),stuck\n",
         CLEAN, NULL},
        {"a bare vector in a short row",
         "t,bot,pos,event,detail\n1.5,Ada,[-1408.25,920.5,16]\n2,Ada,[-1400,920.5,16],stuck\n",
         CLEAN, NULL},
        {"a torn vector", "t,bot,pos\n1,Ada,(1, 2, 3)\n2,Ada,(1, 2\n",
         "match native\n1 Ada 1,2,3\n", "skipped 1 "},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(columns_are_known_as_programs_name_them)
{
    static const LogCase cases[] = {
        {"the bot's axes", "time,bot_id,bot_x,bot_y,bot_z,event\n" ROWS, CLEAN, NULL},
        {"another's beside its own", "t,bot,agent_x,pos\n1,Ada,9,1 2 3\n",
         "match native\n1 Ada 1,2,3 agent_x=9\n", NULL},
        {"a type of row", "t,bot,x,y,z,type\n" ROWS, CLEAN, NULL},
        {"a type of bot", "t,bot,x,y,z,type\n1,Ada,1,2,3,scout\n1,Bo,1,2,3,0\n",
         "match native\n1 Ada 1,2,3 type=scout\n1 Bo 1,2,3 type=0\n", NULL},
        {"named samples", HEADER "1.5,Ada,-1408.25,920.5,16,position\n2,Ada,-1400,920.5,16,stuck\n",
         CLEAN, NULL},
        {"times with units",
         HEADER "1.5s,Ada,-1408.25,920.5,16,0\n2000 ms,Ada,-1400,920.5,16,stuck\n", CLEAN, NULL},
        {"a room's name", "t,bot,x,y,z,event,location\n1,Ada,,,,stuck,lobby\n",
         "match native\n1 Ada - stuck\n", NULL},
        {"axes that may be a target's", "t,bot,player_x,event\n1,Ada,5,stuck\n",
         "match native\n1 Ada - stuck player_x=5\n", "--column x=player_x"},
        {"a flag", "t,bot,x,y,z,stuck\n1,Ada,1,2,3,1\n", "match native\n1 Ada 1,2,3 stuck=1\n",
         "no_event_column"},
        {"fractions of milliseconds", "t,bot,x,y\n0,A,1,2\n16.5,A,1,2\n33,A,1,2\n49.5,A,1,2\n",
         "match native\n0 A 1,2,0\n16.5 A 1,2,0\n33 A 1,2,0\n49.5 A 1,2,0\n", "--column t_ms=t"},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_native_log_is_read),
        cmocka_unit_test(csv_is_read_as_people_save_it),
        cmocka_unit_test(utf16_is_read_in_either_order),
        cmocka_unit_test(utf16_survives_the_end_of_a_read_and_half_a_pair),
        cmocka_unit_test(torn_lines_are_skipped_and_told),
        cmocka_unit_test(what_cannot_be_read_names_its_cause),
        cmocka_unit_test(a_log_without_an_event_column_has_no_zero_counts),
        cmocka_unit_test(columns_and_events_can_be_renamed),
        cmocka_unit_test(a_misread_column_is_not_passed_over),
        cmocka_unit_test(settings_give_the_facts_that_a_log_leaves_out),
        cmocka_unit_test(rows_printed_without_a_csv_library_keep_their_events),
        cmocka_unit_test(columns_are_known_as_programs_name_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
