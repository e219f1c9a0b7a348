// Strangers' logs, where it takes the whole program to see that they were read rightly.
#include "tests/support/program.h"

#include <math.h>

// A bot runs to x = 2000 u and stands there from 10 s to 20 s. The other never stops.
static void write_positions(const char *name, const char *facts, double origin, double unit)
{
    Text log = {0};
    text_format(&log, "%s\nt,bot,x,y,z,team\n", facts);
    for (int step = 0; step < 60; step++) {
        double t = step / 2.0, x = 200 * (fmin(t, 10) + fmax(t - 20, 0));
        text_format(&log, "%.1f,Bo,%g,%g,0,blue\n", origin + t, 200 * t / unit, 900 / unit);
        text_format(&log, "%.1f,Ada,%g,%g,0,red\n", origin + t, x / unit, 90 / unit);
    }
    scratch_file(name, log.bytes);
    text_free(&log);
}

TEST(events_and_positions_that_share_a_match_are_one)
{
    write_positions("logs/1-a.csv", "# map=yard match=1", 0, 1);
    write_positions("logs/2-a.csv", "# map=yard match=2", 1790000000, 1);
    scratch_file("logs/events.csv",
                 "match,t,bot,event,detail\n1,13,Ada,stuck,\n1,14,Ada,stuck,door\n"
                 "2,1790000014,Ada,stuck,\n");
    shell_output("tar cf logs.tar logs");
    for (int packed = 0; packed < 2; packed++) {
        json_t *result =
            shell_json("snag hotspots %s --where team=red", packed ? "logs.tar" : "logs");
        assert_int_equal(json_array_size(json_at(result, "maps")), 1);
        assert_int_equal(json_array_size(json_at(result, "maps.0.spots")), 1);
        json_t *spot = json_at(result, "maps.0.spots.0");
        assert_near(number_at(spot, "x"), 2000, 0);
        assert_near(number_at(spot, "episodes"), 2, 0);
        assert_near(number_at(spot, "silent"), 0, 0);
        assert_near(number_at(spot, "events"), 3, 0);
        assert_null(warning_in(result, "split_match"));
    }
    write_positions("logs/2-b.csv", "# map=yard match=2", 5, 1);
    assert_contains(warning_in(shell_json("snag hotspots logs"), "split_match"), "events.csv");
}

TEST(files_of_one_match_need_one_clock)
{
    write_positions("clocks/positions.csv", "# match=1", 0, 1);
    scratch_file("clocks/events.csv", "match,t,bot,event\n1,13000,Ada,stuck\n");
    assert_contains(shell_output("! snag hotspots clocks 2>&1"), "their match at 13000 s");
}

TEST(a_map_is_one_in_any_case_and_a_spot_the_same_in_any_unit)
{
    static const struct {
        const char *facts;
        double size;
    } logs[] = {{"# map=Yard units=cm", 0.3937}, {"# map=YARD units=yards", 36}, {"# map=yard", 1}};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        write_positions("unit.csv", logs[i].facts, 0, logs[i].size);
        json_t *spot = json_at(shell_json("snag hotspots unit.csv"), "maps.0.spots.0");
        assert_near(number_at(spot, "x") * logs[i].size, 2000, 0.5);
        assert_near(number_at(spot, "seconds"), 10, 0.5);
    }
    write_positions("case/a.csv", "# map=Yard", 0, 1);
    write_positions("case/b.csv", "# map=yard", 1, 1);
    json_t *result = shell_json("snag hotspots case");
    assert_int_equal(json_array_size(json_at(result, "maps")), 1);
    assert_string_equal(string_at(result, "maps.0.map"), "yard");
    assert_near(number_at(result, "maps.0.spots.0.episodes"), 2, 0);
}

// The reader leaves out the columns that nothing looks at, so these must not be among them.
TEST(columns_that_a_detector_or_a_filter_reads_reach_it)
{
    Text log = {0};
    text_add(&log, "t,bot,x,y,z,ammo,hp,mood,weapon\n");
    for (int step = 0; step < 600; step++) {
        int stop = step % 200 < 100 ? 0 : 1 + step / 200;
        int x = 20 * (step / 200 * 100 + (stop ? 100 : step % 200));
        text_format(&log, "%.1f,Ada,%d,5,0,9,%d,%s,axe\n", step / 10.0, x, stop == 1 ? 0 : 100,
                    stop == 2 ? "shy" : "bold");
    }
    scratch_file("wide.csv", log.bytes);
    text_free(&log);
    json_t *spots =
        json_at(shell_json("snag hotspots wide.csv --exclude mood==shy"), "maps.0.spots");
    assert_int_equal(json_array_size(spots), 1);
    assert_near(number_at(spots, "0.x"), 6000, 0);
}

// As write_positions, in objects that each begin with `keys`. There are over 500 of them.
static const char *json_samples(const char *keys)
{
    Text list = {0};
    for (int step = 0; step < 300; step++) {
        double t = step / 10.0, x = 200 * (fmin(t, 10) + fmax(t - 20, 0));
        text_format(&list, "%s{%s\"t\": %.1f, \"bot\": \"Bo\", \"x\": %g, \"y\": 900, \"z\": 0},\n",
                    step ? ",\n" : "", keys, t, 200 * t);
        text_format(&list, "{%s\"t\": %.1f, \"bot\": \"Ada\", \"x\": %g, \"y\": 90, \"z\": 0}",
                    keys, t, x);
    }
    const char *kept = formatted("%s", list.bytes);
    text_free(&list);
    return kept;
}

