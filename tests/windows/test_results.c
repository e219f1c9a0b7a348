// snag.exe gives what the Linux program gives, on the project's own fixtures.
#include "tests/support/program.h"
#include "tests/support/windows.h"

#define FIXTURES THERE "{ test -d 'игры 1' || cp -r \"$SOURCE/fixtures\" 'игры 1'; } && "
#define ARMS "'игры 1/matches/master' --vs 'игры 1/matches/branch' --maps 'игры 1/matches/maps'"

TEST(recorded_play_gives_the_same_tables_and_spots)
{
    static const char *const COMMANDS[] = {
        "snag compare " ARMS,
        "snag hotspots " ARMS,
        "snag report " ARMS " --no-replay -o out",
        "snag check 'игры 1/check/yard.ini'",
    };
    assert_same_as_linux(FIXTURES, COMMANDS, COUNT_OF(COMMANDS));
}

TEST(simulated_play_gives_the_same_tracks_and_edits)
{
    static const char *const COMMANDS[] = {
        "snag replay 'игры 1/scenes/rim.ini' --fix steer-on --repeats 2 --log out",
        "snag replay 'игры 1/scenes/ladder-crowd.ini' --repeats 2 --log out",
        "snag replay 'игры 1/scenes/corridor.ini' --repeats 1 --log out",
        "snag fix 'игры 1/scenes/beam.ini' --agent recon -o out",
    };
    assert_same_as_linux(FIXTURES, COMMANDS, COUNT_OF(COMMANDS));
}

int main(void)
{
    skip_without_wine();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recorded_play_gives_the_same_tables_and_spots),
        cmocka_unit_test(simulated_play_gives_the_same_tracks_and_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
