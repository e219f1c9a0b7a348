// The lines here are made up, in the shapes of the engines' own.
#include "tests/support/transcript.h"

#define ARGUS                                 \
    "ARGUS init on yard\nARGEVT Al spawned\n" \
    "ARGLOG Al t 1.5 pos '80 144 24' spd 0 yaw 0 mode 2 st 0 gl 0 hp 100 frg 0\n"
#define STAMP "L 01/02/2024 - 10:00:00: "
#define PLAYER "\"Al<2><BOT><Red>\" "
#define SOURCE \
    STAMP "Started map \"yard\"\n" STAMP PLAYER "stuck (position \"1 2 3\") (duration \"1.0\")\n"
#define NATIVE "t,bot,x,y,z,event\n1,a,5,5,0,stuck\n"

TEST(a_log_says_when_its_match_did_not_end)
{
    static const struct {
        const char *log, *status; // NULL for a match that is not marked
    } cases[] = {
        {ARGUS "runaway loop error\nHost_Error: Program error\n", "crashed"},
        {ARGUS "ARGLOG Al t 2.0 pos '8ERROR-OUT BEGIN\n", "crashed"},
        {"ARGUS init on yard\nQUAKE ERROR: no memory\n", "crashed"},
        {ARGUS "\n# status=hung\n", "hung"},
        {ARGUS "======OBJECT ERROR in door\n", NULL},
        {ARGUS "Bo: Host_Error: only joking\n", NULL},
        {SOURCE STAMP "Engine error: ED_Alloc: no free edicts\n", "crashed"},
        {SOURCE "./srcds_run: line 344: 12 Segmentation fault\n", "crashed"},
        {SOURCE STAMP PLAYER "say \"Engine error: only joking\"\n", NULL},
        {SOURCE STAMP "[SM] Exception reported: no client\n", NULL},
        {NATIVE "2,a,5\n# status=crashed\n", "crashed"},
        {"# status=running\n" NATIVE "# status=hung\n", "hung"},
        {"t,bot,x,y,z,event\n\n# status=hung\n", "hung"},
        {"{\"t\": 1, \"bot\": \"a\", \"event\": \"stuck\"}\n# status=crashed\n", "crashed"},
        {"\n# status=hung map=yard\n", "hung"},
        {"Loading\nHost_Error: no such map\n", "crashed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Transcript read = transcript_of_text(cases[i].log);
        const char *status = formatted("status=%s", cases[i].status ? cases[i].status : "");
        if (read.matches != 1 || !strstr(read.text, status) != !cases[i].status)
            fail_test("%s\ngave %s%s", cases[i].log, read.text, read.messages);
    }
}

TEST(notes_about_a_crash_are_no_match)
{
    assert_int_equal(transcript_of_text("Last week we saw Host_Error: twice.\n").matches, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_says_when_its_match_did_not_end),
        cmocka_unit_test(notes_about_a_crash_are_no_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
