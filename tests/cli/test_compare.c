#include "tests/support/program.h"
#include "tests/support/scripted.h"

#include <math.h>

#define MATCHES "cd \"$SOURCE/fixtures/matches\" && "

// One bot with this many stuck events, in a match of about `seconds`.
static void play(const char *name, const char *facts, int stuck, int seconds)
{
    scripted_log(name, facts, formatted("bot a; stuck %d; roam %d", stuck, seconds - stuck));
}

static void table(const char *name, const char *rows)
{
    scratch_file(name, formatted("arm,pair,map,n\n%s", rows));
}

TEST(the_made_up_matches_give_what_was_planted)
{
    static const struct {
        const char *metric;
        double master, branch;
    } totals[] = {
        {"stuck", 103, 26},          {"episodes", 18, 26},        {"silent", 8, 16},
        {"fell_off", 36, 0},         {"no_path", 12, 12},         {"kills", 5, 8},
        {"world_deaths", 1, 0},      {"climbs_up", 6, 8},         {"climbs_down", 5, 8},
        {"back_on_top", 6, 0},       {"bounce_runs", 2, 0},       {"held_runs", 2, 0},
        {"ladder_falls", 1, 0},      {"stuck_near_ladder", 4, 0}, {"stuck_2s", 20, 26},
        {"stuck_capped", 78, 26},    {"toward_cover", 36, 0},     {"at_ramp", 8, 2},
        {"in_area_2", 47, 2},        {"hiding", 32, 64},          {"hiding_bouts", 8, 16},
        {"stuck_after_steer", 0, 2}, {"fell_off_loops", 8, 0},    {"outcome:capture", 2, 5},
        {"steer_on", 0, 8},
    };
    json_t *result = shell_json(MATCHES "snag compare master branch");
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        json_t *row = json_at(result, formatted("rows.metric=%s", totals[i].metric));
        if (number_at(row, "base_total") != totals[i].master ||
            number_at(row, "change_total") != totals[i].branch)
            fail_test("%s: %g -> %g", totals[i].metric, number_at(row, "base_total"),
                      number_at(row, "change_total"));
    }
    assert_near(number_at(result, "rows.metric=steer_to_stuck.change_matches"), 0,
                0); // master has no delay to pair with
    assert_near(number_at(result, "excluded.rule=the spawn crowd.events"), 16, 0);
    assert_near(number_at(result, "excluded.rule=the pre-round freeze.events"), 16, 0);
}

TEST(matches_pair_by_facts_then_by_name_and_never_by_order)
{
    static const struct {
        const char *base_facts, *change_facts, *change_name, *paired_by;
    } cases[] = {
        {"pair=%d spawn=1", "pair=%d spawn=2", "b", "pair"},
        {"spawn=7 repeat=%d", "spawn=7 repeat=%d", "b", "spawn"},
        {"n=%d", "n=%d", "a", "file name"},
        {"n=%d", "n=%d", "b", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int j = 0; j < 4; j++) {
            bool by_name = *cases[i].change_name == 'a';
            const char *number = formatted("%d", j),
                       *facts[] = {cases[i].base_facts, cases[i].change_facts};
            for (int arm = 0; arm < 2; arm++) {
                const char *slot = strstr(facts[arm], "%d");
                play(formatted("p%zu/%d/%s%d.csv", i, arm, arm ? cases[i].change_name : "a",
                               arm && !by_name ? 3 - j : j),
                     formatted("%.*s%s%s", (int)(slot - facts[arm]), facts[arm], number, slot + 2),
                     3 * j + 2 - arm, 20);
            }
        }
        json_t *result = shell_json("snag compare p%zu/0 p%zu/1 --metric stuck", i, i);
        assert_int_equal(json_is_true(json_at(result, "paired")), cases[i].paired_by != NULL);
        if (cases[i].paired_by) {
            assert_string_equal(string_at(result, "paired_by"), cases[i].paired_by);
            assert_near(number_at(result, "rows.0.down"), 4, 0);
        }
    }
}

