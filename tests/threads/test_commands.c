// Runs what snag does on several threads: loading files, the relay through one long file, the map
// cache and trials. Each must give the bytes that one thread gives. Under ThreadSanitizer a race
// also ends the command with an error.
#include "tests/support/program.h"

static void assert_same_on_any_threads(const char *command)
{
    const char *alone = shell_output("%s --format json --jobs 1", command);
    assert_string_equal(shell_output("%s --format json --jobs 4", command), alone);
}

TEST(many_logs_share_the_meshes_of_their_maps)
{
    shell_output("cp -r \"$SOURCE/fixtures/matches\" .");
    assert_same_on_any_threads(
        "snag hotspots matches/master --vs matches/branch --maps matches/maps");
    assert_same_on_any_threads(
        "snag compare matches/master --vs matches/branch --maps matches/maps --by map");
}

TEST(one_long_log_passes_through_the_relay)
{
    enum { TICKS = 40000, BOTS = 4, TICKS_PER_LAP = 2000, TICKS_HELD = 300 };
    Text log = {0};
    text_add(&log, "# map=hall\n# source=simulated\nt,bot,x,y,z,event\n");
    for (int tick = 0; tick < TICKS; tick++) {
        int step = tick % TICKS_PER_LAP, x = step < TICKS_HELD ? 0 : 10 * (step - TICKS_HELD);
        for (int bot = 0; bot < BOTS; bot++)
            text_format(&log, "%.2f,bot%d,%d,%d,0,%s\n", tick * 0.05, bot, x, 40 * bot,
                        step == TICKS_HELD / 2 ? "stuck" : "");
    }
    scratch_file("long.csv", text_string(&log));
    text_free(&log);
    assert_same_on_any_threads("snag hotspots long.csv");
    assert_true(number_at(shell_json("snag hotspots long.csv"), "maps.0.spots.0.episodes") > 0);
}

TEST(trials_share_a_level)
{
    assert_same_on_any_threads("snag replay \"$SOURCE/fixtures/scenes/rim.ini\" --fix steer-on");
    assert_same_on_any_threads("snag check \"$SOURCE/fixtures/scenes/ladder-snag.ini\" --simulate");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_logs_share_the_meshes_of_their_maps),
        cmocka_unit_test(one_long_log_passes_through_the_relay),
        cmocka_unit_test(trials_share_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
