// The published defects, each in its scene. These assert a mechanism and a direction, not a rate.
#include "navref/nextbot/nextbot.h"
#include "study/replay/replay.h"
#include "tests/support/meshes.h"
#include "tests/support/testing.h"

typedef struct {
    Scene scene;
    Replay replay;
} Played;

static const char *without_starts(const char *text)
{
    return formatted("%.*s", (int)(strstr(text, "[start") - text), text);
}

// `arms` are sets of fixes with blanks between them. Stock comes first.
static const ReplayArm *play(Played *played, const char *text, const char *arms)
{
    Scene *scene = &played->scene;
    Replay *replay = &played->replay;
    *replay = (Replay){0};
    ReplayOptions options = {.seed = 1, .jobs = 1};
    strings_split(&options.fixes, arms, ' ');
    *scene = scene_of(text);
    Error error;
    assert_ok(experiment_open(
                  &replay->experiment,
                  (ExperimentSetup){&scene->mesh, scene->world.world, "scene", .scene = scene},
                  &error) &&
                  replay_run(replay, &options, NULL, &error),
              error);
    strings_free(&options.fixes);
    return replay->arms.items;
}

static void finish(Played *played)
{
    replay_free(&played->replay);
    scene_free(&played->scene);
}

#define assert_all(arm, outcome) assert_int_equal((arm).outcomes[outcome], (arm).attempts.count)

static void assert_fails_on_every_update(const ReplayArm *arm)
{
    double seconds = 0;
    ARRAY_EACH(const Attempt, attempt, arm->attempts)
        seconds += attempt->seconds;
    assert_near(arm->failures[NAV_FAILURE_FELL_OFF], seconds / 0.105, arm->attempts.count);
    assert_int_equal(arm->failures[NAV_FAILURE_STUCK], 0);
}

TEST(a_bot_on_the_rim_loops_in_silence_until_it_steers_on)
{
    Played played;
    const ReplayArm *arms = play(&played, fixture_scene("rim"),
                                 "steer-on steer-on-off-mesh-only loop-guard usable-path");
    assert_int_equal(arms[0].attempts.count, 48);
    assert_all(arms[0], NAV_LOOPED);
    assert_fails_on_every_update(&arms[0]);
    ARRAY_EACH(const Attempt, attempt, arms[0].attempts)
        assert_near(nav_distance(attempt->end, attempt->start->bot.position), 0, 0.5);

    assert_all(arms[1], NAV_REACHED);
    assert_int_equal(arms[1].failures[NAV_FAILURE_FELL_OFF], 0);
    assert_int_equal(arms[1].fixes[NAV_FIX_STEER_ON].acts, 48);
    assert_all(arms[2], NAV_REACHED);
    assert_all(arms[3], NAV_LOOPED);
    assert_all(arms[4], NAV_LOOPED);
    finish(&played);
}

TEST(a_bot_well_past_the_rims_edge_is_excused)
{
    Played played;
    const char *text = formatted("%s[start s]\nat = -22, 0, 164\njitter = 0.3\nlast_area = walk\n"
                                 "goal = -200, 0, 0\n",
                                 without_starts(fixture_scene("rim")));
    const ReplayArm *stock = play(&played, text, "");
    // It walks off this rim, though it may run on to the other.
    ARRAY_EACH(const Attempt, attempt, stock->attempts)
        assert_true(attempt->end.x < -40);
    assert_true(stock->outcomes[NAV_REACHED] > stock->attempts.count / 2);
    finish(&played);
}

TEST(at_some_speeds_a_running_bot_lands_on_the_rim)
{
    const char *text = without_starts(fixture_scene("rim")), *agents = "";
    for (int speed = 160; speed <= 340; speed += 10) {
        text = formatted("%s[agent s%d]\nlike = assault\nspeed = %d\n", text, speed, speed);
        agents = formatted("%s,s%d", agents, speed);
    }
    Played played;
    const ReplayArm *arms = play(&played,
                                 formatted("%s[trial]\nrepeats = 20\nagents = %s\n[start run]\n"
                                           "at = 58, 0, 256\njitter = 17\ngoal = -200, 0, 0\n",
                                           text, agents),
                                 "drop-rim");
    assert_in_range(arms[0].outcomes[NAV_LOOPED], 1, arms[0].attempts.count / 4);
    ARRAY_EACH(const Attempt, attempt, arms[0].attempts)
        assert_near(attempt->end.z, attempt->outcome == NAV_LOOPED ? 164 : 0, 2.1);
    assert_all(arms[1], NAV_REACHED);
    finish(&played);
}