TEST(a_missing_match_drops_its_pair_and_a_doubled_one_is_an_error)
{
    table("gap.csv",
          "base,1,m,4\nchange,1,m,2\nbase,2,m,6\nchange,2,m,\nbase,3,m,90\nbase,1,other,5\n");
    json_t *result = shell_json("snag compare gap.csv");
    assert_near(number_at(result, "rows.0.base"), 4, 0);
    assert_contains(warning_in(result, "unmatched_pairs"), "gap.csv:6");
    assert_contains(warning_in(result, "map_in_one_arm"), "gap.csv:7 (pair 1 on other)");
    assert_contains(warning_in(result, "metric_unavailable"), "gap.csv:5");
    assert_contains(warning_in(result, "too_few"), "Too few");
    table("twice.csv", "base,1,m,4\nchange,1,m,2\nchange,1,m,3\n");
    assert_refused(shell("snag compare twice.csv"), "twice.csv:3 (pair 1 on m), twice.csv:4");
}

TEST(a_different_mix_of_maps_is_not_an_effect)
{
    Text rows = {0};
    for (int i = 0; i < 12; i++)
        text_format(&rows, "base,,%s\nchange,,%s\n", i < 10 ? "busy,100" : "calm,10",
                    i < 2 ? "busy,100" : "calm,10");
    table("mix.csv", rows.bytes);
    text_free(&rows);
    json_t *result = shell_json("snag compare mix.csv");
    assert_near(number_at(result, "rows.0.ratio"), 1, 1e-9);
    assert_string_equal(string_at(result, "rows.0.verdict"), "unclear");
    assert_non_null(warning_in(result, "map_mix"));
}

TEST(the_base_is_told_by_its_name_or_by_labels)
{
    table("named.csv", "after,,m,1\nbefore,,m,8\n");
    assert_near(number_at(shell_json("snag compare named.csv"), "rows.0.base"), 8, 0);
    assert_near(
        number_at(shell_json("snag compare named.csv --labels after,before"), "rows.0.base"), 1, 0);
    table("three.csv", "x,,m,1\ny,,m,2\nz,,m,3\n");
    assert_refused(shell("snag compare three.csv"), "x, y, z");
    assert_near(number_at(shell_json("snag compare three.csv --labels z,x"), "rows.0.base"), 3, 0);
}

TEST(copies_count_once_and_longer_matches_are_noticed)
{
    for (int i = 0; i < 3; i++) {
        play(formatted("len/a/a%d.csv", i), "", 4, 30);
        play(formatted("len/b/b%d.csv", i), "", 8, 61);
    }
    shell_output("cp len/a/a0.csv len/a/copy.csv");
    json_t *result = shell_json("snag compare len/a len/b --metric stuck");
    assert_near(number_at(result, "arms.0.matches"), 3, 0);
    assert_contains(warning_in(result, "duplicate_logs"), "len/a/copy.csv = len/a/a0.csv");
    assert_contains(warning_in(result, "unequal_length"), "--per bot-minute");
    result = shell_json("snag compare len/a len/b --metric stuck --per bot-minute");
    assert_near(number_at(result, "rows.0.base"), 4 * 60.0 / 29, 1e-6);
    assert_near(number_at(result, "rows.0.change"), 8, 1e-6);
    assert_null(warning_in(result, "unequal_length"));
    assert_non_null(
        warning_in(shell_json("snag compare len/a --vs len/a/a1.csv"), "duplicate_across_arms"));
}

TEST(a_table_shows_no_win_that_comes_from_less_play)
{
    for (int i = 0; i < 8; i++) {
        play(formatted("play/whole/%d.csv", i), "", 12 + i % 3, 120);
        play(formatted("play/half/%d.csv", i), "", 6 + i % 2, 60);
        play(formatted("play/cured/%d.csv", i), "", 1 + i % 2, 60);
    }
    const char *compare = "snag compare play/whole --metric stuck --by map --vs play/";
    const char *table = shell_output("%shalf --format markdown", compare);
    assert_contains(table, "| unequal play |");
    assert_lacks(table, "lower");
    json_t *result = shell_json("%shalf", compare);
    assert_true(number_at(result, "rows.0.high") < 1);
    assert_string_equal(string_at(result, "rows.0.verdict"), "unclear");
    assert_string_equal(string_at(result, "breakdowns.0.groups.0.rows.0.verdict"), "unclear");
    assert_string_equal(string_at(shell_json("%scured", compare), "rows.0.verdict"), "lower");
}

