// The lines here are made up, in the shapes of Argus's own.
#include "tests/support/transcript.h"

#define START "SpawnServer: wanted\nARGUS init on yard\nARGEVT Al Bo spawned\n"
#define SAMPLE(time)       \
    "ARGLOG Al Bo t " time \
    " pos ' 80.0 144.0 -24.5' spd 0 yaw  -9.5 mode 2 st 0 gl 0 hp 100 frg -1\n"
#define FIELDS " Al Bo 80,144,-24.5 spd=0 yaw=-9.5 route_mode=2 hp=100 frags=-1"
#define BEGUN "match argus map=yard\n0 Al Bo - spawn\n1.5" FIELDS "\n"

TEST(samples_and_events_are_read)
{
    static const LogCase cases[] = {
        {"events",
         START SAMPLE("  1.5") "ARGEVT Al Bo stall\nARGEVT Al Bo stallnode ' 1.0 2.0 3.0'\nARGEVT "
                               "Al Bo routefail\nARGEVT Al Bo goal \nARGEVT Al Bo newverb 4\n",
         BEGUN "1.5 Al Bo - stuck\n1.5 Al Bo - stallnode detail=' 1.0 2.0 3.0'\n1.5 Al Bo - "
               "no_path\n1.5 Al Bo - goal\n1.5 Al Bo - newverb detail=4\n",
         NULL},
        {"deaths",
         START SAMPLE("1.5") "ARGEVT Al Bo death\nARGEVT Al Bo death Cy Do pos '1.0 2.0 3.0' "
                             "thirdparty\nARGEVT Al Bo death  pos '1.0 2.0 3.0'\n",
         BEGUN "1.5 Al Bo (1,2,3) death detail=Cy Do\n1.5 Al Bo (1,2,3) death detail=world\n",
         NULL},
        {"a route's goal",
         START SAMPLE(
             "1.5") "ARGEVT Al Bo route 2 start '1.0 2.0 3.0' goal ' 4.0 5.0 6.0'\n" SAMPLE("2"),
         BEGUN
         "1.5 Al Bo - route detail=2 start '1.0 2.0 3.0' goal_x=4.0 goal_y=5.0 goal_z=6.0\n2" FIELDS
         " goal_x=4.0 goal_y=5.0 goal_z=6.0\n",
         NULL},
        {"a verb in a name",
         START SAMPLE(
             "1.5") "ARGEVT Al Bo jump t spawned\nARGEVT Al Bo jump t stall\nARGEVT Al Bo jump\n",
         BEGUN "1.5 Al Bo jump t - spawn\n1.5 Al Bo jump t - stuck\n1.5 Al Bo - jump\n", NULL},
        {"the oldest grammar, and a human", "BOTLOG me t 1 pos '1.0 2.0 3.0' yaw 7.5 blk 0\n",
         "match argus\n1 me 1,2,3 yaw=7.5\nhumans me\n", NULL},
        {"numbers of any length", "ARGLOG me t 1.25 pos '-0.5 1e2 12345.678' spd 1 new 4\n",
         "match argus\n1.25 me -0.5,100,12345.68 spd=1\nhumans me\n", NULL},
        {"time stamps",
         "[12:00] ARGUS init on yard\n[12:00] ARGEVT Al Bo spawned\n[12:01] " SAMPLE("1.5"), BEGUN,
         NULL},
        {"chat", START SAMPLE("1.5") "\001me: ARGEVT Al Bo stall\n", BEGUN, NULL},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(damage_and_new_levels_are_noticed)
{
    static const LogCase cases[] = {
        {"torn verb", START SAMPLE("1.5") "ARGEVT Al Bo sta", BEGUN, "first line 5"},
        {"torn sample", START SAMPLE("1.5") "ARGLOG Al Bo t 2 pos '1.0 2.0 3.0' spd 12", BEGUN,
         "first line 5"},
        {"glued lines", START SAMPLE("1.5") "ARGLOG Al Bo t 2 posARGEVT Al Bo stall\n",
         BEGUN "1.5 Al Bo - stuck\n", "skipped 1 "},
        {"glued in a value",
         START SAMPLE("1.5") "ARGLOG Al Bo t 2 pos '1 2 3' spd 1ARGEVT Al Bo route 2 x 1\n",
         BEGUN "1.5 Al Bo - route detail=2 x 1\n", "skipped 1 "},
        {"a new level", START SAMPLE("1.5") START SAMPLE("1.5"), BEGUN BEGUN, NULL},
        {"time restarts", START SAMPLE("1.5") SAMPLE("1"),
         BEGUN "match argus map=yard\n1" FIELDS "\n", NULL},
        {"no play", "ARGUS init on yard\n", NULL, "holds no samples or events"},
    };
    check_log_cases(cases, COUNT_OF(cases));
}

TEST(telemetry_is_found_after_long_start_up_text)
{
    Text log = {0};
    while (log.length < 1000000)
        text_add(&log, "\"color\" is not a field\n");
    text_add(&log, START SAMPLE("1.5"));
    assert_string_equal(transcript_of_text(log.bytes).text, BEGUN);
    text_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_and_events_are_read),
        cmocka_unit_test(damage_and_new_levels_are_noticed),
        cmocka_unit_test(telemetry_is_found_after_long_start_up_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
