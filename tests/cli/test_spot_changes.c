#include "tests/support/program.h"
#include "tests/support/scripted.h"

enum { PAIRS = 8 };

// A bot crosses 3000 1000 0 `passes` times, and does `trouble` there on the first `failures`.
static const char *crossings(int passes, int failures, const char *trouble)
{
    const char *script = "bot a";
    for (int i = 0; i < passes; i++)
        script =
            formatted("%s; go 3000 1000 0; %s%sgo %d 1000 0", script, i < failures ? trouble : "",
                      i < failures ? "; " : "", i % 2 ? 1000 : 5000);
    return formatted("%s; match 999 match_end", script);
}

static const char *play(const char *name, const char *base, const char *change)
{
    for (int i = 0; i < PAIRS; i++) {
        scripted_log(formatted("%s/a/%d.csv", name, i), formatted("map=yard pair=%d", i), base);
        scripted_log(formatted("%s/b/%d.csv", name, i), formatted("map=yard pair=%d", i), change);
    }
    return formatted("%s/a --vs %s/b", name, name);
}

TEST(a_spot_is_judged_by_episodes_time_and_passes_together)
{
    const char *base = crossings(8, 4, "stuck 4");
    const struct {
        const char *change, *verdict, *words;
    } cases[] = {
        {crossings(8, 1, "stuck 4"), "lower", "better"},
        {crossings(8, 0, ""), "lower", "gone: fixed, bots still pass"},
        {crossings(8, 1, "stuck 90"), "higher", "worse: fewer episodes, but more time lost"},
        {crossings(8, 4, "stuck 20"), "higher", "worse: more time lost"},
        {crossings(8, 8, "stuck 2"), "unclear", "mixed: more episodes, but less time lost"},
        {crossings(2, 1, "stuck 4"), "unclear", "less traffic"},
        {crossings(2, 2, "stuck 4"), "unclear", "mixed: fewer episodes, but more passes fail"},
        {crossings(1, 1, "go 3250 1000 0; stuck 90"), "unclear", "more time lost close by"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *arms = play(formatted("case%zu", i), base, cases[i].change);
        assert_contains(shell_output("snag hotspots %s", arms), cases[i].words);
        assert_string_equal(string_at(shell_json("snag hotspots %s", arms),
                                      "maps.0.spots.id=yard@3000,1000,0.verdict"),
                            cases[i].verdict);
    }
}

TEST(a_watched_spot_keeps_its_id_and_is_always_shown)
{
    const char *base =
        formatted("%s; bot b; put 50 50 0; stuck; roam 1; put 50 50 0; skip 20; stuck",
                  crossings(2, 1, "stuck 4"));
    const char *arms = play("watch", base, crossings(2, 0, ""));
    json_t *spot = json_at(shell_json("snag hotspots %s --top 1 --watch yard@2950,1020,24", arms),
                           "maps.0.spots.1");
    assert_string_equal(string_at(spot, "id"), "yard@2950,1020,24");
    assert_string_equal(string_at(spot, "verdict"), "lower");
    assert_true(json_is_true(json_at(spot, "watched")));

    scratch_file("watch.ini", "[watch]\nDoor = yard@3000,1000,0\nroof = yard@3000, 1000, 200\n"
                              "other = dock@0,0,0\n");
    json_t *all = json_at(shell_json("snag compare %s --config watch.ini", arms), "watched");
    assert_int_equal(json_array_size(all), 2);
    assert_string_equal(string_at(all, "name=door.status"), "gone");
    assert_near(number_at(all, "name=roof.episodes"), 0, 0);
    const char *one = shell_output("snag compare %s --config watch.ini --watch Door", arms);
    assert_contains(one, "Watched, door: gone");
    assert_lacks(one, "roof");
    assert_contains(shell_output("snag hotspots %s --watch gate=3000,1000,0", arms),
                    "Watched, gate: gone");
    const char *summary =
        shell("snag report %s -o out --config watch.ini --watch door --gate 'total(stuck)>0'", arms)
            .output;
    assert_contains(summary, "\n\nFailed the gate: total(stuck)>0.\n");
    assert_contains(summary, "Watched, door: gone");
    assert_refused(shell("snag hotspots %s --watch yart@1,2,3", arms), "'yart'");
    assert_refused(shell("snag compare %s --watch yard@1,2", arms), "not a spot's id");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spot_is_judged_by_episodes_time_and_passes_together),
        cmocka_unit_test(a_watched_spot_keeps_its_id_and_is_always_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