TEST(a_match_without_its_end_is_dropped_with_its_partner)
{
    for (int i = 0; i < 8; i++)
        scripted_log(formatted("end/%d/%d.csv", i / 4, i % 4), "",
                     i == 7 ? "bot a; roam 9" : "bot a; stuck 2; roam 9; match 10 match_end");
    json_t *result = shell_json("snag compare end/0 end/1");
    assert_near(number_at(result, "pairs"), 3, 0);
    assert_contains(warning_in(result, "unfinished"), "end/1/3.csv");
    assert_near(number_at(shell_json("snag compare end/0 end/1 --keep-unfinished"), "pairs"), 4, 0);
}

TEST(a_log_of_events_alone_has_no_length_and_no_places)
{
    for (int i = 0; i < 8; i++)
        scratch_file(formatted("bare/%d/%d.csv", i / 4, i),
                     formatted("t,bot,event\n%d,a,stuck\n%d,a,stuck\n", i, i < 4 ? 200 : 20));
    json_t *result = shell_json("snag compare bare/0 bare/1 --define 'k=event == stuck and z < 9' "
                                "--gate 'total(k)==0' --gate new_spots==0 --undecided pass");
    assert_null(warning_in(result, "unequal_length"));
    assert_true(json_is_null(json_at(result, "rows.metric=k.base")));
    assert_string_equal(string_at(result, "gates.0.result"), "undecided");
    assert_string_equal(string_at(result, "gates.1.result"), "undecided");
    assert_refused(shell("snag compare bare/0 bare/1 --per minute"), "does not show its length");
}

TEST(a_class_is_measured_over_its_own_time)
{
    for (int arm = 0; arm < 2; arm++) { // one bot, which is stuck once in each 10 s as a scout
        Text log = {0};
        text_add(&log, "t,bot,x,y,z,event,class\n");
        for (int t = 0; t <= 60; t++) {
            bool scout = t < (arm ? 40 : 20);
            text_format(&log, "%d,a,%d,5,0,%s,%s\n", t, 200 * t,
                        scout && t % 10 == 5 ? "stuck" : "", scout ? "scout" : "medic");
        }
        scratch_file(formatted("class%d.csv", arm), log.bytes);
        text_free(&log);
    }
    json_t *row = json_at(
        shell_json(
            "snag compare class0.csv --vs class1.csv --metric stuck --by class --per bot-minute"),
        "breakdowns.0.groups.name=scout.rows.0");
    assert_near(number_at(row, "base"), 6, 1e-9);
    assert_near(number_at(row, "change"), 6, 1e-9);
}

TEST(what_a_table_cannot_answer_is_not_taken_as_answered)
{
    table("holes.csv", "base,1,m,4\nchange,1,m,0\nbase,2,m,6\nchange,2,m,\n");
    assert_string_equal(
        string_at(shell_json("snag compare holes.csv --gate 'total(n)==0' --undecided pass"),
                  "gates.0.result"),
        "undecided");
    assert_refused(shell("snag compare holes.csv --where 't > 60'"), "cannot be applied");
}

TEST(folders_given_against_their_arm_facts_draw_a_warning)
{
    play("order/new/1.csv", "arm=change", 1, 9);
    play("order/old/1.csv", "arm=base", 4, 9);
    assert_non_null(warning_in(shell_json("snag compare order/new order/old"), "arms_reversed"));
    assert_null(warning_in(shell_json("snag compare order/old order/new"), "arms_reversed"));
}

