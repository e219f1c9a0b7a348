#include "tests/support/program.h"
#include "tests/support/transcript.h"

static Transcript read_log(const char *name)
{
    Transcript log = transcript_of_file(corpus_path(formatted("source/logs/%s", name)),
                                        (LogOptions){.strict = true});
    require(log.read);
    return log;
}

TEST(tf2_logs_give_the_published_counts)
{
    static const struct {
        const char *name;
        size_t kills, suicides, world_deaths, rounds;
    } logs[] = {
        {"tf2-ctf_doublecross.log", 265, 4, 4, 1},
        {"tf2-pl_upward.log", 449, 7, 4, 4},
        {"tf2-map-start.log", 0, 0, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        Transcript log = read_log(logs[i].name);
        assert_int_equal(log.matches, 1);
        assert_int_equal(log.counts.events[EVENT_DEATH], logs[i].kills + logs[i].suicides);
        assert_int_equal(log.counts.world_deaths, logs[i].world_deaths);
        assert_int_equal(log.counts.events[EVENT_ROUND_START], logs[i].rounds);
        assert_lacks(log.text, " - death");
        assert_lacks(log.text, "STEAM_");
        assert_lacks(log.text, "192.0.2");
    }
    assert_contains(read_log("tf2-map-start.log").text, "match source map=cp_granary\n");
}

TEST(deaths_cluster_on_the_mesh)
{
    json_t *result =
        shell_json("cd \"$CORPUS/source\" && snag hotspots logs/tf2-ctf_doublecross.log --nav "
                   "games/tf2-ctf_doublecross.nav --events deaths --top 0");
    size_t index;
    json_t *spot;
    double events = 0, on_areas = 0;
    json_array_foreach(json_at(result, "maps.0.spots"), index, spot) {
        events += number_at(spot, "events");
        on_areas += count_at(spot, "areas") ? number_at(spot, "events") : 0;
    }
    assert_int_equal(events, 269);
    assert_true(on_areas >= 243); // so many victims stand on an area by the game's own rule
    assert_true(number_at(result, "maps.0.spots.0.events") >= 10);
}

TEST(every_real_stuck_line_is_read)
{
    Transcript log = read_log("stuck-lines.log");
    assert_int_equal(log.counts.events[EVENT_STUCK], 4);
    assert_contains(log.text,
                    "Minh (4355.51,-2602.87,143.98) stuck duration=19.97 goal_x=4370.00 ");
    assert_contains(log.text, "Abento (-165.03,-705.59,222.38) stuck duration=1.50\n");
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tf2_logs_give_the_published_counts),
        cmocka_unit_test(deaths_cluster_on_the_mesh),
        cmocka_unit_test(every_real_stuck_line_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
