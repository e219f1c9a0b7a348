// Real crashes, and a real fix that only a watched spot can show.
#include "tests/support/program.h"

#define CRASHED "cd \"$CORPUS/argus-engine\" && snag %s dm3.tar.xz --vs crashed"

TEST(a_build_that_crashes_at_once_wins_nothing)
{
    json_t *table = shell_json(CRASHED, "compare");
    assert_near(number_at(table, "arms.0.unfinished"), 0, 0);
    assert_near(number_at(table, "arms.1.unfinished"), 8, 0);
    assert_string_equal(string_at(table, "rows.metric=stuck.verdict"), "unclear");
    Run spots = shell(CRASHED " --top 0 --gate worse_spots==0", "hotspots");
    assert_int_equal(spots.status, 1);
    assert_lacks(spots.output, "gone");
}

TEST(a_watched_spot_is_clear_from_four_matches_against_five)
{
    json_t *result = shell_json(
        "cd \"$CORPUS/argus/logs\" && snag compare ab_dm4_{dispguard,skill1,skill0,pursue}.log "
        "--vs "
        "ab_dm4_{liptol,chat,itemclocks,itemclocks2,revertcheck}.log --watch dm4@200,-900,24");
    assert_string_equal(string_at(result, "watched.0.verdict"), "lower");
    assert_string_equal(string_at(result, "watched.0.id"), "dm4@200,-900,24");
}

int main(void)
{
    skip_without_corpus();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_build_that_crashes_at_once_wins_nothing),
        cmocka_unit_test(a_watched_spot_is_clear_from_four_matches_against_five),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