TEST(the_pair_or_map_that_carries_a_result_is_named)
{
    Text rows = {0};
    for (int i = 0; i < 10; i++)
        text_format(&rows, "base,%d,m,%d\nchange,%d,m,%d\n", i, 20 + i % 3, i,
                    i == 4 ? 150 : 10 + i % 2);
    table("burst.csv", rows.bytes);
    json_t *result = shell_json("snag compare burst.csv");
    assert_string_equal(string_at(result, "rows.0.verdict"), "unclear");
    assert_string_equal(string_at(result, "rows.0.carried_by.name"), "burst.csv:11 (pair 4 on m)");
    assert_string_equal(string_at(result, "rows.0.carried_by.verdict"), "lower");
    assert_near(number_at(result, "rows.0.carried_by.without"), 95.0 / 188, 1e-9);
    assert_non_null(warning_in(result, "carried_by_one"));

    text_clear(&rows);
    for (int i = 0; i < 30; i++)
        text_format(&rows, "base,%d,m%d,%d\nchange,%d,m%d,%d\n", i, i % 3,
                    (i % 3 ? 10 : 60) + i % 4, i, i % 3, 10 + i % 5);
    table("one_map.csv", rows.bytes);
    text_free(&rows);
    result = shell_json("snag compare one_map.csv --by map");
    assert_string_equal(string_at(result, "rows.0.carried_by.name"), "m0");
    assert_true(json_is_true(json_at(result, "breakdowns.0.groups.name=m0.rows.0.holm")));
    assert_true(json_is_false(json_at(result, "breakdowns.0.groups.name=m1.rows.0.holm")));
}

TEST(groups_add_up_to_the_whole)
{
    json_t *classes =
        json_at(shell_json(MATCHES "snag compare master branch --metric stuck --by class"),
                "breakdowns.0.groups");
    assert_near(number_at(classes, "name=recon.rows.0.base_total"), 47, 0);
    assert_near(number_at(classes, "name=assault.rows.0.base_total"), 52, 0);
    assert_near(number_at(classes, "name=support.rows.0.base_total"), 4, 0);
    json_t *regions =
        json_at(shell_json(MATCHES "snag compare master branch --metric stuck --by region"),
                "breakdowns.0.groups");
    assert_near(number_at(regions, "name=ramp.rows.0.change_total"), 2, 0);
    assert_near(number_at(regions, "name=elsewhere.rows.0.change_total"), 24, 0);
    assert_near(
        number_at(shell_json(MATCHES "snag compare master branch --where 'mode == dm'"), "pairs"),
        2, 0);
}

TEST(declared_looks_widen_the_interval)
{
    json_t *once = shell_json(MATCHES "snag compare waves.csv --confidence 99"),
           *five = shell_json(MATCHES "snag compare waves.csv --looks 5");
    assert_near(number_at(five, "rows.0.low"), number_at(once, "rows.0.low"), 1e-9);
    assert_true(number_at(five, "rows.0.low") <
                number_at(shell_json(MATCHES "snag compare waves.csv"), "rows.0.low"));
}

