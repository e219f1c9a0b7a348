// Ways in which a worse build might pass a gate, or get a good first line.
#include "tests/support/program.h"
#include "tests/support/scripted.h"

#define STUCK "bot a; stuck 9; roam 90"
#define BETTER "bot a; stuck 1; roam 98"
#define END "; match 100 match_end"
#define RATIO "--gate 'ratio(stuck)<=1.1'"

enum { PAIRS = 8 };

// The first `odd_count` matches of the change play `odd`; NULL leaves no file, and "" an empty one.
static const char *play(const char *name, const char *base, const char *change, const char *odd,
                        int odd_count)
{
    for (int i = 0; i < PAIRS; i++) {
        const char *facts = formatted("map=yard pair=%d", i),
                   *file = formatted("%s/b/%d.csv", name, i),
                   *script = i < odd_count ? odd : change;
        scripted_log(formatted("%s/a/%d.csv", name, i), facts, base);
        if (script && *script)
            scripted_log(file, facts, script);
        else if (script)
            scratch_file(file, "");
    }
    return formatted("%s/a --vs %s/b", name, name);
}

static void assert_stopped(const char *arguments, const char *reason)
{
    Run run = shell("snag compare %s", arguments);
    if (run.status != 1 || !strstr(run.output, reason))
        fail_test("%s gave %d, and not '%s':\n%s%s", arguments, run.status, reason, run.output,
                  run.messages);
}

TEST(a_better_build_passes)
{
    const char *arms = play("better", STUCK END, BETTER END, "bot a; roam 5", 1);
    json_t *result = shell_json("snag compare %s " RATIO " --gate worse_spots==0", arms);
    assert_string_equal(string_at(result, "gates.0.result"), "pass");
    assert_string_equal(string_at(result, "gates.1.result"), "pass");
    assert_near(number_at(result, "arms.1.unfinished"), 1, 0);
    assert_string_equal(string_at(result, "claims.0"), "stuck");
    assert_int_equal(shell("snag compare %s --gate 'total(unfinished)==0'", arms).status, 1);
}

TEST(a_better_build_passes_though_it_is_quicker_or_one_match_is_bad)
{
    const char *quicker = play("quicker", STUCK END, "bot a; roam 58; match 58 match_end", NULL, 0),
               *mostly = play("mostly", STUCK, "bot a; roam 99", STUCK, 1);
    shell_output("snag compare %s --gate worse_spots==0 --undecided fail", quicker);
    shell_output("snag compare %s --gate worse_spots==0 " RATIO, mostly);
}

TEST(bots_that_arrive_more_often_pass)
{
    const char *arms = play("arrive", "bot a; stuck 60; roam 30; arrived; stand 9" END,
                            "bot a; 4 x roam 15, arrived, stand 9" END, NULL, 0);
    assert_string_equal(string_at(shell_json("snag compare %s " RATIO, arms), "gates.0.result"),
                        "pass");
}

TEST(matches_that_are_shorter_by_chance_do_not_fail_a_gate)
{
    scratch_file("chance.csv", "arm,match_seconds,match_end,stuck\n"
                               "base,300,1,30\nbase,90,1,7\nbase,400,1,44\nbase,110,1,12\n"
                               "change,100,1,8\nchange,280,1,31\nchange,80,1,9\nchange,120,1,10\n");
    assert_true(
        json_is_true(json_at(shell_json("snag compare chance.csv " RATIO), "gates.0.holds")));
}

TEST(time_lost_at_scattered_places_does_not_pass_for_no_worse_spot)
{
    for (int i = 0; i < PAIRS; i++) {
        scripted_log(formatted("scattered/a/%d.csv", i), "",
                     formatted("bot a; stand 4; roam %d", 90 + i));
        scripted_log(formatted("scattered/b/%d.csv", i), "",
                     formatted("bot a; put %d 0 0; stand 30; roam 65", 2000 + 600 * i));
    }
    assert_stopped("scattered/a scattered/b --gate worse_spots==0", "bots lose far more time");
}

TEST(exports_keep_the_logs_that_are_empty)
{
    const char *arms = play("exported", STUCK, BETTER, "", 5);
    static const char *const kinds[] = {"matches", "matches --metric stuck", "events"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        shell_output("snag export %s %s -o export.csv", kinds[i], arms);
        assert_stopped("export.csv " RATIO, "change left 5 of 8 matches unfinished");
    }
}

