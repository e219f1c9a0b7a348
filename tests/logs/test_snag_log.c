// Builds a small game on snag_log.h, as C and as C++, and reads its log back.
#include "tests/support/program.h"
#include "tests/support/transcript.h"

static const char GAME[] =
    "#include <snag_log.h>\n"
    "#include <math.h>\n"
    "static SnagLog never_opened;\n"
    "int main(int count, char **arguments) {\n"
    "    SnagLog out;\n"
    "    snag_log_sample(&never_opened, 0, \"Ada\", 1, 2, 3);\n"
    "    snag_log_open(&out, arguments[count - 1]);\n"
    "    snag_log_fact(&out, \"map\", \"old\\nyard\");\n"
    "    snag_log_match_event(&out, 0, \"round_start\", NULL);\n"
    "    snag_log_sample(&out, 0.015, \"Ada\", -1408, 0.9996, -0.25);\n"
    "    snag_log_event(&out, 1, \" B,\\\"o\\\"\\n\", 1, 2, 3, \"death\", \"world\");\n"
    "    snag_log_fact(&out, \"map\", \"next\");\n"
    "    snag_log_event(&out, 0, \"Ada\", (double)NAN, 2, 3, \"stuck\", NULL);\n"
    "    return !snag_log_close(&out);\n"
    "}\n";

TEST(a_game_writes_what_snag_reads)
{
    static const char *const compilers[] = {"cc -x c -std=c99",
                                            "c++ -x c++ -std=c++11 -Wold-style-cast"};
    scratch_file("game.c", GAME);
    for (size_t i = 0; i < COUNT_OF(compilers); i++) {
        shell_output("%s -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror "
                     "-I\"$SOURCE/include\" game.c -o game && ./game game.csv",
                     compilers[i]);
        Transcript log = transcript_of_file(scratch_path("game.csv"), (LogOptions){.strict = true});
        assert_string_equal(log.text, "match native map=old yard\n0 * - round_start\n0.015 Ada "
                                      "-1408,1,-0.25\n1  B,\"o\"  1,2,3 death detail=world\n"
                                      "match native map=next\n0 Ada - stuck\n");
    }
    assert_int_equal(shell("./game no/such/folder.csv").status, 1);
    assert_int_equal(shell("./game /dev/full").status, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_writes_what_snag_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