static const char *json_events(const char *keys)
{
    return formatted("{%s\"t\": 13, \"bot\": \"Ada\", \"event\": \"stuck\"}, {%s\"t\": 14, "
                     "\"bot\": \"Ada\", \"event\": \"stuck\"}",
                     keys, keys);
}

static void expect_stuck_once_a_match(const char *path, double matches)
{
    json_t *result = shell_json("snag hotspots %s", path);
    assert_int_equal(json_array_size(json_at(result, "maps")), 1);
    assert_string_equal(string_at(result, "maps.0.map"), "yard");
    assert_near(number_at(result, "maps.0.spots.0.x"), 2000, 0);
    assert_near(number_at(result, "maps.0.spots.0.events"), 2 * matches, 0);
    assert_near(number_at(result, "maps.0.spots.0.silent"), 0, 0);
    assert_near(strtod(shell_output("snag export matches %s | grep -c yard", path), NULL), matches,
                0);
    assert_null(warning_in(result, "time_restarts"));
    assert_null(warning_in(result, "split_match"));
}

TEST(one_file_may_list_its_events_apart)
{
    static const char first[] = "\"match\": 1, ", second[] = "\"match\": 2, ";
    scratch_file("last.json", formatted("{\"map\": \"yard\", \"samples\": [%s], \"events\": [%s]}",
                                        json_samples(""), json_events("")));
    expect_stuck_once_a_match("last.json", 1);
    scratch_file("first.json", formatted("{\"events\": [%s], \"map\": \"yard\", \"samples\": [%s]}",
                                         json_events(""), json_samples("")));
    expect_stuck_once_a_match("first.json", 1);
    scratch_file("two.json",
                 formatted("{\"map\": \"yard\", \"samples\": [%s, %s], \"events\": [%s, %s]}",
                           json_samples(first), json_samples(second), json_events(first),
                           json_events(second)));
    expect_stuck_once_a_match("two.json", 2);
    write_positions("both.csv", "# map=yard", 0, 1);
    shell_output("printf 't,bot,event\\n13,Ada,stuck\\n14,Ada,stuck\\n' >> both.csv");
    expect_stuck_once_a_match("both.csv", 1);
    assert_non_null(warning_in(shell_json("cat last.json | snag hotspots -"), "split_match"));

    // A second match that died after its spawns is no list of the first one's events.
    scratch_file(
        "died.csv",
        "t,bot,x,y,z,event\n0,A,1,2,3,spawn\n1,A,90,2,3,\n9,A,900,2,3,\n0,A,1,2,3,spawn\n");
    assert_non_null(warning_in(shell_json("snag hotspots died.csv"), "time_restarts"));
    assert_string_equal(shell_output("snag export matches died.csv | grep -c died"), "2\n");
}

TEST(an_episode_column_names_the_match)
{
    scratch_file(
        "episodes.csv",
        "episode,t,bot,event\n1,0,A,stuck\n2,0,A,stuck\n1,50,A,stuck\n2,1,A,jump\n3,60,A,jump\n");
    assert_string_equal(
        shell_output("snag export matches episodes.csv --metric stuck | sed 's/.*,//'"),
        "stuck\n2\n1\n0\n");
    assert_string_equal(
        shell_output(
            "snag export matches episodes.csv --metric stuck --where episode==2 | sed 's/.*,//'"),
        "stuck\n1\n");
    shell_output("(echo '# match=m'; sort -t, -nk2 episodes.csv | grep -v ^e | sed '1i "
                 "episode,t,bot,event') > named.csv");
    assert_string_equal(
        shell_output("snag export matches named.csv --metric stuck | sed 's/.*,//'"), "stuck\n3\n");
}

TEST(decimal_commas_reach_filters_and_exports)
{
    scratch_file("commas.csv",
                 "t;bot;event;load\n0,5;A;stuck;24,5\n20,5;A;stuck;25,5\n40,5;A;stuck;1,250\n");
    assert_contains(shell_output("snag export matches commas.csv --metric light --define "
                                 "'light=event == stuck and load < 25'"),
                    ",2\n");

    Text log = {0};
    text_add(&log, "t,bot,x,y,z\n");
    for (int step = 0; step < 40; step++)
        text_format(&log, "%g,Ada,%d,5,0\n", step / 2.0, step < 12 ? 7 : 100 * step);
    scratch_file("stands.csv", log.bytes);
    text_free(&log);
    shell_output("snag export events stands.csv | sed -E "
                 "'/snag_(frozen|track)/s/,([0-9]+)[.]([0-9]+)/,\"\\1,\\2\"/g' > resaved.csv");
    assert_contains(file_contents(scratch_path("resaved.csv")).start, "\"5,5\"");
    assert_near(number_at(shell_json("snag hotspots resaved.csv"), "maps.0.spots.0.seconds"), 5.5,
                0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_and_positions_that_share_a_match_are_one),
        cmocka_unit_test(files_of_one_match_need_one_clock),
        cmocka_unit_test(a_map_is_one_in_any_case_and_a_spot_the_same_in_any_unit),
        cmocka_unit_test(columns_that_a_detector_or_a_filter_reads_reach_it),
        cmocka_unit_test(one_file_may_list_its_events_apart),
        cmocka_unit_test(an_episode_column_names_the_match),
        cmocka_unit_test(decimal_commas_reach_filters_and_exports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