TEST(a_log_that_ends_with_its_header_is_unfinished)
{
    const char *arms = play("header", STUCK, BETTER, NULL, 0);
    shell_output("for i in 0 1 2 3 4; do echo t,bot,x,y,z,event >header/b/$i.csv; done");
    assert_stopped(formatted("%s " RATIO, arms), "change left 5 of 8 matches unfinished");
    assert_int_equal(shell("snag hotspots header/b/0.csv").status, 2);
}

TEST(bots_that_stand_in_one_arm_are_not_taken_for_metres)
{
    const char *arms = play("still", STUCK, "bot a; stand 99; bot b; stand 99", NULL, 0);
    assert_null(warning_in(shell_json("snag compare %s", arms), "maybe_metres"));
}

TEST(one_warning_stands_for_many_files)
{
    const char *arms = play("torn", STUCK, BETTER, NULL, 0);
    shell_output("for log in torn/*/*.csv; do printf '99,a,1' >>$log; done");
    Run run = shell("snag compare %s", arms);
    assert_contains(run.messages, "There are 15 more like this");
    assert_null(strstr(strstr(run.messages, "torn or foreign") + 1, "torn or foreign"));
}

TEST(a_round_that_is_won_early_is_finished)
{
    const char *arms = play("won", STUCK, "bot a; roam 9; match 9 round_end", NULL, 0);
    assert_near(number_at(shell_json("snag compare %s", arms), "arms.1.unfinished"), 0, 0);
}

TEST(an_empty_log_is_of_neither_arm_by_its_facts)
{
    scripted_log("one/1.csv", "arm=base", STUCK);
    scripted_log("one/2.csv", "arm=change", BETTER);
    scratch_file("one/3.csv", "");
    assert_contains(warning_in(shell_json("snag compare one"), "other_arms"), "one/3.csv");
}