TEST(steering_on_over_a_ledge_with_an_area_gets_a_bot_stuck)
{
    Played played;
    const ReplayArm *arms = play(&played, fixture_scene("beam"), "steer-on steer-on-off-mesh-only");
    size_t trials = arms[0].attempts.count;
    assert_all(arms[0], NAV_REACHED);
    assert_near((double)arms[0].failures[NAV_FAILURE_FELL_OFF], (double)trials,
                1); // the game: 92 in 90
    assert_int_equal(arms[0].troubled, 0);

    assert_true(arms[1].troubled > trials / 2);
    assert_true(arms[1].fixes[NAV_FIX_STEER_ON].stuck_after > trials / 2);
    assert_int_equal(arms[1].effect, EFFECT_HARMS);

    assert_int_equal(arms[2].failures[NAV_FAILURE_STUCK], 0);
    // A sprint lands some bots on the beam's very edge, off its area, where the fix does act.
    assert_int_equal(arms[2].effect, EFFECT_SAME);
    assert_near(arms[2].median_seconds, arms[0].median_seconds + 0.15, 0.2);
    finish(&played);
}

TEST(the_loop_guard_reports_the_pit_only_when_it_also_asks_to_move)
{
    Played played;
    const ReplayArm *arms =
        play(&played, fixture_scene("pit"), "loop-guard loop-guard-requests-move");
    assert_fails_on_every_update(&arms[0]);
    assert_fails_on_every_update(&arms[1]);
    assert_int_equal(arms[1].fixes[NAV_FIX_LOOP_GUARD].acts, arms[1].attempts.count);
    assert_true(arms[2].fixes[NAV_FIX_LOOP_GUARD_REQUESTS_MOVE].stuck_after >=
                arms[2].attempts.count);
    assert_true(arms[2].failures[NAV_FAILURE_STUCK] >= arms[2].attempts.count);
    for (int arm = 0; arm < 3; arm++)
        assert_int_equal(arms[arm].outcomes[NAV_REACHED], 0);
    finish(&played);
}

TEST(a_buried_goal_holds_a_bot_under_it_until_it_picks_again)
{
    Played played;
    const ReplayArm *arms =
        play(&played, fixture_scene("buried-cover"), "usable-path cover-repick buried-goal");
    assert_all(arms[0], NAV_LOOPED);
    assert_int_equal(arms[0].failures[NAV_FAILURE_STUCK], 0);
    ARRAY_EACH(const Attempt, attempt, arms[0].attempts)
        assert_near(nav_length(attempt->end), 0, 25);

    assert_all(arms[1], NAV_NO_PATH);
    assert_int_equal(arms[1].failures[NAV_FAILURE_FELL_OFF], 0);
    assert_all(arms[2], NAV_LOOPED);
    assert_all(arms[3], NAV_REACHED);
    assert_near(arms[3].attempts.items[0].end.x, 550, NAV_ARRIVAL_ACROSS);
    finish(&played);
}

TEST(a_repeated_pick_is_given_up)
{
    Played played;
    const char *text =
        replaced(fixture_scene("buried-cover"), "cover = 550, 0, 0", "cover = 0, 0, 170");
    const ReplayArm *arms = play(&played, text, "buried-goal");
    assert_all(arms[1], NAV_GAVE_UP);
    finish(&played);
}

TEST(without_the_crate_both_arms_take_the_ramp)
{
    Played played;
    const char *text = replaced(fixture_scene("buried-cover"),
                                "[solid crate]\nbox = -20..20, -20..20, 170..200", "");
    const ReplayArm *arms = play(&played, text, "buried-goal");
    for (int arm = 0; arm < 2; arm++) {
        assert_all(arms[arm], NAV_REACHED);
        assert_near(arms[arm].attempts.items[0].end.z, 170, 0.1);
    }
    finish(&played);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_on_the_rim_loops_in_silence_until_it_steers_on),
        cmocka_unit_test(a_bot_well_past_the_rims_edge_is_excused),
        cmocka_unit_test(at_some_speeds_a_running_bot_lands_on_the_rim),
        cmocka_unit_test(steering_on_over_a_ledge_with_an_area_gets_a_bot_stuck),
        cmocka_unit_test(the_loop_guard_reports_the_pit_only_when_it_also_asks_to_move),
        cmocka_unit_test(a_buried_goal_holds_a_bot_under_it_until_it_picks_again),
        cmocka_unit_test(a_repeated_pick_is_given_up),
        cmocka_unit_test(without_the_crate_both_arms_take_the_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
