// Builds a small game on snag_log.h, as C and as C++, and reads its log back.
#include "tests/support/program.h"
#include "tests/support/transcript.h"

#define STRICT "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I\"$SOURCE/include\" "
#define EXAMPLE "\"$SOURCE/examples/logging/game.c\""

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
        shell_output("%s " STRICT "game.c -o game && ./game game.csv", compilers[i]);
        Transcript log = transcript_of_file(scratch_path("game.csv"), (LogOptions){.strict = true});
        assert_string_equal(log.text, "match native map=old yard\n0 * - round_start\n0.015 Ada "
                                      "-1408,1,-0.25\n1  B,\"o\"  1,2,3 death detail=world\n"
                                      "match native map=next\n0 Ada - stuck\n");
    }
    assert_int_equal(shell("./game no/such/folder.csv").status, 1);
    assert_int_equal(shell("./game /dev/full").status, 1);
}

static const char COLUMNS_GAME[] =
    "#include <snag_log.h>\n"
    "int main(void) {\n"
    "    SnagLog out;\n"
    "    snag_log_open(&out, \"columns.csv\");\n"
    "    if (!snag_log_columns(&out, \"goal, class ,ammo,class\")) return 2;\n"
    "    snag_log_set_goal(&out, 4, 5, -6);\n"
    "    snag_log_set(&out, \"class\", \"a,b\");\n"
    "    snag_log_set_number(&out, \"ammo\", 7);\n"
    "    snag_log_sample(&out, 0, \"Ada\", 1, 2, 3);\n"
    "    snag_log_sample(&out, 0, \"Bo\", 1, 2, 3);\n"
    "    if (snag_log_columns(&out, \"late\") || snag_log_set(&out, \"late\", \"x\")) return 3;\n"
    "    return !snag_log_close(&out);\n"
    "}\n";

TEST(a_value_goes_to_one_row_and_a_lost_one_is_reported)
{
    scratch_file("columns.c", COLUMNS_GAME);
    assert_int_equal(
        shell("cc -std=c99 " STRICT "columns.c -o columns || exit 9; ./columns").status, 1);
    assert_string_equal(shell_output("cat columns.csv"),
                        "t,bot,x,y,z,event,detail,goal_x,goal_y,goal_z,class,ammo\n"
                        "0.000,Ada,1.000,2.000,3.000,,,4.000,5.000,-6.000,\"a,b\",7.000\n"
                        "0.000,Bo,1.000,2.000,3.000,,,,,,,\n");
}

// Source renames some functions on the command line, and others in a header.
TEST(it_builds_where_the_game_forbids_library_names)
{
    static const char *const ways[] = {
        "cc -x c -std=c99 -Dfopen=dont_use_fopen",
        "c++ -x c++ -Dfopen=dont_use_fopen -Dstrncpy=use_ours -Wold-style-cast",
        "c++ -x c++ -include protected.h",
    };
    scratch_file("protected.h", "#include <stdio.h>\n#include <string.h>\n#include <time.h>\n"
                                "#define fopen no_fopen\n#define time no_time\n"
                                "#define snprintf no_snprintf\n#define strlen no_strlen\n"
                                "#define strcmp no_strcmp\n");
    scratch_file("game.c", GAME);
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_contains(shell_output("%s " STRICT "game.c -o game && ./game %zu.csv && cat %zu.csv",
                                     ways[i], i, i),
                        "0.015,Ada,");
}

TEST(eight_servers_that_start_together_give_four_pairs)
{
    shell_output("cc -std=c99 " STRICT EXAMPLE " -lm -o example && mkdir runs && "
                 "for pair in 1 2 3 4; do for arm in base change; do "
                 "./example runs/yard $arm $pair & done; done; wait");
    json_t *result = shell_json("snag hotspots runs");
    assert_near(number_at(result, "pairs"), 4, 0);
    assert_near(number_at(result, "maps.0.spot_count"), 1, 0); // the door, and no goal
    assert_near(number_at(result, "maps.0.spots.0.x"), 1000, 32);
    assert_near(number_at(result, "maps.0.spots.0.change_episodes"), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_writes_what_snag_reads),
        cmocka_unit_test(a_value_goes_to_one_row_and_a_lost_one_is_reported),
        cmocka_unit_test(it_builds_where_the_game_forbids_library_names),
        cmocka_unit_test(eight_servers_that_start_together_give_four_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