TEST(lost_matches_come_first_and_leave_nothing_else_a_verdict)
{
    static const struct {
        const char *name, *base, *change, *odd;
        int lost;
    } cases[] = {
        {"hung", STUCK END, BETTER END, "bot a; stuck 99", 5},
        {"all_hung", STUCK END, NULL, "bot a; roam 70", PAIRS},
        {"short", STUCK, BETTER, "bot a; roam 40", 5},
        {"all_short", STUCK, NULL, "bot a; roam 2", PAIRS},
        {"empty", STUCK, BETTER, "", 5},
        {"no_bots", STUCK END, NULL, "match 0 round_start" END, PAIRS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *arms =
            play(cases[i].name, cases[i].base, cases[i].change, cases[i].odd, cases[i].lost);
        const char *first =
            formatted("change left %d of 8 matches unfinished, and base 0 of 8", cases[i].lost);
        const char *commands[] = {"compare", "hotspots", i ? NULL : "report -o out", NULL};
        for (const char **command = commands; *command; command++) {
            Run run = shell("snag %s %s --gate 'mean(stuck)<99' --undecided pass", *command, arms);
            if (run.status != 1 || strncmp(run.output, first, strlen(first)) != 0)
                fail_test("%s %s:\n%s%s", *command, cases[i].name, run.output, run.messages);
            assert_lacks(run.output, "lower");
            assert_lacks(run.output, "gone");
        }
        json_t *result = shell_json("snag compare %s", arms);
        assert_near(number_at(result, "arms.1.unfinished"), cases[i].lost, 0);
        assert_int_equal(count_at(result, "claims"), 1);
        assert_string_equal(string_at(result, "rows.metric=unfinished.verdict"), "higher");
    }
}

TEST(a_stated_crash_counts_even_when_it_is_kept)
{
    const char *arms = play("stated", STUCK END, BETTER END, NULL, 0);
    shell_output("for i in 0 1 2 3; do echo '# status=crashed' >>stated/b/$i.csv; done; "
                 "echo '# status=hung' >stated/b/4.csv");
    assert_stopped(formatted("%s --keep-unfinished " RATIO, arms), "change left 5 of 8");
    Run alone = shell("snag hotspots stated/b --gate 'total(stuck)<99'");
    assert_int_equal(alone.status, 1);
    assert_contains(alone.output, "some matches are unfinished");
}

TEST(a_gate_does_not_pass_on_what_the_change_left_out)
{
    static const struct {
        const char *name, *base, *change, *odd;
        int odd_count;
        const char *gate, *reason;
    } cases[] = {
        {"some_lost", STUCK END, BETTER END, "bot a; stuck 99", 3, RATIO,
         "3 of 8 matches unfinished"},
        {"no_logs", STUCK, BETTER, NULL, 5, RATIO, "no partner for 5 matches"},
        {"one_bot", STUCK "; bot b; stuck 9; roam 90", STUCK, NULL, 0, RATIO, "1 bots per match"},
        {"shorter", STUCK END, "bot a; stuck 6; roam 24; match 30 match_end", NULL, 0, RATIO,
         "30 % of the base's play"},
        {"shorter_mean", STUCK END, "bot a; stuck 6; roam 24; match 30 match_end", NULL, 0,
         "--gate 'mean(stuck)<7'", "30 % of the base's play"},
        {"renamed", STUCK, "bot a; BOT_STUCK 9; roam 90", NULL, 0, RATIO, "'BOT_STUCK' is logged"},
        {"unlogged", STUCK, "bot a; stand 9; roam 90", NULL, 0, "--gate 'total(stuck)==0'",
         "no stuck event is logged"},
        {"mostly_renamed", STUCK, "bot a; BOT_STUCK 9; roam 90", STUCK, 1, RATIO,
         "'BOT_STUCK' is logged"},
        {"mostly_unlogged", STUCK, "bot a; stand 12; roam 87", "bot a; stuck 12; roam 87", 1, RATIO,
         "most matches log no stuck event"},
        {"one_bot_logs", STUCK "; bot b; stuck 9; roam 90",
         "bot a; stuck 10; roam 89; bot b; stand 10; roam 89", NULL, 0, RATIO,
         "less of the trouble is logged"},
        {"cut_off", STUCK, "bot a; stuck 7; roam 51", NULL, 0, "--gate worse_spots==0",
         "does not pass for equal play"},
        {"ended_early", STUCK END, "bot a; stuck 7; roam 51; match 58 match_end", NULL, 0,
         "--gate worse_spots==0", "does not pass for equal play"},
        {"cut_before_the_fault", STUCK, "bot a; roam 58", NULL, 0, "--gate new_spots==0",
         "no match_end says"},
        {"dead", STUCK, "bot a; roam 89; set alive 0; stuck 9; set alive 1; roam 1", NULL, 0, RATIO,
         "the exclusions remove"},
        {"no_tracks", BETTER END, BETTER END, "bot a; stuck" END, 1, "--gate new_spots==0",
         "some logs have no tracks"},
        {"stays", STUCK, "bot a; roam 9; arrived; stand 90", NULL, 0, RATIO, "as much ground"},
        {"for_good", STUCK, "bot a; roam 60; stuck; stand 39", NULL, 0, RATIO,
         "yet bots lose far more time"},
        {"sparse", "bot a; stand 4; roam 96", "bot a; 20 x skip 4.5, roam 0.5", NULL, 0,
         "--gate 'ratio(seconds_stuck)<=1.1'", "logs positions every 5 s"},
        {"no_mesh", STUCK, BETTER, NULL, 0, "--gate 'total(held)==0'", "cannot give that metric"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *arms =
            play(cases[i].name, cases[i].base, cases[i].change, cases[i].odd, cases[i].odd_count);
        assert_stopped(formatted("%s %s", arms, cases[i].gate), cases[i].reason);
        json_t *told = shell_json("snag compare %s %s --undecided pass", arms, cases[i].gate);
        assert_string_equal(string_at(told, "gates.0.result"), "undecided");
    }
    shell_output("snag export matches for_good/a --vs for_good/b -o for_good.csv");
    assert_stopped("for_good.csv " RATIO, "yet bots lose far more time");
    assert_lacks(shell_output("snag hotspots sparse/a sparse/b"), "gone");
    json_t *shorter = shell_json("snag compare shorter/a shorter/b --metric stuck");
    assert_int_equal(count_at(shorter, "claims"), 0);
}

TEST(a_gate_does_not_pass_on_a_thin_table)
{
    static const struct {
        const char *rows, *gate, *reason; // NULL for a gate that holds
    } cases[] = {
        {"base,1,m,2\nchange,1,m,90\n", "ratio(n)<=1.1", "the estimate is past the limit"},
        {"base,1,m,90\nchange,1,m,2\n", "ratio(n)<=1.1", NULL},
        {"base,1,m,90\nchange,1,m,110\n", "ratio(n)<=1.1", NULL},
        {"base,1,m,1\nchange,1,m,3\n", "ratio(n)<=1.1", NULL},
        {"base,1,m,90\nchange,1,m,30\n", "difference(n)>=-2", "the estimate is past the limit"},
        {"base,1,m,0\nbase,2,m,0\nbase,3,m,0\nchange,1,m,60.5\nchange,2,m,61\nchange,3,m,62\n",
         "ratio(n)<=1.1", "the base has none"},
        {"base,1,m,0\nbase,2,m,0\nbase,3,m,0\nchange,1,m,0\nchange,2,m,1\nchange,3,m,0\n",
         "ratio(n)<=1.1", NULL},
        {"base,1,m,90\nbase,2,m,91\nchange,1,m,2\nchange,2,m,\n", "ratio(n)<=1.1",
         "cannot give it"},
        {"base,1,m,90\nbase,2,m,91\nchange,1,m,2\nchange,2,m,\n", "mean(n)<5", "cannot give it"},
        {"base,1,m,90\nbase,1,hard,5\nchange,1,m,2\n", "ratio(n)<=1.1",
         "no finished match on hard"},
        {"base,1,m,0\nchange,1,m,0\nchange,2,m,7\n", "total(n)==0", "fail"},
        {"base,1,m,0\nchange,1,m,0\n", "new_spots==0", "no places"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_file("thin.csv", formatted("arm,pair,map,n\n%s", cases[i].rows));
        const char *arguments = formatted("thin.csv --gate '%s'", cases[i].gate);
        if (cases[i].reason)
            assert_stopped(arguments, cases[i].reason);
        else
            assert_true(
                json_is_true(json_at(shell_json("snag compare %s", arguments), "gates.0.holds")));
    }
}

TEST(one_clear_row_of_ten_is_claimed_only_if_it_was_named)
{
    Text table = {0};
    text_add(&table, "arm,pair,a,b,c,d,e,f,g,h,i,j\n");
    for (int i = 0; i < 2 * PAIRS; i++) {
        int pair = i / 2, side = i % 2;
        text_format(&table, "%s,%d,%d", side ? "change" : "base", pair,
                    side ? 60 + 10 * pair : 120);
        for (int column = 1; column < 10; column++)
            text_format(&table, ",%d", 50 + (pair * column + 3 * side) % 7);
        text_add(&table, "\n");
    }
    scratch_file("ten.csv", table.bytes);
    text_free(&table);
    json_t *result = shell_json("snag compare ten.csv");
    assert_string_equal(string_at(result, "rows.0.verdict"), "lower");
    assert_int_equal(count_at(result, "claims"), 0);
    assert_contains(shell_output("snag compare ten.csv"), "may be luck: a.");
    assert_int_equal(count_at(shell_json("snag compare ten.csv --metric all"), "claims"), 0);
    assert_string_equal(string_at(shell_json("snag compare ten.csv --metric b,a"), "claims.0"),
                        "a");
    assert_string_equal(
        string_at(shell_json("snag compare ten.csv --gate 'ratio(a)<2'"), "claims.0"), "a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_better_build_passes),
        cmocka_unit_test(a_better_build_passes_though_it_is_quicker_or_one_match_is_bad),
        cmocka_unit_test(bots_that_arrive_more_often_pass),
        cmocka_unit_test(matches_that_are_shorter_by_chance_do_not_fail_a_gate),
        cmocka_unit_test(time_lost_at_scattered_places_does_not_pass_for_no_worse_spot),
        cmocka_unit_test(exports_keep_the_logs_that_are_empty),
        cmocka_unit_test(a_log_that_ends_with_its_header_is_unfinished),
        cmocka_unit_test(bots_that_stand_in_one_arm_are_not_taken_for_metres),
        cmocka_unit_test(one_warning_stands_for_many_files),
        cmocka_unit_test(a_round_that_is_won_early_is_finished),
        cmocka_unit_test(an_empty_log_is_of_neither_arm_by_its_facts),
        cmocka_unit_test(lost_matches_come_first_and_leave_nothing_else_a_verdict),
        cmocka_unit_test(a_stated_crash_counts_even_when_it_is_kept),
        cmocka_unit_test(a_gate_does_not_pass_on_what_the_change_left_out),
        cmocka_unit_test(a_gate_does_not_pass_on_a_thin_table),
        cmocka_unit_test(one_clear_row_of_ten_is_claimed_only_if_it_was_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