TEST(gates_pass_fail_or_stay_undecided)
{
    static const struct {
        const char *gate, *result;
    } cases[] = {
        {"ratio(stuck)<=1.1", "pass"},        {"ratio(stuck) >= 0.9", "fail"},
        {"ratio(no_path)<=1.1", "undecided"}, {"total(held)==0", "pass"},
        {"total(stuck)<26", "fail"},          {"mean(silent)<=2", "pass"},
        {"difference(climbs_up)>0", "pass"},  {"new_spots==0", "fail"},
        {"new_spots<=1", "undecided"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *command =
            formatted(MATCHES "snag compare master branch --metric kills --gate '%s' --format json",
                      cases[i].gate);
        Run run = shell("%s", command);
        assert_contains(run.output, formatted("\"result\": \"%s\"", cases[i].result));
        assert_int_equal(run.status, *cases[i].result == 'f');
        if (*cases[i].result == 'u')
            assert_int_equal(shell("%s --undecided fail", command).status, 1);
    }
    scratch_file("gate.ini", "[options]\ngate = total(stuck)==0\n");
    assert_int_equal(
        shell("snag compare \"$SOURCE\"/fixtures/matches/{master,branch} --config gate.ini").status,
        1);
}

TEST(markdown_reads_like_a_pull_requests_table)
{
    table("pr.csv",
          "base,1,m,8\nchange,1,m,4\nbase,2,m,8\nchange,2,m,4\nbase,3,m,8\nchange,3,m,4\n");
    // exp(-1.96 * sqrt(1/24 + 1/12)) is 0.50.
    assert_contains(shell_output("snag compare pr.csv --format markdown --labels 'master,this PR'"),
                    "| per match | master | this PR | ratio [95 % CI] | verdict | pairs "
                    "|\n|---|--:|--:|---|---|---|\n"
                    "| n | 8.0 | 4.0 | x0.50 [0.25, 0.9998] | lower | 3 down / 0 up |\n\n3 pairs "
                    "(paired by pair id) on m. 95 % intervals by jackknife");
}

TEST(a_number_pairs_however_it_was_saved)
{
    table("saved.csv", "base,007,m,8\nchange,7.0,m,4\nbase,0,m,8\nchange,0.0,m,4\nbase,1.1,m,"
                       "8\nchange,1.10,m,4\n");
    assert_near(number_at(shell_json("snag compare saved.csv"), "pairs"), 2, 0);
    scratch_file("seeds.csv",
                 "arm,seed,n\nbase,1,8\nbase,2,9\nbase,3,7\nchange,1,4\nchange,2,5\nchange,3,6\n");
    assert_contains(warning_in(shell_json("snag compare seeds.csv"), "shared_seeds"),
                    "share 3 seeds");
    assert_near(number_at(shell_json("snag compare seeds.csv --column pair=seed"), "pairs"), 3, 0);
}

TEST(no_arm_is_chosen_or_dropped_in_silence)
{
    table("words.csv", "PR #12,1,m,2\norigin/master,1,m,8\n");
    json_t *result = shell_json("snag compare words.csv");
    assert_near(number_at(result, "rows.0.base"), 8, 0);
    assert_contains(warning_in(result, "arm_order"), "'origin/master' as the base");
    table("merged.csv", "base,1,m,8\n,2,m,8\nchange,1,m,4\n");
    assert_contains(
        warning_in(shell_json("snag compare merged.csv --labels base,change"), "other_arms"),
        "merged.csv:3");
}

TEST(a_renamed_stuck_event_is_not_a_cure)
{
    scripted_log("renamed/a/1.csv", "map=m", "bot a; stuck 3; ladder_stuck; roam 20");
    scripted_log("renamed/b/1.csv", "map=m", "bot a; BOT_STUCK 3; roam 20");
    assert_contains(warning_in(shell_json("snag compare renamed/a renamed/b"), "other_stuck_event"),
                    "'stuck = BOT_STUCK'");
    assert_null(warning_in(shell_json("snag hotspots renamed/a"), "other_stuck_event"));
}

TEST(metres_read_as_units_draw_a_warning)
{
    Text log = {0};
    text_add(&log, "t,bot,x,y,z\n");
    for (int step = 0; step < 80; step++) // 5 m/s, round a circle of 40 m
        text_format(&log, "%g,a,%.2f,%.2f,1\n", step / 2.0, 40 * cos(step / 16.0),
                    40 * sin(step / 16.0));
    scratch_file("metres.csv", log.bytes);
    text_free(&log);
    scratch_file("metres.ini", "[log]\nunits = metres\n");
    assert_non_null(warning_in(shell_json("snag hotspots metres.csv"), "maybe_metres"));
    json_t *told = shell_json("snag hotspots metres.csv --config metres.ini");
    assert_null(warning_in(told, "maybe_metres"));
    assert_int_equal(count_at(told, "maps.0.spots"), 0);

    text_add(&log, "t,bot,x,y,z\n");
    for (int step = 0; step < 80; step++) // two bots, to and fro in a room of 10 m
        text_format(&log, "%g,bot%d,%.2f,1,3\n", floor(step / 2.0) / 2, step % 2,
                    5 * sin(step / 8.0));
    scratch_file("room.csv", log.bytes);
    text_free(&log);
    assert_non_null(warning_in(shell_json("snag hotspots room.csv"), "maybe_metres"));
}

TEST(a_table_splits_by_a_name_in_any_case)
{
    assert_string_equal(
        string_at(shell_json(MATCHES "snag compare master branch --metric stuck --by Map"),
                  "breakdowns.0.groups.0.name"),
        "dock");
    assert_refused(shell(MATCHES "snag compare master branch --by cause"), "cannot split a table");
}

TEST(a_fall_is_no_kill)
{
    scratch_file("deaths.csv", "t,bot,event,detail\n1,a,death,fall\n2,b,death,Lava\n3,c,death,a\n");
    assert_contains(shell_output("snag export matches deaths.csv --metric world_deaths,kills"),
                    ",2,1\n");
}

TEST(a_borderline_result_is_not_blamed_on_one_pair)
{
    static const int PAIRS[][2] = {{42, 7}, {11, 7}, {42, 7}, {13, 5}, {7, 12}, {18, 9}};
    size_t flips = 0;
    // The last round leaves no pair out.
    for (size_t out = 0; out <= COUNT_OF(PAIRS); out++) {
        const char *rows = "";
        for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
            if (i != out)
                rows = formatted("%sbase,%zu,m,%d\nchange,%zu,m,%d\n", rows, i, PAIRS[i][0], i,
                                 PAIRS[i][1]);
        }
        table("close.csv", rows);
        flips +=
            strcmp(string_at(shell_json("snag compare close.csv"), "rows.0.verdict"), "lower") != 0;
    }
    json_t *whole = shell_json("snag compare close.csv");
    assert_true(flips >= 3);
    assert_string_equal(string_at(whole, "rows.0.verdict"), "lower");
    assert_true(json_is_null(json_at(whole, "rows.0.carried_by")));
    assert_null(warning_in(whole, "carried_by_one"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_made_up_matches_give_what_was_planted),
        cmocka_unit_test(matches_pair_by_facts_then_by_name_and_never_by_order),
        cmocka_unit_test(a_missing_match_drops_its_pair_and_a_doubled_one_is_an_error),
        cmocka_unit_test(a_different_mix_of_maps_is_not_an_effect),
        cmocka_unit_test(the_base_is_told_by_its_name_or_by_labels),
        cmocka_unit_test(copies_count_once_and_longer_matches_are_noticed),
        cmocka_unit_test(a_table_shows_no_win_that_comes_from_less_play),
        cmocka_unit_test(a_match_without_its_end_is_dropped_with_its_partner),
        cmocka_unit_test(a_log_of_events_alone_has_no_length_and_no_places),
        cmocka_unit_test(a_class_is_measured_over_its_own_time),
        cmocka_unit_test(what_a_table_cannot_answer_is_not_taken_as_answered),
        cmocka_unit_test(folders_given_against_their_arm_facts_draw_a_warning),
        cmocka_unit_test(the_pair_or_map_that_carries_a_result_is_named),
        cmocka_unit_test(groups_add_up_to_the_whole),
        cmocka_unit_test(declared_looks_widen_the_interval),
        cmocka_unit_test(gates_pass_fail_or_stay_undecided),
        cmocka_unit_test(markdown_reads_like_a_pull_requests_table),
        cmocka_unit_test(a_number_pairs_however_it_was_saved),
        cmocka_unit_test(no_arm_is_chosen_or_dropped_in_silence),
        cmocka_unit_test(a_renamed_stuck_event_is_not_a_cure),
        cmocka_unit_test(metres_read_as_units_draw_a_warning),
        cmocka_unit_test(a_table_splits_by_a_name_in_any_case),
        cmocka_unit_test(a_fall_is_no_kill),
        cmocka_unit_test(a_borderline_result_is_not_blamed_on_one_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
