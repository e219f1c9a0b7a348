#include "tests/support/transcript.h"

TEST(the_native_log_is_read)
{
    Transcript log = transcript_of_text(
        "# map=yard\n# spawn=3\nt,bot,x,y,z,event,detail\n"
        "1.5,Ada,-1408,920.5,163.03,,\n2,Ada,,,,death,world\n2,,,,,round_end,\n");
    assert_string_equal(log.text, "match native map=yard spawn=3\n1.5 Ada -1408,920.5,163.03\n"
                                  "2 Ada - death detail=world\n2 * - round_end\n");
    assert_string_equal(log.messages, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_native_log_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
